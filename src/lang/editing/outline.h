/* The landmarks of a model: its segments, labels, definitions and procedures. */
#pragma once

#include "lang/names.h"

typedef struct {
    GpssSpan span;
    char *title;
    char *detail; /* or NULL */
    bool nested;  /* a label inside a segment */
} GpssLandmark;

/* The GpssLandmarks of one of the model's files, from top to bottom. */
GArray *gpss_outline_new(const GpssModel *model, int32_t file);
/* One for each GpssNameUse. */
GArray *gpss_outline_new_for_uses(const GpssModel *model, const GArray *uses);
