/* Collects diagnostics, for the parser and for lint. Give the cause, then the remedy, then the
 * fix if there is one. */
#pragma once

#include "lang/arena.h"
#include "lang/diagnostic.h"

typedef struct {
    GpssArena *arena;    /* holds their texts */
    GArray *diagnostics; /* GpssDiagnostic */
    int32_t n_errors;
    bool dropped; /* the last one was past the limit */
} GpssNotes;

GpssNotes gpss_notes_start(GpssArena *arena);
/* Sorts them and moves them into the arena. */
const GpssDiagnostic *gpss_notes_finish(GpssNotes *notes, int32_t *count);

void gpss_notes_error(GpssNotes *notes, const char *code, GpssSpan span, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void gpss_notes_warn(GpssNotes *notes, const char *code, GpssSpan span, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void gpss_notes_advise(GpssNotes *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);
void gpss_notes_fix(GpssNotes *notes, GpssSpan span, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* "Did you mean…?" as the remedy, and that text as the fix. */
void gpss_notes_suggest(GpssNotes *notes, GpssSpan span, const char *text);
/* "Write … instead." as the remedy, and that text as the fix. */
void gpss_notes_replace(GpssNotes *notes, GpssSpan span, const char *text);

/* Whether further warnings would be dropped. */
bool gpss_notes_are_full(const GpssNotes *notes);

/* The empty places just before and after a span, for a fix that inserts. */
GpssSpan gpss_span_start(GpssSpan span);
GpssSpan gpss_span_end(GpssSpan span);
/* From the start of one to the end of the other; just the first if they are on different lines. */
GpssSpan gpss_span_join(GpssSpan first, GpssSpan last);
