/* The load on a model's servers as its text promises it: the work that comes, over what they can
 * do, if nobody is turned away and nothing breaks. */
#pragma once

#include "lang/building/rewrite.h"

typedef struct {
    const GpssStatement *take; /* the first SEIZE or ENTER of the server */
    double load;               /* NAN if only a run can tell */
} GpssLoad;

/* GpssLoad, for each server that the text names, in order. */
GArray *gpss_loads_new(const GpssRewrite *rewrite);
