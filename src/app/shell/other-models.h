/* Adding another model to the current document's project. */
#pragma once

#include <gtk/gtk.h>

/* `name` is the one that the project has for it. */
typedef void (*WbOtherModelFunc)(gpointer widget, const char *name);

/* Asks for the file, and tells the user if it will not do. `widget` is any in a main window. */
void wb_choose_other_model(GtkWidget *widget, WbOtherModelFunc added);
