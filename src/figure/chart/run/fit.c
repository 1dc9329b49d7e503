/* A distribution fitted to a histogram: its curve, and its test. */
#include "figure/chart/run/build.h"

#include "base/i18n.h"
#include "figure/chart/scale.h"
#include "stats/fit/chi-square.h"
#include "stats/quantile.h"

#include <math.h>

enum {
    CURVE_POINTS = 240
};

static char *describe_fit(const GpssFit *fit)
{
    GString *title = g_string_new(_(fit->distribution->title));
    for (int i = 0; i < GPSS_FIT_MAX_PARAMETERS; i++)
        g_string_replace(title, "%s", gpss_chart_number(fit->parameters[i]).text, 1);
    return g_string_free(title, FALSE);
}

/* A discrete distribution has no density, so it gets a point for each class. */
static void add_class_points(GpssSeries *series, GpssClasses classes, const GpssFit *fit,
                             double whole, bool cumulative, GpssRange extent)
{
    for (int32_t i = 0; i < classes.count; i++) {
        double right = classes.first_limit + i * classes.width;
        double x = cumulative ? right : right - classes.width / 2;
        double below =
            cumulative ? 0 : gpss_fit_cumulative(fit, gpss_classes_get_limit(classes, i - 1));
        if (x >= extent.from && x <= extent.to)
            gpss_series_add_point(
                series, x,
                whole * (gpss_fit_cumulative(fit, gpss_classes_get_limit(classes, i)) - below));
    }
}

static void add_curve(const GpssChartBuild *build, const GpssHistogram *histogram,
                      const GpssFit *fit, GpssRange extent)
{
    g_autofree char *name = describe_fit(fit);
    GpssSeries *series = gpss_chart_add_series(build->result->chart, GPSS_SERIES_LINE, name);
    series->secondary = true;
    bool cumulative = build->spec->show == GPSS_SHOW_CUMULATIVE;
    double whole = build->spec->show == GPSS_SHOW_COUNTS ? histogram->moments.total : 100;
    if (!fit->distribution->density) {
        add_class_points(series, histogram->classes, fit, whole, cumulative, extent);
        return;
    }
    double from = fit->distribution->is_positive ? fmax(extent.from, 0) : extent.from;
    for (int i = 0; i <= CURVE_POINTS && extent.to > from; i++) {
        double x = from + (extent.to - from) * i / CURVE_POINTS;
        double share =
            cumulative ? gpss_fit_cumulative(fit, x)
                       : histogram->classes.width * fit->distribution->density(fit->parameters, x);
        gpss_series_add_point(series, x, whole * share);
    }
}

static void add_verdict(GpssRunChart *result, const GpssChiSquare *test, const char *thinning)
{
    g_autofree char *p_value =
        test->p_value < 0.001 ? g_strconcat("p < ", gpss_number_prose(0.001, 3).text, NULL)
                              : g_strconcat("p = ", gpss_number_prose(test->p_value, 3).text, NULL);
    g_autofree char *freedom =
        test->freedom == floor(test->freedom)
            ? g_strdup_printf(
                  P_("%d degree of freedom", "%d degrees of freedom", (int)test->freedom),
                  (int)test->freedom)
            /* Translators: the number has a fraction, as in 2.4. */
            : g_strdup_printf(_("%s degrees of freedom"), gpss_number_prose(test->freedom, 1).text);
    gpss_chart_add_line(
        &result->verdict,
        test->statistic > test->critical
            ? _("χ² = %s > %s (%s, level %s); %s: the distribution is rejected")
            : _("χ² = %s ≤ %s (%s, level %s); %s: the distribution is not rejected"),
        gpss_number_prose(test->statistic, 2).text, gpss_number_prose(test->critical, 2).text,
        freedom, gpss_number_prose(GPSS_TEST_LEVEL, 2).text, p_value);
    if (thinning)
        gpss_chart_add_line(&result->verdict, "%s", thinning);
    gpss_chart_add_line(&result->chart->note, "%s", result->verdict);
}

static void add_test(GpssRunChart *result, const GpssHistogram *histogram,
                     const GpssDistribution *distribution)
{
    g_autoptr(GpssChiSquare) test =
        gpss_chi_square_new(histogram->sample, histogram->classes, distribution);
    g_autofree char *thinning =
        gpss_sample_get_independent(histogram->sample) == histogram->sample
            ? NULL
            : g_strdup_printf(
                  _("Values far enough apart to be tested as independent: %s of %s."),
                  gpss_number_count((int64_t)test->n_values).text,
                  gpss_number_count((int64_t)fmin(histogram->moments.total, 1e18)).text);
    result->test = gpss_merged_classes_to_sheet(test->classes);
    if (test->freedom >= 1) {
        add_verdict(result, test, thinning);
        return;
    }
    gpss_chart_add_line(&result->warning, "%s",
                        _("Too few classes expect five values or more for the chi-square test. "
                          "Make the run longer or the classes narrower."));
    if (thinning)
        gpss_chart_add_line(&result->warning, "%s", thinning);
}

void gpss_chart_build_fit(const GpssChartBuild *build, const GpssHistogram *histogram, double from,
                          double to)
{
    GpssRunChart *result = build->result;
    const GpssDistribution *distribution = gpss_family_get_distribution(build->spec->distribution);
    GpssFit fit;
    if (!gpss_fit(distribution, histogram->moments, histogram->sample, &fit)) {
        gpss_chart_add_line(
            &result->warning, "%s",
            histogram->moments.deviation > 0
                ? _("This distribution cannot be fitted, because some values are negative.")
                : _("No distribution can be fitted until the values differ."));
        return;
    }
    add_curve(build, histogram, &fit, (GpssRange){from, to});
    /* Counts alone do not tell whether the values are whole, weighted or dependent. */
    if (histogram->sample)
        add_test(result, histogram, distribution);
    else if (build->runs[0]->sample)
        gpss_chart_add_line(
            &result->warning, "%s",
            _("There is no chi-square test, because the table was declared anew during the run."));
}
