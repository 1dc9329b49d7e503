/* Fields are slow to free, so a form's are freed a few at a time, between frames. */
#pragma once

#include <gtk/gtk.h>

/* Takes over a reference to a widget that has no parent. Widgets go in the order in which they
 * were discarded, and a box or a grid outlives its children. */
void wb_widget_discard(GtkWidget *widget);
/* Removes the row at once, and discards its widgets. */
void wb_grid_discard_row(GtkGrid *grid, int row, int n_columns);
