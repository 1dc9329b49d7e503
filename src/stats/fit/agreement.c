/* Kolmogorov and Smirnov's table holds only for independent values: by it, the waits of a busy
 * queue differ from those of the same queue more often than not. So the distance is compared with
 * those that stretches of the run itself have from the whole (a circular block bootstrap). */
#include "stats/fit/agreement.h"

#include "stats/quantile.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    N_CUTS = 52,
    N_STRETCHES = 1000,
    N_DRAWS = 1999,
    MOST_JOINED = 16, /* the sum of so many stretches is as good as normal */
    MOST_DECIMALS = 6,
    /* In units of the distance at which values are independent. */
    LONG_STRETCH = 20,
    SHORTEST_RUN = 40,
    /* In fewer, a calm spell hides how strongly they depend on each other. */
    FEWEST_DEPENDENT = 1000,
    /* Of the longest stretch, the run has so many. */
    FEWEST_PARTS = 10,
    MOST_PARTS = 50,
};

#define TOLERANCE 1e-9

/* The power of ten that the values were rounded to, or 0. */
static double find_rounding(const GpssSample *sample)
{
    for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
        bool divides = true;
        for (int percent = 0; divides && percent <= 100; percent++) {
            double value = gpss_sample_quantile(sample, percent / 100.0) * pow(10, decimals);
            divides = fabs(value - round(value)) < 1e-6;
        }
        if (divides)
            return pow(10, -decimals);
    }
    return 0;
}

/* At the run's quantiles, and below them all; but where rounding moves no value across. */
static void place_cuts(const GpssSample *run, double step, double cuts[N_CUTS])
{
    for (int i = 1; i < N_CUTS; i++) {
        double quantile = gpss_sample_quantile(run, (i - 1.0) / (N_CUTS - 2));
        cuts[i] = step > 0 ? (round(quantile / step) + 0.5) * step : quantile;
    }
    double least = gpss_sample_get_moments(run).minimum;
    cuts[0] = step > 0 ? (round(least / step) - 0.5) * step : nextafter(least, -INFINITY);
}

static double get_share(const GpssSample *sample, double limit)
{
    return gpss_sample_count_up_to(sample, limit) / gpss_sample_get_moments(sample).total;
}

/* For each stretch, N_CUTS cumulative shares less those of all the values. */
static double *measure_stretches(const GArray *values, const double cuts[N_CUTS], guint length)
{
    guint count = values->len;
    g_autofree guint8 *classes = g_new0(guint8, count);
    double whole[N_CUTS + 1] = {0}, inside[N_CUTS + 1] = {0};
    for (guint i = 0; i < count; i++) {
        while (classes[i] < N_CUTS && g_array_index(values, double, i) > cuts[classes[i]])
            classes[i]++;
        whole[classes[i]]++;
    }
    double *excesses = g_new(double, (gsize)N_STRETCHES *N_CUTS), *next = excesses;
    for (guint stretch = 0, start = 0, end = 0; stretch < N_STRETCHES; stretch++) {
        guint first = (guint)((guint64)stretch * count / N_STRETCHES);
        for (; end < first + length; end++)
            inside[classes[end % count]]++;
        for (; start < first; start++)
            inside[classes[start]]--;
        double running = 0;
        for (int i = 0; i < N_CUTS; i++)
            *next++ = running += inside[i] / length - whole[i] / count;
    }
    return excesses;
}

static double draw_distance(const gsl_rng *random, const double *excesses, guint n_joined)
{
    double sums[N_CUTS] = {0}, distance = 0;
    for (guint k = 0; k < n_joined; k++) {
        const double *stretch = excesses + N_CUTS * gsl_rng_uniform_int(random, N_STRETCHES);
        for (int i = 0; i < N_CUTS; i++)
            sums[i] += stretch[i];
    }
    for (int i = 0; i < N_CUTS; i++)
        distance = fmax(distance, fabs(sums[i]));
    return distance;
}

static void calibrate(GpssAgreement *result, const GpssSequence *sequence,
                      const double cuts[N_CUTS], double n_observed)
{
    double n_run;
    g_autoptr(GArray) values = gpss_sequence_dup_opening(sequence, &n_run);
    double count = values->len, gap = gpss_values_find_gap(values);
    if (count < SHORTEST_RUN * gap || (gap > 1 && count < FEWEST_DEPENDENT) ||
        n_observed < GPSS_AGREEMENT_LEAST_VALUES)
        return;
    /* Where one stretch cannot be as long as the observations, several are joined. */
    double longest = floor(CLAMP(LONG_STRETCH * gap, count / MOST_PARTS, count / FEWEST_PARTS));
    double n_needed = ceil(n_observed / longest), length = round(n_observed / n_needed);
    guint n_joined = (guint)fmin(n_needed, MOST_JOINED);
    /* The run has its own error, and a stretch is closer to a whole that it is part of. */
    double scale = sqrt((1 / n_observed + 1 / n_run) / (1 / length - 1 / count) / n_joined);
    /* As with Student's t, a spread that is itself estimated widens the tail. */
    double freedom = 1.5 * count / fmax(length, gap);

    g_autofree double *excesses = measure_stretches(values, cuts, (guint)length);
    double distances[N_DRAWS];
    int n_reached = 1;
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    for (int i = 0; i < N_DRAWS; i++) {
        distances[i] = TOLERANCE + scale * draw_distance(random, excesses, n_joined);
        distances[i] *= sqrt(freedom / gsl_ran_chisq(random, freedom));
        n_reached += distances[i] >= result->distance;
    }
    gsl_rng_free(random);
    size_t n_above = (size_t)lround((N_DRAWS + 1) * GPSS_TEST_LEVEL);
    result->critical = gsl_stats_select(distances, 1, N_DRAWS, N_DRAWS - n_above);
    result->p_value = n_reached / (N_DRAWS + 1.0);
}

GpssAgreement gpss_agreement_test(const GpssSample *run, const GpssSample *observed)
{
    double cuts[N_CUTS];
    place_cuts(run, find_rounding(observed), cuts);
    GpssAgreement result = {0, cuts[1], NAN, NAN};
    for (int i = 0; i < N_CUTS; i++) {
        double distance = fabs(get_share(observed, cuts[i]) - get_share(run, cuts[i]));
        if (distance > result.distance)
            result = (GpssAgreement){distance, cuts[i], NAN, NAN};
    }
    calibrate(&result, gpss_sample_get_sequence(run), cuts,
              gpss_sample_get_moments(observed).total);
    return result;
}
