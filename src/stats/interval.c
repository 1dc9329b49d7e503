#include "stats/interval.h"

#include "stats/quantile.h"

#include <math.h>

enum {
    /* From so many events on, Student's interval holds its level. */
    MANY_EVENTS = 100
};

typedef struct {
    const double *a, *b;
    size_t count, stride;
} Values;

static double value_at(const Values *values, size_t index)
{
    size_t i = index * values->stride;
    return values->b ? values->a[i] - values->b[i] : values->a[i];
}

/* Boyer and Moore's vote: the value that most have, if there is one. */
static double find_usual_value(const Values *values)
{
    double usual = NAN;
    for (size_t i = 0, votes = 0; i < values->count; i++) {
        double value = value_at(values, i);
        if (!isfinite(value))
            continue;
        usual = votes ? usual : value;
        votes = value == usual ? votes + 1 : votes - 1;
    }
    return usual;
}

/* A sample with few events understates its own deviation just when it understates their share, so
 * the interval must reach the greatest share that Wilson's score test does not reject. Events
 * on opposite sides cancel that error, and `one_sidedness` falls from 1 to 0 with it. */
static void widen(GpssEstimate *estimate, double events, double one_sidedness, double confidence)
{
    double n = estimate->count, z = gpss_critical_normal(1 - confidence);
    double bound =
        (events + z * z / 2 + z * sqrt(events * (1 - events / n) + z * z / 4)) / (n + z * z);
    double reach = estimate->event_size * (bound - events / n);
    double lack = one_sidedness * (reach - estimate->half_width);
    estimate->is_widened = lack > 0;
    estimate->half_width += fmax(lack, 0);
}

static void examine_shape(GpssEstimate *estimate, const Values *values, double confidence)
{
    double usual = find_usual_value(values), distances = 0, squares = 0;
    int32_t n_others = 0;
    for (size_t i = 0; i < values->count; i++) {
        double value = value_at(values, i);
        if (!isfinite(value))
            continue;
        double score = (value - estimate->mean) / estimate->deviation;
        estimate->skewness += score * score * score / estimate->count;
        n_others += value != usual;
        distances += fabs(value - usual);
        squares += (value - usual) * (value - usual);
    }
    if (n_others >= MANY_EVENTS || 2 * n_others >= estimate->count)
        return;
    estimate->n_events = n_others;
    estimate->event_size = squares / distances;
    widen(estimate, distances / estimate->event_size,
          fabs(estimate->mean - usual) * estimate->count / distances, confidence);
}

/* Welford's recurrence, which gives equal values a deviation of exactly zero. */
GpssEstimate gpss_estimate_difference(const double *a, const double *b, size_t count, size_t stride,
                                      double confidence)
{
    Values values = {a, b, count, stride};
    int32_t n = 0;
    double mean = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        double value = value_at(&values, i);
        if (!isfinite(value))
            continue;
        double step = value - mean;
        mean += step / ++n;
        squares += step * (value - mean);
    }
    double deviation = n > 1 ? sqrt(squares / (n - 1)) : NAN;
    double t = gpss_critical_t(1 - confidence, n - 1);
    GpssEstimate estimate = {n, n ? mean : NAN, deviation, t, t * deviation / sqrt(n)};
    if (deviation > 0)
        examine_shape(&estimate, &values, confidence);
    return estimate;
}

void gpss_estimate_allow_for_unseen(GpssEstimate *estimate, double confidence)
{
    estimate->event_size = 1;
    widen(estimate, 0, 1, confidence);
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
    double reach = estimate->t * estimate->deviation * sqrt(1 + 1.0 / estimate->count);
    return estimate->n_events ? fmax(reach, estimate->event_size) : reach;
}

double gpss_estimate_count_for(const GpssEstimate *estimate, double half_width)
{
    if (estimate->deviation == 0)
        return 1;
    double ratio = estimate->t * estimate->deviation / half_width;
    return ceil(ratio * ratio);
}

double gpss_sum_squares(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i] * values[i];
    return sum;
}
