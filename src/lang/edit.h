/* Changes to a model's text. Whatever rewrites a model gives these rather than a new text, so that
 * the rest of the text, with its breakpoints and the cursor, is left alone. */
#pragma once

#include "lang/model.h"

/* The place before a character. Both count from 1, as in GpssSpan. A column past the end of its
 * line means that end, and a line past the last means the end of the text. */
typedef struct {
    int32_t line, column;
} GpssTextPoint;

/* Puts `text` in place of what lies from `start` up to `end`, which may be on a later line. */
typedef struct {
    int32_t file; /* index into the model's files */
    GpssTextPoint start, end;
    char *text;
} GpssEdit;

/* Edits to be made together. All their places are in the text as it was before any of them. */
typedef struct {
    GpssModel *model; /* that they were made for; NULL if they were made for plain text */
    char *plain_text;
    GArray *list; /* GpssEdit, by file and then by place */
} GpssEdits;

GpssEdits *gpss_edits_new(const GpssModel *model);
/* With one edit, such as a diagnostic's fix. */
GpssEdits *gpss_edits_new_replacing(const GpssModel *model, GpssSpan span, const char *text);
/* Those that turn the plain text `before`, which counts as file 0, into `after`. They leave alone
 * the lines that both have, and the parts of a changed line that are the same. */
GpssEdits *gpss_edits_new_difference(const char *before, const char *after);
void gpss_edits_free(GpssEdits *edits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssEdits, gpss_edits_free)

/* Edits may come in any order, but must not overlap. Insertions at one place keep their order. */
void gpss_edits_add(GpssEdits *edits, int32_t file, GpssTextPoint start, GpssTextPoint end,
                    const char *text);
void gpss_edits_replace(GpssEdits *edits, GpssSpan span, const char *text);

const GpssEdit *gpss_edits_get(const GpssEdits *edits, guint index);
/* The text of that file which the edits were made for. */
const char *gpss_edits_get_original(const GpssEdits *edits, int32_t file);
/* That text with its edits made. */
char *gpss_edits_apply(const GpssEdits *edits, int32_t file);
