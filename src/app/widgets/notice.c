#include "app/widgets/notice.h"

#include "app/support/resources.h"

struct _WbNotice {
    GtkBox parent;
    GtkLabel *label;
    GtkButton *button;
};

G_DEFINE_FINAL_TYPE(WbNotice, wb_notice, GTK_TYPE_BOX)

void wb_notice_show(WbNotice *self, const char *text, const char *button, const char *action)
{
    gtk_widget_set_visible(GTK_WIDGET(self), text != NULL);
    gtk_label_set_text(self->label, text);
    gtk_widget_set_visible(GTK_WIDGET(self->button), button != NULL);
    gtk_button_set_label(self->button, button ? button : "");
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->button), action);
}

static void dismiss_cb(GtkWidget *self)
{
    gtk_widget_set_visible(self, FALSE);
}

static void wb_notice_class_init(WbNoticeClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_ALERT);
    gtk_widget_class_set_template_from_resource(widget_class, WB_RESOURCE("ui/widgets/notice.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbNotice, label);
    gtk_widget_class_bind_template_child(widget_class, WbNotice, button);
    gtk_widget_class_bind_template_callback(widget_class, dismiss_cb);
}

static void wb_notice_init(WbNotice *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
