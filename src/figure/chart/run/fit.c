/* What a histogram is tested against: a fitted distribution, and observed values. */
#include "figure/chart/run/build.h"

#include "base/i18n.h"
#include "stats/quantile.h"

#include <math.h>

enum {
    CURVE_POINTS = 240,
    STEPS_IN_SMOOTH_CLASS = 10,
};

GpssChartData *gpss_chart_data_new_observed(const char *name, const GArray *values)
{
    GpssChartData *data = gpss_chart_data_new(NULL);
    data->name = g_strdup_printf(_("Observed (%s)"), name);
    data->own_name = g_strdup(_("Simulated"));
    data->sample = gpss_sample_new_unordered();
    for (guint i = 0; i < values->len; i++)
        gpss_sample_add(data->sample, g_array_index(values, double, i), 1);
    gpss_sample_finish(data->sample);
    return data;
}

static bool is_observed(const GpssChartData *compared)
{
    return compared && !compared->snapshot;
}

bool gpss_chart_spec_has_tests(const GpssChartSpec *spec, const GpssChartData *compared)
{
    return gpss_chart_spec_is_histogram(spec) && (spec->distribution || is_observed(compared));
}

GpssChartData *gpss_chart_data_test(const GpssChartSpec *spec, const GpssChartData *data,
                                    const GpssChartData *compared)
{
    GpssChartData *tested = gpss_chart_data_new(data->snapshot);
    tested->sample = gpss_sample_ref(data->sample);
    if (spec->distribution)
        tested->fit = gpss_run_fit_new(data->sample, gpss_chart_list_laws()[spec->distribution],
                                       &tested->fit_error);
    if (is_observed(compared) && gpss_sample_get_moments(data->sample).total > 0 &&
        gpss_sample_get_moments(compared->sample).total > 0) {
        GpssAgreement agreement = gpss_agreement_test(data->sample, compared->sample);
        tested->agreement = g_memdup2(&agreement, sizeof agreement);
    }
    return tested;
}

void gpss_run_chart_add_curve(GpssRunChart *result, const GpssGrouped *data, double total,
                              const GpssCandidate *candidate, GpssHistogramShow show)
{
    const GpssFitted *law = &candidate->estimate;
    GpssClasses classes = result->classes;
    GpssSeries *curve = gpss_chart_add_series(result->chart, GPSS_SERIES_LINE, candidate->operand);
    curve->secondary = true;
    curve->dashed = candidate->is_rejected;
    double whole = show == GPSS_SHOW_COUNTS ? total : 100;
    /* A rounded value stands for those up to half a step above it. */
    double step = data->is_whole ? 1 : fmin(data->resolution, classes.width);
    bool is_smooth = !data->is_whole && step * STEPS_IN_SMOOTH_CLASS <= classes.width;
    /* It runs over the bars, but not over an open class that holds values from further out. */
    double least = data->sorted[0], greatest = data->sorted[data->n - 1];
    double first = classes.first_limit;
    if (least <= first && least > first - classes.width)
        first -= classes.width;
    double last = gpss_classes_get_limit(classes, classes.count - 2);
    double n_bars = greatest > last + classes.width ? round((last - first) / classes.width)
                                                    : ceil((greatest - first) / classes.width);
    int count = !(n_bars >= 1) ? 0 : is_smooth ? CURVE_POINTS : (int)n_bars;
    double width = n_bars * classes.width / count;
    for (int i = 0; i < count; i++) {
        double low = first + i * width, high = low + width;
        double below = gpss_fitted_cumulative(law, (data->is_whole ? floor(low) : low) + step / 2);
        double up_to =
            gpss_fitted_cumulative(law, (data->is_whole ? floor(high) : high) + step / 2);
        if (show == GPSS_SHOW_CUMULATIVE)
            gpss_series_add_point(curve, high, whole * up_to);
        else
            gpss_series_add_point(curve, (low + high) / 2,
                                  whole * (up_to - below) * classes.width / width);
    }
}

/* "D = 0.021 ≤ 0.040" */
static char *write_comparison(const char *symbol, double statistic, double critical, int decimals)
{
    return g_strdup_printf("%s = %s %s %s", symbol, gpss_number_prose(statistic, decimals).text,
                           statistic > critical ? ">" : "≤",
                           gpss_number_prose(critical, decimals).text);
}

