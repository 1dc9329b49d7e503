/* A polynomial of degree 1 or 2, fitted by least squares to a replicated design. */
#pragma once

#include "stats/interval.h"
#include "stats/repeated.h"

#include <glib.h>

enum {
    GPSS_REGRESSION_MAX_TERMS = 64
};

typedef struct {
    size_t n_points, n_variables, n_runs;
    const double *x; /* for each point, each variable */
    const double *y; /* for each run, each point; all finite */
} GpssRegressionData;

typedef struct {
    int first, second; /* the variables that it multiplies; -1 for none */
    GpssEstimate coefficient;
} GpssRegressionTerm;

typedef struct {
    GArray *terms;    /* GpssRegressionTerm, the constant first */
    double r_squared; /* among the points' means; NAN if those are equal */
    /* Whether the points' means leave the equation by more than chance. It has no degrees of
     * freedom, and rejects nothing, with as many terms as points or with one run. */
    GpssFTest lack_of_fit;
    double least, greatest; /* that it gives at the points, and between them along each variable */
} GpssRegression;

/* Each run is fitted alone, and the intervals come from how the coefficients differ between runs.
 * So they hold when points share random numbers or differ in variance, where the textbook's do not.
 * A variable with one value gets no term, and one with two no square. NULL if the points cannot
 * tell the terms apart, or there are too many. */
GpssRegression *gpss_regression_new(const GpssRegressionData *data, int degree, double confidence);
void gpss_regression_free(GpssRegression *regression);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRegression, gpss_regression_free)

double gpss_regression_predict(const GpssRegression *regression, const double *x);
