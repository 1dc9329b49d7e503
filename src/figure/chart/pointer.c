#include "figure/chart/pointer.h"

#include "base/i18n.h"
#include "stats/fit/round.h"

#include <math.h>

#define POINT_REACH 14.0
#define MARK_REACH 7.0
/* The cursor's slope is fitted over this share of the visible time, on either side. */
#define SLOPE_REACH 0.05
#define DEEPEST_ZOOM 1e-9

static double distance_to(const GpssChartFrame *frame, GpssChartPick pick, double x, double y)
{
    GpssRect box = gpss_chart_frame_locate(frame, pick);
    switch (gpss_chart_get_series(frame->chart, pick.series)->kind) {
    case GPSS_SERIES_CELLS:
        return gpss_rect_contains(box, (GpssXY){x, y}) ? 0 : INFINITY;
    case GPSS_SERIES_BARS:
    case GPSS_SERIES_CLASSES:
        /* A low bar is reached from anywhere above it; of several, the one with the nearest top. */
        if (x < box.x || x > box.x + box.width)
            return INFINITY;
        return POINT_REACH * (0.5 + fabs(y - box.y) / frame->height / 4) -
               gpss_rect_contains(box, (GpssXY){x, y}) * POINT_REACH / 4;
    case GPSS_SERIES_LINE:
        return hypot(x - box.x, y - box.y) + POINT_REACH / 2;
    default:
        return hypot(x - box.x, y - box.y) - 1;
    }
}

GpssChartPick gpss_chart_pick(const GpssChartFrame *frame, double x, double y)
{
    GpssChartPick nearest = {-1, -1};
    GpssRect plot = frame->plot;
    if (!gpss_rect_contains((GpssRect){plot.x, plot.y - 6, plot.width, plot.height + 12},
                            (GpssXY){x, y}))
        return nearest;
    double least = POINT_REACH;
    for (guint s = 0; s < frame->chart->series->len; s++) {
        for (guint i = 0; i < gpss_chart_get_series(frame->chart, s)->points->len; i++) {
            GpssChartPick pick = {(int)s, (int)i};
            if (!gpss_chart_frame_get_point(frame, pick))
                continue;
            double distance = distance_to(frame, pick, x, y);
            if (distance < least) {
                least = distance;
                nearest = pick;
            }
        }
    }
    return nearest;
}

int gpss_chart_pick_mark(const GpssChartFrame *frame, double x, double y)
{
    if (y < frame->plot.y - GPSS_CHART_LINE_HEIGHT || y > frame->y.start)
        return -1;
    int nearest = -1;
    double least = MARK_REACH;
    for (guint i = 0; i < frame->chart->marks->len; i++) {
        const GpssChartMark *mark = &g_array_index(frame->chart->marks, GpssChartMark, i);
        double distance = fabs(gpss_scale_to_pixel(&frame->x, mark->x) - x);
        if (mark->draggable && distance < least) {
            least = distance;
            nearest = (int)i;
        }
    }
    return nearest;
}

int gpss_chart_pick_legend(const GpssChartFrame *frame, double x, double y)
{
    for (int i = 0; i < frame->n_legend; i++) {
        if (gpss_rect_contains(frame->legend[i].box, (GpssXY){x, y}))
            return frame->legend[i].series;
    }
    return -1;
}

bool gpss_chart_has_cursor(const GpssChart *chart)
{
    return chart->series->len > 0 && gpss_chart_get_series(chart, 0)->trace;
}

static void add_line(GString *text, const char *name, const char *value)
{
    if (text->len > 0)
        g_string_append_c(text, '\n');
    if (name && *name)
        g_string_append_printf(text, "%s: ", name);
    g_string_append(text, value);
}

static void add_coordinate(GString *text, const GpssAxis *axis, double value)
{
    const char *category = gpss_axis_get_category(axis, value);
    add_line(text, axis->title, category ? category : gpss_chart_number(value).text);
}

