#include "stats/precision.h"

#include <math.h>

/* Stopping at the first narrow interval favours samples that happen to be tight, and they are the
 * ones that miss the mean. These floors keep the stop from resting on such a sample. */
enum {
    LEAST_COUNT = 50,
    /* An event of one run in a hundred shows among so many with a probability of 95%. */
    LEAST_COUNT_OF_EQUALS = 300,
    /* Times the squared skewness. Cochran's rule has 25, but samples that miss understate it. */
    COUNT_PER_SKEWNESS = 60,
    MOST_COUNT_FOR_SKEWNESS = 1000,
};

bool gpss_precision_is_reached(const GpssEstimate *estimate, double goal)
{
    return estimate->half_width <= goal ||
           (estimate->deviation == 0 && estimate->mean == 0 && goal == 0);
}

double gpss_precision_count_wanted(const GpssEstimate *estimate, double goal, bool may_vary)
{
    if (estimate->count < 2 || (estimate->deviation == 0 && !may_vary))
        return estimate->count;
    double for_skewness = ceil(COUNT_PER_SKEWNESS * estimate->skewness * estimate->skewness);
    double least = estimate->deviation == 0
                       ? LEAST_COUNT_OF_EQUALS
                       : fmax(LEAST_COUNT, fmin(for_skewness, MOST_COUNT_FOR_SKEWNESS));
    if (gpss_precision_is_reached(estimate, goal))
        return least;
    /* With no event seen, the half-width falls as the count does, and not as its root. Otherwise
     * two standard errors of the variance are added, so that the next look is nearly always the
     * last, whatever it shows. */
    double ratio = estimate->half_width / goal;
    double margin = 1 + 2 * sqrt((2 + estimate->skewness * estimate->skewness) / estimate->count);
    double for_goal =
        ceil(estimate->count * (estimate->deviation == 0 ? ratio : ratio * ratio * margin));
    return fmax(least, fmax(for_goal, estimate->count + 1));
}
