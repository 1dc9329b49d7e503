/* A true distribution's p-values are uniform, although its parameters come from the same values.
 * Kolmogorov's own table would give a mean near 0.8. */
#include "stats/fit/likelihood.h"
#include "support/support.h"

#include <gsl/gsl_randist.h>

enum {
    N_SAMPLES = 80,
    N_VALUES = 300,
};

static void assert_uniform_p(const char *name, double (*draw)(const gsl_rng *random))
{
    const GpssCandidateFamily *family = gpss_candidate_families;
    while (!g_str_equal(family->name, name))
        family++;
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    double chi_square = 0, distance = 0, values[N_VALUES];
    for (int sample = 0; sample < N_SAMPLES; sample++) {
        for (int i = 0; i < N_VALUES; i++)
            values[i] = draw(random);
        GpssGrouped *data = gpss_grouped_new(values, N_VALUES);
        GpssFitted fitted;
        assert_true(gpss_fitted_find(family, data, &fitted));
        GpssGoodness goodness = gpss_fitted_test(&fitted, data);
        chi_square += goodness.chi_square_p / N_SAMPLES;
        distance += goodness.distance_p / N_SAMPLES;
        gpss_grouped_free(data);
    }
    gsl_rng_free(random);
    /* Three standard errors. */
    assert_near(chi_square, 0.5, 0.1);
    assert_near(distance, 0.5, 0.1);
}

static double draw_count(const gsl_rng *random)
{
    return gsl_ran_poisson(random, 4);
}

static void test_continuous(void **state)
{
    assert_uniform_p("normal", gsl_ran_ugaussian);
}

static void test_discrete(void **state)
{
    assert_uniform_p("poisson", draw_count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_continuous),
        cmocka_unit_test(test_discrete),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
