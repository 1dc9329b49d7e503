#include "stats/fit/chi-square.h"
#include "support/chance.h"

static GpssSample *sample_of(const double *values, gsize count)
{
    GpssSample *sample = gpss_sample_new();
    for (gsize i = 0; i < count; i++)
        gpss_sample_add(sample, values[i], 1);
    gpss_sample_finish(sample);
    return sample;
}

/* The quantiles of the exponential distribution with mean 10: as good a sample of it as there can
 * be. */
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

static GpssSample *shuffled_sample(double *values, gsize count)
{
    g_autoptr(gsl_rng) chance = chance_new();
    gsl_ran_shuffle(chance, values, count, sizeof(double));
    return sample_of(values, count);
}

static void chi_square_matches_the_formula(void **state)
{
    /* Three faces that expect 20 each: (25 + 25 + 0) / 20. */
    double faces[60];
    for (int i = 0; i < 60; i++)
        faces[i] = i < 25 ? 1 : i < 40 ? 2 : 3;
    g_autoptr(GpssSample) sample = shuffled_sample(faces, 60);
    g_autoptr(GpssChiSquare) test = gpss_chi_square_new(
        sample, (GpssClasses){0, 1, 6}, gpss_family_get_distribution(GPSS_FAMILY_UNIFORM));
    assert_int_equal(test->classes->len, 3);
    assert_near(test->statistic, 2.5, 1e-9);
    assert_near(test->freedom, 2, 0);
    /* With two degrees of freedom, the tail is exp(-x / 2). */
    assert_near(test->critical, -2 * log(0.05), 1e-6);
    assert_near(test->p_value, exp(-2.5 / 2), 1e-9);
}

static void only_the_true_distribution_survives(void **state)
{
    double values[1000];
    for (int i = 0; i < 1000; i++)
        values[i] = -10 * log(1 - (i + 0.5) / 1000);
    g_autoptr(GpssSample) sample = shuffled_sample(values, 1000);
    for (GpssFamily family = GPSS_FAMILY_UNIFORM; family < GPSS_N_FAMILIES; family++) {
        g_autoptr(GpssChiSquare) test = gpss_chi_square_new(sample, (GpssClasses){0, 5, 30},
                                                            gpss_family_get_distribution(family));
        assert_int_equal(test->statistic > test->critical,
                         family == GPSS_FAMILY_UNIFORM || family == GPSS_FAMILY_NORMAL);
        double observed = 0, expected = 0;
        for (guint i = 0; i < test->classes->len; i++) {
            const GpssMergedClass *class = &g_array_index(test->classes, GpssMergedClass, i);
            assert_true(class->expected >= 5);
            observed += class->observed;
            expected += class->expected;
        }
        assert_near(observed, 1000, 0);
        assert_near(expected, 1000, 1e-9);
        /* Narrow classes keep nearly all that the values tell of the mean. */
        if (family == GPSS_FAMILY_EXPONENTIAL)
            assert_near(test->freedom, test->classes->len - 2, 0);
    }
}

static bool fit_moments(GpssFamily family, GpssMoments moments, GpssFit *fit)
{
    return gpss_fit(gpss_family_get_distribution(family), moments, NULL, fit);
}

static void moments_alone_give_a_fit(void **state)
{
    GpssFit fit;
    assert_true(fit_moments(GPSS_FAMILY_ERLANG, (GpssMoments){100, 6, 6 / sqrt(2), 1, 20}, &fit));
    assert_near(fit.parameters[0], 2, 0);
    assert_near(gpss_fit_cumulative(&fit, 3), 1 - 2 / exp(1), 1e-12);
    assert_near(fit.distribution->density(fit.parameters, 3), 1 / (3 * exp(1)), 1e-12);
    assert_false(fit_moments(GPSS_FAMILY_EXPONENTIAL, (GpssMoments){100, 6, 3, -1, 20}, &fit));
    assert_false(fit_moments(GPSS_FAMILY_NORMAL, (GpssMoments){100, 6, 0, 6, 6}, &fit));
}

static void a_huge_sample_is_tested_on_an_even_spread_of_it(void **state)
{
    /* Two kinds take turns, so a spread in step with them would hold only one. */
    g_autoptr(gsl_rng) chance = chance_new();
    g_autoptr(GpssSample) sample = gpss_sample_new();
    for (int i = 0; i < 600000; i++)
        gpss_sample_add(sample, (i % 2 + gsl_rng_uniform(chance)) / 2, 1);
    gpss_sample_finish(sample);
    g_autoptr(GpssChiSquare) test = gpss_chi_square_new(
        sample, (GpssClasses){0.1, 0.1, 10}, gpss_family_get_distribution(GPSS_FAMILY_UNIFORM));
    assert_near(test->n_values, 600000 / 8.0, 1);
    assert_near(gpss_sample_get_moments(gpss_sample_get_independent(sample)).mean, 0.5, 0.004);
    assert_true(test->p_value > 0.001);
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
        cmocka_unit_test(only_the_true_distribution_survives),
        cmocka_unit_test(moments_alone_give_a_fit),
        cmocka_unit_test(a_huge_sample_is_tested_on_an_even_spread_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
