/* The language's completion, as GtkSourceView wants it. */
#pragma once

#include "app/document/document.h"
#include "lang/editing/snippets.h"

/* The document must outlive the view. */
void wb_completion_attach(GtkSourceView *view, WbDocument *document);

/* On lines of its own at the cursor. Tab then moves from field to field. */
void wb_insert_snippet(GtkSourceView *view, const GpssSnippet *snippet);
