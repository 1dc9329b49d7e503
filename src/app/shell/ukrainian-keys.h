/* GTK matches Ctrl+S under a Ukrainian layout only if a Latin layout is installed beside it. */
#pragma once

#include <gtk/gtk.h>

/* The accelerators in the space-separated `keys`, then the same keys in the Ukrainian layout. */
GStrv wb_add_ukrainian_accelerators(const char *keys);

/* Passes Ukrainian Ctrl+C, V, X, A and Z on to the focused widget, and keeps Ctrl+slash and
 * Ctrl+question on their key. The window must have its application. */
void wb_ukrainian_keys_attach(GtkWindow *window);
