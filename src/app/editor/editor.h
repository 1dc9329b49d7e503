/* The text of one document, with its search bar, gutter and hints. */
#pragma once

#include "app/document/document.h"
#include "app/editor/search-bar.h"

#define WB_TYPE_EDITOR (wb_editor_get_type())
G_DECLARE_FINAL_TYPE(WbEditor, wb_editor, WB, EDITOR, GtkBox)

GtkWidget *wb_editor_new(WbDocument *document);

WbDocument *wb_editor_get_document(WbEditor *self);
GtkSourceView *wb_editor_get_view(WbEditor *self);
WbSearchBar *wb_editor_get_search_bar(WbEditor *self);

/* Selects the span and takes the keyboard. A span of an included file opens that file. */
void wb_editor_go_to(WbEditor *self, const GpssSpan *span);
/* Lets the user choose one of the GpssLandmarks to go to. */
void wb_editor_pick(WbEditor *self, const char *heading, GArray *landmarks);
