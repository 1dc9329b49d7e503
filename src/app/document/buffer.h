/* The model's lines and columns in a text buffer. Both count from 1. */
#pragma once

#include "lang/edit.h"
#include "lang/editing/place.h"

#include <gtksourceview/gtksource.h>

/* A buffer whose lines always end in LF. */
GtkSourceBuffer *wb_buffer_new(void);
void wb_buffer_free(GtkSourceBuffer *buffer);
/* Sets the text, and leaves nothing to undo. */
void wb_buffer_reset(GtkTextBuffer *buffer, const char *text);

GtkTextIter wb_buffer_get_cursor(GtkTextBuffer *buffer);
int wb_iter_get_line(const GtkTextIter *iter);
int wb_iter_get_column(const GtkTextIter *iter);
int wb_mark_get_line(GtkSourceMark *mark);
GpssPlace wb_iter_find_place(const GtkTextIter *iter);

/* A span past the end of its line or of the text is cut short. */
void wb_buffer_get_span(GtkTextBuffer *buffer, GpssSpan span, GtkTextIter *start, GtkTextIter *end);
char *wb_buffer_dup_line(GtkTextBuffer *buffer, int line);
char *wb_buffer_dup_text(GtkTextBuffer *buffer);

/* Each is one step to undo. A document's own text is changed through document.h instead. */
void wb_buffer_apply_edits(GtkTextBuffer *buffer, const GpssEdits *edits, int32_t file);
void wb_buffer_replace_all(GtkTextBuffer *buffer, const char *text);
