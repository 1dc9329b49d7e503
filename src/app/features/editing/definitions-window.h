/* The table of definitions, in which each meaning can be rewritten as a comment in the model. */
#pragma once

#include "app/document/document.h"

void wb_show_definitions(GtkWindow *parent, WbDocument *document);
