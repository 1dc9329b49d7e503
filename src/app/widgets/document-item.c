#include "app/widgets/document-item.h"

#include "app/widgets/controls.h"
#include "base/i18n.h"

static void forward_cb(GSimpleAction *action, GVariant *parameter, gpointer widget)
{
    bool adds = g_str_equal(g_action_get_name(G_ACTION(action)), "add");
    gtk_widget_activate_action(widget, adds ? "win.add-to-document" : "win.copy-placeholder", "s",
                               (char *)g_object_get_data(widget, "item-key"));
}

void wb_widget_take_item_key(gpointer widget, char *key)
{
    static const GActionEntry entries[] = {{"add", forward_cb}, {"copy", forward_cb}};
    bool had_key = g_object_get_data(widget, "item-key") != NULL;
    g_object_set_data_full(widget, "item-key", key, g_free);
    if (had_key && key)
        return;
    g_autoptr(GSimpleActionGroup) group = key ? g_simple_action_group_new() : NULL;
    if (group)
        g_action_map_add_action_entries(G_ACTION_MAP(group), entries, G_N_ELEMENTS(entries),
                                        widget);
    gtk_widget_insert_action_group(widget, "item", G_ACTION_GROUP(group));
}

const char *wb_widget_get_item_key(gpointer widget)
{
    return g_object_get_data(widget, "item-key");
}

static void append(GMenu *menu, const char *label, const char *action)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(label, action);
    g_menu_item_set_attribute(item, "hidden-when", "s", "action-missing");
    g_menu_append_item(menu, item);
}

void wb_menu_append_item_commands(GMenu *menu)
{
    g_autoptr(GMenu) section = g_menu_new();
    append(section, _("_Add to the Document"), "item.add");
    append(section, _("Cop_y Placeholder"), "item.copy");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}

GtkWidget *wb_item_button_new(void)
{
    GtkWidget *button = wb_icon_button_new("x-office-document-symbolic", _("Add to the Document"));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "item.add");
    g_object_bind_property(button, "sensitive", button, "visible", G_BINDING_SYNC_CREATE);
    return button;
}

GtkWidget *wb_item_menu_button_new(void)
{
    g_autoptr(GMenu) menu = g_menu_new();
    wb_menu_append_item_commands(menu);
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "x-office-document-symbolic", "has-frame",
                     FALSE, "menu-model", menu, "tooltip-text", _("Add to the Document"), NULL);
    wb_name_widget(button, _("Add to the Document"));
    return button;
}
