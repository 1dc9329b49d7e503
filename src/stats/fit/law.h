/* A law of distribution fitted to a histogram, and Pearson's chi-square test of it. */
#pragma once

#include "stats/fit/histogram.h"

typedef enum {
    GPSS_LAW_NONE,
    GPSS_LAW_UNIFORM,
    GPSS_LAW_EXPONENTIAL,
    GPSS_LAW_NORMAL,
    GPSS_LAW_ERLANG,
    GPSS_N_LAWS
} GpssLawKind;

/* "uniform" and so on, untranslated; NULL after the last. */
extern const char *const gpss_law_names[GPSS_N_LAWS + 1];

typedef struct {
    GpssLawKind kind;
    double mean, deviation;
    double low, high; /* uniform */
    double order;     /* Erlang */
} GpssLaw;

/* False if the law cannot have those moments, as when all the values are equal. */
bool gpss_law_fit(GpssLawKind kind, GpssMoments moments, GpssLaw *law);

/* The probability of a value up to x. */
double gpss_law_cumulative(const GpssLaw *law, double x);
double gpss_law_density(const GpssLaw *law, double x);

#define GPSS_CHI_SQUARE_LEVEL 0.05
#define GPSS_CHI_SQUARE_LEAST_EXPECTED 5.0

typedef struct {
    double low, high;
    double observed, expected;
} GpssMergedClass;

typedef struct {
    GArray *classes; /* GpssMergedClass: neighbours joined until each expects enough */
    double statistic;
    int32_t freedom;          /* below 1 there is no test, and the next two are NAN */
    double critical, p_value; /* the law is rejected if the statistic exceeds `critical` */
} GpssChiSquare;

GpssChiSquare *gpss_chi_square_new(const GpssHistogram *histogram, const GpssLaw *law);
void gpss_chi_square_free(GpssChiSquare *test);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssChiSquare, gpss_chi_square_free)
