/* Kolmogorov's test of each distribution against GSL's distribution function. Where GSL lacks the
 * distribution, it is a transformation of one that GSL has. */
#include "engine/random/distributions.h"
#include "lang/domains.h"
#include "support/support.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort.h>

enum {
    DRAWS = 20000
};

static double inverse_gaussian_cdf(double x, double mean, double shape)
{
    double root = sqrt(shape / x);
    return gsl_cdf_ugaussian_P(root * (x / mean - 1)) +
           exp(2 * shape / mean) * gsl_cdf_ugaussian_Q(root * (x / mean + 1));
}

/* Each side is a beta distribution with the shapes 2 and 1. */
static double triangular_cdf(double x, double least, double most, double mode)
{
    double left = (mode - least) / (most - least);
    return x <= mode ? left * gsl_cdf_beta_P((x - least) / (mode - least), 2, 1)
                     : 1 - (1 - left) * gsl_cdf_beta_P((most - x) / (most - mode), 2, 1);
}

static double count_cdf(GpssBuiltin builtin, const double *a, double x)
{
    if (x < 0)
        return 0;
    unsigned count = (unsigned)x;
    switch (builtin) {
    case GPSS_BUILTIN_BINOMIAL:
        return gsl_cdf_binomial_P(count, a[1], (unsigned)a[0]);
    case GPSS_BUILTIN_DUNIFORM:
        return gsl_cdf_flat_P(count + 1, a[0], a[1] + 1);
    case GPSS_BUILTIN_GEOMETRIC:
        return gsl_cdf_geometric_P(count + 1, a[0]);
    case GPSS_BUILTIN_NEGBINOM:
        return gsl_cdf_negative_binomial_P(count, a[1], a[0]);
    case GPSS_BUILTIN_POISSON:
        return gsl_cdf_poisson_P(count, a[0]);
    default:
        return NAN;
    }
}

static double cdf(GpssBuiltin builtin, const double *a, double x)
{
    double shifted = x - a[0], y = shifted / a[1];
    switch (builtin) {
    case GPSS_BUILTIN_BETA:
        return gsl_cdf_beta_P(shifted / (a[1] - a[0]), a[2], a[3]);
    case GPSS_BUILTIN_EXPONENTIAL:
        return gsl_cdf_exponential_P(shifted, a[1]);
    case GPSS_BUILTIN_EXTVALA:
        return 1 - exp(-exp(y));
    case GPSS_BUILTIN_EXTVALB:
        return exp(-exp(-y));
    case GPSS_BUILTIN_GAMMA:
        return gsl_cdf_gamma_P(shifted, a[2], a[1]);
    case GPSS_BUILTIN_INVGAUSS:
        return inverse_gaussian_cdf(shifted, a[1], a[2]);
    case GPSS_BUILTIN_INVWEIBULL:
        return exp(-pow(a[2] * shifted, -a[1]));
    case GPSS_BUILTIN_LAPLACE:
        return gsl_cdf_laplace_P(shifted, a[1]);
    case GPSS_BUILTIN_LOGISTIC:
        return gsl_cdf_logistic_P(shifted, a[1]);
    case GPSS_BUILTIN_LOGLAPLACE:
        return gsl_cdf_laplace_P(log(y), 1 / a[2]);
    case GPSS_BUILTIN_LOGLOGIS:
        return gsl_cdf_logistic_P(log(y), 1 / a[2]);
    case GPSS_BUILTIN_LOGNORMAL:
        return gsl_cdf_lognormal_P(shifted, a[1], a[2]);
    case GPSS_BUILTIN_NORMAL:
        return gsl_cdf_gaussian_P(shifted, a[1]);
    case GPSS_BUILTIN_PARETO:
        return gsl_cdf_pareto_P(x, a[1], a[0]);
    case GPSS_BUILTIN_PEARSON5:
        return gsl_cdf_gamma_Q(1 / y, a[2], 1);
    case GPSS_BUILTIN_PEARSON6:
        return gsl_cdf_beta_P(y / (1 + y), a[2], a[3]);
    case GPSS_BUILTIN_TRIANGULAR:
        return triangular_cdf(x, a[0], a[1], a[2]);
    case GPSS_BUILTIN_UNIFORM:
        return gsl_cdf_flat_P(x, a[0], a[1]);
    case GPSS_BUILTIN_WEIBULL:
        return gsl_cdf_weibull_P(shifted, a[1], a[2]);
    default:
        return count_cdf(builtin, a, x);
    }
}

