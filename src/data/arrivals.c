/* The estimate. arrivals-report.c shows it. */
#include "data/arrivals.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/lists.h"
#include "data/moment.h"
#include "stats/quantile.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    HOURS = GPSS_HOURS_IN_DAY,
    FEWEST = 10,
    /* Where so many are expected, none come less than once in a hundred times. */
    TELLING_COUNT = 5,
};

#define LEVEL 0.01

typedef struct {
    GpssArrivals *self;
    GArray *times; /* rising, in hours from the start of some day's first hour */
    GArray *days;  /* double: how many came on each day that had any */
} Estimate;

static double get_time(const Estimate *estimate, guint index)
{
    return g_array_index(estimate->times, double, index);
}

static GpssArrivalHour *get_hour(GpssArrivals *self, int since_start)
{
    return &self->hours[(self->rates.start + since_start) % HOURS];
}

static double wrap(double hours)
{
    return hours - HOURS * floor(hours / HOURS);
}

static int find_opening(const GpssArrivals *self)
{
    int opening = 0, longest = 0;
    for (int hour = 0; hour < HOURS; hour++) {
        int lull = 0;
        while (self->hours[hour].count && !self->hours[(hour + HOURS - 1 - lull) % HOURS].count)
            lull++;
        opening = lull > longest ? hour : opening;
        longest = MAX(longest, lull);
    }
    return opening;
}

/* A day with no arrivals was not observed, unless so few come that it may be chance. */
static void count_days(Estimate *estimate)
{
    GpssArrivals *self = estimate->self;
    double first = floor(get_time(estimate, 0) / HOURS), last = first - 1;
    for (guint i = 0; i < self->count; i++) {
        double day = floor(get_time(estimate, i) / HOURS);
        if (day > last)
            g_array_set_size(estimate->days, estimate->days->len + 1);
        g_array_index(estimate->days, double, estimate->days->len - 1)++;
        last = day;
    }
    guint span = (guint)fmin(last - first + 1, G_MAXINT32), n_empty = span - estimate->days->len;
    bool are_chance = self->count < TELLING_COUNT * estimate->days->len;
    self->n_days = are_chance ? span : estimate->days->len;
    if (n_empty)
        g_ptr_array_add(self->notes,
                        g_strdup_printf(are_chance
                                            ? _("Days with no arrivals, counted as observed: %s.")
                                            : _("Days with no arrivals, left out as closed: %s."),
                                        gpss_number_count(n_empty).text));
    for (int hour = 0; hour < HOURS; hour++)
        self->hours[hour].days = self->n_days;
}

/* Leaves out that part of one day, if it is too quiet to have been observed. */
static bool trim(GpssArrivals *self, double from, double to)
{
    double expected = 0, parts[HOURS];
    for (int i = 0; i < HOURS; i++) {
        const GpssArrivalHour *hour = get_hour(self, i);
        parts[i] = fmax(0, fmin(to, i + 1) - fmax(from, i));
        /* A few arrivals in a sliver of an hour tell no rate. */
        if (parts[i] < 1 && (hour->count < TELLING_COUNT || parts[i] >= hour->days))
            parts[i] = 0;
        if (hour->days > parts[i])
            expected += parts[i] * hour->count / (hour->days - parts[i]);
    }
    for (int i = 0; expected > TELLING_COUNT && i < HOURS; i++)
        get_hour(self, i)->days = fmax(0, get_hour(self, i)->days - parts[i]);
    return expected > TELLING_COUNT;
}

static bool trim_end(Estimate *estimate, bool is_last)
{
    GpssArrivals *self = estimate->self;
    double end = wrap(get_time(estimate, is_last ? self->count - 1 : 0));
    if (!trim(self, is_last ? end : 0, is_last ? HOURS : end))
        return false;
    int minute = (int)(wrap(end + self->rates.start) * 60);
    g_ptr_array_add(self->notes,
                    g_strdup_printf(is_last ? _("The last day is taken to end at %02d:%02d.")
                                            : _("The first day is taken to begin at %02d:%02d."),
                                    minute / 60, minute % 60));
    return true;
}

/* Garwood's exact interval for the mean of a Poisson count. */
static void estimate_rates(GpssArrivals *self)
{
    for (int i = 0; i < HOURS; i++) {
        GpssArrivalHour *hour = &self->hours[i];
        double n = hour->count, days = hour->days > 0 ? hour->days : NAN;
        self->rates.rates[i] = n > 0 ? n / days : 0;
        hour->low = (n > 0 ? gpss_critical_chi_square(0.975, 2 * n) : 0) / 2 / days;
        hour->high = gpss_critical_chi_square(0.025, 2 * n + 2) / 2 / days;
    }
}

/* Fisher's index of dispersion: the totals of a Poisson process vary as much as their mean. */
static void test_days(GpssArrivals *self, const double *totals, guint n)
{
    double mean = gsl_stats_mean(totals, 1, n), squares = gsl_stats_tss(totals, 1, n);
    if (n > 1 && mean >= TELLING_COUNT && gpss_chi_square_tail(squares / mean, n - 1) < LEVEL)
        g_ptr_array_add(self->notes,
                        g_strdup_printf(_("The days differ more than chance explains: their totals "
                                          "vary by %s, not %s. Take busy and quiet days apart, or "
                                          "the model will understate the queues."),
                                        gpss_number_prose(sqrt(squares / (n - 1)), 1).text,
                                        gpss_number_prose(sqrt(mean), 1).text));
}

GpssArrivals *gpss_arrivals_new(const GpssDataColumn *column, GError **error)
{
    if (column->values->len < FEWEST)
        return gpss_refuse(error, _("Arrival rates need at least %d times, and there are %u."),
                           FEWEST, column->values->len);
    GpssArrivals *self = g_new(GpssArrivals, 1);
    *self =
        (GpssArrivals){g_strdup(column->heading), column->values->len, .rates.unit = GPSS_MINUTE,
                       .notes = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_extend(self->notes, column->notes, (GCopyFunc)(GCallback)g_strdup, NULL);
    g_autoptr(GArray) times = g_array_copy(column->values);
    g_autoptr(GArray) days = g_array_new(FALSE, TRUE, sizeof(double));
    g_array_sort(times, gpss_compare_doubles);
    double *hours = (double *)times->data;
    for (guint i = 0; i < self->count; i++) {
        hours[i] = CLAMP(hours[i] / GPSS_HOUR, 0, 1e12);
        self->hours[(int)wrap(hours[i]) % HOURS].count++;
    }
    self->rates.start = find_opening(self);
    for (guint i = 0; i < self->count; i++)
        hours[i] -= self->rates.start;

    Estimate estimate = {self, times, days};
    count_days(&estimate);
    guint first = trim_end(&estimate, false), end = days->len - trim_end(&estimate, true);
    estimate_rates(self);
    if (end > first)
        test_days(self, (const double *)days->data + first, end - first);
    return self;
}

void gpss_arrivals_free(GpssArrivals *arrivals)
{
    g_free(arrivals->heading);
    g_ptr_array_unref(arrivals->notes);
    g_free(arrivals);
}
