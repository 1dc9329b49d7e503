#include "stats/interval.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

double gpss_student_quantile(double confidence, int32_t degrees)
{
    return degrees > 0 ? gsl_cdf_tdist_Qinv((1 - confidence) / 2, degrees) : NAN;
}

/* Welford's recurrence, which gives equal values a deviation of exactly zero. */
GpssEstimate gpss_estimate_difference(const double *a, const double *b, size_t count, size_t stride,
                                      double confidence)
{
    int32_t n = 0;
    double mean = 0, squares = 0;
    for (size_t i = 0; i < count * stride; i += stride) {
        double value = b ? a[i] - b[i] : a[i];
        if (!isfinite(value))
            continue;
        double step = value - mean;
        mean += step / ++n;
        squares += step * (value - mean);
    }
    double deviation = n > 1 ? sqrt(squares / (n - 1)) : NAN;
    double t = gpss_student_quantile(confidence, n - 1);
    return (GpssEstimate){n, n ? mean : NAN, deviation, t, t * deviation / sqrt(n)};
}

GpssEstimate gpss_estimate(const double *values, size_t count, size_t stride, double confidence)
{
    return gpss_estimate_difference(values, NULL, count, stride, confidence);
}

bool gpss_estimate_excludes_zero(const GpssEstimate *estimate)
{
    return fabs(estimate->mean) > estimate->half_width;
}

double gpss_estimate_predict(const GpssEstimate *estimate)
{
    return estimate->half_width * sqrt(estimate->count + 1.0);
}

double gpss_estimate_count_for(const GpssEstimate *estimate, double half_width)
{
    if (estimate->deviation == 0)
        return 1;
    double ratio = estimate->t * estimate->deviation / half_width;
    return ceil(ratio * ratio);
}
