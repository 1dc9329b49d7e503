/* The run's part of the gutter: setting breakpoints, its current line, and entry counts. */
#pragma once

#include "app/document/document.h"

/* After wb_gutter_attach(). The document must live until the view is detached. */
void wb_run_gutter_attach(GtkSourceView *view, WbDocument *document);
void wb_run_gutter_detach(GtkSourceView *view);
