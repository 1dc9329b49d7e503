#include "app/shell/welcome.h"

#include "app/shell/examples.h"
#include "app/shell/recent.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"

struct _WbWelcome {
    AdwBin parent;
    GtkListBox *recent, *examples;
};

G_DEFINE_FINAL_TYPE(WbWelcome, wb_welcome, ADW_TYPE_BIN)

static char *dup_markup(GMenuModel *menu, int index, const char *attribute)
{
    g_autofree char *text = NULL;
    g_menu_model_get_item_attribute(menu, index, attribute, "s", &text);
    return g_markup_escape_text(text, -1);
}

static GtkWidget *row_new(GMenuModel *menu, int index)
{
    g_autofree char *title = dup_markup(menu, index, "title");
    g_autofree char *detail = dup_markup(menu, index, "detail");
    return g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", detail, "activatable",
                        TRUE, NULL);
}

/* Rows have no action name of their own: GTK 4.8 keeps a little memory for each that ever had. */
static void row_activated_cb(GtkWidget *list, GtkListBoxRow *row, GMenuModel *menu)
{
    int index = gtk_list_box_row_get_index(row);
    g_autofree char *action = NULL;
    g_menu_model_get_item_attribute(menu, index, G_MENU_ATTRIBUTE_ACTION, "s", &action);
    g_autoptr(GVariant) target =
        g_menu_model_get_item_attribute_value(menu, index, G_MENU_ATTRIBUTE_TARGET, NULL);
    gtk_widget_activate_action_variant(list, action, target);
}

static void fill_list(GtkListBox *list, GMenuModel *menu)
{
    wb_list_box_empty(list);
    int count = g_menu_model_get_n_items(menu);
    for (int i = 0; i < count; i++)
        gtk_list_box_append(list, row_new(menu, i));
    gtk_widget_set_visible(gtk_widget_get_ancestor(GTK_WIDGET(list), ADW_TYPE_PREFERENCES_GROUP),
                           count > 0);
}

/* Filling the lists no earlier keeps a start with a model quick. */
static void wb_welcome_map(GtkWidget *widget)
{
    WbWelcome *self = WB_WELCOME(widget);
    fill_list(self->recent, wb_recent_get_menu());
    if (!gtk_list_box_get_row_at_index(self->examples, 0))
        fill_list(self->examples, wb_examples_get_menu());
    GTK_WIDGET_CLASS(wb_welcome_parent_class)->map(widget);
}

static void recent_changed_cb(WbWelcome *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        fill_list(self->recent, wb_recent_get_menu());
}

static void wb_welcome_class_init(WbWelcomeClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->map = wb_welcome_map;
    gtk_widget_class_set_template_from_resource(widget_class, WB_RESOURCE("ui/shell/welcome.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbWelcome, recent);
    gtk_widget_class_bind_template_child(widget_class, WbWelcome, examples);
}

static void wb_welcome_init(WbWelcome *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_object(wb_recent_get_menu(), "items-changed", G_CALLBACK(recent_changed_cb),
                            self, G_CONNECT_SWAPPED);
    g_signal_connect(self->recent, "row-activated", G_CALLBACK(row_activated_cb),
                     wb_recent_get_menu());
    g_signal_connect(self->examples, "row-activated", G_CALLBACK(row_activated_cb),
                     wb_examples_get_menu());
}
