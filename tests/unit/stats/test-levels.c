/* How often each interval covers the truth, and each test rejects it. With few events a test can
 * only be cautious, so there the rates are bounded on one side. */
#include "stats/analysis/anova.h"
#include "stats/quantile.h"
#include "stats/regression.h"
#include "support/chance.h"

#include <gsl/gsl_cdf.h>

enum {
    TRIALS = 1000
};

static const double degrees[] = {1,    1.5,  2,   3,     9,     30,  271,   1990,
                                 4999, 5000, 1e4, 10001, 99999, 1e5, 999999};

static void critical_values_match_the_tables(void **state)
{
    assert_near(gpss_critical_f(0.05, 1, 1), 161.448, 1e-3);
    assert_near(gpss_critical_f(0.05, 3, 10), 3.708, 1e-3);
    assert_near(gpss_critical_chi_square(0.05, 1), 3.841, 1e-3);
    assert_near(gpss_critical_chi_square(0.05, 100), 124.342, 1e-3);
    assert_true(isnan(gpss_critical_f(0.05, 0, 5)) && isnan(gpss_critical_t(0.05, 0)));
}

static void critical_values_hold_for_any_degrees(void **state)
{
    for (size_t i = 0; i < G_N_ELEMENTS(degrees); i++) {
        double n = degrees[i];
        /* With two degrees of freedom above, F has a closed form; with one, it is t squared. */
        assert_near(gpss_critical_f(0.05, 2, n) / (n / 2 * (pow(0.05, -2 / n) - 1)), 1, 1e-4);
        for (int zeros = 0; zeros <= 8; zeros++) {
            double level = 0.5 * pow(10, -zeros), t = gpss_critical_t(level, n);
            assert_near(2 * gsl_cdf_tdist_Q(t, n) / level, 1, 1e-3);
        }
        assert_near(gpss_critical_f(0.05, 1, n) / pow(gpss_critical_t(0.05, n), 2), 1, 1e-4);
        assert_near(gpss_chi_square_tail(gpss_critical_chi_square(0.05, n), n), 0.05, 1e-6);
        for (size_t j = 0; j < G_N_ELEMENTS(degrees); j++) {
            double f = gpss_critical_f(0.05, n, degrees[j]);
            assert_true(f > 1 && f < 255);
            /* Where both are many, the logarithm of F is normal. */
            if (fmin(n, degrees[j]) > 1000)
                assert_near(log(f) / sqrt(2 / n + 2 / degrees[j]), 1.645, 0.03);
        }
    }
}

static void intervals_and_bands_cover(void **state)
{
    static const struct {
        Population population;
        size_t runs;
        double least, most;
    } cases[] = {{NORMAL, 3, 93, 97},  {NORMAL, 10, 93, 97},        {NORMAL, 1000, 93, 97},
                 {DIE, 10, 93, 97},    {DIE, 1000, 93, 97},         {SKEWED, 10, 88, 97},
                 {SKEWED, 20, 90, 97}, {SKEWED, 100, 92, 97},       {FEW, 10, 93, 100},
                 {FEW, 100, 93, 98},   {RARE, 10, 93, 100},         {RARE, 100, 93, 100},
                 {RARE, 2000, 93, 98}, {RARE_LOSSES, 200, 90, 100}, {RARE_LOSSES, 1000, 90, 98}};
    g_autoptr(gsl_rng) chance = chance_new();
    bool holds = true;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Population population = cases[i].population;
        int covered = 0, predicted = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            double values[2000];
            for (size_t run = 0; run < cases[i].runs; run++)
                values[run] = draw(chance, population);
            GpssEstimate estimate = gpss_estimate(values, cases[i].runs, 1, 0.95);
            if (estimate.deviation == 0)
                gpss_estimate_allow_for_unseen(&estimate, 0.95);
            covered += fabs(estimate.mean - populations[population].mean) <= estimate.half_width;
            predicted +=
                fabs(draw(chance, population) - estimate.mean) <= gpss_estimate_predict(&estimate);
        }
        const char *name = populations[population].name;
        holds &= rate_is_within(covered, TRIALS, cases[i].least, cases[i].most,
                                "interval: %s, %zu runs", name, cases[i].runs);
        holds &=
            rate_is_within(predicted, TRIALS, 91, 100, "band: %s, %zu runs", name, cases[i].runs);
    }
    assert_true(holds);
}

/* A sample in which nothing has an effect. */
typedef struct {
    Population population;
    int32_t runs;
    double least; /* the rate of rejection, in per cent */
} Null;

