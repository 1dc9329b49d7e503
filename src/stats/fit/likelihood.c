#include "stats/fit/likelihood.h"

#include "base/lists.h"
#include "stats/quantile.h"

#include <gsl/gsl_multimin.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    N_CLASSES = 100,
    MANY_TIES = 5,
    FEW_VALUES = 10,
    MOST_STEPS = 500,
    MOST_TRIALS = 10000,
};

/* Finite, or GSL's search would stop. */
#define IMPOSSIBLE 1e100

guint gpss_grouped_count_below(const GpssGrouped *data, double x)
{
    guint low = 0, high = data->n;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (data->sorted[middle] < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_tied(const GpssGrouped *data, guint first)
{
    return first < data->n && first + MANY_TIES <= data->n &&
           data->sorted[first] == data->sorted[first + MANY_TIES - 1];
}

static void add_class(GpssGrouped *data, double limit, double count)
{
    g_array_append_val(data->classes, ((GpssFineClass){limit, count}));
}

/* Classes narrow towards the tails. An empty one stands beside values that repeat, or else a
 * distribution could pass by putting its weight where nothing is ever measured. */
static void divide(GpssGrouped *data)
{
    const double *x = data->sorted;
    double half = data->resolution / 2;
    guint n = data->n, closed = 0;
    if (is_tied(data, 0))
        add_class(data, x[0] - half, 0);
    for (guint i = 1; i < n; i++) {
        if (x[i] == x[i - 1])
            continue;
        bool has_gap = x[i] - x[i - 1] > (data->is_whole ? 3 : 5) * half && is_tied(data, i) &&
                       is_tied(data, i - MANY_TIES);
        if (has_gap && data->classes->len < 2 * N_CLASSES) {
            add_class(data, x[i - 1] + half, i - closed);
            add_class(data, x[i] - half, 0);
            closed = i;
        } else if (i - closed >= MIN(n / N_CLASSES, MIN(closed, n - i))) {
            double middle = (x[i - 1] + x[i]) / 2;
            add_class(data, data->is_whole ? floor(middle) + half : middle, i - closed);
            closed = i;
        }
    }
    if (is_tied(data, n - MANY_TIES)) {
        add_class(data, x[n - 1] + half, n - closed);
        closed = n;
    }
    add_class(data, INFINITY, n - closed);
}

GpssGrouped *gpss_grouped_new(const double *values, guint n)
{
    GpssGrouped *data = g_new(GpssGrouped, 1);
    *data = (GpssGrouped){g_memdup2(values, n * sizeof(double)), n, true, INFINITY,
                          g_array_new(FALSE, FALSE, sizeof(GpssFineClass))};
    double *x = data->sorted;
    qsort(x, n, sizeof(double), gpss_compare_doubles);
    for (guint i = 0; i < n; i++) {
        data->is_whole &= x[i] == floor(x[i]) && fabs(x[i]) < G_MAXINT32;
        data->n_distinct += i == 0 || x[i] > x[i - 1];
        if (i > 0 && x[i] > x[i - 1])
            data->resolution = fmin(data->resolution, x[i] - x[i - 1]);
    }
    if (data->is_whole)
        data->resolution = 1;
    divide(data);
    return data;
}

void gpss_grouped_free(GpssGrouped *data)
{
    g_free(data->sorted);
    g_array_unref(data->classes);
    g_free(data);
}

double gpss_fitted_cumulative(const GpssFitted *estimate, double x)
{
    if (isinf(x))
        return x > 0;
    double below = estimate->family->cumulative(estimate->arguments, x - estimate->shift);
    if (!estimate->is_folded)
        return below;
    return x > 0 ? below - estimate->family->cumulative(estimate->arguments, -x) : 0;
}

double gpss_fitted_quantile(const GpssFitted *estimate, const GpssGrouped *data, double share)
{
    double low = data->sorted[0], high = data->sorted[data->n - 1];
    while (gpss_fitted_cumulative(estimate, low) >= share)
        low -= high - low;
    while (gpss_fitted_cumulative(estimate, high) < share)
        high += high - low;
    for (int i = 0; i < 50; i++) {
        double middle = (low + high) / 2;
        *(gpss_fitted_cumulative(estimate, middle) < share ? &low : &high) = middle;
    }
    return estimate->family->is_discrete ? round(high) : high;
}

bool gpss_fitted_get_shares(const GpssFitted *estimate, const GpssGrouped *data, double *shares)
{
    double below = 0;
    for (guint i = 0; i < data->classes->len; i++) {
        double limit = g_array_index(data->classes, GpssFineClass, i).limit;
        double up_to = gpss_fitted_cumulative(estimate, limit);
        if (isnan(up_to))
            return false;
        shares[i] = fmax(up_to - below, 0);
        below = up_to;
    }
    return true;
}

/* Minus the logarithm of the likelihood. */
static double find_cost(const GpssFitted *estimate, const GpssGrouped *data)
{
    g_autofree double *shares = g_new(double, data->classes->len);
    if (!gpss_fitted_get_shares(estimate, data, shares))
        return IMPOSSIBLE;
    double cost = 0;
    for (guint i = 0; i < data->classes->len; i++)
        cost -= g_array_index(data->classes, GpssFineClass, i).count * log(fmax(shares[i], 1e-300));
    return cost;
}

typedef struct {
    const GpssGrouped *data;
    GpssFitted start;
    double spread;
} Search;

/* The search moves in units that do not depend on those of the data. */
static GpssFitted move(const Search *search, const gsl_vector *steps)
{
    GpssFitted moved = search->start;
    const char *kinds = moved.family->arguments;
    for (size_t i = 0, used = 0; kinds[i]; i++) {
        double step = kinds[i] == '0' || kinds[i] == 'n' ? 0 : gsl_vector_get(steps, used++);
        double *argument = &moved.arguments[i];
        if (kinds[i] == '+')
            *argument *= exp(CLAMP(step, -20, 20));
        else
            *argument += kinds[i] == 'r' ? step : step * search->spread;
        if (kinds[i] == 'b' && search->data->sorted[0] >= 0)
            *argument = fmax(*argument, 0);
    }
    return moved;
}

static double find_cost_at(const gsl_vector *steps, void *data)
{
    const Search *search = data;
    GpssFitted moved = move(search, steps);
    return find_cost(&moved, search->data);
}

static size_t count_parameters(const GpssCandidateFamily *family)
{
    return strlen(family->arguments) - (family->arguments[0] == '0');
}

static void maximise(GpssFitted *estimate, const GpssGrouped *data, double spread)
{
    size_t n = count_parameters(estimate->family) - !!strchr(estimate->family->arguments, 'n');
    double zeros[GPSS_MAX_ARGUMENTS] = {0}, sizes[GPSS_MAX_ARGUMENTS] = {0.1, 0.1, 0.1, 0.1};
    gsl_vector_view origin = gsl_vector_view_array(zeros, n);
    gsl_vector_view size = gsl_vector_view_array(sizes, n);
    Search search = {data, *estimate, spread};
    gsl_multimin_function cost = {find_cost_at, n, &search};
    gsl_multimin_fminimizer *simplex =
        gsl_multimin_fminimizer_alloc(gsl_multimin_fminimizer_nmsimplex2, n);
    if (gsl_multimin_fminimizer_set(simplex, &cost, &origin.vector, &size.vector) == 0) {
        for (int i = 0; i < MOST_STEPS && gsl_multimin_fminimizer_size(simplex) > 1e-6; i++) {
            if (gsl_multimin_fminimizer_iterate(simplex) != 0)
                break;
        }
        *estimate = move(&search, simplex->x);
    }
    gsl_multimin_fminimizer_free(simplex);
}

static void choose_trials(GpssFitted *estimate, const GpssGrouped *data,
                          const GpssValueOutline *outline)
{
    GpssFitted rival = *estimate;
    double least = INFINITY;
    size_t place = strcspn(rival.family->arguments, "n");
    for (int trials = 1; trials <= MOST_TRIALS; trials += 1 + trials / 50) {
        rival.arguments[place] = trials;
        rival.family->guess(rival.arguments, outline);
        double cost = find_cost(&rival, data);
        if (cost < least) {
            least = cost;
            *estimate = rival;
        }
    }
}

static GpssValueOutline make_outline(const GpssCandidateFamily *family, const GpssGrouped *data)
{
    const double *x = data->sorted;
    guint n = data->n;
    GpssValueOutline o = {x[0], x[n - 1], gsl_stats_mean(x, 1, n), gsl_stats_sd(x, 1, n)};
    o.margin = fmax((o.maximum - o.minimum) / n, data->resolution / 2);
    if (family->is_shifted)
        o.origin = family->is_discrete ? o.minimum : o.minimum - o.margin;
    guint stride = 1 + n / 1000, count = 0;
    g_autofree double *logs = g_new(double, n / stride + 1);
    for (guint i = 0; i < n; i += stride)
        logs[count++] = log(x[i] > o.origin ? x[i] - o.origin : o.margin);
    o.log_mean = gsl_stats_mean(logs, 1, count);
    o.log_deviation = fmax(gsl_stats_sd(logs, 1, count), 1e-9);
    return o;
}

static bool may_have(const GpssCandidateFamily *family, const GpssGrouped *data)
{
    double least = data->sorted[0];
    if (family->is_discrete && !data->is_whole)
        return false;
    /* A curve can match the shares of a few values, but would draw others. */
    if (!family->is_discrete && data->n_distinct <= MIN(FEW_VALUES, data->n / 2))
        return false;
    if (family->is_shifted)
        return least != 0;
    if (family->arguments[0] == '+')
        return least > 0;
    return least >= 0 || strchr("bx", family->arguments[0]) || g_str_equal(family->arguments, "==");
}

bool gpss_fitted_find(const GpssCandidateFamily *family, const GpssGrouped *data,
                      GpssFitted *estimate)
{
    if (!may_have(family, data))
        return false;
    gpss_gsl_init();
    GpssValueOutline outline = make_outline(family, data);
    *estimate = (GpssFitted){family, .shift = family->is_discrete ? outline.origin : 0,
                             .is_folded = family->arguments[0] == 'x' && outline.minimum >= 0};
    if (strchr(family->arguments, 'n'))
        choose_trials(estimate, data, &outline);
    else
        family->guess(estimate->arguments, &outline);
    /* A simplex may collapse short of the top, so it starts once more from where it ended. */
    for (int i = 0; i < 2 && !family->is_discrete; i++)
        maximise(estimate, data, outline.deviation);
    if (estimate->is_folded) {
        estimate->arguments[0] = fabs(estimate->arguments[0]);
        estimate->is_folded = family->cumulative(estimate->arguments, 0) > 1e-14;
    }
    /* For whole values, a continuous distribution also has to assume that they were rounded. */
    bool assumes_more = family->is_discrete ? family->is_shifted : data->is_whole;
    double cost = find_cost(estimate, data);
    estimate->n_parameters = (int)count_parameters(family) + assumes_more;
    estimate->bic = 2 * cost + estimate->n_parameters * log(data->n);
    return cost < IMPOSSIBLE;
}
