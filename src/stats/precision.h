/* When to stop making runs, so that the interval is narrow enough and still holds its level. */
#pragma once

#include "stats/interval.h"

/* Whether the interval is within the goal. Zeros alone are within any share of their mean. */
bool gpss_precision_is_reached(const GpssEstimate *estimate, double goal);

/* How many values there should be in all, which may be no more than there are. Without
 * `may_vary`, equal values are known to be all that there can be. */
double gpss_precision_count_wanted(const GpssEstimate *estimate, double goal, bool may_vary);
