/* A distribution fitted to the values of a run. They get the fits and tests of measured values, but
 * only those far enough apart to be independent are tested. Immutable. */
#pragma once

#include "stats/fit/fits.h"

/* In place of a family's name. */
#define GPSS_FIT_BEST "best"

typedef struct {
    GpssGrouped *values; /* all of them, or an even spread */
    GpssFits *fits;      /* of the independent ones, with the parameters of `values` */
    const GpssCandidate *chosen;
    bool is_tested; /* or else too few are independent, and the tests of `fits` mean nothing */
} GpssRunFit;

/* Fails, saying why, if that family cannot have such values. */
GpssRunFit *gpss_run_fit_new(const GpssSample *sample, const char *family, GError **error);
void gpss_run_fit_free(GpssRunFit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRunFit, gpss_run_fit_free)