static const Null nulls[] = {{NORMAL, 3, 2.5}, {NORMAL, 10, 3}, {SKEWED, 10, 2}, {DIE, 10, 3},
                             {RARE, 10, 0},    {RARE, 150, 0},  {NORMAL, 150, 3}};

static void check_level(const char *name, bool (*rejects)(const gsl_rng *, const Null *))
{
    g_autoptr(gsl_rng) chance = chance_new();
    bool holds = true;
    for (const Null *null = nulls; null < nulls + G_N_ELEMENTS(nulls); null++) {
        int rejected = 0;
        for (int trial = 0; trial < TRIALS; trial++)
            rejected += rejects(chance, null);
        holds &= rate_is_within(rejected, TRIALS, null->least, 8, "%s: %s, %d runs", name,
                                populations[null->population].name, null->runs);
    }
    assert_true(holds);
}

static double *draw_independent(const gsl_rng *chance, Population population, int32_t count)
{
    double *values = g_new(double, count);
    for (int32_t i = 0; i < count; i++)
        values[i] = draw(chance, population);
    return values;
}

/* For each run, each point. As with shared random numbers, a point mostly repeats the one before.
 */
static double *draw_shared(const gsl_rng *chance, const Null *null, int32_t n_points)
{
    double *values = draw_independent(chance, null->population, null->runs * n_points);
    double mean = populations[null->population].mean;
    bool is_whole = null->population >= DIE;
    for (int32_t i = 0; i < null->runs * n_points; i++) {
        if (i % n_points && !is_whole)
            values[i] =
                mean + 0.9 * (values[i - 1] - mean) + 0.2 * (i % n_points) * (values[i] - mean);
        else if (i % n_points && gsl_ran_bernoulli(chance, 0.3))
            values[i] = values[i - 1];
    }
    return values;
}

static bool pair_differs(const gsl_rng *chance, const Null *null)
{
    g_autofree double *values = draw_shared(chance, null, 2);
    GpssEstimate difference =
        gpss_estimate_difference(values, values + 1, (size_t)null->runs, 2, 0.95);
    return gpss_estimate_excludes_zero(&difference);
}

static void paired_comparisons_keep_their_level(void **state)
{
    check_level("paired comparison", pair_differs);
}

static bool plus_anova_rejects(const gsl_rng *chance, const Null *null)
{
    g_autofree double *values = draw_independent(chance, null->population, null->runs * 4);
    g_autoptr(GpssAnova) anova =
        gpss_anova_new(&(GpssGrid){2, (int32_t[]){null->runs, 4}, values}, 1, 1, NULL);
    const GpssAnovaTerm *term = &g_array_index(anova->terms, GpssAnovaTerm, 0);
    return term->f > term->critical_f;
}

static bool term_rejects(const gsl_rng *chance, const Null *null, guint term)
{
    g_autofree double *values = draw_shared(chance, null, 6);
    g_autoptr(GpssRepeatedAnova) anova =
        gpss_repeated_anova_new(&(GpssGrid){3, (int32_t[]){null->runs, 2, 3}, values});
    return gpss_f_test_rejects(&g_array_index(anova->terms, GpssRepeatedTerm, term).test);
}

static bool factor_rejects(const gsl_rng *chance, const Null *null)
{
    return term_rejects(chance, null, 1);
}

static bool interaction_rejects(const gsl_rng *chance, const Null *null)
{
    return term_rejects(chance, null, 2);
}

static void analyses_of_variance_keep_their_level(void **state)
{
    check_level("PLUS's ANOVA", plus_anova_rejects);
    check_level("a study's ANOVA, factor", factor_rejects);
    check_level("a study's ANOVA, interaction", interaction_rejects);
}

static void two_levels_give_the_square_of_the_paired_t(void **state)
{
    /* The differences are 1, 2 and 3, so t is 2 / (1 / sqrt(3)). */
    double values[] = {100, 101, 500, 502, 900, 903};
    g_autoptr(GpssRepeatedAnova) anova =
        gpss_repeated_anova_new(&(GpssGrid){2, (int32_t[]){3, 2}, values});
    GpssFTest test = g_array_index(anova->terms, GpssRepeatedTerm, 0).test;
    assert_near(test.f, 12, 1e-9);
    assert_near(test.critical_f, 18.513, 1e-3);
    assert_near(test.sum_of_squares + test.error_sum_of_squares + anova->runs_sum_of_squares,
                anova->total_sum_of_squares, 1e-6);
}

/* A result of Effects or of the surface is the mean of a cell's runs. */
static void draw_means(const gsl_rng *chance, const Null *null, double *means, int count)
{
    for (int i = 0; i < count; i++) {
        means[i] = 0;
        for (int32_t run = 0; run < MIN(null->runs, 50); run++)
            means[i] += draw(chance, null->population) / MIN(null->runs, 50);
    }
}

