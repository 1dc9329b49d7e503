/* The breakpoints on the lines of one text. They follow their lines through edits. */
#pragma once

#include <gtksourceview/gtksource.h>
#include <stdbool.h>

/* Each shows as a GtkSourceMark of this category. */
#define WB_BREAKPOINT_CATEGORY "breakpoint"

/* Their lines, as ints in order. */
GArray *wb_breakpoint_marks_list(GtkSourceBuffer *buffer);
bool wb_breakpoint_marks_has(GtkSourceBuffer *buffer, int line);
/* NULL if there is no breakpoint or no condition. */
const char *wb_breakpoint_marks_get_condition(GtkSourceBuffer *buffer, int line);
/* Adds one, or changes its condition, which may be NULL. */
void wb_breakpoint_marks_set(GtkSourceBuffer *buffer, int line, const char *condition);
/* Edits may have brought several to one line; this removes the last of them. */
void wb_breakpoint_marks_remove(GtkSourceBuffer *buffer, int line);
/* False if there were none. */
bool wb_breakpoint_marks_clear(GtkSourceBuffer *buffer);
