/* Thousands of points as bands, at a cost that depends on the chart's width. */
#include "figure/chart/pen.h"

#include <math.h>

enum {
    MOST_MARKERS = 1000 /* on a chart */
};

bool gpss_pen_is_crowded(const GpssPen *pen)
{
    if (pen->series->kind != GPSS_SERIES_POINTS)
        return false;
    const GpssChart *chart = pen->frame->chart;
    GpssRange range = pen->frame->x.range;
    guint in_sight = 0, n_series = 0;
    for (guint i = 0; i < pen->series->points->len; i++) {
        double x = gpss_series_get_point(pen->series, i)->x;
        in_sight += x >= range.from && x <= range.to;
    }
    for (guint i = 0; i < chart->series->len; i++)
        n_series += gpss_chart_get_series(chart, i)->kind == GPSS_SERIES_POINTS;
    return in_sight * n_series > MOST_MARKERS;
}

/* Each column of pixels is filled from its least value to its greatest, so no outlier is lost. */
static void trace_band(const GpssPen *pen, bool of_intervals)
{
    const GArray *points = pen->series->points;
    for (guint i = 0; i < points->len;) {
        double left = floor(gpss_pen_x(pen, gpss_series_get_point(pen->series, i)->x));
        double least = NAN, greatest = NAN;
        do {
            const GpssChartPoint *point = gpss_series_get_point(pen->series, i++);
            least = fmin(least, of_intervals ? point->low : point->y);
            greatest = fmax(greatest, of_intervals ? point->high : point->y);
        } while (i < points->len &&
                 gpss_pen_x(pen, gpss_series_get_point(pen->series, i)->x) < left + 1);
        if (!isfinite(least) || !isfinite(greatest) || !(left >= 0 && left <= pen->frame->width))
            continue;
        double top = round(gpss_pen_y(pen, greatest)) - 1;
        cairo_rectangle(pen->cr, left, top, 1, round(gpss_pen_y(pen, least)) + 1 - top);
    }
}

void gpss_pen_paint_crowd(const GpssPen *pen)
{
    trace_band(pen, true);
    gpss_set_colour_alpha(pen->cr, pen->line, 0.25);
    cairo_fill(pen->cr);
    trace_band(pen, false);
    gpss_set_colour(pen->cr, pen->line);
    cairo_fill(pen->cr);
}
