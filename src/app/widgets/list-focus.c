#include "app/widgets/list-focus.h"

static gboolean leave(GtkWidget *list, GVariant *arguments, gpointer direction)
{
    gtk_widget_set_can_focus(list, FALSE);
    g_signal_emit_by_name(gtk_widget_get_root(list), "move-focus", GPOINTER_TO_INT(direction));
    gtk_widget_set_can_focus(list, TRUE);
    return TRUE;
}

static GtkShortcut *leaving_new(GdkModifierType modifiers, GtkDirectionType direction)
{
    return gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Tab, modifiers),
                            gtk_callback_action_new(leave, GINT_TO_POINTER(direction), NULL));
}

void wb_list_make_one_tab_stop(GtkWidget *list)
{
    GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());
    gtk_shortcut_controller_add_shortcut(keys, leaving_new(0, GTK_DIR_TAB_FORWARD));
    gtk_shortcut_controller_add_shortcut(keys, leaving_new(GDK_SHIFT_MASK, GTK_DIR_TAB_BACKWARD));
    gtk_widget_add_controller(list, GTK_EVENT_CONTROLLER(keys));
}
