/* The run's part of the gutter: setting breakpoints, its current line, and entry counts. */
#pragma once

#include "app/document/document.h"

/* After wb_gutter_attach(). The document must outlive the view. */
void wb_run_gutter_attach(GtkSourceView *view, WbDocument *document);
