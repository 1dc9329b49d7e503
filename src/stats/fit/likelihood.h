/* Maximum likelihood, and tests of fit, for values that are counted in narrow classes. The classes
 * make rounded, whole and exact values comparable, and the work independent of their number. */
#pragma once

#include "stats/fit/candidates.h"

#include <glib.h>

typedef struct {
    double limit; /* the upper one; INFINITY for the last */
    double count;
} GpssFineClass;

typedef struct {
    double *sorted;
    guint n;
    bool is_whole;
    double resolution; /* 1 for whole values; else the least distance between two */
    GArray *classes;   /* GpssFineClass */
    guint n_distinct;
} GpssGrouped;

/* The values must not be all equal. */
GpssGrouped *gpss_grouped_new(const double *values, guint n);
void gpss_grouped_free(GpssGrouped *data);
guint gpss_grouped_count_below(const GpssGrouped *data, double x);

typedef struct {
    const GpssCandidateFamily *family;
    double arguments[GPSS_MAX_ARGUMENTS];
    double shift;     /* added to a discrete value */
    bool is_folded;   /* its absolute value is taken, since no measured value is negative */
    double bic;       /* Schwarz's criterion: the less, the better */
    int n_parameters; /* that it charges for */
} GpssFitted;

/* False if the family cannot have such values. */
bool gpss_fitted_find(const GpssCandidateFamily *family, const GpssGrouped *data,
                      GpssFitted *estimate);
double gpss_fitted_cumulative(const GpssFitted *estimate, double x);
/* The least value whose cumulative probability is that share, which lies between 0 and 1. */
double gpss_fitted_quantile(const GpssFitted *estimate, const GpssGrouped *data, double share);
/* Fills in the probability of each class. False if the arguments are not valid. */
bool gpss_fitted_get_shares(const GpssFitted *estimate, const GpssGrouped *data, double *shares);

typedef struct {
    double chi_square, chi_square_p; /* NAN if there are too few classes */
    int n_classes;
    double distance, distance_p; /* Kolmogorov and Smirnov's */
    /* A greater statistic rejects it. The two tests share the level. */
    double chi_square_critical, distance_critical;
} GpssGoodness;

GpssGoodness gpss_fitted_test(const GpssFitted *estimate, const GpssGrouped *data);

typedef struct {
    double low, high;
    double observed, expected;
} GpssMergedClass;

/* The GpssMergedClass that its chi-square statistic is summed over. */
GArray *gpss_fitted_list_classes(const GpssFitted *estimate, const GpssGrouped *data);
