#include "stats/fit/candidates.h"

#include "base/i18n.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_math.h>
#include <math.h>

/* Beyond this GSL's series converge slowly, and the normal distribution serves as well. */
#define MAX_SHAPE 1e4
#define MAX_COUNT 1e6

static void guess_exponential(double *a, const GpssValueOutline *o)
{
    a[0] = o->origin;
    a[1] = o->mean - o->origin;
}

static double exponential(const double *a, double x)
{
    return gsl_cdf_exponential_P(x - a[0], a[1]);
}

static void guess_gamma(double *a, const GpssValueOutline *o)
{
    a[0] = o->origin;
    a[2] = pow((o->mean - o->origin) / o->deviation, 2);
    a[1] = (o->mean - o->origin) / a[2];
}

static double gamma_cumulative(const double *a, double x)
{
    return a[2] > MAX_SHAPE ? NAN : gsl_cdf_gamma_P(x - a[0], a[2], a[1]);
}

static void guess_erlang(double *a, const GpssValueOutline *o)
{
    a[1] = o->mean / a[2];
}

static void guess_weibull(double *a, const GpssValueOutline *o)
{
    a[0] = o->origin;
    a[2] = G_PI / sqrt(6) / o->log_deviation;
    a[1] = exp(o->log_mean + M_EULER / a[2]);
}

static double weibull(const double *a, double x)
{
    return x > a[0] ? gsl_cdf_weibull_P(x - a[0], a[1], a[2]) : 0;
}

static void guess_lognormal(double *a, const GpssValueOutline *o)
{
    a[0] = o->origin;
    a[1] = o->log_mean;
    a[2] = o->log_deviation;
}

static double lognormal(const double *a, double x)
{
    return x > a[0] ? gsl_cdf_lognormal_P(x - a[0], a[1], a[2]) : 0;
}

static void guess_loglogistic(double *a, const GpssValueOutline *o)
{
    a[1] = exp(o->log_mean);
    a[2] = G_PI / sqrt(3) / o->log_deviation;
}

static double loglogistic(const double *a, double x)
{
    return x > 0 ? 1 / (1 + pow(x / a[1], -a[2])) : 0;
}

static void guess_pareto(double *a, const GpssValueOutline *o)
{
    a[0] = o->minimum;
    a[1] = 1 / o->log_deviation;
}

static double pareto(const double *a, double x)
{
    return gsl_cdf_pareto_P(x, a[1], a[0]);
}

static void guess_normal(double *a, const GpssValueOutline *o)
{
    a[0] = o->mean;
    a[1] = o->deviation;
}

static double normal(const double *a, double x)
{
    return gsl_cdf_gaussian_P(x - a[0], a[1]);
}

static void guess_uniform(double *a, const GpssValueOutline *o)
{
    a[0] = o->minimum - o->margin;
    a[1] = o->maximum + o->margin;
}

static double uniform(const double *a, double x)
{
    return a[0] < a[1] ? gsl_cdf_flat_P(x, a[0], a[1]) : NAN;
}

static void guess_triangular(double *a, const GpssValueOutline *o)
{
    guess_uniform(a, o);
    double inset = (a[1] - a[0]) / 20;
    a[2] = CLAMP(3 * o->mean - a[0] - a[1], a[0] + inset, a[1] - inset);
}

static double triangular(const double *a, double x)
{
    if (!(a[0] < a[2] && a[2] < a[1]))
        return NAN;
    x = CLAMP(x, a[0], a[1]);
    return x < a[2] ? pow(x - a[0], 2) / ((a[1] - a[0]) * (a[2] - a[0]))
                    : 1 - pow(a[1] - x, 2) / ((a[1] - a[0]) * (a[1] - a[2]));
}

static void guess_beta(double *a, const GpssValueOutline *o)
{
    guess_uniform(a, o);
    double width = a[1] - a[0], mean = (o->mean - a[0]) / width;
    double sum = fmax(mean * (1 - mean) / pow(o->deviation / width, 2) - 1, 0.1);
    a[2] = mean * sum;
    a[3] = (1 - mean) * sum;
}

static double beta(const double *a, double x)
{
    if (a[0] >= a[1] || a[2] + a[3] > MAX_SHAPE)
        return NAN;
    return gsl_cdf_beta_P((x - a[0]) / (a[1] - a[0]), a[2], a[3]);
}

static void guess_discrete_uniform(double *a, const GpssValueOutline *o)
{
    a[0] = o->minimum;
    a[1] = o->maximum;
}

static double discrete_uniform(const double *a, double x)
{
    return CLAMP((floor(x) - a[0] + 1) / (a[1] - a[0] + 1), 0, 1);
}