/* Some distributions come more than once, for each of the methods that draw them. */
static const struct {
    GpssBuiltin builtin;
    double arguments[GPSS_DOMAIN_MAX_ARGUMENTS];
} cases[] = {
    {GPSS_BUILTIN_BETA, {2, 7, 0.6, 3}},  {GPSS_BUILTIN_BINOMIAL, {12, 0.3}},
    {GPSS_BUILTIN_BINOMIAL, {1500, 0.4}}, {GPSS_BUILTIN_DUNIFORM, {3, 9}},
    {GPSS_BUILTIN_EXPONENTIAL, {2, 5}},   {GPSS_BUILTIN_EXTVALA, {2, 5}},
    {GPSS_BUILTIN_EXTVALB, {2, 5}},       {GPSS_BUILTIN_GAMMA, {2, 5, 0.5}},
    {GPSS_BUILTIN_GAMMA, {2, 5, 1}},      {GPSS_BUILTIN_GAMMA, {2, 5, 3.5}},
    {GPSS_BUILTIN_GEOMETRIC, {0.2}},      {GPSS_BUILTIN_INVGAUSS, {2, 5, 3}},
    {GPSS_BUILTIN_INVWEIBULL, {2, 5, 3}}, {GPSS_BUILTIN_LAPLACE, {2, 5}},
    {GPSS_BUILTIN_LOGISTIC, {2, 5}},      {GPSS_BUILTIN_LOGLAPLACE, {2, 5, 3}},
    {GPSS_BUILTIN_LOGLOGIS, {2, 5, 3}},   {GPSS_BUILTIN_LOGNORMAL, {2, -1, 0.5}},
    {GPSS_BUILTIN_NEGBINOM, {4, 0.3}},    {GPSS_BUILTIN_NEGBINOM, {900, 0.9}},
    {GPSS_BUILTIN_NORMAL, {2, 5}},        {GPSS_BUILTIN_PARETO, {2, 5}},
    {GPSS_BUILTIN_PEARSON5, {2, 5, 3}},   {GPSS_BUILTIN_PEARSON6, {2, 5, 3, 4}},
    {GPSS_BUILTIN_POISSON, {6.5}},        {GPSS_BUILTIN_POISSON, {1200}},
    {GPSS_BUILTIN_TRIANGULAR, {2, 9, 3}}, {GPSS_BUILTIN_UNIFORM, {2, 5}},
    {GPSS_BUILTIN_WEIBULL, {2, 5, 1.5}},
};

static double kolmogorov_distance(GpssBuiltin builtin, const double *arguments, int32_t seed)
{
    const Distribution *distribution = distribution_find(builtin);
    RandomStream stream = {0};
    SpareNormal spare = {0};
    random_seed(&stream, seed);
    g_autofree double *sample = g_new(double, DRAWS);
    for (int i = 0; i < DRAWS; i++)
        sample[i] = distribution_draw(distribution, &stream, &spare, arguments);
    gsl_sort(sample, 1, DRAWS);

    double distance = 0;
    for (int first = 0, end = 0; first < DRAWS; first = end) {
        while (end < DRAWS && sample[end] == sample[first])
            end++;
        double at = cdf(builtin, arguments, sample[first]);
        double below = distribution->is_whole ? cdf(builtin, arguments, sample[first] - 1) : at;
        assert_false(isnan(at));
        distance = MAX(distance, MAX((double)end / DRAWS - at, below - (double)first / DRAWS));
    }
    return distance;
}

static void samples_follow_their_distributions(void **state)
{
    /* A right sample exceeds this once in a thousand. */
    double critical = 1.95 / sqrt(DRAWS);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double distance = kolmogorov_distance(cases[i].builtin, cases[i].arguments, 1 + (int32_t)i);
        if (distance > critical)
            fail_msg("case %zu is %g away from its distribution", i, distance);
    }
}

static double sum_draws(GpssBuiltin builtin, const double *arguments, int count)
{
    RandomStream stream = {0};
    SpareNormal spare = {0};
    double sum = 0;
    random_seed(&stream, 401);
    for (int i = 0; i < count; i++)
        sum += distribution_draw(distribution_find(builtin), &stream, &spare, arguments);
    return sum;
}

static void chances_below_a_millionth_are_kept(void **state)
{
    /* 0.2 are expected; a millionth would give 20. */
    assert_true(sum_draws(GPSS_BUILTIN_BINOMIAL, (double[]){500, 1e-8}, 40000) <= 3);
    /* 18 are expected; whole millionths would give none. */
    assert_near(sum_draws(GPSS_BUILTIN_POISSON, (double[]){9e-7}, 20000000), 18, 13);
}

static void every_distribution_has_a_case(void **state)
{
    int count = 0;
    for (GpssBuiltin builtin = 0; builtin < GPSS_N_BUILTINS; builtin++) {
        bool found = false;
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
            found |= cases[i].builtin == builtin;
        assert_int_equal(found, distribution_find(builtin) != NULL);
        count += found;
    }
    assert_int_equal(count, 24);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_follow_their_distributions),
        cmocka_unit_test(chances_below_a_millionth_are_kept),
        cmocka_unit_test(every_distribution_has_a_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
