/* Those that real reports confirm (docs/compatibility.md) are the recipes of Law and Kelton, so the
 * others follow that book. */
#include "engine/random/distributions.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

/* Up to this many, counts are drawn trial by trial; exp(-mean) underflows soon after. */
enum {
    MOST_TRIALS = 700
};

/* Never 0, for logarithms and powers. */
static double open_unit(RandomStream *stream)
{
    double u = random_unit(stream);
    return MAX(u, 1.0 / RANDOM_GRAIN);
}

static double standard_normal(RandomStream *stream, SpareNormal *spare)
{
    if (spare->is_held) {
        spare->is_held = false;
        return spare->value;
    }
    double v1, v2, w;
    do {
        v1 = 2 * random_unit(stream) - 1;
        v2 = 2 * random_unit(stream) - 1;
        w = v1 * v1 + v2 * v2;
    } while (w > 1 || w == 0);
    double y = sqrt(-2 * log(w) / w);
    *spare = (SpareNormal){true, v2 * y};
    return v1 * y;
}

/* Ahrens and Dieter's method GS. */
static double gamma_of_small_shape(RandomStream *stream, double shape)
{
    double b = (G_E + shape) / G_E;
    for (;;) {
        double p = b * open_unit(stream);
        double y = p > 1 ? -log((b - p) / shape) : pow(p, 1 / shape);
        if (random_unit(stream) <= (p > 1 ? pow(y, shape - 1) : exp(-y)))
            return y;
    }
}

/* Cheng's method GB. */
static double gamma_of_large_shape(RandomStream *stream, double shape)
{
    double a = 1 / sqrt(2 * shape - 1), b = shape - log(4), q = shape + 1 / a, d = 1 + log(4.5);
    for (;;) {
        double u1 = open_unit(stream), u2 = open_unit(stream);
        double v = a * log(u1 / (1 - u1)), y = shape * exp(v);
        double z = u1 * u1 * u2, w = b + q * v - y;
        if (w + d - 4.5 * z >= 0 || !(w < log(z)))
            return y;
    }
}

static double standard_gamma(RandomStream *stream, double shape)
{
    if (shape == 1)
        return -random_log(stream);
    return shape < 1 ? gamma_of_small_shape(stream, shape) : gamma_of_large_shape(stream, shape);
}

static double standard_beta(RandomStream *stream, double shape1, double shape2)
{
    double y1 = standard_gamma(stream, shape1), y2 = standard_gamma(stream, shape2);
    /* Both can underflow when the shapes are tiny, and then the distribution sits at its two ends.
     */
    return y1 + y2 > 0 ? y1 / (y1 + y2) : random_unit(stream) < shape1 / (shape1 + shape2);
}

/* True with probability p. One draw rounds p up to millionths; where that would change it by over
 * 1%, a draw that falls in the broken millionth is settled by another. */
static bool trial_succeeds(RandomStream *stream, double p)
{
    for (;;) {
        double u = random_unit(stream);
        if (u >= p || u + 1.0 / RANDOM_GRAIN - p <= 0.01 * MIN(p, 1 - p))
            return u < p;
        p = (p - u) * RANDOM_GRAIN;
    }
}

/* Many trials are halved at their median, which has a beta distribution. */
static double count_successes(RandomStream *stream, double trials, double p)
{
    double successes = 0;
    while (trials > MOST_TRIALS) {
        double rank = floor(trials / 2) + 1;
        double median = standard_beta(stream, rank, trials + 1 - rank);
        successes += median < p ? rank : 0;
        trials = median < p ? trials - rank : rank - 1;
        p = median < p ? (p - median) / (1 - median) : p / median;
    }
    for (int i = 0; i < (int)trials; i++)
        successes += trial_succeeds(stream, p);
    return successes;
}

