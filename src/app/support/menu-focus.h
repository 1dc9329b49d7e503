/* As a menu closes on a submenu, GTK 4.8 turns it back to its first page and moves the focus there.
 * The window then hears no key until the next click. */
#pragma once

#include <gtk/gtk.h>

/* From now on gives the focus back to the widget that had it before the menu. */
void wb_mend_menu_focus(GtkWindow *window);
