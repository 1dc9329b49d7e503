/* GTK makes the widgets of some 200 rows of a list at once, which would hold the window. */
#pragma once

#include <gtk/gtk.h>

/* Shows the model, which may be NULL, in that list with nothing selected: `step` rows at first, and
 * as many more with each frame. Call it again once the model has changed. */
void wb_list_view_show_gradually(GtkListView *list, GListModel *model, guint step);
