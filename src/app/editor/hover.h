/* Under the mouse: the line's problems, the line read back in words, the word explained, and a
 * function's curve. */
#pragma once

#include "app/document/document.h"

/* The document must live until the view is detached. */
void wb_hover_attach(GtkSourceView *view, WbDocument *document);
void wb_hover_detach(GtkSourceView *view);
