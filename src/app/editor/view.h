/* The widget that shows a document's text. GtkSourceView 5.6 cannot free one whole (its gutter
 * holds it, and its completion forgets 2 KiB), so it stays with its buffer, which is reused. */
#pragma once

#include "app/document/document.h"

/* Puts the view of the document's buffer in the scroller, and lends it. The document and the
 * scroller must live until it is detached. */
GtkSourceView *wb_view_attach(WbDocument *document, GtkScrolledWindow *scroller);
void wb_view_detach(GtkSourceView *view);
