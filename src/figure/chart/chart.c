#include "figure/chart/chart.h"

#include "base/lists.h"

#include <math.h>

static void point_clear(gpointer data)
{
    g_free(((GpssChartPoint *)data)->note);
}

static void mark_clear(gpointer data)
{
    g_free(((GpssChartMark *)data)->label);
}

static void series_free(gpointer data)
{
    GpssSeries *series = data;
    g_free(series->name);
    g_array_unref(series->points);
    g_clear_pointer(&series->trace, gpss_trace_unref);
    g_clear_pointer(&series->close_up, gpss_trace_unref);
    g_free(series);
}

static GpssAxis new_axis(const char *title)
{
    return (GpssAxis){
        g_strdup(title), g_ptr_array_new_with_free_func(g_free), NAN, NAN, NAN, NAN, false};
}

static void axis_clear(GpssAxis *axis)
{
    g_free(axis->title);
    g_ptr_array_unref(axis->categories);
}

GpssChart *gpss_chart_new(const char *title, const char *x_title, const char *y_title)
{
    GpssChart *chart = g_atomic_rc_box_new0(GpssChart);
    chart->title = g_strdup(title);
    chart->x = new_axis(x_title);
    chart->y = new_axis(y_title);
    chart->floor = chart->ceiling = NAN;
    chart->series = g_ptr_array_new_with_free_func(series_free);
    chart->marks = gpss_array_new(sizeof(GpssChartMark), mark_clear);
    return chart;
}

GpssChart *gpss_chart_ref(GpssChart *chart)
{
    return g_atomic_rc_box_acquire(chart);
}

static void chart_clear(gpointer data)
{
    GpssChart *chart = data;
    g_free(chart->title);
    g_free(chart->note);
    g_free(chart->right_title);
    axis_clear(&chart->x);
    axis_clear(&chart->y);
    g_ptr_array_unref(chart->series);
    g_array_unref(chart->marks);
    g_clear_pointer(&chart->sheet, gpss_sheet_unref);
}

void gpss_chart_unref(GpssChart *chart)
{
    g_atomic_rc_box_release_full(chart, chart_clear);
}

void gpss_axis_add_category(GpssAxis *axis, const char *name)
{
    g_ptr_array_add(axis->categories, g_strdup(name));
}

GpssSeries *gpss_chart_add_series(GpssChart *chart, GpssSeriesKind kind, const char *name)
{
    GpssSeries *series = g_new0(GpssSeries, 1);
    series->kind = kind;
    series->name = g_strdup(name);
    series->colour = (int)chart->series->len;
    series->points = gpss_array_new(sizeof(GpssChartPoint), point_clear);
    g_ptr_array_add(chart->series, series);
    return series;
}

GpssSeries *gpss_chart_add_trace(GpssChart *chart, GpssSeriesKind kind, const char *name,
                                 GpssTrace *trace)
{
    GpssSeries *series = gpss_chart_add_series(chart, kind, name);
    series->trace = gpss_trace_ref(trace);
    series->since = trace->start;
    return series;
}

GpssChartMark *gpss_chart_add_mark(GpssChart *chart, double x, const char *label)
{
    GpssChartMark mark = {.x = x, .label = g_strdup(label)};
    g_array_append_val(chart->marks, mark);
    return &g_array_index(chart->marks, GpssChartMark, chart->marks->len - 1);
}

GpssChartPoint *gpss_series_add_interval(GpssSeries *series, double x, double y, double low,
                                         double high)
{
    GpssChartPoint point = {.x = x, .y = y, .low = low, .high = high, .value = NAN};
    g_array_append_val(series->points, point);
    return gpss_series_get_point(series, series->points->len - 1);
}

GpssChartPoint *gpss_series_add_point(GpssSeries *series, double x, double y)
{
    return gpss_series_add_interval(series, x, y, NAN, NAN);
}

GpssChartPoint *gpss_series_add_cell(GpssSeries *series, int column, int row, double value)
{
    GpssChartPoint *point = gpss_series_add_point(series, column, row);
    point->value = value;
    return point;
}

const GpssTrace *gpss_series_get_trace(const GpssSeries *series, double from, double to)
{
    const GpssTrace *near = series->close_up;
    bool covers = near && near->cells->len > 0 && near->start <= fmax(from, series->trace->start) &&
                  near->end >= fmin(to, series->trace->end);
    return covers ? near : series->trace;
}

double gpss_series_value_at(const GpssSeries *series, double time)
{
    if (series->kind == GPSS_SERIES_RUNNING_MEAN)
        return gpss_trace_mean(series->trace, series->since, time);
    return gpss_trace_value_at(gpss_series_get_trace(series, time, time), time);
}

double gpss_chart_find_peak(const GpssChart *chart, double from, double to)
{
    double time = (from + to) / 2, highest = -INFINITY;
    for (guint s = 0; s < chart->series->len; s++) {
        const GpssSeries *series = gpss_chart_get_series(chart, s);
        if (series->kind != GPSS_SERIES_TRACE || series->on_right)
            continue;
        for (guint i = gpss_trace_find(series->trace, from); i < series->trace->cells->len; i++) {
            const GpssTraceCell *cell = gpss_trace_get_cell(series->trace, i);
            if (cell->start > to)
                break;
            /* A value that lasted no time cannot be seen at its moment. */
            double value = series->trace->resolution > 0 ? cell->maximum : cell->last;
            if (value > highest) {
                highest = value;
                time = fmax(cell->start, from);
            }
        }
    }
    return time;
}
