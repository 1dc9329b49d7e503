/* Aligns a listing in columns without changing its meaning. */
#pragma once

#include "lang/model.h"

typedef enum {
    GPSS_FORMAT_DEFAULT = 0,
    GPSS_FORMAT_NO_COMMENTS = 1 << 0, /* not heeded in text with errors */
} GpssFormatFlags;

/* Lines with errors, and PLUS definitions, stay as they are. Every line keeps its number unless
 * comments are dropped. `settings` may be NULL for the defaults. */
char *gpss_format(const char *text, const GpssSettings *settings, GpssFormatFlags flags);
