#include "figure/chart/study/parts.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "figure/chart/frame.h"

#include <gsl/gsl_sort.h>
#include <math.h>

/* A value is far off if it is so many times the others' spread from them. */
#define FAR_GAP 10.0
/* So many times a limit's own size is shown beyond it. */
#define PAST_LIMIT 2.0
#define TRIFLE 0.05    /* a spread, as a share of the values */
#define LONG_CURVE 100 /* points */

static gint compare_x(gconstpointer a, gconstpointer b)
{
    return gpss_compare_doubles(&((const GpssChartPoint *)a)->x, &((const GpssChartPoint *)b)->x);
}

void gpss_series_sort(GpssSeries *series)
{
    g_array_sort(series->points, compare_x);
}

void gpss_study_mark(GpssChartPoint *marker, const GpssStudyResults *results, guint index)
{
    const GpssStudyPoint *point = &results->points[index];
    marker->flagged = point->is_unstable || point->feasibility == GPSS_FEASIBLE_NO;
    marker->starred = results->best == (int)index;
    marker->note = gpss_study_plan_name_point(results->plan, index);
}

void gpss_study_plot(GpssSeries *series, double x, const GpssStudyResults *results, guint point,
                     guint measure)
{
    const GpssEstimate *estimate = &results->points[point].figures[measure].estimate;
    if (estimate->count)
        gpss_study_mark(gpss_series_add_interval(series, x, estimate->mean,
                                                 estimate->mean - estimate->half_width,
                                                 estimate->mean + estimate->half_width),
                        results, point);
}

void gpss_chart_add_level(GpssChart *chart, const char *name, double y, int colour, bool dashed)
{
    if (isnan(y))
        return;
    GpssSeries *line = gpss_chart_add_series(chart, GPSS_SERIES_LINE, name);
    line->colour = colour;
    line->dashed = dashed;
    gpss_series_add_point(line, chart->x.from, y);
    gpss_series_add_point(line, chart->x.to, y);
}

void gpss_chart_add_limits(GpssChart *chart, const GpssStudyMeasure *measure, int colour)
{
    g_autofree char *name = gpss_study_measure_describe_limits(measure);
    gpss_chart_add_level(chart, name, measure->at_least, colour, false);
    gpss_chart_add_level(chart, isnan(measure->at_least) ? name : NULL, measure->at_most, colour,
                         false);
}

void gpss_chart_remark(GpssChart *chart, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments), *before = chart->note;
    va_end(arguments);
    chart->note = before ? g_strconcat(before, " ", sentence, NULL) : g_strdup(sentence);
}

/* The markers and cells of a study's points, as against its lines. */
static GPtrArray *list_markers(const GpssChart *chart)
{
    GPtrArray *markers = g_ptr_array_new();
    for (guint s = 0; s < chart->series->len; s++) {
        const GpssSeries *series = gpss_chart_get_series(chart, s);
        for (guint i = 0; i < series->points->len; i++) {
            if (gpss_series_get_point(series, i)->note)
                g_ptr_array_add(markers, gpss_series_get_point(series, i));
        }
    }
    return markers;
}

static bool is_of_kind(const GpssChart *chart, GpssSeriesKind kind)
{
    return chart->series->len > 0 && gpss_chart_get_series(chart, 0)->kind == kind;
}

void gpss_chart_explain_marks(GpssChart *chart)
{
    g_autoptr(GPtrArray) markers = list_markers(chart);
    bool has_star = false, has_flag = false;
    for (guint i = 0; i < markers->len; i++) {
        has_star |= ((const GpssChartPoint *)markers->pdata[i])->starred;
        has_flag |= ((const GpssChartPoint *)markers->pdata[i])->flagged;
    }
    if (has_star)
        gpss_chart_remark(chart, _("The best point is outlined."));
    if (has_flag && is_of_kind(chart, GPSS_SERIES_CELLS))
        gpss_chart_remark(chart, _("Hatched cells break a limit or are unstable."));
    else if (has_flag)
        gpss_chart_remark(chart, _("Hollow points break a limit or are unstable."));
}

/* The value past which those of `values` are far off, upwards or with a sign of -1 downwards; or
 * NAN if none is. `kept` is a value that must not be cut off, and `limit` is that of the measure on
 * that side; either may be NAN. */
