/* The widget that shows a document's text, with its gutters, completion and hover. */
#pragma once

#include "app/document/document.h"

GtkSourceView *wb_view_new(WbDocument *document);
/* Breaks the cycles of references that would keep the view alive after its parent has gone. */
void wb_view_release(GtkSourceView *view);
