#include "app/widgets/wheel.h"

#include <math.h>
#include <stdbool.h>

/* The pixels that one turn of the wheel scrolls, as GTK reckons them. */
static double get_step(GtkEventControllerScroll *wheel, GtkAdjustment *scroll)
{
    return gtk_event_controller_scroll_get_unit(wheel) == GDK_SCROLL_UNIT_WHEEL
               ? pow(gtk_adjustment_get_page_size(scroll), 2.0 / 3)
               : 2.5;
}

static gboolean scroll_cb(GtkEventControllerScroll *wheel, double dx, double dy,
                          GtkScrolledWindow *inner)
{
    GtkWidget *outer =
        gtk_widget_get_ancestor(gtk_widget_get_parent(GTK_WIDGET(inner)), GTK_TYPE_SCROLLED_WINDOW);
    GdkModifierType keys =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(wheel));
    bool is_sideways = fabs(dx) >= fabs(dy) || (keys & GDK_SHIFT_MASK);
    if (!outer || is_sideways)
        return FALSE;
    GtkAdjustment *page = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(outer));
    gtk_adjustment_set_value(page, gtk_adjustment_get_value(page) + dy * get_step(wheel, page));
    return TRUE;
}

void wb_wheel_pass_on(GtkScrolledWindow *inner)
{
    GtkEventController *wheel =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    gtk_event_controller_set_propagation_phase(wheel, GTK_PHASE_CAPTURE);
    g_signal_connect(wheel, "scroll", G_CALLBACK(scroll_cb), inner);
    gtk_widget_add_controller(GTK_WIDGET(inner), wheel);
}

void wb_wheel_ignore(GtkWidget *control)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(control);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE);
    }
}
