#include "stats/fit/chi-square.h"

#include "base/i18n.h"
#include "stats/quantile.h"

#include <math.h>

/* From so many degrees of freedom on, a fraction of one hardly moves the level. */
#define MANY_DEGREES 5.0
/* Of a parameter's error, for a derivative. */
#define NUDGE 1e-4

static void merge_classes(GpssChiSquare *test, const GpssHistogram *histogram, const GpssFit *fit)
{
    GpssMergedClass open = {.low = -INFINITY};
    double total = histogram->moments.total, below = 0;
    for (int32_t i = 0; i < histogram->classes.count; i++) {
        open.high = gpss_classes_get_limit(histogram->classes, i);
        open.observed += histogram->frequencies[i];
        double up_to = total * gpss_fit_cumulative(fit, open.high);
        open.expected = up_to - below;
        /* What is left must expect enough as well, or else it joins this class. */
        if (isinf(open.high) ||
            fmin(open.expected, total - up_to) >= GPSS_CHI_SQUARE_LEAST_EXPECTED) {
            g_array_append_val(test->classes, open);
            test->statistic += pow(open.observed - open.expected, 2) / open.expected;
            open = (GpssMergedClass){.low = open.high};
            below = up_to;
        }
    }
}

/* A parameter that is estimated from the values, and not from their classes, takes less than a
 * whole degree of freedom: the share of its information that the classes keep (Chernoff and
 * Lehmann). */
static double count_degrees_taken(const GpssChiSquare *test, const GpssFit *fit, int parameter)
{
    GpssFit nudged = *fit;
    nudged.parameters[parameter] += NUDGE * fit->errors[parameter];
    double share = 0;
    for (guint i = 0; fit->errors[parameter] > 0 && i < test->classes->len; i++) {
        const GpssMergedClass *class = &g_array_index(test->classes, GpssMergedClass, i);
        double before = class->expected / test->n_values;
        double after =
            gpss_fit_cumulative(&nudged, class->high) - gpss_fit_cumulative(&nudged, class->low);
        share += pow((after - before) / NUDGE, 2) / before;
    }
    return fmin(share, 1);
}

GpssChiSquare *gpss_chi_square_new(GpssSample *sample, GpssClasses classes,
                                   const GpssDistribution *distribution)
{
    GpssSample *independent = gpss_sample_get_independent(sample);
    g_autoptr(GpssHistogram) histogram = gpss_histogram_new_from_sample(classes, independent);
    GpssChiSquare *test = g_new(GpssChiSquare, 1);
    *test = (GpssChiSquare){g_array_new(FALSE, FALSE, sizeof(GpssMergedClass)),
                            histogram->moments.total, .critical = NAN, .p_value = NAN};
    GpssFit fit;
    if (!gpss_fit(distribution, histogram->moments, independent, &fit))
        return test;
    merge_classes(test, histogram, &fit);
    double freedom = test->classes->len - 1;
    for (int i = 0; i < GPSS_FIT_MAX_PARAMETERS; i++)
        freedom -= count_degrees_taken(test, &fit, i);
    test->freedom = freedom < MANY_DEGREES ? round(10 * freedom) / 10 : round(freedom);
    if (!isfinite(test->statistic))
        test->freedom = 0;
    if (test->freedom >= 1) {
        test->critical = gpss_critical_chi_square(GPSS_TEST_LEVEL, test->freedom);
        test->p_value = gpss_chi_square_tail(test->statistic, test->freedom);
    }
    return test;
}

void gpss_chi_square_free(GpssChiSquare *test)
{
    g_array_unref(test->classes);
    g_free(test);
}

GpssSheet *gpss_merged_classes_to_sheet(const GArray *classes)
{
    GpssSheet *sheet = gpss_sheet_new(_("Chi-square test"));
    gpss_sheet_add_column(sheet, "over", C_("class limit", "Over"), NULL);
    gpss_sheet_add_column(sheet, "up_to", C_("class limit", "Up to"), NULL);
    gpss_sheet_add_column(sheet, "observed", _("Observed, O"), NULL);
    gpss_sheet_add_column(sheet, "expected", _("Expected, E"), NULL);
    gpss_sheet_add_column(sheet, "term", "(O − E)² / E", NULL);
    for (guint i = 0; i < classes->len; i++) {
        const GpssMergedClass *class = &g_array_index(classes, GpssMergedClass, i);
        gpss_sheet_add_number(sheet, class->low, -1);
        gpss_sheet_add_number(sheet, class->high, -1);
        gpss_sheet_add_number(sheet, class->observed, 0);
        gpss_sheet_add_number(sheet, class->expected, 2);
        gpss_sheet_add_number(sheet, pow(class->observed - class->expected, 2) / class->expected,
                              3);
    }
    return sheet;
}
