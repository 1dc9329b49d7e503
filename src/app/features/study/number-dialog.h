/* Asks which number of the model to turn into a constant, and what to call it. */
#pragma once

#include "app/document/document.h"

/* `name` is in the document's text by then. */
typedef void (*WbNamedFunc)(GtkWidget *parent, const char *name);

/* It starts on the number at the cursor. `parent` is any widget in the window. */
void wb_name_number(GtkWidget *parent, WbDocument *document, WbNamedFunc done);
