/* The distributions that can be fitted to values. Each is one row of the table in distribution.c.
 */
#pragma once

#include "stats/fit/sample.h"

/* Those that the user chooses among. */
typedef enum {
    GPSS_FAMILY_NONE,
    GPSS_FAMILY_UNIFORM,
    GPSS_FAMILY_EXPONENTIAL,
    GPSS_FAMILY_NORMAL,
    GPSS_FAMILY_ERLANG,
    GPSS_N_FAMILIES
} GpssFamily;

/* "uniform" and so on, untranslated; NULL after the last. */
extern const char *const gpss_family_names[GPSS_N_FAMILIES + 1];

enum {
    GPSS_FIT_MAX_PARAMETERS = 3
};

typedef struct GpssDistribution GpssDistribution;

typedef struct {
    const GpssDistribution *distribution;
    double parameters[GPSS_FIT_MAX_PARAMETERS];
    /* The standard error of each estimate, times the root of the number of values. The estimates
     * are uncorrelated. It is 0 for one that settles faster than that, as the end of a range does.
     */
    double errors[GPSS_FIT_MAX_PARAMETERS];
} GpssFit;

struct GpssDistribution {
    const char *title; /* needs _(); it has a %s for each parameter that is shown, in their order */
    bool is_positive;  /* it has no negative values */
    /* By maximum likelihood, or from the moments where `sample` is NULL. */
    void (*estimate)(GpssFit *fit, GpssMoments moments, const GpssSample *sample);
    double (*cumulative)(const double *parameters, double x);
    double (*density)(const double *parameters, double x); /* NULL if it is discrete */
    const GpssDistribution *of_whole_numbers; /* what takes its place for those, or NULL */
};

const GpssDistribution *gpss_family_get_distribution(GpssFamily family);

/* False if it cannot have such values, as when they are all equal. `sample` may be NULL. */
bool gpss_fit(const GpssDistribution *distribution, GpssMoments moments, const GpssSample *sample,
              GpssFit *fit);

/* The probability of a value up to x. */
double gpss_fit_cumulative(const GpssFit *fit, double x);
