#include "figure/chart/run/build.h"

#include "base/i18n.h"
#include "figure/chart/scale.h"

#include <math.h>

enum {
    CURVE_POINTS = 240
};

static char *name_law(const GpssLaw *law)
{
    GpssNumberText mean = gpss_chart_number(law->mean);
    switch (law->kind) {
    case GPSS_LAW_UNIFORM:
        return g_strdup_printf(_("Uniform law from %s to %s"), gpss_chart_number(law->low).text,
                               gpss_chart_number(law->high).text);
    case GPSS_LAW_EXPONENTIAL:
        return g_strdup_printf(_("Exponential law with mean %s"), mean.text);
    case GPSS_LAW_NORMAL:
        return g_strdup_printf(_("Normal law with mean %s and deviation %s"), mean.text,
                               gpss_chart_number(law->deviation).text);
    default:
        return g_strdup_printf(_("Erlang law of order %s with mean %s"),
                               gpss_chart_number(law->order).text, mean.text);
    }
}

static void add_curve(const GpssChartBuild *build, const GpssHistogram *histogram,
                      const GpssLaw *law, double from, double to)
{
    g_autofree char *name = name_law(law);
    GpssSeries *series = gpss_chart_add_series(build->result->chart, GPSS_SERIES_LINE, name);
    series->secondary = true;
    GpssHistogramShow show = build->spec->show;
    double per_class =
        histogram->classes.width * (show == GPSS_SHOW_COUNTS ? histogram->moments.total : 100);
    if (law->kind == GPSS_LAW_EXPONENTIAL || law->kind == GPSS_LAW_ERLANG)
        from = fmax(from, 0);
    for (int i = 0; i <= CURVE_POINTS && to > from; i++) {
        double x = from + (to - from) * i / CURVE_POINTS;
        gpss_series_add_point(series, x,
                              show == GPSS_SHOW_CUMULATIVE ? 100 * gpss_law_cumulative(law, x)
                                                           : per_class * gpss_law_density(law, x));
    }
}

static GpssSheet *make_sheet(const GpssChiSquare *test)
{
    GpssSheet *sheet = gpss_sheet_new(_("Chi-square test"));
    gpss_sheet_add_column(sheet, "over", C_("class limit", "Over"), NULL);
    gpss_sheet_add_column(sheet, "up_to", C_("class limit", "Up to"), NULL);
    gpss_sheet_add_column(sheet, "observed", _("Observed, O"), NULL);
    gpss_sheet_add_column(sheet, "expected", _("Expected, E"), NULL);
    gpss_sheet_add_column(sheet, "term", "(O − E)² / E", NULL);
    for (guint i = 0; i < test->classes->len; i++) {
        const GpssMergedClass *class = &g_array_index(test->classes, GpssMergedClass, i);
        gpss_sheet_add_number(sheet, class->low, -1);
        gpss_sheet_add_number(sheet, class->high, -1);
        gpss_sheet_add_number(sheet, class->observed, 0);
        gpss_sheet_add_number(sheet, class->expected, 2);
        gpss_sheet_add_number(sheet, pow(class->observed - class->expected, 2) / class->expected,
                              3);
    }
    return sheet;
}

static void add_verdict(GpssRunChart *result, const GpssChiSquare *test)
{
    g_autofree char *p_value =
        test->p_value < 0.001 ? g_strconcat("p < ", gpss_number_prose(0.001, 3).text, NULL)
                              : g_strconcat("p = ", gpss_number_prose(test->p_value, 3).text, NULL);
    g_autofree char *freedom = g_strdup_printf(
        P_("%d degree of freedom", "%d degrees of freedom", test->freedom), test->freedom);
    gpss_chart_add_line(&result->verdict,
                        test->statistic > test->critical
                            ? _("χ² = %s > %s (%s, level %s); %s: the law is rejected")
                            : _("χ² = %s ≤ %s (%s, level %s); %s: the law is not rejected"),
                        gpss_number_prose(test->statistic, 2).text,
                        gpss_number_prose(test->critical, 2).text, freedom,
                        gpss_number_prose(GPSS_CHI_SQUARE_LEVEL, 2).text, p_value);
    gpss_chart_add_line(&result->chart->note, "%s", result->verdict);
}

void gpss_chart_build_law(const GpssChartBuild *build, const GpssHistogram *histogram, double from,
                          double to)
{
    GpssRunChart *result = build->result;
    GpssLaw law;
    if (!gpss_law_fit(build->spec->law, histogram->moments, &law)) {
        gpss_chart_add_line(&result->warning, "%s",
                            histogram->moments.deviation > 0
                                ? _("This law cannot be fitted, because some values are negative.")
                                : _("No law can be fitted until the values differ."));
        return;
    }
    add_curve(build, histogram, &law, from, to);
    g_autoptr(GpssChiSquare) test = gpss_chi_square_new(histogram, &law);
    result->test = make_sheet(test);
    if (test->freedom >= 1)
        add_verdict(result, test);
    else
        gpss_chart_add_line(&result->warning, "%s",
                            _("Too few classes expect five values or more for the chi-square test. "
                              "Make the run longer or the classes narrower."));
}
