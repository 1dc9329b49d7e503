#include "stats/fit/distribution.h"

#include "base/i18n.h"
#include "stats/quantile.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <math.h>

/* Beyond this order Erlang's distribution is all but normal, and GSL's series converge slowly. */
#define MAX_ERLANG_ORDER 10000.0
/* What rounding to whole numbers adds to a variance. */
#define ROUNDING_VARIANCE (1.0 / 12)

/* The extremes of n uniform values fall short of the ends by one mean gap. */
static double find_mean_gap(GpssMoments moments)
{
    return (moments.maximum - moments.minimum) / (moments.total - 1);
}

static void estimate_uniform(GpssFit *fit, GpssMoments moments, const GpssSample *sample)
{
    double gap = find_mean_gap(moments);
    *fit = (GpssFit){fit->distribution, {moments.minimum - gap, moments.maximum + gap}};
}

static double uniform_cumulative(const double *p, double x)
{
    return gsl_cdf_flat_P(x, p[0], p[1]);
}

static double uniform_density(const double *p, double x)
{
    return gsl_ran_flat_pdf(x, p[0], p[1]);
}

static void estimate_discrete_uniform(GpssFit *fit, GpssMoments moments, const GpssSample *sample)
{
    double step = gpss_sample_get_step(sample), gap = step * floor(find_mean_gap(moments) / step);
    *fit = (GpssFit){fit->distribution, {moments.minimum - gap, moments.maximum + gap, step}};
}

static double discrete_uniform_cumulative(const double *p, double x)
{
    return CLAMP((floor((x - p[0]) / p[2]) + 1) / ((p[1] - p[0]) / p[2] + 1), 0, 1);
}

static void estimate_exponential(GpssFit *fit, GpssMoments moments, const GpssSample *sample)
{
    *fit = (GpssFit){fit->distribution, {moments.mean}, {moments.mean}};
}

static double exponential_cumulative(const double *p, double x)
{
    return gsl_cdf_exponential_P(x, p[0]);
}

static double exponential_density(const double *p, double x)
{
    return gsl_ran_exponential_pdf(x, p[0]);
}

/* An exponential value rounded down begins at 0, and one rounded up at 1. */
static void estimate_geometric(GpssFit *fit, GpssMoments moments, const GpssSample *sample)
{
    double first = fmin(moments.minimum, 1), excess = moments.mean - first;
    *fit = (GpssFit){fit->distribution, {first, moments.mean}, {0, sqrt(excess * (excess + 1))}};
}

static double geometric_cumulative(const double *p, double x)
{
    return x < p[0] ? 0 : -expm1(-(floor(x) - p[0] + 1) * log1p(1 / (p[1] - p[0])));
}

static void estimate_normal(GpssFit *fit, GpssMoments moments, const GpssSample *sample)
{
    double deviation = moments.deviation;
    *fit =
        (GpssFit){fit->distribution, {moments.mean, deviation}, {deviation, deviation / G_SQRT2}};
}

static double normal_cumulative(const double *p, double x)
{
    return gsl_cdf_gaussian_P(x - p[0], p[1]);
}

static double normal_density(const double *p, double x)
{
    return gsl_ran_gaussian_pdf(x - p[0], p[1]);
}

static void estimate_rounded_normal(GpssFit *fit, GpssMoments moments, const GpssSample *sample)
{
    double variance = moments.deviation * moments.deviation;
    estimate_normal(fit, moments, sample);
    fit->parameters[1] = sqrt(fmax(variance - ROUNDING_VARIANCE, variance / 2));
    fit->errors[1] *= moments.deviation / fit->parameters[1];
}

static double rounded_normal_cumulative(const double *p, double x)
{
    return normal_cumulative(p, floor(x) + 0.5);
}

