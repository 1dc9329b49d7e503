/* Edits that the report makes in the model's text. */
#pragma once

#include "app/document.h"

/* The span must come from a translation of the text as it is now. It is one step to undo. */
void wb_replace_span(WbDocument *document, GpssSpan span, const char *text);
