/* The marks beside the text: problems, breakpoints and the debugger's line. */
#pragma once

#include "app/document/document.h"

#define WB_CURRENT_CATEGORY "current"

void wb_gutter_attach(GtkSourceView *view, WbDocument *document);
