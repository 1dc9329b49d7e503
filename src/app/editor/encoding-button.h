/* Names the encoding of a file that was not read as UTF-8, and offers to read it in another. */
#pragma once

#include "app/document/document.h"

/* The document must outlive the button. */
GtkWidget *wb_encoding_button_new(WbDocument *document);