static double find_cut(const GArray *values, double sign, double kept, double limit)
{
    gsize count = values->len;
    if (count < 3)
        return NAN;
    g_autofree double *sorted = g_new(double, count);
    for (gsize i = 0; i < count; i++)
        sorted[i] = sign * g_array_index(values, double, i);
    gsl_sort(sorted, 1, count);
    double cut = NAN, floor = sorted[0], top = sorted[count - 1];
    kept = fmax(sign * kept, sign * limit);
    if (!isnan(limit)) {
        double reach = PAST_LIMIT * fmax(fabs(limit), fabs(sign * limit - floor));
        /* The two points nearest to the limit are shown in any case. */
        double end = fmax(fmax(kept, floor) + reach, sorted[1]);
        cut = reach > 0 && top > end + reach ? end : NAN;
    }
    /* At most half of the points go for a gap alone, and not for the sake of a trifling spread. */
    for (gsize i = MAX((count + 1) / 2, 2); i < count; i++) {
        double last = fmax(sorted[i - 1], kept), spread = last - floor;
        if (spread > TRIFLE * fmax(fabs(floor), fabs(last)) && sorted[i] - last > FAR_GAP * spread)
            return sign * fmin(cut, last + spread / 2);
    }
    /* Overload may also set in by degrees, with no gap, and hide the trough around a best point. */
    double usual = fmax(sorted[(2 * count - 1) / 3], kept), spread = usual - floor;
    if (!isnan(kept) && spread > TRIFLE * fabs(usual) && top - usual > 2 * FAR_GAP * spread)
        cut = fmin(cut, usual + 2 * spread);
    return sign * cut;
}

/* The same, but no curve goes off the scale whole unless all its points are flagged. */
static double find_cut_of_curves(const GpssChart *chart, const GArray *values, double sign,
                                 double kept, double limit)
{
    double cut = find_cut(values, sign, kept, limit);
    for (guint s = 0; s < chart->series->len; s++) {
        const GpssSeries *series = gpss_chart_get_series(chart, s);
        double nearest = NAN;
        bool has_sound_point = false;
        for (guint i = 0; series->kind == GPSS_SERIES_POINTS && i < series->points->len; i++) {
            const GpssChartPoint *point = gpss_series_get_point(series, i);
            nearest = fmin(nearest, sign * point->y);
            has_sound_point |= point->note && !point->flagged;
        }
        if (has_sound_point && nearest > sign * cut)
            cut = find_cut(values, sign, sign * nearest, limit);
    }
    return cut;
}

void gpss_chart_cut_scale_for(GpssChart *chart, const GArray *values, double best,
                              const GpssStudyMeasure *measure)
{
    chart->ceiling =
        find_cut_of_curves(chart, values, 1, fmax(best, measure->at_least), measure->at_most);
    if (isnan(chart->ceiling))
        chart->floor =
            find_cut_of_curves(chart, values, -1, fmin(best, measure->at_most), measure->at_least);
    double farthest = NAN;
    for (guint i = 0; i < values->len; i++) {
        double value = g_array_index(values, double, i);
        if (value > chart->ceiling || value < chart->floor)
            farthest = value > chart->ceiling ? fmax(farthest, value) : fmin(farthest, value);
    }
    if (!isnan(farthest))
        gpss_chart_remark(chart, _("Values off the scale reach %s."),
                          gpss_chart_number(farthest).text);
}

void gpss_chart_cut_scale(GpssChart *chart, const GpssStudyMeasure *measure)
{
    /* A bar that is cut short would misstate its size. */
    if (is_of_kind(chart, GPSS_SERIES_BARS))
        return;
    bool has_cells = is_of_kind(chart, GPSS_SERIES_CELLS);
    g_autoptr(GPtrArray) markers = list_markers(chart);
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    double best = NAN;
    for (guint i = 0; i < markers->len; i++) {
        const GpssChartPoint *marker = markers->pdata[i];
        g_array_append_vals(values, has_cells ? &marker->value : &marker->y, 1);
        best = marker->starred ? g_array_index(values, double, i) : best;
    }
    /* Where most of a long curve lies past a limit, that is its shape, and no overload. */
    double ceiling = find_cut(values, 1, best, measure->at_most);
    guint n_above = 0;
    for (guint i = 0; i < values->len; i++)
        n_above += g_array_index(values, double, i) > ceiling;
    if (values->len < LONG_CURVE || n_above < values->len / 4 * 3)
        gpss_chart_cut_scale_for(chart, values, best, measure);
}
