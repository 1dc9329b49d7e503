/* Asks for the name and the expression of one of the user's measures. */
#pragma once

#include "app/document/document.h"

/* Edits the document's measure at `index`, or with -1 adds one. The texts fill the form. */
void wb_edit_measure(GtkWidget *parent, WbDocument *document, int index, const char *name,
                     const char *expression);

void wb_remove_measure(WbDocument *document, guint index);
