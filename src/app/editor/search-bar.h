/* Find and replace, above the text. */
#pragma once

#include <adwaita.h>
#include <gtksourceview/gtksource.h>
#include <stdbool.h>

#define WB_TYPE_SEARCH_BAR (wb_search_bar_get_type())
G_DECLARE_FINAL_TYPE(WbSearchBar, wb_search_bar, WB, SEARCH_BAR, AdwBin)

/* Once. The view must outlive the bar. */
void wb_search_bar_set_view(WbSearchBar *self, GtkSourceView *view);

/* Opens it, looking for the selected text if there is any. */
void wb_search_bar_open(WbSearchBar *self, bool replace);
/* False if it was not open. */
bool wb_search_bar_close(WbSearchBar *self);
void wb_search_bar_move(WbSearchBar *self, bool forward);
