#include "stats/fit/law.h"
#include "support/support.h"

static GpssSample *sample_of(const double *values, gsize count)
{
    GpssSample *sample = gpss_sample_new();
    for (gsize i = 0; i < count; i++)
        gpss_sample_add(sample, values[i], 1);
    gpss_sample_finish(sample);
    return sample;
}

/* The quantiles of the exponential law with mean 10: as good a sample of it as there can be. */
static GpssSample *exponential_sample(int count)
{
    GpssSample *sample = gpss_sample_new();
    for (int i = 0; i < count; i++)
        gpss_sample_add(sample, -10 * log(1 - (i + 0.5) / count), 1);
    gpss_sample_finish(sample);
    return sample;
}

static void sample_gives_moments_and_quantiles(void **state)
{
    g_autoptr(GpssSample) sample = sample_of((double[]){9, 2, 4, 4, 4, 5, 5, 7, NAN}, 9);
    GpssMoments moments = gpss_sample_get_moments(sample);
    assert_near(moments.total, 8, 0);
    assert_near(moments.mean, 5, 1e-12);
    assert_near(moments.deviation, sqrt(32.0 / 7), 1e-12);
    assert_near(gpss_sample_quantile(sample, 0), 2, 0);
    assert_near(gpss_sample_quantile(sample, 0.5), 4, 0);
    assert_near(gpss_sample_quantile(sample, 0.51), 5, 0);
    assert_near(gpss_sample_quantile(sample, 1), 9, 0);
    assert_near(gpss_sample_count_up_to(sample, 4), 4, 0);
    assert_near(gpss_sample_count_up_to(sample, 1.9), 0, 0);
}

static void huge_sample_keeps_round_classes_exact_despite_an_outlier(void **state)
{
    g_autoptr(GpssSample) sample = gpss_sample_new();
    for (int i = 1; i <= 1000000; i++)
        gpss_sample_add(sample, i / 1e5, 1);
    gpss_sample_add(sample, 1e9, 1);
    gpss_sample_finish(sample);

    g_autoptr(GpssHistogram) histogram =
        gpss_histogram_new_from_sample((GpssClasses){0, 0.1, 102}, sample);
    for (int i = 1; i <= 100; i++)
        assert_near(histogram->frequencies[i], 10000, 0);
    assert_near(histogram->frequencies[101], 1, 0);
    assert_near(gpss_sample_quantile(sample, 0.5), 5, 1e-3);
}

static void class_takes_its_upper_limit(void **state)
{
    g_autoptr(GpssSample) sample = sample_of((double[]){-7, 0, 0.5, 5, 10, 10.5, 99}, 7);
    g_autoptr(GpssHistogram) histogram =
        gpss_histogram_new_from_sample((GpssClasses){0, 5, 4}, sample);
    assert_memory_equal(histogram->frequencies, ((double[]){2, 2, 1, 2}), 4 * sizeof(double));
    assert_near(gpss_histogram_get_overflow(histogram), 4.0 / 7, 1e-12);
    assert_near(gpss_histogram_share_above(histogram, 5), 3.0 / 7, 1e-12);
}

static void classes_alone_give_estimates(void **state)
{
    g_autoptr(GpssHistogram) histogram = gpss_histogram_new(
        (GpssClasses){0, 10, 4}, (double[]){0, 30, 10, 0}, (GpssMoments){40, 7.5, 5, 0, 20});
    assert_near(gpss_histogram_quantile(histogram, 0.375), 5, 1e-12);
    assert_near(gpss_histogram_share_above(histogram, 15), 0.125, 1e-12);
    assert_near(gpss_histogram_get_overflow(histogram), 0, 0);
}

