/* The tables of both tests hold only for parameters that are known beforehand. So their statistics
 * are compared with draws from the limit that they have for fitted ones: normal deviations of the
 * counts, less the part that a change of parameters would absorb (Durbin). */
#include "stats/fit/likelihood.h"
#include "stats/interval.h"
#include "stats/quantile.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    N_DRAWS = 999
};

/* A smaller excess of a statistic is an error of the search for the parameters. */
#define TOLERANCE 0.01
/* In a class of the chi-square test. */
#define LEAST_EXPECTED 5.0

typedef struct {
    guint size;
    double *shares, *roots;
    bool *ends_class; /* of the wider ones, for chi-square */
    double *absorbed; /* orthonormal directions, one after another */
    guint n_absorbed;
} Limit;

static void remove_absorbed(const Limit *limit, double *vector)
{
    for (guint k = 0; k < limit->n_absorbed; k++) {
        const double *direction = limit->absorbed + k * limit->size;
        double product = 0;
        for (guint i = 0; i < limit->size; i++)
            product += vector[i] * direction[i];
        for (guint i = 0; i < limit->size; i++)
            vector[i] -= product * direction[i];
    }
}

/* `changes` are those of the shares. */
static void absorb(Limit *limit, const double *changes)
{
    double *direction = limit->absorbed + limit->n_absorbed * limit->size;
    for (guint i = 0; i < limit->size; i++)
        direction[i] = limit->roots[i] > 0 ? changes[i] / limit->roots[i] : 0;
    remove_absorbed(limit, direction);
    double square = gpss_sum_squares(direction, limit->size);
    if (square < 1e-24)
        return;
    for (guint i = 0; i < limit->size; i++)
        direction[i] /= sqrt(square);
    limit->n_absorbed++;
}

static void absorb_parameters(Limit *limit, const GpssFitted *estimate, const GpssGrouped *data)
{
    g_autofree double *changes = g_new0(double, limit->size);
    const char *kinds = estimate->family->arguments;
    double spread = data->sorted[data->n - 1] - data->sorted[0];
    for (int k = 0; kinds[k]; k++) {
        /* The ends of a discrete range are found exactly, and a bound at 0 was not free to move. */
        if (kinds[k] == '0' || kinds[k] == 'n' || g_str_equal(kinds, "==") ||
            (kinds[k] == 'b' && estimate->arguments[k] == 0))
            continue;
        GpssFitted nudged = *estimate;
        bool is_place = kinds[k] == 'b' || kinds[k] == 'x';
        nudged.arguments[k] -= 1e-6 * (is_place          ? spread
                                       : kinds[k] == 'r' ? 1
                                                         : nudged.arguments[k]);
        if (!gpss_fitted_get_shares(&nudged, data, changes))
            continue;
        for (guint i = 0; i < limit->size; i++)
            changes[i] -= limit->shares[i];
        absorb(limit, changes);
    }
}

static int merge_classes(Limit *limit, guint n)
{
    double least = fmax(LEAST_EXPECTED / n, 1 / fmin(2 * pow(n, 0.4), 40));
    double open = 0, left = 1;
    int count = 0;
    for (guint i = 0; i < limit->size; i++) {
        open += limit->shares[i];
        left -= limit->shares[i];
        limit->ends_class[i] = i + 1 == limit->size || fmin(open, left) >= least;
        count += limit->ends_class[i];
        open = limit->ends_class[i] ? 0 : open;
    }
    return count;
}

/* `excesses` are the observed counts less the expected, over the root of their total. */
static GpssGoodness measure(const Limit *limit, const double *excesses)
{
    GpssGoodness result = {0};
    double running = 0, excess = 0, share = 0;
    for (guint i = 0; i < limit->size; i++) {
        running += excesses[i];
        result.distance = fmax(result.distance, fabs(running));
        excess += excesses[i];
        share += limit->shares[i];
        if (limit->ends_class[i]) {
            result.chi_square += excess * excess / share;
            excess = share = 0;
        }
    }
    return result;
}

static double find_critical(double *draws)
{
    size_t n_above = (size_t)lround((N_DRAWS + 1) * GPSS_TEST_LEVEL / 2);
    return gsl_stats_select(draws, 1, N_DRAWS, N_DRAWS - n_above);
}

GpssGoodness gpss_fitted_test(const GpssFitted *estimate, const GpssGrouped *data)
{
    guint size = data->classes->len;
    g_autofree double *shares = g_new0(double, size), *roots = g_new0(double, size);
    g_autofree double *excesses = g_new0(double, size);
    g_autofree double *absorbed = g_new0(double, (GPSS_MAX_ARGUMENTS + 1) * size);
    g_autofree bool *ends_class = g_new0(bool, size);
    Limit limit = {size, shares, roots, ends_class, absorbed};
    gpss_fitted_get_shares(estimate, data, shares);
    for (guint i = 0; i < size; i++) {
        roots[i] = sqrt(shares[i]);
        double count = g_array_index(data->classes, GpssFineClass, i).count;
        excesses[i] = (count - data->n * shares[i]) / sqrt(data->n);
    }
    absorb(&limit, shares);
    absorb_parameters(&limit, estimate, data);
    int n_classes = merge_classes(&limit, data->n);
    GpssGoodness result = measure(&limit, excesses);

    int chi_square_reached = 1, distance_reached = 1;
    double chi_squares[N_DRAWS], distances[N_DRAWS];
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    for (int draw = 0; draw < N_DRAWS; draw++) {
        for (guint i = 0; i < size; i++)
            excesses[i] = gsl_ran_gaussian_ziggurat(random, 1);
        remove_absorbed(&limit, excesses);
        for (guint i = 0; i < size; i++)
            excesses[i] *= roots[i];
        GpssGoodness drawn = measure(&limit, excesses);
        chi_squares[draw] = drawn.chi_square + TOLERANCE;
        distances[draw] = drawn.distance + TOLERANCE / 10;
        chi_square_reached += drawn.chi_square >= result.chi_square - TOLERANCE;
        distance_reached += drawn.distance >= result.distance - TOLERANCE / 10;
    }
    gsl_rng_free(random);

    bool has_freedom = n_classes > (int)limit.n_absorbed;
    return (GpssGoodness){has_freedom ? result.chi_square : NAN,
                          has_freedom ? chi_square_reached / (N_DRAWS + 1.0) : NAN,
                          n_classes,
                          result.distance / sqrt(data->n),
                          distance_reached / (N_DRAWS + 1.0),
                          has_freedom ? find_critical(chi_squares) : NAN,
                          find_critical(distances) / sqrt(data->n)};
}

GArray *gpss_fitted_list_classes(const GpssFitted *estimate, const GpssGrouped *data)
{
    guint size = data->classes->len;
    g_autofree double *shares = g_new0(double, size);
    g_autofree bool *ends_class = g_new0(bool, size);
    gpss_fitted_get_shares(estimate, data, shares);
    merge_classes(&(Limit){size, shares, .ends_class = ends_class}, data->n);
    GArray *classes = g_array_new(FALSE, FALSE, sizeof(GpssMergedClass));
    GpssMergedClass open = {-INFINITY};
    for (guint i = 0; i < size; i++) {
        const GpssFineClass *fine = &g_array_index(data->classes, GpssFineClass, i);
        open.high = fine->limit;
        open.observed += fine->count;
        open.expected += data->n * shares[i];
        if (ends_class[i]) {
            g_array_append_val(classes, open);
            open = (GpssMergedClass){fine->limit};
        }
    }
    return classes;
}
