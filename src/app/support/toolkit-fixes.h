/* Workarounds for faults of GTK that users would meet anywhere in the program. */
#pragma once

#include <gtk/gtk.h>

/* Call it once, at startup. */
void wb_fix_toolkit(void);
/* Call it for each main window. */
void wb_fix_window(GtkWindow *window);
