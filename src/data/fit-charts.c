#include "data/fit-charts.h"

#include "base/i18n.h"

enum {
    MOST_QUANTILES = 200,
};

/* Those of that width which hold all the values, if they are not too many. */
static GpssClasses divide(const GpssGrouped *data, double width)
{
    double first = (ceil(data->sorted[0] / width) - 1) * width;
    if (data->is_whole && width == 1)
        first += 0.5; /* each bar then stands over its value */
    double count = ceil((data->sorted[data->n - 1] - first) / width) + 2;
    return (GpssClasses){first, width, (int32_t)fmax(fmin(count, GPSS_MAX_CLASSES), 2)};
}

GpssRunChart *gpss_fits_draw_histogram(const GpssFits *fits, GpssFitLook look)
{
    g_autoptr(GpssChartSpec) spec = gpss_chart_spec_new(GPSS_CHART_TABLE, NULL);
    spec->title = *fits->heading ? g_strdup_printf(C_("data", "Histogram of %s"), fits->heading)
                                 : g_strdup(_("Histogram"));
    spec->x_title = *fits->heading ? g_strdup(fits->heading) : NULL;
    spec->show = look.show;
    spec->limit = look.limit;
    const GpssGrouped *data = fits->ranking->data;
    if (data->is_whole && !(look.width > 0) && gpss_classes_suggest(fits->sample, NULL).width <= 1)
        look.width = 1;
    if (look.width > 0)
        spec->classes = divide(data, look.width);
    spec->binning =
        gpss_classes_are_valid(spec->classes) ? GPSS_BINNING_CHOSEN : GPSS_BINNING_AUTOMATIC;
    GpssRunChart *result =
        gpss_run_chart_build(spec, &(GpssChartData){.sample = fits->sample}, NULL, NULL, NULL);
    const GpssCandidate *candidate = gpss_fits_find_tested(fits, look.distribution);
    if (candidate)
        gpss_run_chart_add_curve(result, data, data->n, candidate, look.show);
    return result;
}

GpssChart *gpss_fits_draw_quantiles(const GpssFits *fits, const GpssCandidate *candidate)
{
    const GpssGrouped *data = fits->ranking->data;
    g_autofree char *title = *fits->heading ? g_strdup_printf(_("Q-Q plot of %s"), fits->heading)
                                            : g_strdup(_("Q-Q plot"));
    g_autofree char *x_title = g_strdup_printf(_("Quantiles of %s"), candidate->operand);
    GpssChart *chart = gpss_chart_new(title, x_title, _("Observed quantiles"));
    GpssSeries *points = gpss_chart_add_series(chart, GPSS_SERIES_POINTS, _("Observed"));
    guint count = MIN(data->n, MOST_QUANTILES);
    for (guint i = 0; i < count; i++) {
        guint rank = (guint)((i + 0.5) * data->n / count);
        double share = (rank + 0.5) / data->n;
        gpss_series_add_point(points, gpss_fitted_quantile(&candidate->estimate, data, share),
                              data->sorted[rank]);
    }
    GpssSeries *line = gpss_chart_add_series(chart, GPSS_SERIES_LINE, _("A perfect fit"));
    for (guint i = 0; i < count; i++) {
        double x = gpss_series_get_point(points, i)->x;
        gpss_series_add_point(line, x, x);
    }
    return chart;
}
