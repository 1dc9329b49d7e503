#include "app/support/menu-focus.h"

static void focus_moved_cb(GtkWindow *window, GParamSpec *property, GWeakRef *before_menu)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    if (!focus)
        return;
    GtkWidget *menu = gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER_MENU);
    if (!menu) {
        g_weak_ref_set(before_menu, focus);
    } else if (!gtk_widget_get_visible(menu)) {
        g_autoptr(GtkWidget) widget = g_weak_ref_get(before_menu);
        gboolean is_here = widget && gtk_widget_get_mapped(widget) &&
                           gtk_widget_get_root(widget) == GTK_ROOT(window);
        gtk_window_set_focus(window, is_here ? widget : NULL);
    }
}

static void free_reference(gpointer reference, GClosure *closure)
{
    g_weak_ref_clear(reference);
    g_free(reference);
}

void wb_mend_menu_focus(GtkWindow *window)
{
    GWeakRef *before_menu = g_new(GWeakRef, 1);
    g_weak_ref_init(before_menu, NULL);
    g_signal_connect_data(window, "notify::focus-widget", G_CALLBACK(focus_moved_cb), before_menu,
                          free_reference, 0);
}
