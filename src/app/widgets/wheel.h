/* Keeps the wheel scrolling a page, whatever passes under the pointer. */
#pragma once

#include <gtk/gtk.h>

/* GTK 4.8 lets a scrolled window swallow the wheel even when it only scrolls sideways. Turns up
 * and down go to the scrolled window around it instead. */
void wb_wheel_pass_on(GtkScrolledWindow *inner);
/* For a control whose value the wheel would change unnoticed. */
void wb_wheel_ignore(GtkWidget *control);
