/* Pearson's test of a distribution whose parameters come from the same values. */
#pragma once

#include "base/sheet.h"
#include "stats/fit/distribution.h"
#include "stats/fit/histogram.h"

#define GPSS_CHI_SQUARE_LEAST_EXPECTED 5.0

typedef struct {
    double low, high;
    double observed, expected;
} GpssMergedClass;

typedef struct {
    GArray *classes; /* GpssMergedClass: neighbours joined until each expects enough */
    double n_values; /* that were tested: those of gpss_sample_get_independent() */
    double statistic;
    double freedom;           /* below 1 there is no test, and the next two are NAN */
    double critical, p_value; /* it is rejected, at 5%, if the statistic exceeds `critical` */
} GpssChiSquare;

/* Fits the distribution to the independent part of the sample, and tests it there. */
GpssChiSquare *gpss_chi_square_new(GpssSample *sample, GpssClasses classes,
                                   const GpssDistribution *distribution);
void gpss_chi_square_free(GpssChiSquare *test);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssChiSquare, gpss_chi_square_free)

/* The working of the test, from its GpssMergedClass. */
GpssSheet *gpss_merged_classes_to_sheet(const GArray *classes);
