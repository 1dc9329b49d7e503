#include "stats/fit/law.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_randist.h>
#include <math.h>

/* Beyond this order Erlang's law is all but normal, and GSL's series converge slowly. */
#define MAX_ERLANG_ORDER 10000.0

const char *const gpss_law_names[] = {"none", "uniform", "exponential", "normal", "erlang", NULL};

bool gpss_law_fit(GpssLawKind kind, GpssMoments moments, GpssLaw *law)
{
    *law = (GpssLaw){kind, moments.mean, moments.deviation};
    if (kind == GPSS_LAW_NONE || moments.total < 2 || !(moments.deviation > 0) ||
        !isfinite(moments.deviation))
        return false;

    /* The extremes of n uniform values fall short of the ends by one mean gap. */
    double gap = (moments.maximum - moments.minimum) / (moments.total - 1);
    law->low = moments.minimum - gap;
    law->high = moments.maximum + gap;
    double ratio = moments.mean / moments.deviation;
    law->order = kind == GPSS_LAW_ERLANG ? CLAMP(round(ratio * ratio), 1, MAX_ERLANG_ORDER) : 1;
    return kind == GPSS_LAW_UNIFORM || kind == GPSS_LAW_NORMAL ||
           (moments.minimum >= 0 && moments.mean > 0);
}

double gpss_law_cumulative(const GpssLaw *law, double x)
{
    if (isinf(x))
        return x > 0;
    switch (law->kind) {
    case GPSS_LAW_UNIFORM:
        return gsl_cdf_flat_P(x, law->low, law->high);
    case GPSS_LAW_NORMAL:
        return gsl_cdf_gaussian_P(x - law->mean, law->deviation);
    default:
        return x > 1000 * law->mean ? 1 : gsl_cdf_gamma_P(x, law->order, law->mean / law->order);
    }
}

double gpss_law_density(const GpssLaw *law, double x)
{
    switch (law->kind) {
    case GPSS_LAW_UNIFORM:
        return gsl_ran_flat_pdf(x, law->low, law->high);
    case GPSS_LAW_NORMAL:
        return gsl_ran_gaussian_pdf(x - law->mean, law->deviation);
    default:
        return gsl_ran_gamma_pdf(x, law->order, law->mean / law->order);
    }
}

static GArray *merge_classes(const GpssHistogram *histogram, const GpssLaw *law)
{
    GArray *merged = g_array_new(FALSE, FALSE, sizeof(GpssMergedClass));
    GpssMergedClass open = {.low = -INFINITY};
    double total = histogram->moments.total, below = 0;
    for (int32_t i = 0; i < histogram->classes.count; i++) {
        open.high = gpss_classes_get_limit(histogram->classes, i);
        open.observed += histogram->frequencies[i];
        double up_to = total * gpss_law_cumulative(law, open.high);
        open.expected = up_to - below;
        /* What is left must expect enough as well, or else it joins this class. */
        if (isinf(open.high) ||
            fmin(open.expected, total - up_to) >= GPSS_CHI_SQUARE_LEAST_EXPECTED) {
            g_array_append_val(merged, open);
            open = (GpssMergedClass){.low = open.high};
            below = up_to;
        }
    }
    return merged;
}

GpssChiSquare *gpss_chi_square_new(const GpssHistogram *histogram, const GpssLaw *law)
{
    GpssChiSquare *test = g_new(GpssChiSquare, 1);
    *test = (GpssChiSquare){merge_classes(histogram, law), 0, 0, NAN, NAN};
    for (guint i = 0; i < test->classes->len; i++) {
        const GpssMergedClass *class = &g_array_index(test->classes, GpssMergedClass, i);
        test->statistic += pow(class->observed - class->expected, 2) / class->expected;
    }
    int32_t estimated = law->kind == GPSS_LAW_EXPONENTIAL ? 1 : 2;
    test->freedom = (int32_t)test->classes->len - 1 - estimated;
    if (test->freedom >= 1) {
        test->critical = gsl_cdf_chisq_Qinv(GPSS_CHI_SQUARE_LEVEL, test->freedom);
        bool hopeless = test->statistic > 1000 + 10.0 * test->freedom;
        test->p_value = hopeless ? 0 : gsl_cdf_chisq_Q(test->statistic, test->freedom);
    }
    return test;
}

void gpss_chi_square_free(GpssChiSquare *test)
{
    g_array_unref(test->classes);
    g_free(test);
}
