/* How often the chi-square test rejects the distribution from which the values came. */
#include "stats/fit/chi-square.h"
#include "support/chance.h"

#include <gsl/gsl_cdf.h>

enum {
    TRIALS = 1000
};

typedef enum {
    PLAIN,
    WHOLE,
    DEPENDENT, /* each value is close to the one before, as waits are */
    WEIGHTED,  /* small values come more often, and weigh less */
} Manner;

typedef struct {
    const char *name;
    GpssFamily family;
    double a, b;
    Manner manner;
    int count;
    GpssClasses classes; /* or else those suggested */
} Case;

static const Case cases[] = {
    {"uniform, 4 classes", GPSS_FAMILY_UNIFORM, 12, 20, PLAIN, 500, {14, 2, 4}},
    {"uniform", GPSS_FAMILY_UNIFORM, 12, 20, PLAIN, 50},
    {"a die", GPSS_FAMILY_UNIFORM, 1, 7, WHOLE, 600, {1, 1, 7}},
    {"a coin", GPSS_FAMILY_UNIFORM, 0, 2, WHOLE, 200},
    {"uniform, whole", GPSS_FAMILY_UNIFORM, 1, 1000, WHOLE, 100},
    {"uniform, dependent", GPSS_FAMILY_UNIFORM, 12, 20, DEPENDENT, 2000},
    {"uniform, weighted", GPSS_FAMILY_UNIFORM, 12, 20, WEIGHTED, 500},
    {"exponential", GPSS_FAMILY_EXPONENTIAL, 10, 0, PLAIN, 100},
    {"exponential, 3 classes", GPSS_FAMILY_EXPONENTIAL, 10, 0, PLAIN, 300, {3, 3, 3}},
    {"exponential, large", GPSS_FAMILY_EXPONENTIAL, 10, 0, PLAIN, 3000},
    {"exponential, whole", GPSS_FAMILY_EXPONENTIAL, 3, 0, WHOLE, 500},
    {"exponential, whole and mostly 0", GPSS_FAMILY_EXPONENTIAL, 0.5, 0, WHOLE, 1000},
    {"exponential, dependent", GPSS_FAMILY_EXPONENTIAL, 10, 0, DEPENDENT, 2000},
    {"normal", GPSS_FAMILY_NORMAL, 10, 2, PLAIN, 200},
    {"normal, 4 classes", GPSS_FAMILY_NORMAL, 10, 2, PLAIN, 300, {8, 2, 4}},
    {"normal, whole", GPSS_FAMILY_NORMAL, 10, 1.5, WHOLE, 500},
    {"normal, weighted", GPSS_FAMILY_NORMAL, 10, 2, WEIGHTED, 500},
    {"Erlang of order 2", GPSS_FAMILY_ERLANG, 2, 5, PLAIN, 500},
    {"Erlang of order 5", GPSS_FAMILY_ERLANG, 5, 2, PLAIN, 200},
    {"Erlang of order 30", GPSS_FAMILY_ERLANG, 30, 1, PLAIN, 200},
    {"Erlang, 4 classes", GPSS_FAMILY_ERLANG, 3, 3, PLAIN, 200, {5, 4, 4}},
    {"Erlang, whole", GPSS_FAMILY_ERLANG, 3, 4, WHOLE, 500},
};

static double draw_value(const gsl_rng *chance, const Case *test, double share)
{
    switch (test->family) {
    case GPSS_FAMILY_UNIFORM:
        return gsl_cdf_flat_Pinv(share, test->a, test->b);
    case GPSS_FAMILY_EXPONENTIAL:
        return gsl_cdf_exponential_Pinv(share, test->a);
    case GPSS_FAMILY_NORMAL:
        return test->a + gsl_cdf_gaussian_Pinv(share, test->b);
    default:
        return gsl_ran_gamma(chance, test->a, test->b);
    }
}

static GpssSample *draw_sample(const gsl_rng *chance, const Case *test)
{
    GpssSample *sample = gpss_sample_new();
    double score = gsl_ran_ugaussian(chance);
    for (int i = 0; i < test->count; i++) {
        double share = gsl_rng_uniform_pos(chance), weight = 1;
        if (test->manner == DEPENDENT) {
            score = 0.8 * score + gsl_ran_gaussian_ziggurat(chance, 0.6);
            share = gsl_cdf_ugaussian_P(score);
        } else if (test->manner == WEIGHTED) {
            bool is_high = gsl_ran_bernoulli(chance, 0.25);
            share = (is_high + share) / 2;
            weight = is_high ? 3 : 1;
        }
        double value = draw_value(chance, test, share);
        gpss_sample_add(sample, test->manner == WHOLE ? floor(value) : value, weight);
    }
    gpss_sample_finish(sample);
    return sample;
}

static void the_true_distribution_is_rejected_once_in_twenty(void **state)
{
    g_autoptr(gsl_rng) chance = chance_new();
    bool holds = true;
    for (const Case *each = cases; each < cases + G_N_ELEMENTS(cases); each++) {
        int rejected = 0, tested = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            g_autoptr(GpssSample) sample = draw_sample(chance, each);
            GpssClasses classes =
                each->classes.count ? each->classes : gpss_classes_suggest(sample, NULL);
            g_autoptr(GpssChiSquare) test =
                gpss_chi_square_new(sample, classes, gpss_family_get_distribution(each->family));
            tested += test->freedom >= 1;
            rejected += test->statistic > test->critical;
        }
        holds &= rate_is_within(rejected, tested, 3, 7, "%s, %d values", each->name, each->count);
        assert_true(tested > 0.5 * TRIALS);
    }
    assert_true(holds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_true_distribution_is_rejected_once_in_twenty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
