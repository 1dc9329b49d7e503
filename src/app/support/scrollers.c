#include "app/support/scrollers.h"

#include <gtk/gtk.h>

static void disconnect_leftovers(GtkScrolledWindow *scroller)
{
    /* This one would outlive the widget, and be called on freed memory. */
    g_signal_handlers_disconnect_matched(
        gtk_widget_get_settings(GTK_WIDGET(scroller)), G_SIGNAL_MATCH_DETAIL | G_SIGNAL_MATCH_DATA,
        0, g_quark_from_static_string("gtk-overlay-scrolling"), NULL, NULL, scroller);

    /* Those of the overlaid scrollbars pile up until overlaying is turned off. */
    gboolean overlaid = gtk_scrolled_window_get_overlay_scrolling(scroller);
    gtk_scrolled_window_set_overlay_scrolling(scroller, FALSE);
    gtk_scrolled_window_set_overlay_scrolling(scroller, overlaid);
}

static gboolean unrealize_cb(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                             gpointer unused)
{
    gpointer widget = g_value_get_object(values);
    if (GTK_IS_SCROLLED_WINDOW(widget))
        disconnect_leftovers(widget);
    return TRUE;
}

void wb_mend_scrollers(void)
{
    g_type_class_unref(g_type_class_ref(GTK_TYPE_WIDGET));
    g_signal_add_emission_hook(g_signal_lookup("unrealize", GTK_TYPE_WIDGET), 0, unrealize_cb, NULL,
                               NULL);
}
