#include "app/features/charts/statements.h"

#include "app/support/resources.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"

struct _WbChartStatements {
    GtkBox parent;

    GtkLabel *purpose, *text;
    GtkWidget *apply_button;
};

G_DEFINE_FINAL_TYPE(WbChartStatements, wb_chart_statements, GTK_TYPE_BOX)

void wb_chart_statements_show(WbChartStatements *self, const GpssRunChart *result)
{
    const char *text = result ? result->statements : NULL;
    gtk_label_set_text(self->purpose, text ? result->purpose : NULL);
    gtk_label_set_text(self->text, text);
    gtk_widget_set_visible(self->apply_button, text && result->edit);
    gtk_widget_set_visible(GTK_WIDGET(self), text != NULL);
}

static void close_popover_cb(WbChartStatements *self)
{
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_POPOVER)));
}

static void copy_cb(WbChartStatements *self)
{
    g_autofree char *lines = g_strconcat(gtk_label_get_text(self->text), "\n", NULL);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), lines);
    wb_toast(GTK_WIDGET(self), _("Statements copied"));
    close_popover_cb(self);
}

static void wb_chart_statements_class_init(WbChartStatementsClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/charts/statements.ui"));
    gtk_widget_class_bind_template_child(widget, WbChartStatements, purpose);
    gtk_widget_class_bind_template_child(widget, WbChartStatements, text);
    gtk_widget_class_bind_template_child(widget, WbChartStatements, apply_button);
    gtk_widget_class_bind_template_callback(widget, copy_cb);
    gtk_widget_class_bind_template_callback(widget, close_popover_cb);
}

static void wb_chart_statements_init(WbChartStatements *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
