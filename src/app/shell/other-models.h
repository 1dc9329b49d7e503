/* The other models of the current document's project. */
#pragma once

#include "app/document/document.h"

/* `name` is the one that the project has for it. */
typedef void (*WbOtherModelFunc)(gpointer widget, const char *name);

/* Asks for the file, and tells the user if it will not do. `widget` is any in a main window. */
void wb_choose_other_model(GtkWidget *widget, WbOtherModelFunc added);
/* Shows its tab. `files` are the own model's. NULL, after a message, if it cannot be opened. */
WbDocument *wb_open_other_model(GtkWidget *widget, GpssFiles *files, const char *name);
