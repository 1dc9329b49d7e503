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

/* Where the cursor is, among the files of one of the main document's models. */
GpssSpan wb_editor_get_cursor(WbEditor *self, const GpssModel *model);
/* Brings the cursor to that line of its own text, and leaves the keyboard where it is. */
void wb_editor_show_line(WbEditor *self, int line);
/* Selects a span of its own text, whatever the span's file, and takes the keyboard. */
void wb_editor_select(WbEditor *self, GpssSpan span);
/* The same for a span of the main document's model, in whichever tab has its file. */
void wb_editor_go_to(WbEditor *self, const GpssSpan *span);
/* Lets the user choose one of the GpssLandmarks to go to. */
void wb_editor_pick(WbEditor *self, const char *heading, GArray *landmarks);
