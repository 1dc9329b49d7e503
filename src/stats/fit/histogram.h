/* Observations counted in classes, as a TABLE counts them. */
#pragma once

#include "stats/fit/sample.h"

#include <stdint.h>

enum {
    GPSS_MAX_CLASSES = 1000 /* when re-binning */
};

/* TABLE's operands B, C and D. Class 0 is x <= first_limit; class k ends at first_limit + k *
 * width; the last has no end. */
typedef struct {
    double first_limit, width;
    int32_t count;
} GpssClasses;

/* The upper limit of a class: -INFINITY before the first, and INFINITY for the last. */
double gpss_classes_get_limit(GpssClasses classes, int32_t index);
/* Whether a sample may be counted in them. */
bool gpss_classes_are_valid(GpssClasses classes);
/* Round classes that show the shape of the sample and of `other`, which may be NULL. */
GpssClasses gpss_classes_suggest(const GpssSample *sample, const GpssSample *other);

typedef struct {
    GpssClasses classes;
    double *frequencies;
    GpssMoments moments;
    GpssSample *sample; /* without one, quantiles and shares are estimated from the classes */
} GpssHistogram;

GpssHistogram *gpss_histogram_new(GpssClasses classes, const double *frequencies,
                                  GpssMoments moments);
GpssHistogram *gpss_histogram_new_from_sample(GpssClasses classes, GpssSample *sample);
void gpss_histogram_free(GpssHistogram *histogram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssHistogram, gpss_histogram_free)

/* Whether it is the first or last class, and holds values further out than one width. */
bool gpss_histogram_overflows(const GpssHistogram *histogram, int32_t index);
/* The share of the observations in such classes. */
double gpss_histogram_get_overflow(const GpssHistogram *histogram);

/* Both give NAN if there are no observations. */
double gpss_histogram_quantile(const GpssHistogram *histogram, double share);
double gpss_histogram_share_above(const GpssHistogram *histogram, double limit);
