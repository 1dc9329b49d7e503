/* Intervals, queueing formulas and regression, against textbook figures and sums done by hand. */
#include "stats/quantile.h"
#include "stats/queueing.h"
#include "stats/regression.h"
#include "support/support.h"

static void test_student_interval(void **state)
{
    /* The squared distances from 5 add up to 32. */
    const double values[] = {2, 4, 4, NAN, 4, 5, 5, 7, 9};
    GpssEstimate estimate = gpss_estimate(values, G_N_ELEMENTS(values), 1, 0.95);
    assert_int_equal(estimate.count, 8);
    assert_near(estimate.mean, 5, 1e-12);
    assert_near(estimate.deviation, sqrt(32.0 / 7), 1e-12);
    assert_near(estimate.t, 2.3646, 1e-4);
    assert_near(estimate.half_width, 1.7875, 1e-4);
    assert_near(gpss_estimate_predict(&estimate), 2.3646 * sqrt(32.0 / 7 * (1 + 1.0 / 8)), 1e-3);
    assert_near(gpss_estimate_count_for(&estimate, 0.5), 103, 0);
    assert_near(gpss_critical_t(0.01, 19), 2.861, 1e-3);
}

static void test_too_few_values(void **state)
{
    GpssEstimate one = gpss_estimate((double[]){3}, 1, 1, 0.95);
    assert_near(one.mean, 3, 0);
    assert_true(isnan(one.half_width));
    assert_false(gpss_estimate_excludes_zero(&one));
    assert_true(isnan(gpss_estimate((double[]){NAN}, 1, 1, 0.95).mean));
}

static void test_pairs_cancel_what_they_share(void **state)
{
    GpssEstimate difference =
        gpss_estimate_difference((double[]){101, 502, 903}, (double[]){100, 500, 900}, 3, 1, 0.95);
    assert_near(difference.mean, 2, 1e-12);
    assert_near(difference.half_width, 4.3027 / sqrt(3), 1e-4);
}

static double solve(GpssSystem system, GpssQuantity quantity, const double *parameters)
{
    return gpss_system_solve(system, parameters).values[quantity];
}

static void test_waits_at_a_load_of_nine_tenths(void **state)
{
    double gap = 400 / 0.9;
    GpssQuantity wait = GPSS_QUANTITY_WAIT;
    assert_near(solve(GPSS_SYSTEM_MMN, wait, (double[]){gap, 400, 1, 0, 0}), 3600, 1e-6);
    assert_near(solve(GPSS_SYSTEM_MMN, wait, (double[]){gap, 400, 2, 0, 0}), 101.6, 0.05);
    assert_near(solve(GPSS_SYSTEM_MG1, wait, (double[]){gap, 400, 0, 0, 400}), 3600, 1e-6);
    assert_near(solve(GPSS_SYSTEM_MG1, wait, (double[]){gap, 400, 0, 0, 800 / sqrt(12)}), 2400,
                1e-6);
    assert_near(solve(GPSS_SYSTEM_MG1, wait, (double[]){gap, 400, 0, 0, 0}), 1800, 1e-6);
}

static void test_limited_queue(void **state)
{
    /* With 2 servers, 2 places and an offered load of 3, the states weigh 1, 3, 4.5, 6.75 and
     * 10.125, which is 25.375 in all. */
    GpssSteadyState found = gpss_system_solve(GPSS_SYSTEM_MMNM, (double[]){1, 3, 2, 2, 0});
    assert_false(found.unstable);
    assert_near(found.values[GPSS_QUANTITY_LOSS_PROBABILITY], 10.125 / 25.375, 1e-12);
    assert_near(found.values[GPSS_QUANTITY_QUEUE_LENGTH], 27 / 25.375, 1e-12);
    assert_near(found.values[GPSS_QUANTITY_IN_SYSTEM], 72.75 / 25.375, 1e-12);
    assert_near(found.values[GPSS_QUANTITY_WAIT], 27 / 15.25, 1e-12);
    assert_near(found.values[GPSS_QUANTITY_TIME_IN_SYSTEM], 72.75 / 15.25, 1e-12);
    assert_near(found.values[GPSS_QUANTITY_WAIT_PROBABILITY], 11.25 / 15.25, 1e-12);
    assert_near(found.values[GPSS_QUANTITY_UTILISATION], 22.875 / 25.375, 1e-12);
    assert_near(found.values[GPSS_QUANTITY_THROUGHPUT], 15.25 / 25.375, 1e-12);
}

static void test_extreme_loads(void **state)
{
    assert_true(gpss_system_solve(GPSS_SYSTEM_MMN, (double[]){0.1, 0.3, 3, 0, 0}).unstable);
    assert_true(gpss_system_solve(GPSS_SYSTEM_MG1, (double[]){1, 2, 0, 0, 0}).unstable);
    /* A server that is never idle takes one in ten. */
    assert_near(
        solve(GPSS_SYSTEM_MMNM, GPSS_QUANTITY_LOSS_PROBABILITY, (double[]){1, 10, 1, 100000, 0}),
        0.9, 1e-9);
}

static void test_regression_recovers_a_surface(void **state)
{
    double x[18], y[18];
    for (size_t i = 0; i < 9; i++) {
        double a = x[2 * i] = floor((double)i / 3), b = x[2 * i + 1] = 10 * fmod((double)i, 3);
        double height = 7 + 2 * a - 3 * b + 0.5 * a * a + 4 * a * b;
        y[i] = height - 1;
        y[9 + i] = height + 1;
    }
    g_autoptr(GpssRegression) fit =
        gpss_regression_new(&(GpssRegressionData){9, 2, 2, x, y}, 2, 0.95);
    const double expected[] = {7, 2, -3, 0.5, 4, 0};
    assert_int_equal(fit->terms->len, 6);
    for (guint i = 0; i < 6; i++)
        assert_near(g_array_index(fit->terms, GpssRegressionTerm, i).coefficient.mean, expected[i],
                    1e-9);
    assert_near(g_array_index(fit->terms, GpssRegressionTerm, 0).coefficient.half_width, 12.706,
                1e-3);
    assert_near(fit->r_squared, 1, 1e-12);
}

static void test_line_through_a_parabola(void **state)
{
    /* The line 2x - 1/3 leaves 2/3 of the 26/3 unexplained. */
    GpssRegressionData data = {3, 1, 1, (double[]){0, 1, 2}, (double[]){0, 1, 4}};
    g_autoptr(GpssRegression) fit = gpss_regression_new(&data, 1, 0.95);
    assert_near(gpss_regression_predict(fit, (double[]){3}), 6 - 1.0 / 3, 1e-12);
    assert_near(fit->r_squared, 12.0 / 13, 1e-12);
}

static void test_inputs_that_move_together_give_no_regression(void **state)
{
    GpssRegressionData data = {3, 2, 1, (double[]){1, 2, 2, 4, 3, 6}, (double[]){0, 1, 4}};
    assert_null(gpss_regression_new(&data, 1, 0.95));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_student_interval),
        cmocka_unit_test(test_too_few_values),
        cmocka_unit_test(test_pairs_cancel_what_they_share),
        cmocka_unit_test(test_waits_at_a_load_of_nine_tenths),
        cmocka_unit_test(test_limited_queue),
        cmocka_unit_test(test_extreme_loads),
        cmocka_unit_test(test_regression_recovers_a_surface),
        cmocka_unit_test(test_line_through_a_parabola),
        cmocka_unit_test(test_inputs_that_move_together_give_no_regression),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
