#include "stats/analysis/anova.h"

#include "base/error.h"
#include "base/i18n.h"
#include "stats/interval.h"
#include "stats/quantile.h"

#include <math.h>

typedef struct {
    double value;
    int32_t levels[GPSS_ANOVA_MAX_FACTORS]; /* from 0 */
} Run;

typedef struct {
    int32_t n_factors, n_runs;
    int32_t sizes[GPSS_ANOVA_MAX_FACTORS], n_levels_run[GPSS_ANOVA_MAX_FACTORS];
    Run *runs;
} Design;

int32_t gpss_grid_count(const GpssGrid *grid)
{
    int32_t count = 1;
    for (int32_t i = 0; i < grid->n_dimensions; i++)
        count *= grid->sizes[i];
    return count;
}

char *gpss_anova_name_term(uint32_t factors)
{
    GString *name = g_string_new(NULL);
    for (int32_t i = 0; i < GPSS_ANOVA_MAX_FACTORS; i++) {
        if (factors >> i & 1)
            g_string_append_c(name, (char)('A' + i));
    }
    return g_string_free(name, FALSE);
}

/* A margin is the table of the runs by a subset of the factors. */
static int32_t margin_size(const Design *design, uint32_t factors)
{
    int32_t size = 1;
    for (int32_t i = 0; i < design->n_factors; i++)
        size *= factors >> i & 1 ? design->sizes[i] : 1;
    return size;
}

static int32_t margin_index(const Design *design, uint32_t factors, const Run *run)
{
    int32_t index = 0;
    for (int32_t i = 0; i < design->n_factors; i++)
        index = factors >> i & 1 ? index * design->sizes[i] + run->levels[i] : index;
    return index;
}

static int32_t *count_margin(const Design *design, uint32_t factors)
{
    int32_t *counts = g_new0(int32_t, margin_size(design, factors));
    for (int32_t i = 0; i < design->n_runs; i++)
        counts[margin_index(design, factors, &design->runs[i])]++;
    return counts;
}

static Design read_design(const GpssGrid *results, int32_t replicate_dimension)
{
    Design design = {.runs = g_new0(Run, gpss_grid_count(results))};
    for (int32_t i = 0; i < results->n_dimensions; i++) {
        if (i + 1 != replicate_dimension)
            design.sizes[design.n_factors++] = results->sizes[i];
    }
    for (int32_t index = 0; index < gpss_grid_count(results); index++) {
        if (isnan(results->values[index]))
            continue;
        Run *run = &design.runs[design.n_runs++];
        run->value = results->values[index];
        for (int32_t i = results->n_dimensions - 1, factor = design.n_factors, rest = index; i >= 0;
             i--) {
            if (i + 1 != replicate_dimension)
                run->levels[--factor] = rest % results->sizes[i];
            rest /= results->sizes[i];
        }
    }
    for (int32_t factor = 0; factor < design.n_factors; factor++) {
        g_autofree int32_t *counts = count_margin(&design, 1U << factor);
        for (int32_t level = 0; level < design.sizes[factor]; level++)
            design.n_levels_run[factor] += counts[level] > 0;
    }
    return design;
}

static bool is_balanced(const Design *design, uint32_t factors)
{
    int32_t n_combinations = 1;
    for (int32_t i = 0; i < design->n_factors; i++)
        n_combinations *= factors >> i & 1 ? design->n_levels_run[i] : 1;
    g_autofree int32_t *counts = count_margin(design, factors);
    for (int32_t i = 0; i < margin_size(design, factors); i++) {
        if (counts[i] && (int64_t)counts[i] * n_combinations != design->n_runs)
            return false;
    }
    return true;
}

/* Any two terms together must see every combination of their levels equally often. */
static bool is_orthogonal(const Design *design, int32_t order)
{
    for (uint32_t factors = 1; factors < 1U << design->n_factors; factors++) {
        int32_t count = __builtin_popcount(factors);
        if (count >= 2 && count <= 2 * order && !is_balanced(design, factors))
            return false;
    }
    return true;
}

/* Takes the margin's means out of the residuals, and returns their sum of squares. In an orthogonal
 * design, doing so from the lowest order up leaves each term its own effect. */
static double sweep(const Design *design, uint32_t factors, double *residuals)
{
    g_autofree int32_t *counts = count_margin(design, factors);
    g_autofree double *sums = g_new0(double, margin_size(design, factors));
    for (int32_t i = 0; i < design->n_runs; i++)
        sums[margin_index(design, factors, &design->runs[i])] += residuals[i];
    double sum_of_squares = 0;
    for (int32_t i = 0; i < design->n_runs; i++) {
        int32_t index = margin_index(design, factors, &design->runs[i]);
        double effect = sums[index] / counts[index];
        residuals[i] -= effect;
        sum_of_squares += effect * effect;
    }
    return sum_of_squares;
}

static gint compare_terms(gconstpointer a, gconstpointer b)
{
    uint32_t first = ((const GpssAnovaTerm *)a)->factors,
             second = ((const GpssAnovaTerm *)b)->factors;
    if (__builtin_popcount(first) != __builtin_popcount(second))
        return __builtin_popcount(first) - __builtin_popcount(second);
    uint32_t difference = first ^ second;
    return first & difference & -difference ? -1 : difference != 0;
}

