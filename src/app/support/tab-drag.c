#include "app/support/tab-drag.h"

static void refuse_outside(GdkDrag *drag)
{
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());
    for (const GList *link = gtk_application_get_windows(application); link; link = link->next) {
        GdkSurface *surface = gtk_native_get_surface(link->data);
        if (surface &&
            gdk_surface_get_device_position(surface, gdk_drag_get_device(drag), NULL, NULL, NULL))
            return;
    }
    if (gdk_drag_get_selected_action(drag))
        g_object_set(drag, "selected-action", 0, NULL);
}

/* libadwaita keeps the drag to itself, but each one begins over a window of ours. */
static void enter_cb(GtkDropControllerMotion *motion)
{
    GdkDrag *drag = gdk_drop_get_drag(gtk_drop_controller_motion_get_drop(motion));
    if (!drag || !g_str_equal(G_OBJECT_TYPE_NAME(drag), "GdkX11Drag") ||
        !gdk_content_formats_contain_mime_type(gdk_drag_get_formats(drag),
                                               "application/x-rootwindow-drop"))
        return;
    g_signal_handlers_disconnect_by_func(drag, refuse_outside, NULL);
    g_signal_connect(drag, "notify::selected-action", G_CALLBACK(refuse_outside), NULL);
    g_signal_handlers_disconnect_by_func(motion, refuse_outside, drag);
    g_signal_connect_object(motion, "leave", G_CALLBACK(refuse_outside), drag, G_CONNECT_SWAPPED);
}

void wb_mend_tab_drags(GtkWindow *window)
{
    GtkEventController *motion = gtk_drop_controller_motion_new();
    g_signal_connect(motion, "enter", G_CALLBACK(enter_cb), NULL);
    gtk_widget_add_controller(GTK_WIDGET(window), motion);
}