/* A large mean is cut down by the time of a late arrival, which has a gamma distribution. */
static double count_arrivals(RandomStream *stream, double mean)
{
    double count = 0;
    while (mean > MOST_TRIALS && isfinite(mean)) {
        double arrivals = floor(0.875 * mean), time = standard_gamma(stream, arrivals);
        if (time >= mean)
            return count + count_successes(stream, arrivals - 1, mean / time);
        count += arrivals;
        mean -= time;
    }
    if (!isfinite(mean))
        return mean;
    double limit = exp(-mean), product = random_unit(stream);
    while (product >= limit) {
        product *= random_unit(stream);
        count++;
    }
    return count;
}

static double count_failures(RandomStream *stream, double p)
{
    return floor(random_log(stream) / log1p(-p));
}

static double draw_beta(RandomStream *stream, const double *a)
{
    return a[0] + (a[1] - a[0]) * standard_beta(stream, a[2], a[3]);
}

static double draw_binomial(RandomStream *stream, const double *a)
{
    return count_successes(stream, trunc(a[0]), a[1]);
}

static double draw_discrete_uniform(RandomStream *stream, const double *a)
{
    return trunc(a[0]) + floor((trunc(a[1]) - trunc(a[0]) + 1) * random_unit(stream));
}

static double draw_exponential(RandomStream *stream, const double *a)
{
    return distribution_exponential(stream, a[0], a[1]);
}

static double draw_largest_extreme(RandomStream *stream, const double *a)
{
    return a[0] - a[1] * log(-random_log(stream));
}

static double draw_smallest_extreme(RandomStream *stream, const double *a)
{
    return a[0] + a[1] * log(-random_log(stream));
}

static double draw_gamma(RandomStream *stream, const double *a)
{
    return a[0] + a[1] * standard_gamma(stream, a[2]);
}

static double draw_geometric(RandomStream *stream, const double *a)
{
    return count_failures(stream, a[0]);
}

/* Michael, Schucany and Haas. */
static double shape_inverse_gaussian(RandomStream *stream, const double *a, double z)
{
    double mean = a[1], t = mean * z * z / (2 * a[2]);
    double root = mean / (1 + t + sqrt(t * (t + 2)));
    return a[0] + (random_unit(stream) <= mean / (mean + root) ? root : mean * mean / root);
}

/* As the manual prints it, Scale is the exponent and Shape divides. */
static double draw_inverse_weibull(RandomStream *stream, const double *a)
{
    return a[0] + pow(-random_log(stream), -1 / a[1]) / a[2];
}

static double draw_laplace(RandomStream *stream, const double *a)
{
    return a[0] + gsl_cdf_laplace_Pinv(open_unit(stream), a[1]);
}

static double draw_logistic(RandomStream *stream, const double *a)
{
    return a[0] + gsl_cdf_logistic_Pinv(open_unit(stream), a[1]);
}

static double draw_log_laplace(RandomStream *stream, const double *a)
{
    return a[0] + a[1] * exp(gsl_cdf_laplace_Pinv(open_unit(stream), 1 / a[2]));
}

static double draw_log_logistic(RandomStream *stream, const double *a)
{
    double u = random_unit(stream);
    return a[0] + a[1] * pow(u / (1 - u), 1 / a[2]);
}

static double shape_log_normal(RandomStream *stream, const double *a, double z)
{
    return a[0] + exp(a[1] + a[2] * z);
}

static double draw_negative_binomial(RandomStream *stream, const double *a)
{
    double successes = trunc(a[0]), p = a[1], failures = 0;
    if (successes > MOST_TRIALS)
        return count_arrivals(stream, standard_gamma(stream, successes) * (1 - p) / p);
    for (int i = 0; i < (int)successes; i++)
        failures += count_failures(stream, p);
    return failures;
}

static double shape_normal(RandomStream *stream, const double *a, double z)
{
    return a[0] + a[1] * z;
}

static double draw_pareto(RandomStream *stream, const double *a)
{
    return a[0] * pow(open_unit(stream), -1 / a[1]);
}

