/* ANOVA, Effects and the response surface, on data whose answers are worked out beside them. */
#include "stats/analysis/anova.h"
#include "support/support.h"

#define GRID(values, ...)                                                                          \
    ((GpssGrid){G_N_ELEMENTS(((int32_t[]){__VA_ARGS__})), (int32_t[]){__VA_ARGS__}, values})

static const GpssAnovaTerm *term(const GpssAnova *anova, guint index)
{
    assert_true(index < anova->terms->len);
    return &g_array_index(anova->terms, GpssAnovaTerm, index);
}

/* The levels' means are 2, 5 and 8 about a grand mean of 5, so A is 3(9 + 0 + 9); each level adds
 * 2 to Error. Tables give F(2, 6) = 5.143 and t(6) = 2.447. */
static void one_factor(void **state)
{
    double values[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    g_autoptr(GpssAnova) anova = gpss_anova_new(&GRID(values, 3, 3), 2, 1, NULL);
    assert_near(term(anova, 0)->sum_of_squares, 54, 1e-12);
    assert_int_equal(anova->error_degrees, 6);
    assert_near(anova->standard_error, 1, 1e-12);
    assert_near(term(anova, 0)->f, 27, 1e-12);
    assert_near(term(anova, 0)->critical_f, 5.143, 0.0005);
    assert_near(g_array_index(anova->cells, GpssAnovaCell, 1).half_width, 2.447 / sqrt(3), 0.001);
}

static void figures_stand_under_their_headings(void **state)
{
    double values[] = {1, 2, 3, 4, 5, 6, 7, 8, 9}, standard_error;
    g_autoptr(GArray) residuals = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GString) journal = g_string_new(NULL);
    assert_true(gpss_procedure_anova(&GRID(values, 3, 3), 2, 1, false, &standard_error, residuals,
                                     journal, NULL));
    assert_contains(journal->str,
                    "Source of   Sum of  Degrees of  Mean Square       F  Critical Value\n"
                    "Variance   Squares     Freedom                         of F (p=.05)\n");
    assert_contains(journal->str,
                    "A           54.000           2       27.000  27.000           5.143\n");
    assert_contains(journal->str, "Error        6.000           6        1.000\n");
}

/* Levels of 2 and 3 runs, with the means 2 and 7 about 5: A is 2 * 9 + 3 * 4. */
static void one_factor_with_a_missing_run(void **state)
{
    double values[] = {1, 3, NAN, 6, 7, 8};
    g_autoptr(GpssAnova) anova = gpss_anova_new(&GRID(values, 2, 3), 2, 1, NULL);
    assert_near(term(anova, 0)->sum_of_squares, 30, 1e-12);
    assert_near(term(anova, 0)->f, 30 / (4.0 / 3), 1e-12);
}

/* 10 + 3A + 2B + AB, with A and B at -1 and 1, and each cell's two runs 0.5 to either side. */
static void two_factors_and_their_interaction(void **state)
{
    double values[] = {5.5, 6.5, 7.5, 8.5, 9.5, 10.5, 15.5, 16.5};
    g_autoptr(GpssAnova) anova = gpss_anova_new(&GRID(values, 2, 2, 2), 3, 2, NULL);
    assert_near(term(anova, 0)->sum_of_squares, 8 * 9, 1e-12);
    assert_near(term(anova, 1)->sum_of_squares, 8 * 4, 1e-12);
    assert_near(term(anova, 2)->sum_of_squares, 8 * 1, 1e-12);
    assert_near(anova->error_sum_of_squares, 8 * 0.25, 1e-12);

    g_autoptr(GpssAnova) main_effects = gpss_anova_new(&GRID(values, 2, 2, 2), 3, 1, NULL);
    assert_near(main_effects->error_sum_of_squares, 8 + 2, 1e-12);
    assert_int_equal(main_effects->error_degrees, 5);

    values[0] = NAN;
    g_autoptr(GpssAnova) lopsided = gpss_anova_new(&GRID(values, 2, 2, 2), 3, 1, NULL);
    assert_false(lopsided->is_orthogonal);
    assert_true(isnan(term(lopsided, 0)->f));
}

/* The half of 10 + 3A + 2B - C in which ABC is 1. An effect is twice its coefficient. */
static void effects_of_a_half_fraction(void **state)
{
    double values[] = {NAN, 4, 10, NAN, 12, NAN, NAN, 14};
    g_autoptr(GString) journal = g_string_new(NULL);
    assert_true(gpss_procedure_effects(&GRID(values, 2, 2, 2), "I=ABC", journal, NULL));
    assert_contains(journal->str, "Alias Group                  Effect  Sum of Squares");
    assert_contains(journal->str, "A = BC                        6.000          36.000\n"
                                  "B = AC                        4.000          16.000\n"
                                  "C = AB                       -2.000           4.000\n");
    assert_false(gpss_procedure_effects(&GRID(values, 2, 2, 2), "I", journal, NULL));
    assert_false(gpss_procedure_effects(&GRID(values, 2, 2, 2), "I=ABD", journal, NULL));
}

typedef struct {
    int32_t code;
    double best_yields[2], best_point[2], move[2], optimum[2];
} Fitted;

/* Maximises over a three-by-three grid of x from 8 to 12 and y from 10 to 30. */
static Fitted fit(double (*yield)(double x, double y))
{
    double runs[9][2], yields[9], centre[] = {10, 20}, half_range[] = {2, 10};
    for (int x = 0; x < 3; x++) {
        for (int y = 0; y < 3; y++) {
            double *run = runs[3 * x + y];
            run[0] = 8 + 2 * x;
            run[1] = 10 + 10 * y;
            yields[3 * x + y] = yield(run[0], run[1]);
        }
    }
    Fitted found = {0};
    GpssSurfaceFit surface = {GRID(&runs[0][0], 9, 2),
                              GRID(yields, 9, 1),
                              GRID(centre, 2, 1),
                              GRID(half_range, 2, 1),
                              GRID(found.best_yields, 2, 1),
                              GRID(found.best_point, 2, 1),
                              GRID(found.move, 2, 1),
                              GRID(found.optimum, 2, 1),
                              1};
    g_autoptr(GString) journal = g_string_new(NULL);
    assert_true(gpss_procedure_fit_surface(&surface, &found.code, journal, NULL));
    return found;
}

static double slope(double x, double y)
{
    return 5 * x - 0.5 * y;
}

static double hill(double x, double y)
{
    return 100 - 9 * pow(x - 11, 2) - pow(y - 17, 2) + (x - 11) * (y - 17);
}

static double saddle(double x, double y)
{
    return 25 * pow(x - 10, 2) - pow(y - 20, 2) + x;
}

static void surfaces(void **state)
{
    /* Over half the region x gains 10 and y loses 5, so y moves half as far in such units. */
    Fitted found = fit(slope);
    assert_int_equal(found.code, 2);
    assert_near(found.move[0], 4, 1e-9);
    assert_near(found.move[1], -10, 1e-9);
    assert_near(found.best_point[0], 12, 0);

    found = fit(hill);
    assert_int_equal(found.code, 4);
    assert_near(found.optimum[0], 11, 1e-9);
    assert_near(found.optimum[1], 17, 1e-9);
    assert_near(found.best_yields[1], 100, 1e-9);

    assert_int_equal(fit(saddle).code, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_factor),
        cmocka_unit_test(figures_stand_under_their_headings),
        cmocka_unit_test(one_factor_with_a_missing_run),
        cmocka_unit_test(two_factors_and_their_interaction),
        cmocka_unit_test(effects_of_a_half_fraction),
        cmocka_unit_test(surfaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
