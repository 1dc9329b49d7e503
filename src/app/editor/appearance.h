/* How model text looks: its highlighting in light and dark, its font and its zoom. */
#pragma once

#include <gtksourceview/gtksource.h>

/* Makes the view show GPSS, and follow the dark style and the preferences from now on. */
void wb_appearance_apply(GtkSourceView *view);

/* A new buffer that is highlighted for white paper. */
GtkSourceBuffer *wb_appearance_new_print_buffer(void);
/* The user's font, without the zoom. */
char *wb_appearance_dup_font(void);

/* Enlarges the text by that many points; 0 goes back to the usual size. */
void wb_appearance_zoom(int step);

/* "error", "warning", "breakpoint" or "current". */
GIcon *wb_appearance_new_icon(const char *name);
