/* A mistake in a model is data: a code, a place, a cause and a remedy. */
#pragma once

#include "lang/syntax.h"

typedef enum {
    GPSS_SEVERITY_ERROR,
    GPSS_SEVERITY_WARNING,
} GpssSeverity;

typedef struct {
    GpssSeverity severity;
    const char *code; /* stable, such as "unknown-verb" */
    GpssSpan span;
    const char *message; /* the cause, in the user's language */
    const char *remedy;  /* what to do about it */
    /* Where one edit mends it: the text to put in place of fix_span. Otherwise NULL. */
    const char *fix;
    GpssSpan fix_span;
} GpssDiagnostic;
