#include "data/fit-charts.h"

#include "base/i18n.h"

enum {
    CURVE_POINTS = 240,
    MOST_QUANTILES = 200,
    STEPS_IN_SMOOTH_CLASS = 10,
};

static void add_curve(GpssRunChart *result, const GpssFits *fits, const GpssCandidate *candidate,
                      GpssHistogramShow show)
{
    const GpssGrouped *data = fits->ranking->data;
    const GpssFitted *law = &candidate->estimate;
    GpssClasses classes = result->classes;
    GpssSeries *curve = gpss_chart_add_series(result->chart, GPSS_SERIES_LINE, candidate->operand);
    curve->secondary = true;
    curve->dashed = candidate->is_rejected;
    double whole = show == GPSS_SHOW_COUNTS ? data->n : 100;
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
    int count = is_smooth ? CURVE_POINTS : (int)n_bars;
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

/* Those of that width which hold all the values, if they are not too many. */
static GpssClasses divide(const GpssGrouped *data, double width)
{
    double first = (ceil(data->sorted[0] / width) - 1) * width;
    double count = ceil((data->sorted[data->n - 1] - first) / width) + 2;
    return (GpssClasses){first, width, (int32_t)fmax(fmin(count, GPSS_MAX_CLASSES), 2)};
}

GpssRunChart *gpss_fits_draw_histogram(const GpssFits *fits, GpssFitLook look)
{
    g_autoptr(GpssChartSpec) spec = gpss_chart_spec_new(GPSS_CHART_TABLE, NULL);
    spec->title = *fits->heading ? g_strdup_printf(_("Histogram of %s"), fits->heading)
                                 : g_strdup(_("Histogram"));
    spec->x_title = *fits->heading ? g_strdup(fits->heading) : NULL;
    spec->show = look.show;
    spec->limit = look.limit;
    if (look.width > 0)
        spec->classes = divide(fits->ranking->data, look.width);
    spec->binning =
        gpss_classes_are_valid(spec->classes) ? GPSS_BINNING_CHOSEN : GPSS_BINNING_AUTOMATIC;
    GpssRunChart *result =
        gpss_run_chart_build(spec, &(GpssChartData){.sample = fits->sample}, NULL, NULL, NULL);
    const GpssCandidate *candidate = gpss_fits_find_tested(fits, look.distribution);
    if (candidate)
        add_curve(result, fits, candidate, look.show);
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
