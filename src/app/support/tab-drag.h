/* On X11 with no desktop, GTK 4.8 accepts a tab that is dropped on the root window, and then never
 * ends the drag. A tab that nothing accepts gets a window of its own, which is what is wanted. */
#pragma once

#include <gtk/gtk.h>

/* From now on lets only our own windows accept a tab that is dragged from this one. */
void wb_mend_tab_drags(GtkWindow *window);
