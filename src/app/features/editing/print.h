#pragma once

#include "app/document/document.h"

/* Asks for a printer, and prints the listing with line numbers, its title and page numbers. */
void wb_print_listing(GtkWindow *parent, WbDocument *document);