static void suggested_classes_are_round_and_hide_little(void **state)
{
    g_autoptr(GpssSample) sample = exponential_sample(5000);
    GpssClasses classes = gpss_classes_suggest(sample, NULL);
    assert_near(classes.first_limit, 0, 0);
    assert_true(classes.width == 2 || classes.width == 5);
    g_autoptr(GpssHistogram) histogram = gpss_histogram_new_from_sample(classes, sample);
    assert_true(gpss_histogram_get_overflow(histogram) <= 0.005);

    g_autoptr(GpssSample) whole = sample_of((double[]){0, 1, 1, 2}, 4);
    assert_near(gpss_classes_suggest(whole, NULL).width, 1, 0);
    g_autoptr(GpssSample) constant = sample_of((double[]){2.5, 2.5}, 2);
    assert_true(gpss_classes_are_valid(gpss_classes_suggest(constant, NULL)));
    g_autoptr(GpssSample) empty = sample_of(NULL, 0);
    assert_true(gpss_classes_are_valid(gpss_classes_suggest(empty, NULL)));
}

static void chi_square_matches_the_formula(void **state)
{
    /* Five classes that expect 20 each: (25 + 25 + 0 + 4 + 4) / 20. */
    g_autoptr(GpssHistogram) histogram = gpss_histogram_new(
        (GpssClasses){0, 2, 7}, (double[]){0, 25, 15, 20, 22, 18, 0}, (GpssMoments){.total = 100});
    GpssLaw law = {.kind = GPSS_LAW_UNIFORM, .low = 0, .high = 10};
    g_autoptr(GpssChiSquare) test = gpss_chi_square_new(histogram, &law);
    assert_int_equal(test->classes->len, 5);
    assert_near(test->statistic, 2.9, 1e-9);
    assert_int_equal(test->freedom, 2);
    /* With two degrees of freedom, the tail is exp(-x / 2). */
    assert_near(test->critical, -2 * log(0.05), 1e-6);
    assert_near(test->p_value, exp(-2.9 / 2), 1e-9);
}

static void only_the_true_law_survives(void **state)
{
    g_autoptr(GpssSample) sample = exponential_sample(1000);
    g_autoptr(GpssHistogram) histogram =
        gpss_histogram_new_from_sample((GpssClasses){0, 5, 30}, sample);
    for (GpssLawKind kind = GPSS_LAW_UNIFORM; kind < GPSS_N_LAWS; kind++) {
        GpssLaw law;
        assert_true(gpss_law_fit(kind, histogram->moments, &law));
        g_autoptr(GpssChiSquare) test = gpss_chi_square_new(histogram, &law);
        assert_int_equal(test->statistic > test->critical,
                         kind == GPSS_LAW_UNIFORM || kind == GPSS_LAW_NORMAL);
        double observed = 0, expected = 0;
        for (guint i = 0; i < test->classes->len; i++) {
            const GpssMergedClass *class = &g_array_index(test->classes, GpssMergedClass, i);
            assert_true(class->expected >= 5);
            observed += class->observed;
            expected += class->expected;
        }
        assert_near(observed, 1000, 0);
        assert_near(expected, 1000, 1e-9);
    }
}

static void laws_are_fitted_by_their_moments(void **state)
{
    GpssLaw law;
    assert_true(gpss_law_fit(GPSS_LAW_ERLANG, (GpssMoments){100, 6, 6 / sqrt(2), 1, 20}, &law));
    assert_near(law.order, 2, 0);
    assert_near(gpss_law_cumulative(&law, 3), 1 - 2 / exp(1), 1e-12);
    assert_near(gpss_law_density(&law, 3), 1 / (3 * exp(1)), 1e-12);
    assert_false(gpss_law_fit(GPSS_LAW_EXPONENTIAL, (GpssMoments){100, 6, 3, -1, 20}, &law));
    assert_false(gpss_law_fit(GPSS_LAW_NORMAL, (GpssMoments){100, 6, 0, 6, 6}, &law));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sample_gives_moments_and_quantiles),
        cmocka_unit_test(huge_sample_keeps_round_classes_exact_despite_an_outlier),
        cmocka_unit_test(class_takes_its_upper_limit),
        cmocka_unit_test(classes_alone_give_estimates),
        cmocka_unit_test(suggested_classes_are_round_and_hide_little),
        cmocka_unit_test(chi_square_matches_the_formula),
        cmocka_unit_test(only_the_true_law_survives),
        cmocka_unit_test(laws_are_fitted_by_their_moments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
