/* Under the mouse: the line's problems, the line read back in words, the word explained, and a
 * function's curve. */
#pragma once

#include "app/document/document.h"

/* The document must outlive the view. */
void wb_hover_attach(GtkSourceView *view, WbDocument *document);
