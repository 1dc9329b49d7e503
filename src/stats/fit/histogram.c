#include "stats/fit/histogram.h"

#include "stats/fit/round.h"

#include <math.h>

/* Beyond this share, a few far values may go to the open class rather than squeeze the rest. */
#define BULK 0.995

double gpss_classes_get_limit(GpssClasses classes, int32_t index)
{
    if (index < 0 || index >= classes.count - 1)
        return index < 0 ? -INFINITY : INFINITY;
    double limit = classes.first_limit + index * classes.width;
    return fabs(limit) < classes.width * 1e-12 ? 0 : gpss_round_tidy(limit);
}

bool gpss_classes_are_valid(GpssClasses classes)
{
    return classes.width > 0 && classes.count >= 2 && classes.count <= GPSS_MAX_CLASSES &&
           isfinite(classes.first_limit + classes.width * classes.count);
}

GpssClasses gpss_classes_suggest(const GpssSample *sample, const GpssSample *other)
{
    double low = INFINITY, high = -INFINITY, total = 0;
    bool whole = true;
    for (int i = 0; i < 2; i++) {
        const GpssSample *each = i == 0 ? sample : other;
        GpssMoments moments = each ? gpss_sample_get_moments(each) : (GpssMoments){0};
        if (moments.total == 0)
            continue;
        double from = gpss_sample_quantile(each, 1 - BULK), to = gpss_sample_quantile(each, BULK);
        double reach = to > from ? (to - from) / 3 : INFINITY;
        low = fmin(low, from - moments.minimum > reach ? from : moments.minimum);
        high = fmax(high, moments.maximum - to > reach ? to : moments.maximum);
        total = fmax(total, moments.total);
        whole = whole && gpss_sample_is_whole(each);
    }
    if (total == 0)
        return (GpssClasses){0, 1, 2};

    /* Rice's rule, and then the next round width. */
    double span = fmax(high - low, fmax(fabs(high), fabs(low)) * 1e-9);
    double least = span / CLAMP(2.8 * cbrt(total), 8, 36);
    double width = high > low && least > 1e-300 ? gpss_round_step(least) : 1;
    width = gpss_round_tidy(whole ? fmax(width, 1) : width);
    double first = gpss_round_tidy(floor(low / width) * width);
    double inner = ceil((high - first) / width - 1e-9);
    return (GpssClasses){first, width, (int32_t)fmin(fmax(inner, 0) + 2, GPSS_MAX_CLASSES)};
}

GpssHistogram *gpss_histogram_new(GpssClasses classes, const double *frequencies,
                                  GpssMoments moments)
{
    GpssHistogram *histogram = g_new(GpssHistogram, 1);
    *histogram =
        (GpssHistogram){classes, g_memdup2(frequencies, classes.count * sizeof(double)), moments};
    return histogram;
}

GpssHistogram *gpss_histogram_new_from_sample(GpssClasses classes, GpssSample *sample)
{
    GpssHistogram *histogram = g_new(GpssHistogram, 1);
    *histogram = (GpssHistogram){classes, g_new(double, classes.count),
                                 gpss_sample_get_moments(sample), gpss_sample_ref(sample)};
    double below = 0;
    for (int32_t i = 0; i < classes.count; i++) {
        double up_to = gpss_sample_count_up_to(sample, gpss_classes_get_limit(classes, i));
        histogram->frequencies[i] = up_to - below;
        below = up_to;
    }
    return histogram;
}

void gpss_histogram_free(GpssHistogram *histogram)
{
    g_clear_pointer(&histogram->sample, gpss_sample_unref);
    g_free(histogram->frequencies);
    g_free(histogram);
}

bool gpss_histogram_overflows(const GpssHistogram *histogram, int32_t index)
{
    GpssClasses classes = histogram->classes;
    if (histogram->frequencies[index] == 0)
        return false;
    return (index == 0 && histogram->moments.minimum < classes.first_limit - classes.width) ||
           (index == classes.count - 1 &&
            histogram->moments.maximum > classes.first_limit + index * classes.width);
}

double gpss_histogram_get_overflow(const GpssHistogram *histogram)
{
    int32_t last = histogram->classes.count - 1;
    double outside = gpss_histogram_overflows(histogram, last) ? histogram->frequencies[last] : 0;
    if (last > 0 && gpss_histogram_overflows(histogram, 0))
        outside += histogram->frequencies[0];
    return outside > 0 ? outside / histogram->moments.total : 0;
}

/* The part of a class in which there are values. */
static void get_span(const GpssHistogram *histogram, int32_t index, double *low, double *high)
{
    *low = fmax(gpss_classes_get_limit(histogram->classes, index - 1), histogram->moments.minimum);
    *high = fmin(gpss_classes_get_limit(histogram->classes, index), histogram->moments.maximum);
}

double gpss_histogram_quantile(const GpssHistogram *histogram, double share)
{
    if (histogram->sample)
        return gpss_sample_quantile(histogram->sample, share);
    double wanted = share * histogram->moments.total;
    for (int32_t i = 0; i < histogram->classes.count; i++) {
        double frequency = histogram->frequencies[i], low, high;
        if (frequency > 0 && wanted <= frequency) {
            get_span(histogram, i, &low, &high);
            return low + (high - low) * wanted / frequency;
        }
        wanted -= frequency;
    }
    return histogram->moments.total > 0 ? histogram->moments.maximum : NAN;
}

double gpss_histogram_share_above(const GpssHistogram *histogram, double limit)
{
    double total = histogram->moments.total, above = 0;
    if (!(total > 0))
        return NAN;
    if (histogram->sample)
        return (total - gpss_sample_count_up_to(histogram->sample, limit)) / total;
    for (int32_t i = 0; i < histogram->classes.count; i++) {
        double low, high;
        if (histogram->frequencies[i] == 0)
            continue;
        get_span(histogram, i, &low, &high);
        if (high > limit)
            above += histogram->frequencies[i] * (low >= limit ? 1 : (high - limit) / (high - low));
    }
    return above / total;
}