char *gpss_chart_describe_point(const GpssChartFrame *frame, GpssChartPick pick)
{
    const GpssChartPoint *point = gpss_chart_frame_get_point(frame, pick);
    if (!point)
        return NULL;
    const GpssChart *chart = frame->chart;
    const GpssSeries *series = gpss_chart_get_series(chart, pick.series);
    bool classes = series->kind == GPSS_SERIES_CLASSES, cell = series->kind == GPSS_SERIES_CELLS;
    GString *text = g_string_new(chart->series->len > 1 && !cell ? series->name : NULL);
    if (classes && point->note)
        add_line(text, NULL, point->note);
    else
        add_coordinate(text, &chart->x, point->x);
    add_coordinate(text, &chart->y, point->y);
    if (cell)
        add_line(text, series->name, gpss_chart_number(point->value).text);
    if (!classes && isfinite(point->low) && isfinite(point->high)) {
        g_autofree char *interval =
            g_strdup_printf(_("Interval: %s to %s"), gpss_chart_number(point->low).text,
                            gpss_chart_number(point->high).text);
        add_line(text, NULL, interval);
    }
    if (!classes && point->note)
        add_line(text, NULL, point->note);
    return g_string_free(text, FALSE);
}

static GpssRange slope_span(const GpssChartFrame *frame, const GpssTrace *trace, double time)
{
    double reach = (frame->x.range.to - frame->x.range.from) * SLOPE_REACH;
    return (GpssRange){fmax(time - reach, trace->start), fmin(time + reach, trace->end)};
}

char *gpss_chart_describe_time(const GpssChartFrame *frame, double time)
{
    GString *text = g_string_new(NULL);
    GpssScale fine = frame->x;
    fine.step /= 100;
    add_line(text, frame->chart->x.title, gpss_scale_format(&fine, time).text);
    for (guint s = 0; s < frame->chart->series->len; s++) {
        const GpssSeries *series = gpss_chart_get_series(frame->chart, s);
        if (!series->trace || !gpss_chart_frame_shows(frame, s))
            continue;
        double value = gpss_series_value_at(series, time);
        if (isnan(value))
            continue;
        GpssRange span = slope_span(frame, series->trace, time);
        const GpssTrace *trace = gpss_series_get_trace(series, span.from, span.to);
        g_autofree char *reading =
            series->kind == GPSS_SERIES_TRACE
                ? g_strdup_printf(
                      _("%s (slope %s)"), gpss_chart_number(value).text,
                      gpss_chart_number(gpss_trace_slope(trace, span.from, span.to)).text)
                : g_strdup(gpss_chart_number(value).text);
        add_line(text, series->name, reading);
    }
    return g_string_free(text, FALSE);
}

static void add_tangent(const GpssChartFrame *frame, const GpssSeries *series, double time,
                        cairo_t *cr)
{
    GpssRange span = slope_span(frame, series->trace, time);
    const GpssTrace *trace = gpss_series_get_trace(series, span.from, span.to);
    double mean = gpss_trace_mean(trace, span.from, span.to);
    double rise = gpss_trace_slope(trace, span.from, span.to) * (span.to - span.from) / 2;
    if (!isfinite(mean + rise))
        return;
    cairo_move_to(cr, gpss_scale_to_pixel(&frame->x, span.from),
                  gpss_scale_to_pixel(gpss_chart_frame_get_y(frame, series), mean - rise));
    cairo_line_to(cr, gpss_scale_to_pixel(&frame->x, span.to),
                  gpss_scale_to_pixel(gpss_chart_frame_get_y(frame, series), mean + rise));
}

