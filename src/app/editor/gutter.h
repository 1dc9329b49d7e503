/* The marks beside the text: problems, breakpoints and the debugger's line. */
#pragma once

#include "app/document/document.h"

#define WB_CURRENT_CATEGORY "current"

void wb_gutter_attach(GtkSourceView *view, WbDocument *document);
/* In GtkSourceView 5.6 the gutter's columns and lines hold the view, which is never freed without
 * this. */
void wb_gutter_detach(GtkSourceView *view);
