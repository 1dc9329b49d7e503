/* Asks for a new name, saying what is wrong with it as it is typed. */
#pragma once

#include "app/document/document.h"

/* `uses` are the GpssNameUses of one name in the document's present model. */
void wb_ask_rename(GtkWidget *parent, WbDocument *document, const GArray *uses);
