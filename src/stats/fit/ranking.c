#include "stats/fit/ranking.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/lists.h"
#include "base/number.h"
#include "base/progress.h"
#include "stats/fit/round.h"
#include "stats/quantile.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    MOST_LISTED_VALUES = 50,
    N_SEGMENTS = 50,
    POINTS_PER_LINE = 5,
};

/* The most by which shortening the arguments may move a probability. */
#define ROUNDING_ERROR 0.0005
/* Standard errors that a correlation must pass: by chance, once in 370 samples. */
#define NOTABLE 3.0

static GpssFitted shorten(const GpssFitted *exact, const GpssGrouped *data)
{
    for (int digits = 3; digits < 15; digits++) {
        GpssFitted brief = *exact;
        for (int i = 0; i < GPSS_MAX_ARGUMENTS; i++) {
            if (!exact->family->is_discrete || brief.arguments[i] != floor(brief.arguments[i]))
                brief.arguments[i] = gpss_round_digits(brief.arguments[i], digits);
        }
        bool is_close = true;
        for (guint i = 0; is_close && i < data->classes->len; i++) {
            double x = g_array_index(data->classes, GpssFineClass, i).limit;
            is_close = fabs(gpss_fitted_cumulative(&brief, x) - gpss_fitted_cumulative(exact, x)) <
                       ROUNDING_ERROR;
        }
        if (is_close)
            return brief;
    }
    return *exact;
}

char *gpss_fitted_write_call(const GpssFitted *estimate, int stream)
{
    GString *out = g_string_new(estimate->is_folded ? "(Abs(" : "(");
    if (estimate->shift != 0)
        g_string_append_printf(out, "%s+", gpss_number_exact(estimate->shift).text);
    g_string_append_printf(out, "%s(%d", estimate->family->procedure, stream);
    for (int i = 0; estimate->family->arguments[i]; i++)
        g_string_append_printf(out, ",%s", gpss_number_exact(estimate->arguments[i]).text);
    g_string_append(out, estimate->is_folded ? ")))" : "))");
    return g_string_free(out, FALSE);
}

typedef struct {
    GString *text;
    int count;
    double last_share;
} Points;

/* A random number has six decimals, and those of a FUNCTION must rise. */
static void add_point(Points *points, double share, double value)
{
    share = round(share * 1e6) / 1e6;
    if (points->count && share <= points->last_share)
        return;
    g_string_append_printf(points->text, "%c%s,%s", points->count % POINTS_PER_LINE ? '/' : '\n',
                           gpss_number_exact(share).text, gpss_number_exact(value).text);
    points->count++;
    points->last_share = share;
}

static void add_quantile(Points *points, const GpssGrouped *data, double share)
{
    double value = gsl_stats_quantile_from_sorted_data(data->sorted, 1, data->n, share);
    double spread = data->sorted[data->n - 1] - data->sorted[0];
    add_point(points, share,
              gpss_round_digits(value, 5 + (int)CLAMP(log10(fabs(value) / spread), 0, 10)));
}

char *gpss_grouped_write_points(const GpssGrouped *data)
{
    const double *x = data->sorted;
    guint n = data->n, n_distinct = data->n_distinct;
    bool is_listed = n_distinct <= MOST_LISTED_VALUES && (data->is_whole || n_distinct <= n / 5);
    g_autoptr(GString) text = g_string_new(NULL);
    Points points = {text};
    if (is_listed) {
        for (guint i = 1; i <= n; i++) {
            if (i == n || x[i] != x[i - 1])
                add_point(&points, (double)i / n, x[i - 1]);
        }
    } else {
        guint segments = MIN(N_SEGMENTS, n - 1);
        for (guint i = 0; i < segments; i++)
            add_quantile(&points, data, (double)i / segments);
        /* One straight line to the greatest value would overstate the mean of a long tail. */
        for (guint parts = 2 * segments; parts < n; parts *= 2)
            add_quantile(&points, data, 1 - 1.0 / parts);
        add_quantile(&points, data, 1);
    }
    return g_strdup_printf("%c%d%s\n", is_listed ? 'D' : 'C', points.count, text->str);
}

static void check_order(GpssRanking *ranking, const double *values)
{
    guint n = ranking->data->n;
    g_autofree double *ranks = g_new(double, n), *positions = g_new(double, n);
    for (guint i = 0; i < n; i++) {
        ranks[i] = gpss_grouped_count_below(ranking->data, values[i]);
        positions[i] = i;
    }
    ranking->trend = gsl_stats_correlation(ranks, 1, positions, 1, n);
    /* A trend alone makes neighbours alike, so they are compared about its line. */
    double slope = ranking->trend * gsl_stats_sd(ranks, 1, n) / gsl_stats_sd(positions, 1, n);
    for (guint i = 0; i < n; i++)
        ranks[i] -= slope * i;
    bool is_sorted = fabs(ranking->trend) > 1 - 1e-9;
    ranking->dependence = is_sorted ? 0 : gsl_stats_lag1_autocorrelation(ranks, 1, n);
    ranking->has_dependence = fabs(ranking->dependence) * sqrt(n) > NOTABLE;
    /* Dependent values wander, and so seem to have a trend more often. */
    double r = CLAMP(ranking->dependence, 0, 0.99) * (1 - pow(ranking->trend, 2));
    ranking->has_trend = fabs(ranking->trend) * sqrt(n * (1 - r) / (1 + r)) > NOTABLE;
}

