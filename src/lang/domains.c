#include "lang/domains.h"

#include <math.h>

static bool has_mean(const double *a)
{
    return a[0] > 0;
}

static bool has_scale(const double *a)
{
    return a[1] > 0;
}

static bool has_shape(const double *a)
{
    return a[2] > 0;
}

static bool has_locate_and_scale(const double *a)
{
    return a[0] > 0 && a[1] > 0;
}

static bool has_scale_and_shape(const double *a)
{
    return a[1] > 0 && a[2] > 0;
}

static bool has_scale_and_shapes(const double *a)
{
    return a[1] > 0 && a[2] > 0 && a[3] > 0;
}

static bool has_range(const double *a)
{
    return a[0] < a[1];
}

static bool has_whole_range(const double *a)
{
    return trunc(a[0]) <= trunc(a[1]);
}

static bool has_range_and_shapes(const double *a)
{
    return a[0] < a[1] && a[2] > 0 && a[3] > 0;
}

static bool has_inner_mode(const double *a)
{
    return a[0] < a[2] && a[2] < a[1];
}

static bool has_probability(const double *a)
{
    return a[0] > 0 && a[0] < 1;
}

static bool has_count_and_probability(const double *a)
{
    return a[0] >= 1 && has_probability(a + 1);
}

#define SCALE has_scale, "Scale > 0"
#define SCALE_AND_SHAPE has_scale_and_shape, "Scale > 0, Shape > 0"
#define COUNT_AND_PROBABILITY has_count_and_probability, "Count >= 1, 0 < Probability < 1"

static const GpssDomain domains[GPSS_N_BUILTINS] = {
    [GPSS_BUILTIN_BETA] = {has_range_and_shapes, "Min < Max, Shape1 > 0, Shape2 > 0"},
    [GPSS_BUILTIN_BINOMIAL] = {COUNT_AND_PROBABILITY},
    [GPSS_BUILTIN_DUNIFORM] = {has_whole_range, "Min <= Max"},
    [GPSS_BUILTIN_EXPONENTIAL] = {SCALE},
    [GPSS_BUILTIN_EXTVALA] = {SCALE},
    [GPSS_BUILTIN_EXTVALB] = {SCALE},
    [GPSS_BUILTIN_GAMMA] = {SCALE_AND_SHAPE},
    [GPSS_BUILTIN_GEOMETRIC] = {has_probability, "0 < Probability < 1"},
    [GPSS_BUILTIN_INVGAUSS] = {SCALE_AND_SHAPE},
    [GPSS_BUILTIN_INVWEIBULL] = {SCALE_AND_SHAPE},
    [GPSS_BUILTIN_LAPLACE] = {SCALE},
    [GPSS_BUILTIN_LOGISTIC] = {SCALE},
    [GPSS_BUILTIN_LOGLAPLACE] = {SCALE_AND_SHAPE},
    [GPSS_BUILTIN_LOGLOGIS] = {SCALE_AND_SHAPE},
    [GPSS_BUILTIN_LOGNORMAL] = {has_shape, "Shape > 0"},
    [GPSS_BUILTIN_NEGBINOM] = {COUNT_AND_PROBABILITY},
    [GPSS_BUILTIN_NORMAL] = {has_scale, "StdDev > 0"},
    [GPSS_BUILTIN_PARETO] = {has_locate_and_scale, "Locate > 0, Scale > 0"},
    [GPSS_BUILTIN_PEARSON5] = {SCALE_AND_SHAPE},
    [GPSS_BUILTIN_PEARSON6] = {has_scale_and_shapes, "Scale > 0, Shape1 > 0, Shape2 > 0"},
    [GPSS_BUILTIN_POISSON] = {has_mean, "Mean > 0"},
    [GPSS_BUILTIN_TRIANGULAR] = {has_inner_mode, "Min < Mode < Max"},
    [GPSS_BUILTIN_UNIFORM] = {has_range, "Min < Max"},
    [GPSS_BUILTIN_WEIBULL] = {SCALE_AND_SHAPE},
};

const GpssDomain *gpss_domain_find(GpssBuiltin builtin)
{
    return domains[builtin].accepts ? &domains[builtin] : NULL;
}
