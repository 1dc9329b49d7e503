/* Finds the stretches of a run in which a transaction cannot have moved, without replaying them. */
#pragma once

#include "debug/timeline.h"

/* `end` is the position of a checkpoint. Gives that of the earliest one, since the last CLEAR,
 * after which the transaction certainly entered no block up to `end`. */
int64_t gpss_skip_idle(const GpssTimeline *timeline, int64_t end, int64_t xact);