static double draw_pearson5(RandomStream *stream, const double *a)
{
    return a[0] + a[1] / standard_gamma(stream, a[2]);
}

static double draw_pearson6(RandomStream *stream, const double *a)
{
    double numerator = standard_gamma(stream, a[2]);
    return a[0] + a[1] * numerator / standard_gamma(stream, a[3]);
}

static double draw_poisson(RandomStream *stream, const double *a)
{
    if (a[0] >= 100.0 / RANDOM_GRAIN)
        return count_arrivals(stream, a[0]);
    /* A product of millionths is too coarse for so rare an event. */
    double count = 0;
    while (trial_succeeds(stream, a[0] / (count + 1)))
        count++;
    return count;
}

static double draw_triangular(RandomStream *stream, const double *a)
{
    double width = a[1] - a[0], peak = (a[2] - a[0]) / width, u = random_unit(stream);
    return a[0] + width * (u <= peak ? sqrt(peak * u) : 1 - sqrt((1 - peak) * (1 - u)));
}

static double draw_uniform(RandomStream *stream, const double *a)
{
    return distribution_uniform(stream, a[0], a[1] - a[0]);
}

static double draw_weibull(RandomStream *stream, const double *a)
{
    return a[0] + a[1] * pow(-random_log(stream), 1 / a[2]);
}

static const Distribution distributions[GPSS_N_BUILTINS] = {
    [GPSS_BUILTIN_BETA] = {draw_beta},
    [GPSS_BUILTIN_BINOMIAL] = {draw_binomial, true},
    [GPSS_BUILTIN_DUNIFORM] = {draw_discrete_uniform, true},
    [GPSS_BUILTIN_EXPONENTIAL] = {draw_exponential},
    [GPSS_BUILTIN_EXTVALA] = {draw_smallest_extreme},
    [GPSS_BUILTIN_EXTVALB] = {draw_largest_extreme},
    [GPSS_BUILTIN_GAMMA] = {draw_gamma},
    [GPSS_BUILTIN_GEOMETRIC] = {draw_geometric, true},
    [GPSS_BUILTIN_INVGAUSS] = {.shape_normal = shape_inverse_gaussian},
    [GPSS_BUILTIN_INVWEIBULL] = {draw_inverse_weibull},
    [GPSS_BUILTIN_LAPLACE] = {draw_laplace},
    [GPSS_BUILTIN_LOGISTIC] = {draw_logistic},
    [GPSS_BUILTIN_LOGLAPLACE] = {draw_log_laplace},
    [GPSS_BUILTIN_LOGLOGIS] = {draw_log_logistic},
    [GPSS_BUILTIN_LOGNORMAL] = {.shape_normal = shape_log_normal},
    [GPSS_BUILTIN_NEGBINOM] = {draw_negative_binomial, true},
    [GPSS_BUILTIN_NORMAL] = {.shape_normal = shape_normal},
    [GPSS_BUILTIN_PARETO] = {draw_pareto},
    [GPSS_BUILTIN_PEARSON5] = {draw_pearson5},
    [GPSS_BUILTIN_PEARSON6] = {draw_pearson6},
    [GPSS_BUILTIN_POISSON] = {draw_poisson, true},
    [GPSS_BUILTIN_TRIANGULAR] = {draw_triangular},
    [GPSS_BUILTIN_UNIFORM] = {draw_uniform},
    [GPSS_BUILTIN_WEIBULL] = {draw_weibull},
};

const Distribution *distribution_find(GpssBuiltin builtin)
{
    const Distribution *distribution = &distributions[builtin];
    return distribution->draw || distribution->shape_normal ? distribution : NULL;
}

double distribution_draw(const Distribution *distribution, RandomStream *stream, SpareNormal *spare,
                         const double *arguments)
{
    if (distribution->draw)
        return distribution->draw(stream, arguments);
    return distribution->shape_normal(stream, arguments, standard_normal(stream, spare));
}