static bool effects_reject(const gsl_rng *chance, const Null *null)
{
    double values[8];
    draw_means(chance, null, values, 8);
    g_autoptr(GString) journal = g_string_new(NULL);
    assert_true(
        gpss_procedure_effects(&(GpssGrid){3, (int32_t[]){2, 2, 2}, values}, "I", journal, NULL));
    /* The row of A: its effect, sum of squares, F and critical value. */
    char *rest = strstr(journal->str, "\nA ") + 2;
    *strchr(rest, '\n') = '\0';
    double row[4];
    for (int i = 0; i < 4; i++)
        row[i] = g_ascii_strtod(rest, &rest);
    return row[2] > row[3];
}

#define COLUMN(values)                                                                             \
    {                                                                                              \
        1, (int32_t[]){G_N_ELEMENTS(values)}, values                                               \
    }

static bool surface_rejects_a_line(const gsl_rng *chance, const Null *null)
{
    double levels[] = {-1, -1, -1, 0, 0, 0, 1, 1, 1}, yields[9];
    draw_means(chance, null, yields, 9);
    for (int i = 0; i < 9; i++)
        yields[i] += levels[i];
    double centre[] = {0}, half_range[] = {1}, best[2], point[1], move[1], optimum[1];
    GpssSurfaceFit fit = {{2, (int32_t[]){9, 1}, levels},
                          COLUMN(yields),
                          COLUMN(centre),
                          COLUMN(half_range),
                          COLUMN(best),
                          COLUMN(point),
                          COLUMN(move),
                          COLUMN(optimum),
                          1};
    g_autoptr(GString) journal = g_string_new(NULL);
    int32_t code;
    assert_true(gpss_procedure_fit_surface(&fit, &code, journal, NULL));
    return strstr(journal->str, "AA");
}

static void screening_and_surfaces_keep_their_level(void **state)
{
    check_level("Effects", effects_reject);
    check_level("surface", surface_rejects_a_line);
}

static GpssRegression *fit_line(const gsl_rng *chance, const Null *null, double bend)
{
    static const double x[] = {1, 2, 3, 4, 5};
    g_autofree double *y = draw_shared(chance, null, 5);
    for (int32_t i = 0; i < 5 * null->runs; i++)
        y[i] += 3 * x[i % 5] + bend * x[i % 5] * x[i % 5];
    return gpss_regression_new(&(GpssRegressionData){5, 1, (size_t)null->runs, x, y}, 1, 0.95);
}

static bool slope_is_missed(const gsl_rng *chance, const Null *null)
{
    g_autoptr(GpssRegression) fit = fit_line(chance, null, 0);
    GpssEstimate slope = g_array_index(fit->terms, GpssRegressionTerm, 1).coefficient;
    return slope.deviation > 1e-9 && fabs(slope.mean - 3) > slope.half_width;
}

static bool line_is_rejected(const gsl_rng *chance, const Null *null)
{
    g_autoptr(GpssRegression) fit = fit_line(chance, null, 0);
    return gpss_f_test_rejects(&fit->lack_of_fit);
}

static void regressions_keep_their_level_and_see_a_bend(void **state)
{
    check_level("regression's slope", slope_is_missed);
    check_level("lack of fit", line_is_rejected);
    g_autoptr(gsl_rng) chance = chance_new();
    g_autoptr(GpssRegression) bent = fit_line(chance, &(Null){NORMAL, 10}, 1);
    assert_true(gpss_f_test_rejects(&bent->lack_of_fit));
}

static void a_parabola_peaks_between_its_points(void **state)
{
    /* 1.125 - (x - 1.5)^2 / 2 */
    g_autoptr(GpssRegression) fit = gpss_regression_new(
        &(GpssRegressionData){3, 1, 2, (double[]){0, 1, 2}, (double[]){0, 1, 1, 0, 1, 1}}, 2, 0.95);
    assert_near(fit->greatest, 1.125, 1e-9);
    assert_near(fit->least, 0, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(critical_values_match_the_tables),
        cmocka_unit_test(critical_values_hold_for_any_degrees),
        cmocka_unit_test(intervals_and_bands_cover),
        cmocka_unit_test(paired_comparisons_keep_their_level),
        cmocka_unit_test(analyses_of_variance_keep_their_level),
        cmocka_unit_test(two_levels_give_the_square_of_the_paired_t),
        cmocka_unit_test(screening_and_surfaces_keep_their_level),
        cmocka_unit_test(regressions_keep_their_level_and_see_a_bend),
        cmocka_unit_test(a_parabola_peaks_between_its_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
