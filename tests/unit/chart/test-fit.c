#include "stats/fit/agreement.h"
#include "stats/fit/histogram.h"
#include "stats/fit/run-fit.h"
#include "support/chance.h"

#include <gsl/gsl_cdf.h>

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
    g_autoptr(GpssRunFit) fit = gpss_run_fit_new(sample, "uniform", NULL);
    assert_string_equal(fit->chosen->operand, "(DUniform(1,1,3))");
    assert_near(fit->chosen->goodness.chi_square, 2.5, 1e-9);
    /* With two degrees of freedom, the tail is exp(-x / 2). */
    assert_near(fit->chosen->goodness.chi_square_p, exp(-2.5 / 2), 0.05);
}

static void a_run_gets_the_fits_of_data(void **state)
{
    double values[1000];
    for (int i = 0; i < 1000; i++)
        values[i] = gsl_cdf_gamma_Pinv((i + 0.5) / 1000, 3, 2);
    g_autoptr(GpssSample) sample = shuffled_sample(values, 1000);
    g_autoptr(GpssFits) of_data = gpss_fits_new(values, 1000, "", NULL, NULL);
    g_autoptr(GpssRunFit) best = gpss_run_fit_new(sample, GPSS_FIT_BEST, NULL);
    assert_string_equal(best->chosen->operand, gpss_fits_get(of_data, 0)->operand);
    assert_near(best->chosen->goodness.distance, gpss_fits_get(of_data, 0)->goodness.distance, 0);

    g_autoptr(GpssRunFit) erlang = gpss_run_fit_new(sample, "erlang", NULL);
    assert_string_equal(erlang->chosen->operand, "(Gamma(1,0,2,3))");
    assert_false(erlang->chosen->is_rejected);
    g_autoptr(GpssRunFit) exponential = gpss_run_fit_new(sample, "exponential", NULL);
    assert_true(exponential->chosen->is_rejected);
    g_autoptr(GError) error = NULL;
    assert_null(gpss_run_fit_new(sample, "poisson", &error));
    assert_contains(error->message, "not whole");
}

static void dependent_values_all_count_for_the_parameters(void **state)
{
    g_autoptr(gsl_rng) chance = chance_new();
    g_autoptr(GpssSample) sample = gpss_sample_new();
    double score = 0;
    for (int i = 0; i < 5000; i++) {
        score = 0.96 * score + gsl_ran_gaussian_ziggurat(chance, 0.28);
        gpss_sample_add(sample, 100 + score, 1);
    }
    gpss_sample_finish(sample);
    g_autoptr(GpssRunFit) fit = gpss_run_fit_new(sample, "normal", NULL);
    assert_true(fit->is_tested);
    assert_in_range(fit->fits->ranking->data->n, 20, 200);
    assert_near(fit->chosen->estimate.arguments[0], gpss_sample_get_moments(sample).mean, 0.005);
    assert_near(fit->chosen->estimate.arguments[1], gpss_sample_get_moments(sample).deviation,
                0.005);
}

static void a_huge_sample_is_tested_on_an_even_spread_of_it(void **state)
{
    /* Two kinds take turns, so a spread in step with them would hold only one. */
    g_autoptr(gsl_rng) chance = chance_new();
    g_autoptr(GpssSample) sample = gpss_sample_new();
    for (int i = 0; i < 600000; i++)
        gpss_sample_add(sample, (i % 2 + gsl_rng_uniform(chance)) / 2, 1);
    gpss_sample_finish(sample);
    g_autoptr(GpssRunFit) fit = gpss_run_fit_new(sample, "uniform", NULL);
    assert_near(fit->fits->ranking->data->n, 600000 / 8.0, 1);
    assert_near(gpss_sample_get_moments(fit->fits->sample).mean, 0.5, 0.004);
    assert_true(fit->chosen->goodness.distance_p > 0.001);
}

static void the_distance_from_observed_values_is_the_greatest_gap(void **state)
{
    double run[600], observed[20];
    for (int i = 0; i < 600; i++)
        run[i] = 1 + i % 6;
    for (int i = 0; i < 20; i++)
        observed[i] = 1 + i % 2;
    g_autoptr(GpssSample) die = shuffled_sample(run, 600), coin = sample_of(observed, 20);
    GpssAgreement result = gpss_agreement_test(die, coin);
    assert_near(result.distance, 1 - 2 / 6.0, 1e-12);
    assert_true(result.place >= 2 && result.place < 3 && result.p_value < 0.001);

    g_autoptr(GpssSample) few = sample_of(observed, 9), growing = exponential_sample(5000);
    assert_true(isnan(gpss_agreement_test(die, few).p_value));
    assert_true(isnan(gpss_agreement_test(growing, coin).p_value));

    for (int i = 0; i < 600; i++)
        run[i] = 5;
    g_autoptr(GpssSample) constant = sample_of(run, 600);
    assert_near(gpss_agreement_test(constant, constant).p_value, 1, 0);
    assert_true(gpss_agreement_test(constant, coin).p_value < 0.001);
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
        cmocka_unit_test(a_run_gets_the_fits_of_data),
        cmocka_unit_test(the_distance_from_observed_values_is_the_greatest_gap),
        cmocka_unit_test(dependent_values_all_count_for_the_parameters),
        cmocka_unit_test(a_huge_sample_is_tested_on_an_even_spread_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