void gpss_chart_paint_cursor(const GpssChartFrame *frame, double time, cairo_t *cr, GpssStyle style)
{
    const GpssPalette *palette = gpss_palette_get(style);
    double x = round(gpss_scale_to_pixel(&frame->x, time)) - 0.5;
    cairo_save(cr);
    cairo_rectangle(cr, frame->plot.x - 4, frame->plot.y - 4, frame->plot.width + 8,
                    frame->plot.height + 8);
    cairo_clip(cr);
    cairo_set_line_width(cr, 1);
    gpss_set_colour(cr, palette->muted);
    cairo_move_to(cr, x, frame->y.start);
    cairo_line_to(cr, x, frame->y.end);
    cairo_stroke(cr);

    cairo_set_line_width(cr, 1.5);
    for (guint s = 0; s < frame->chart->series->len; s++) {
        const GpssSeries *series = gpss_chart_get_series(frame->chart, s);
        double value = series->trace ? gpss_series_value_at(series, time) : NAN;
        if (isnan(value) || !gpss_chart_frame_shows(frame, s))
            continue;
        cairo_arc(cr, x, gpss_scale_to_pixel(gpss_chart_frame_get_y(frame, series), value), 3.5, 0,
                  2 * G_PI);
        gpss_set_colour(cr, palette->series[MAX(series->colour, 0) % GPSS_N_SERIES_COLOURS]);
        cairo_fill_preserve(cr);
        if (series->kind == GPSS_SERIES_TRACE)
            add_tangent(frame, series, time, cr);
        gpss_set_colour(cr, palette->ink);
        cairo_stroke(cr);
    }
    cairo_restore(cr);
}

void gpss_chart_paint_tooltip(const GpssChartFrame *frame, const char *text, double x, double y,
                              cairo_t *cr, GpssStyle style)
{
    const double padding = 7, gap = 14;
    const GpssPalette *palette = gpss_palette_get(style);
    GpssFont font = {.size = 12, .max_width = fmin(frame->width - 30, 420), .max_lines = 24};
    double width, height;
    gpss_text_measure(&font, text, &width, &height);
    width = ceil(width + 2 * padding);
    height = ceil(height + 2 * padding);
    x = x + gap + width < frame->width ? x + gap : x - gap - width;
    y = y - gap - height > 0 ? y - gap - height : fmin(y + gap, frame->height - height - 2);
    x = round(fmax(x, 2)) + 0.5;
    y = round(fmax(y, 2)) + 0.5;

    gpss_rounded_rectangle(cr, x, y, width, height, 6);
    gpss_set_colour_alpha(cr, palette->surface, 0.95);
    cairo_fill_preserve(cr);
    gpss_set_colour(cr, palette->muted);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    gpss_set_colour(cr, palette->ink);
    gpss_text_draw(cr, &font, text, x + padding, y + padding, 0, 0);
}

static GpssRange move_range(GpssRange range, double about, double factor, double shift)
{
    double size = fmax(fabs(range.from), fabs(range.to)), span = (range.to - range.from) * factor;
    if (span < size * DEEPEST_ZOOM || span < 1e-200 || span > 1e300)
        factor = 1;
    return (GpssRange){about + (range.from - about) * factor + shift,
                       about + (range.to - about) * factor + shift};
}

GpssRange gpss_chart_move_x(const GpssChartFrame *frame, double about, double factor, double shift)
{
    GpssRange range = move_range(frame->x.range, about, factor, shift), whole = frame->whole_x;
    double span = range.to - range.from;
    if (span >= (whole.to - whole.from) * (1 - 1e-9))
        return (GpssRange){NAN, NAN};
    double from = CLAMP(range.from, whole.from, whole.to - span);
    return (GpssRange){from, from + span};
}

GpssRange gpss_chart_move_y(const GpssChartFrame *frame, double about, double factor, double shift)
{
    return move_range(frame->y.range, about, factor, shift);
}

double gpss_chart_round_x(const GpssChartFrame *frame, double pixel)
{
    const GpssRange *range = &frame->x.range;
    double step = gpss_round_step((range->to - range->from) / frame->plot.width);
    double value = gpss_round_tidy(round(gpss_scale_to_value(&frame->x, pixel) / step) * step);
    return CLAMP(value, range->from, range->to);
}
