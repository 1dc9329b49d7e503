/* Student's intervals. Values that are not finite are passed over. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int32_t count;
    double mean;       /* NAN with no values */
    double deviation;  /* NAN with fewer than two, like all below */
    double t;          /* Student's two-sided quantile */
    double half_width; /* t * deviation / sqrt(count) */
} GpssEstimate;

/* `confidence` is a fraction, such as 0.95. */
double gpss_student_quantile(double confidence, int32_t degrees);

/* Of values[0], values[stride]... */
GpssEstimate gpss_estimate(const double *values, size_t count, size_t stride, double confidence);
/* Of a[i] - b[i]. */
GpssEstimate gpss_estimate_difference(const double *a, const double *b, size_t count, size_t stride,
                                      double confidence);

/* Whether the interval leaves zero out. */
bool gpss_estimate_excludes_zero(const GpssEstimate *estimate);
/* The half-width of the band in which one further value falls with the same confidence. */
double gpss_estimate_predict(const GpssEstimate *estimate);
/* How many values would give that half-width, if the deviation and quantile stayed as they are. */
double gpss_estimate_count_for(const GpssEstimate *estimate, double half_width);