static char *describe_thinning(const GpssRunFit *fit, double total)
{
    guint count = fit->fits->ranking->data->n;
    if (count == total)
        return NULL;
    return g_strdup_printf(_("Values far enough apart to be tested as independent: %s of %s."),
                           gpss_number_count(count).text,
                           gpss_number_count((int64_t)fmin(total, 1e18)).text);
}

static void add_tests(GpssRunChart *result, const GpssRunFit *fit, double total)
{
    const GpssGoodness *goodness = &fit->chosen->goodness;
    g_autofree char *chi_square =
        write_comparison("χ²", goodness->chi_square, goodness->chi_square_critical, 2);
    g_autofree char *distance =
        write_comparison("D", goodness->distance, goodness->distance_critical, 3);
    g_autofree char *both = isnan(goodness->chi_square)
                                ? g_strdup(distance)
                                : g_strconcat(chi_square, "; ", distance, NULL);
    gpss_chart_add_line(&result->verdict,
                        fit->chosen->is_rejected ? _("%s: the distribution is rejected")
                                                 : _("%s: the distribution is not rejected"),
                        both);
    g_autofree char *thinning = describe_thinning(fit, total);
    if (thinning)
        gpss_chart_add_line(&result->verdict, "%s", thinning);
    gpss_chart_add_line(&result->chart->note, "%s", result->verdict);
    result->ranking = gpss_fits_tabulate_ranking(fit->fits);
    result->test = gpss_fits_tabulate_classes(fit->fits, fit->chosen);
}

void gpss_chart_build_fit(const GpssChartBuild *build, const GpssHistogram *histogram)
{
    GpssRunChart *result = build->result;
    const GpssRunFit *fit = build->runs[0]->fit;
    if (build->runs[0]->fit_error)
        gpss_chart_add_line(&result->warning, "%s", build->runs[0]->fit_error->message);
    else if (fit && !histogram->sample)
        gpss_chart_add_line(
            &result->warning, "%s",
            _("There is no fit, because the table was declared anew during the run."));
    if (!fit || !histogram->sample)
        return;
    double total = histogram->moments.total;
    GpssCandidate drawn = *fit->chosen;
    drawn.is_rejected &= fit->is_tested;
    gpss_run_chart_add_curve(result, fit->values, total, &drawn, build->spec->show);
    if (fit->is_tested)
        add_tests(result, fit, total);
    else
        gpss_chart_add_line(&result->warning, "%s",
                            _("The fit is not tested, because too few values are far enough apart "
                              "to be independent. Make the run longer."));
}

void gpss_chart_build_agreement(const GpssChartBuild *build, const GpssHistogram *histogram)
{
    GpssRunChart *result = build->result;
    const GpssAgreement *test = build->runs[0]->agreement;
    if (!test || build->n_runs < 2)
        return;
    if (isnan(test->p_value) || !histogram->sample) {
        result->agreement = g_strdup(
            !histogram->sample
                ? _("There is no verdict, because the table was declared anew during the run.")
            : gpss_sample_get_moments(build->runs[1]->sample).total < GPSS_AGREEMENT_LEAST_VALUES
                ? _("A verdict needs at least 10 observed values.")
                : _("There is no verdict, because the run is too short to show how much its values "
                    "vary by chance. Make it longer."));
        gpss_chart_add_line(&result->warning, "%s", result->agreement);
        return;
    }
    g_autofree char *distance = write_comparison("D", test->distance, test->critical, 3);
    g_autofree char *verdict = g_strdup_printf(
        test->p_value <= GPSS_TEST_LEVEL
            ? _("The model differs from the observed values: %s; p %s %s.")
            : _("The model agrees with the observed values, within chance: %s; p %s %s."),
        distance, test->p_value < 0.001 ? "<" : "=",
        gpss_number_prose(fmax(test->p_value, 0.001), 3).text);
    gpss_chart_add_line(&result->chart->note, "%s", verdict);
    result->agreement = g_strdup_printf(
        _("%s D is the greatest gap between the cumulative shares, at %s. Its critical value, for "
          "the level %s, comes from stretches of the run, and so allows for dependence within it."),
        verdict, gpss_chart_number(test->place).text, gpss_number_prose(GPSS_TEST_LEVEL, 2).text);
}
