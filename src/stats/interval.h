/* Student's intervals, widened where the mean rests on a few rare events. Values that are not
 * finite are passed over. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int32_t count;
    double mean;       /* NAN with no values */
    double deviation;  /* NAN with fewer than two, like all below */
    double t;          /* Student's two-sided quantile */
    double half_width; /* t * deviation / sqrt(count), unless it is widened */
    double skewness;   /* 0 for equal values */
    /* Where most values are one and the same, the few others are rare events. */
    int32_t n_events;
    double event_size; /* how far they typically lie from the rest; 0 if this is no such sample */
    bool is_widened;   /* to Wilson's bound on their probability */
} GpssEstimate;

/* Of values[0], values[stride]... `confidence` is a fraction, such as 0.95. */
GpssEstimate gpss_estimate(const double *values, size_t count, size_t stride, double confidence);
/* Of a[i] - b[i]. */
GpssEstimate gpss_estimate_difference(const double *a, const double *b, size_t count, size_t stride,
                                      double confidence);

/* For equal values that count events: allows for an event too rare to have come yet. */
void gpss_estimate_allow_for_unseen(GpssEstimate *estimate, double confidence);

/* Whether the interval leaves zero out. */
bool gpss_estimate_excludes_zero(const GpssEstimate *estimate);
/* The half-width of the band in which one further value falls with the same confidence. */
double gpss_estimate_predict(const GpssEstimate *estimate);
/* How many values would give that half-width, if the deviation and quantile stayed as they are. */
double gpss_estimate_count_for(const GpssEstimate *estimate, double half_width);

double gpss_sum_squares(const double *values, size_t count);