static int get_tier(const GpssCandidate *candidate)
{
    return candidate->is_rejected ? 2 : !candidate->estimate.family;
}

static int compare_candidates(gconstpointer first, gconstpointer second)
{
    const GpssCandidate *a = first, *b = second;
    if (get_tier(a) != get_tier(b))
        return get_tier(a) - get_tier(b);
    return (a->estimate.bic > b->estimate.bic) - (a->estimate.bic < b->estimate.bic);
}

/* Fills in all but its tests. */
static bool fit_family(const GpssCandidateFamily *family, const GpssGrouped *data,
                       GpssCandidate *candidate)
{
    GpssFitted exact;
    if (!gpss_fitted_find(family, data, &exact))
        return false;
    /* With no shift, it only repeats the plain family. */
    if (family->is_shifted && !family->is_discrete && exact.arguments[0] == 0)
        return false;
    GpssFitted brief = shorten(&exact, data);
    *candidate = (GpssCandidate){family->name, gpss_fitted_write_call(&brief, 1), g_strdup(""),
                                 brief, .exact = exact};
    return true;
}

static void clear_candidate(gpointer candidate)
{
    g_free(((GpssCandidate *)candidate)->operand);
    g_free(((GpssCandidate *)candidate)->definitions);
}

void gpss_ranking_add_family(GpssRanking *ranking, const GpssCandidateFamily *family)
{
    GpssCandidate candidate;
    if (!fit_family(family, ranking->data, &candidate))
        return;
    candidate.goodness = gpss_fitted_test(&candidate.exact, ranking->data);
    /* The two tests share the level. */
    candidate.is_rejected =
        fmin(candidate.goodness.chi_square_p, candidate.goodness.distance_p) <= GPSS_TEST_LEVEL / 2;
    g_array_append_val(ranking->candidates, candidate);
    g_array_sort(ranking->candidates, compare_candidates);
}

static bool refit(GpssCandidate *candidate, const GpssGrouped *all, double n_independent)
{
    GpssCandidate better;
    if (!fit_family(candidate->estimate.family, all, &better))
        return false;
    /* Dependent values count for only as many as are independent. */
    double charge = better.estimate.n_parameters;
    better.estimate.bic = (better.estimate.bic - charge * log(all->n)) * n_independent / all->n +
                          charge * log(n_independent);
    better.exact = candidate->exact;
    better.goodness = candidate->goodness;
    better.is_rejected = candidate->is_rejected;
    clear_candidate(candidate);
    *candidate = better;
    return true;
}

void gpss_ranking_refit(GpssRanking *ranking, const GpssGrouped *all)
{
    guint n = ranking->data->n;
    for (guint i = ranking->candidates->len; i-- > 0;) {
        GpssCandidate *candidate = &g_array_index(ranking->candidates, GpssCandidate, i);
        if (!candidate->estimate.family || (all->n > n && !refit(candidate, all, n)))
            g_array_remove_index(ranking->candidates, i);
    }
    g_array_sort(ranking->candidates, compare_candidates);
}

bool gpss_ranking_check_values(const double *values, guint n, GError **error)
{
    if (n < GPSS_RANKING_LEAST_VALUES)
        return gpss_refuse_file(error, _("A fit needs at least %d numbers, and the column has %u."),
                                GPSS_RANKING_LEAST_VALUES, n);
    double least, greatest;
    gsl_stats_minmax(&least, &greatest, values, 1, n);
    if (least == greatest)
        gpss_refuse_file(error, _("Every value is %s. Write that number in the model."),
                         gpss_number_exact(least).text);
    else if (fmax(-least, greatest) > 1e100 || greatest - least < 1e-100)
        gpss_refuse_file(error,
                         _("The values are too large or too small to fit. Change their unit."));
    else
        return true;
    return false;
}

GpssRanking *gpss_ranking_new(const double *values, guint n, GError **error)
{
    if (!gpss_ranking_check_values(values, n, error))
        return NULL;
    GpssRanking *ranking = g_new0(GpssRanking, 1);
    ranking->data = gpss_grouped_new(values, n);
    ranking->candidates = gpss_array_new(sizeof(GpssCandidate), clear_candidate);
    gsize count = 0;
    while (gpss_candidate_families[count].name)
        count++;
    for (gsize i = 0; i < count; i++) {
        if (!gpss_progress_advance_stage(C_("progress", "Fitting"), i, count, error)) {
            gpss_ranking_free(ranking);
            return NULL;
        }
        if (!gpss_candidate_families[i].is_unranked)
            gpss_ranking_add_family(ranking, &gpss_candidate_families[i]);
    }
    g_autofree char *points = gpss_grouped_write_points(ranking->data);
    GpssCandidate empirical = {"empirical", g_strdup("FN$Measured"),
                               g_strconcat("Measured FUNCTION RN1,", points, NULL),
                               .estimate.bic = NAN, .goodness = {NAN, NAN, 0, NAN, NAN, NAN, NAN}};
    g_array_append_val(ranking->candidates, empirical);
    g_array_sort(ranking->candidates, compare_candidates);
    check_order(ranking, values);
    return ranking;
}

void gpss_ranking_free(GpssRanking *ranking)
{
    gpss_grouped_free(ranking->data);
    g_array_unref(ranking->candidates);
    g_free(ranking);
}