static void split_variance(GpssAnova *anova, const Design *design, int32_t order)
{
    for (uint32_t factors = 1; factors < 1U << design->n_factors; factors++) {
        if (__builtin_popcount(factors) <= order)
            g_array_append_val(anova->terms, ((GpssAnovaTerm){factors, .degrees = 1}));
    }
    g_array_sort(anova->terms, compare_terms);
    for (int32_t i = 0; i < design->n_runs; i++)
        g_array_append_val(anova->residuals, design->runs[i].value);
    double *residuals = &g_array_index(anova->residuals, double, 0);
    sweep(design, 0, residuals);
    anova->total_sum_of_squares = gpss_sum_squares(residuals, anova->residuals->len);

    anova->error_degrees = design->n_runs - 1;
    for (guint i = 0; i < anova->terms->len; i++) {
        GpssAnovaTerm *term = &g_array_index(anova->terms, GpssAnovaTerm, i);
        for (int32_t factor = 0; factor < design->n_factors; factor++)
            term->degrees *= term->factors >> factor & 1 ? design->n_levels_run[factor] - 1 : 1;
        term->sum_of_squares = sweep(design, term->factors, residuals);
        term->mean_square = term->degrees ? term->sum_of_squares / term->degrees : 0;
        anova->error_degrees = MAX(0, anova->error_degrees - term->degrees);
    }
    /* What rounding leaves of an exact fit is no error. */
    double left = gpss_sum_squares(residuals, anova->residuals->len);
    anova->error_sum_of_squares = left > 1e-24 * anova->total_sum_of_squares ? left : 0;
    anova->standard_error =
        anova->error_degrees ? sqrt(anova->error_sum_of_squares / anova->error_degrees) : 0;
}

static void test_terms(GpssAnova *anova)
{
    double error_mean_square = anova->standard_error * anova->standard_error;
    for (guint i = 0; i < anova->terms->len; i++) {
        GpssAnovaTerm *term = &g_array_index(anova->terms, GpssAnovaTerm, i);
        bool has_f = term->degrees && anova->is_orthogonal && error_mean_square > 0;
        term->f = has_f ? term->mean_square / error_mean_square : NAN;
        term->critical_f =
            has_f ? gpss_critical_f(GPSS_TEST_LEVEL, term->degrees, anova->error_degrees) : NAN;
    }
}

static void summarise_cells(GpssAnova *anova, const Design *design)
{
    uint32_t all = (1U << design->n_factors) - 1;
    g_autofree GpssAnovaCell *cells = g_new0(GpssAnovaCell, margin_size(design, all));
    for (int32_t i = 0; i < design->n_runs; i++) {
        const Run *run = &design->runs[i];
        GpssAnovaCell *cell = &cells[margin_index(design, all, run)];
        for (int32_t factor = 0; factor < design->n_factors; factor++)
            cell->levels[factor] = run->levels[factor] + 1;
        cell->minimum = cell->count ? MIN(cell->minimum, run->value) : run->value;
        cell->maximum = cell->count ? MAX(cell->maximum, run->value) : run->value;
        cell->mean += (run->value - cell->mean) / ++cell->count;
    }
    double t = gpss_critical_t(GPSS_TEST_LEVEL, anova->error_degrees);
    for (int32_t i = 0; i < margin_size(design, all); i++) {
        if (!cells[i].count)
            continue;
        cells[i].half_width = t * anova->standard_error / sqrt(cells[i].count);
        g_array_append_val(anova->cells, cells[i]);
    }
}

GpssAnova *gpss_anova_new(const GpssGrid *results, int32_t replicate_dimension, int32_t order,
                          GError **error)
{
    if (replicate_dimension < 0 || replicate_dimension > results->n_dimensions) {
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_STOP,
                    _("The matrix has no dimension %d to hold the replicates."),
                    replicate_dimension);
        return NULL;
    }
    if (gpss_grid_count(results) > GPSS_ANOVA_MAX_CELLS) {
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_STOP,
                    _("Analysis of variance takes at most %d results."), GPSS_ANOVA_MAX_CELLS);
        return NULL;
    }
    Design design = read_design(results, replicate_dimension);
    if (design.n_runs < 2) {
        g_free(design.runs);
        g_set_error_literal(error, GPSS_ERROR, GPSS_ERROR_STOP,
                            _("Analysis of variance needs the results of at least two runs."));
        return NULL;
    }

    GpssAnova *anova = g_new(GpssAnova, 1);
    order = CLAMP(order, 1, 3);
    *anova = (GpssAnova){
        .n_factors = design.n_factors,
        .n_runs = design.n_runs,
        .is_orthogonal = is_orthogonal(&design, order),
        .terms = g_array_new(FALSE, FALSE, sizeof(GpssAnovaTerm)),
        .cells = g_array_new(FALSE, FALSE, sizeof(GpssAnovaCell)),
        .residuals = g_array_new(FALSE, FALSE, sizeof(double)),
    };
    split_variance(anova, &design, order);
    test_terms(anova);
    summarise_cells(anova, &design);
    g_free(design.runs);
    return anova;
}

void gpss_anova_free(GpssAnova *anova)
{
    g_array_unref(anova->terms);
    g_array_unref(anova->cells);
    g_array_unref(anova->residuals);
    g_free(anova);
}
