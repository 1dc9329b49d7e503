/* GTK matches Ctrl+S under a Ukrainian layout only if a Latin layout is installed beside it. */
#pragma once

#include <gtk/gtk.h>

/* The accelerators in the space-separated `keys`, then the same keys in the Ukrainian layout. */
GStrv wb_add_ukrainian_accelerators(const char *keys);

/* For a window: passes Ukrainian Ctrl+C, V, X, A and Z on to the focused widget. */
GtkEventController *wb_ukrainian_editing_keys_new(void);
