/* A few lines of code in a page of help, to read and copy. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* It has the editor's font and, if it is GPSS, its colours. */
GtkWidget *wb_code_sample_new(const char *text, bool is_gpss);
