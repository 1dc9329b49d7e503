/* Weighted observations, in bounded memory. They are kept exactly until there are too many distinct
 * values; then they are rounded up to a power of ten, which keeps the counts of classes with round
 * limits exact. The mean, deviation and extremes are always those of the values as they came. */
#pragma once

#include "stats/fit/sequence.h"

#include <glib.h>
#include <stdbool.h>

enum {
    GPSS_SAMPLE_MAX_VALUES = 1 << 18
};

typedef struct {
    double total; /* of the weights */
    double mean, deviation;
    double minimum, maximum;
} GpssMoments;

typedef struct GpssSample GpssSample;

GpssSample *gpss_sample_new(void);
/* One that forgets the order of its values, and so is quicker, but cannot be tested. */
GpssSample *gpss_sample_new_unordered(void);
GpssSample *gpss_sample_ref(GpssSample *sample);
void gpss_sample_unref(GpssSample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssSample, gpss_sample_unref)

/* Leaves out a value that is not finite, or whose weight is not positive. */
void gpss_sample_add(GpssSample *sample, double value, double weight);
/* Ends the adding. The functions below need it, and any thread may then call them. */
void gpss_sample_finish(GpssSample *sample);

GpssMoments gpss_sample_get_moments(const GpssSample *sample);
bool gpss_sample_is_whole(const GpssSample *sample);
/* The weight of the values that do not exceed the limit. */
double gpss_sample_count_up_to(const GpssSample *sample, double limit);
/* The least value that at least that share of the weight does not exceed; NAN if it is empty. */
double gpss_sample_quantile(const GpssSample *sample, double share);
/* Its values in the order in which they came. */
const GpssSequence *gpss_sample_get_sequence(const GpssSample *sample);