/* `mean_log` is not finite where the logarithms are unknown, or some value is 0. */
static void set_erlang(GpssFit *fit, GpssMoments moments, double mean_log)
{
    /* Thom's approximation of the most likely shape of a gamma distribution. */
    double spread = log(moments.mean) - mean_log;
    double shape = isfinite(spread) && spread > 0 ? (1 + sqrt(1 + 4 * spread / 3)) / (4 * spread)
                                                  : pow(moments.mean / moments.deviation, 2);
    double order = CLAMP(round(shape), 1, MAX_ERLANG_ORDER);
    /* The order is whole, so an error of less than its rounding does not move it. */
    double variance = fmax(2 * order * (order - 1.0 / 3) - moments.total * ROUNDING_VARIANCE, 0);
    *fit = (GpssFit){
        fit->distribution, {order, moments.mean}, {sqrt(variance), moments.mean / sqrt(order)}};
}

static void estimate_erlang(GpssFit *fit, GpssMoments moments, const GpssSample *sample)
{
    set_erlang(fit, moments, sample ? gpss_sample_average(sample, log) : NAN);
}

static double erlang_cumulative(const double *p, double x)
{
    return x > 1000 * p[1] ? 1 : gsl_cdf_gamma_P(x, p[0], p[1] / p[0]);
}

static double erlang_density(const double *p, double x)
{
    return gsl_ran_gamma_pdf(x, p[0], p[1] / p[0]);
}

static double log_of_middle(double whole)
{
    return log(whole + 0.5);
}

static void estimate_truncated_erlang(GpssFit *fit, GpssMoments moments, const GpssSample *sample)
{
    moments.mean += 0.5;
    set_erlang(fit, moments, gpss_sample_average(sample, log_of_middle));
}

static double truncated_erlang_cumulative(const double *p, double x)
{
    return erlang_cumulative(p, floor(x) + 1);
}

const char *const gpss_family_names[] = {"none",   "uniform", "exponential",
                                         "normal", "erlang",  NULL};

static const GpssDistribution distributions[GPSS_N_FAMILIES] = {
    [GPSS_FAMILY_UNIFORM] = {N_("Uniform distribution from %s to %s"), false, estimate_uniform,
                             uniform_cumulative, uniform_density,
                             &(const GpssDistribution){
                                 N_("Discrete uniform distribution from %s to %s"), false,
                                 estimate_discrete_uniform, discrete_uniform_cumulative}},
    [GPSS_FAMILY_EXPONENTIAL] = {N_("Exponential distribution with mean %s"), true,
                                 estimate_exponential, exponential_cumulative, exponential_density,
                                 &(const GpssDistribution){
                                     N_("Geometric distribution from %s, with mean %s"), true,
                                     estimate_geometric, geometric_cumulative}},
    [GPSS_FAMILY_NORMAL] = {N_("Normal distribution with mean %s and deviation %s"), false,
                            estimate_normal, normal_cumulative, normal_density,
                            &(const GpssDistribution){
                                N_("Normal distribution with mean %s and deviation %s, rounded"),
                                false, estimate_rounded_normal, rounded_normal_cumulative}},
    [GPSS_FAMILY_ERLANG] = {N_("Erlang distribution of order %s with mean %s"), true,
                            estimate_erlang, erlang_cumulative, erlang_density,
                            &(const GpssDistribution){
                                N_("Erlang distribution of order %s with mean %s, rounded down"),
                                true, estimate_truncated_erlang, truncated_erlang_cumulative}},
};

const GpssDistribution *gpss_family_get_distribution(GpssFamily family)
{
    return &distributions[family];
}

bool gpss_fit(const GpssDistribution *distribution, GpssMoments moments, const GpssSample *sample,
              GpssFit *fit)
{
    if (moments.total < 2 || !(moments.deviation > 0) || !isfinite(moments.deviation) ||
        (distribution->is_positive && moments.minimum < 0))
        return false;
    gpss_gsl_init();
    if (sample && gpss_sample_is_whole(sample) && distribution->of_whole_numbers)
        distribution = distribution->of_whole_numbers;
    *fit = (GpssFit){distribution};
    distribution->estimate(fit, moments, sample);
    return true;
}

double gpss_fit_cumulative(const GpssFit *fit, double x)
{
    return isinf(x) ? x > 0 : fit->distribution->cumulative(fit->parameters, x);
}
