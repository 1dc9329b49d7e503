/* Steps through a run, forwards and backwards. */
#pragma once

#include "debug/timeline.h"

typedef enum {
    GPSS_STEP_BLOCK, /* one block entry */
    GPSS_STEP_EVENT, /* to the first block entry at another value of the clock */
    GPSS_STEP_XACT,  /* to a block entry by one transaction */
} GpssStepKind;

typedef struct {
    GpssStepKind kind;
    int64_t xact;
    bool backwards;
} GpssStep;

/* Whether that move completes a step forwards that began at `clock`. */
bool gpss_step_ends_at(const GpssStep *step, double clock, const GpssMove *move);

/* Where a step backwards leads; -1 if nowhere, or if it is cancelled. */
int64_t gpss_step_find_previous(const GpssStep *step, const GpssTimeline *timeline,
                                GCancellable *cancellable);