static void guess_poisson(double *a, const GpssValueOutline *o)
{
    a[0] = o->mean - o->origin;
}

static double poisson(const double *a, double x)
{
    return x < 0 ? 0 : x > MAX_COUNT ? NAN : gsl_cdf_poisson_P((unsigned)x, a[0]);
}

static void guess_geometric(double *a, const GpssValueOutline *o)
{
    a[0] = 1 / (1 + o->mean - o->origin);
}

static double geometric(const double *a, double x)
{
    return x < 0 ? 0 : -expm1((floor(x) + 1) * log1p(-a[0]));
}

static void guess_binomial(double *a, const GpssValueOutline *o)
{
    a[1] = a[0] < o->maximum ? NAN : o->mean / a[0];
}

static double binomial(const double *a, double x)
{
    if (!(a[1] < 1))
        return NAN;
    return x < 0 ? 0 : x >= a[0] ? 1 : gsl_cdf_binomial_P((unsigned)x, a[1], (unsigned)a[0]);
}

static void guess_negative_binomial(double *a, const GpssValueOutline *o)
{
    a[1] = a[0] / (a[0] + o->mean);
}

static double negative_binomial(const double *a, double x)
{
    return x < 0 ? 0 : x > MAX_COUNT ? NAN : gsl_cdf_negative_binomial_P((unsigned)x, a[1], a[0]);
}

const GpssCandidateFamily gpss_candidate_families[] = {
    {"exponential", NC_("distribution", "Exponential"), "Exponential", "0+", guess_exponential,
     exponential},
    {"gamma", NC_("distribution", "Gamma"), "Gamma", "0++", guess_gamma, gamma_cumulative},
    {"erlang", NC_("distribution", "Erlang"), "Gamma", "0+n", guess_erlang, gamma_cumulative,
     .is_unranked = true},
    {"weibull", NC_("distribution", "Weibull"), "Weibull", "0++", guess_weibull, weibull},
    {"lognormal", NC_("distribution", "Lognormal"), "LogNormal", "0r+", guess_lognormal, lognormal},
    {"loglogistic", NC_("distribution", "Log-logistic"), "LogLogis", "0++", guess_loglogistic,
     loglogistic},
    {"pareto", NC_("distribution", "Pareto"), "Pareto", "++", guess_pareto, pareto},
    {"normal", NC_("distribution", "Normal"), "Normal", "x+", guess_normal, normal},
    {"uniform", NC_("distribution", "Uniform"), "Uniform", "bx", guess_uniform, uniform},
    {"triangular", NC_("distribution", "Triangular"), "Triangular", "bxx", guess_triangular,
     triangular},
    {"beta", NC_("distribution", "Beta"), "Beta", "bx++", guess_beta, beta},
    {"shifted-exponential", NC_("distribution", "Shifted Exponential"), "Exponential", "b+",
     guess_exponential, exponential, false, true},
    {"shifted-gamma", NC_("distribution", "Shifted Gamma"), "Gamma", "b++", guess_gamma,
     gamma_cumulative, false, true},
    {"shifted-weibull", NC_("distribution", "Shifted Weibull"), "Weibull", "b++", guess_weibull,
     weibull, false, true},
    {"shifted-lognormal", NC_("distribution", "Shifted Lognormal"), "LogNormal", "br+",
     guess_lognormal, lognormal, false, true},
    {"discrete-uniform", NC_("distribution", "Discrete Uniform"), "DUniform",
     "==", guess_discrete_uniform, discrete_uniform, true},
    {"poisson", NC_("distribution", "Poisson"), "Poisson", "=", guess_poisson, poisson, true},
    {"geometric", NC_("distribution", "Geometric"), "Geometric", "=", guess_geometric, geometric,
     true},
    {"binomial", NC_("distribution", "Binomial"), "Binomial", "n=", guess_binomial, binomial, true},
    {"negative-binomial", NC_("distribution", "Negative Binomial"), "NegBinom",
     "n=", guess_negative_binomial, negative_binomial, true},
    {"shifted-poisson", NC_("distribution", "Shifted Poisson"), "Poisson", "=", guess_poisson,
     poisson, true, true},
    {"shifted-geometric", NC_("distribution", "Shifted Geometric"), "Geometric", "=",
     guess_geometric, geometric, true, true},
    {NULL},
};

const GpssCandidateFamily *gpss_candidate_family_find(const char *name)
{
    const GpssCandidateFamily *family = gpss_candidate_families;
    while (family->name && !g_str_equal(family->name, name))
        family++;
    return family->name ? family : NULL;
}
