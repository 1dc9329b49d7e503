/* Words of GPSS/H and GPSS/PC that GPSS World lacks. */
#pragma once

#include "lang/notes.h"

typedef enum {
    GPSS_DIALECT_VERB,
    GPSS_DIALECT_SNA,
    GPSS_DIALECT_PROCEDURE,
} GpssDialectKind;

typedef struct {
    GpssDialectKind kind;
    const char *words; /* each between blanks */
    const char *dialect;
    const char *advice; /* untranslated */
} GpssDialectWord;

/* NULL if it belongs to neither. */
const GpssDialectWord *gpss_dialect_find(GpssDialectKind kind, const char *word);

/* Says whose word it is, and what to write instead. */
void gpss_dialect_explain(GpssNotes *notes, GpssSeverity severity, GpssSpan span, const char *word,
                          const GpssDialectWord *entry);
