#include "figure/chart/frame.h"

#include <math.h>

#define BAR_GROUP_WIDTH 0.72
#define WIDEST_BAR 72.0

enum {
    TICK_SPACING_X = 56,
    TICK_SPACING_Y = 32,
    LEGEND_GAP = 16,
    LEGEND_ROWS = 4,
    HEAT_BAR = 34,
    LEAST_PLOT = 20,
    MEAN_SAMPLES = 200,
};

GpssChartView gpss_chart_view_whole(void)
{
    return (GpssChartView){.x = {NAN, NAN}, .y = {NAN, NAN}, .selected = {-1, -1}};
}

bool gpss_chart_frame_shows(const GpssChartFrame *frame, guint series)
{
    return series >= GPSS_CHART_MAX_LEGEND || !(frame->view.hidden >> series & 1);
}

GpssFont gpss_chart_frame_font(const GpssChartFrame *frame, GpssChartText role)
{
    double width = fmax(frame->width - 2 * GPSS_CHART_MARGIN, 40);
    GpssFont font = {.size = 12, .max_width = width, .alignment = PANGO_ALIGN_CENTER};
    switch (role) {
    case GPSS_CHART_TEXT_TITLE:
        font.size = 15;
        font.bold = true;
        font.max_lines = 2;
        break;
    case GPSS_CHART_TEXT_NOTE:
        font.max_lines = 5;
        break;
    case GPSS_CHART_TEXT_AXIS:
        font.size = 13;
        break;
    case GPSS_CHART_TEXT_TICK:
        font.max_width = 130;
        break;
    case GPSS_CHART_TEXT_LEGEND:
        font.max_width = fmax(width - GPSS_CHART_SWATCH, 20);
        break;
    }
    return font;
}

const char *gpss_axis_get_category(const GpssAxis *axis, double value)
{
    double index = round(value);
    if (!(index >= 0 && index < axis->categories->len))
        return NULL;
    return g_ptr_array_index(axis->categories, (guint)index);
}

char *gpss_axis_format_tick(const GpssAxis *axis, const GpssScale *scale, double value)
{
    if (axis->categories->len == 0)
        return g_strdup(gpss_scale_format(scale, value).text);
    const char *name = gpss_axis_get_category(axis, value);
    return g_strdup(name ? name : "");
}

static GpssRange category_range(const GpssAxis *axis)
{
    return (GpssRange){-0.5, axis->categories->len - 0.5};
}

static GpssRange find_whole_x(const GpssChart *chart)
{
    if (chart->x.categories->len > 0)
        return category_range(&chart->x);

    GpssRange range = {NAN, NAN};
    double padding = 0;
    for (guint s = 0; s < chart->series->len; s++) {
        const GpssSeries *series = gpss_chart_get_series(chart, s);
        if (series->trace && series->trace->cells->len > 0) {
            gpss_range_include(&range, series->trace->start);
            gpss_range_include(&range, series->trace->end);
        }
        if (series->kind == GPSS_SERIES_POINTS)
            padding = 0.04;
        double reach = series->kind == GPSS_SERIES_BARS ? 0.5 : 0;
        bool classes = series->kind == GPSS_SERIES_CLASSES;
        for (guint i = 0; i < series->points->len; i++) {
            const GpssChartPoint *point = gpss_series_get_point(series, i);
            gpss_range_include(&range, classes ? point->low : point->x - reach);
            gpss_range_include(&range, classes ? point->high : point->x + reach);
        }
    }
    padding *= range.to - range.from;
    range = (GpssRange){range.from - padding, range.to + padding};
    gpss_range_include(&range, chart->x.from);
    gpss_range_include(&range, chart->x.to);
    return gpss_range_make_usable(range);
}

static void include_trace(GpssRange *range, const GpssSeries *series, GpssRange x)
{
    if (series->kind == GPSS_SERIES_TRACE) {
        double minimum, maximum;
        gpss_trace_extremes(gpss_series_get_trace(series, x.from, x.to), x.from, x.to, &minimum,
                            &maximum);
        gpss_range_include(range, minimum);
        gpss_range_include(range, maximum);
        return;
    }
    for (int i = 0; i <= MEAN_SAMPLES; i++) {
        double time = x.from + (x.to - x.from) * i / MEAN_SAMPLES;
        gpss_range_include(range, gpss_series_value_at(series, time));
    }
}

static void include_points(GpssRange *range, const GpssSeries *series, GpssRange x)
{
    bool classes = series->kind == GPSS_SERIES_CLASSES;
    if (classes || series->kind == GPSS_SERIES_BARS)
        gpss_range_include(range, 0);
    for (guint i = 0; i < series->points->len; i++) {
        const GpssChartPoint *point = gpss_series_get_point(series, i);
        /* A point counts while its bar, or a line from it, may be in sight. */
        double left = classes ? point->low : point[i > 0 ? -1 : 0].x;
        double right = classes ? point->high : point[i + 1 < series->points->len].x;
        if (right < x.from || left > x.to)
            continue;
        gpss_range_include(range, point->y);
        if (!classes) {
            gpss_range_include(range, point->low);
            gpss_range_include(range, point->high);
        }
    }
}

static GpssRange fit_series(const GpssChartFrame *frame, bool secondary, bool on_right)
{
    GpssRange range = {NAN, NAN};
    for (guint s = 0; s < frame->chart->series->len; s++) {
        const GpssSeries *series = gpss_chart_get_series(frame->chart, s);
        if (!gpss_chart_frame_shows(frame, s) || series->secondary != secondary ||
            series->on_right != on_right)
            continue;
        if (series->trace)
            include_trace(&range, series, frame->x.range);
        else
            include_points(&range, series, frame->x.range);
    }
    return range;
}

static GpssRange cut_off(const GpssChart *chart, GpssRange range)
{
    return (GpssRange){fmax(range.from, chart->floor), fmin(range.to, chart->ceiling)};
}

static GpssRange fit_y(const GpssChartFrame *frame)
{
    GpssRange range = fit_series(frame, false, false), secondary = fit_series(frame, true, false);
    if (isnan(range.from)) {
        range = secondary;
    } else if (!isnan(secondary.from)) {
        double room = (range.to - range.from) / 4;
        gpss_range_include(&range, fmin(secondary.to, range.to + room));
        gpss_range_include(&range, fmax(secondary.from, range.from - room));
    }
    range = cut_off(frame->chart, range);
    /* An axis that nearly reaches zero is easier to read if it does. */
    if (range.from > 0 && range.from < range.to / 4)
        range.from = 0;
    gpss_range_include(&range, frame->chart->y.from);
    gpss_range_include(&range, frame->chart->y.to);
    return gpss_range_make_usable(range);
}

static void lay_out_y(GpssChartFrame *frame)
{
    const GpssAxis *axis = &frame->chart->y;
    GpssScale *scale = &frame->y;
    bool named = axis->categories->len > 0, zoomed = !isnan(frame->view.y.from);
    scale->range = zoomed  ? gpss_range_make_usable(frame->view.y)
                   : named ? category_range(axis)
                           : fit_y(frame);
    gpss_scale_choose_step(scale, named ? GPSS_CHART_LINE_HEIGHT : TICK_SPACING_Y,
                           named || axis->whole);
    if (!named && !zoomed)
        gpss_scale_round_out(scale);
}

static double measure_ticks(const GpssChartFrame *frame, const GpssAxis *axis,
                            const GpssScale *scale)
{
    GpssFont font = gpss_chart_frame_font(frame, GPSS_CHART_TEXT_TICK);
    double widest = 0;
    for (int i = 0; i < gpss_scale_count_ticks(scale); i++) {
        g_autofree char *label = gpss_axis_format_tick(axis, scale, gpss_scale_get_tick(scale, i));
        double width;
        gpss_text_measure(&font, label, &width, NULL);
        widest = fmax(widest, width);
    }
    return widest;
}

static double tick_pitch(const GpssScale *scale)
{
    return scale->step / (scale->range.to - scale->range.from) * (scale->end - scale->start);
}

/* Returns the width of the widest label. */
static double lay_out_x(GpssChartFrame *frame, double left, double right)
{
    const GpssAxis *axis = &frame->chart->x;
    GpssScale *scale = &frame->x;
    bool named = axis->categories->len > 0;
    scale->start = round(left);
    scale->end = round(fmax(right, left + LEAST_PLOT));
    gpss_scale_choose_step(scale, named ? GPSS_CHART_LINE_HEIGHT : TICK_SPACING_X,
                           named || axis->whole);
    double widest = measure_ticks(frame, axis, scale);
    bool crowded = widest + 8 > tick_pitch(scale);
    frame->slanted = named && crowded;
    if (!named && crowded)
        gpss_scale_choose_step(scale, widest + 12, axis->whole);
    return widest;
}

/* Returns the width that the colour bar takes. */
static double lay_out_heat(GpssChartFrame *frame)
{
    GpssRange range = {NAN, NAN};
    for (guint s = 0; s < frame->chart->series->len; s++) {
        const GpssSeries *series = gpss_chart_get_series(frame->chart, s);
        if (series->kind != GPSS_SERIES_CELLS)
            continue;
        frame->has_heat = true;
        for (guint i = 0; i < series->points->len; i++)
            gpss_range_include(&range, gpss_series_get_point(series, i)->value);
    }
    if (!frame->has_heat)
        return 0;
    range = cut_off(frame->chart, range);
    frame->heat = (GpssScale){gpss_range_make_usable(range), frame->y.start, frame->y.end, 0};
    gpss_scale_choose_step(&frame->heat, TICK_SPACING_Y, false);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    return HEAT_BAR + measure_ticks(frame, &(GpssAxis){.categories = none}, &frame->heat);
}

/* Returns the width that the second y axis takes. Zooming leaves it fitted to its series. */
static double lay_out_right(GpssChartFrame *frame)
{
    if (!frame->chart->right_title)
        return 0;
    GpssRange range = fit_series(frame, false, true);
    gpss_range_include(&range, frame->y.range.from == 0 ? 0 : NAN);
    frame->right = (GpssScale){gpss_range_make_usable(range), frame->y.start, frame->y.end, 0};
    gpss_scale_choose_step(&frame->right, TICK_SPACING_Y, false);
    gpss_scale_round_out(&frame->right);
    return measure_ticks(frame, &frame->chart->y, &frame->right) + GPSS_CHART_LINE_HEIGHT + 8;
}

static void centre_legend_row(GpssChartFrame *frame, int first, double width)
{
    for (int i = first; i < frame->n_legend; i++)
        frame->legend[i].box.x += (frame->width - (width - LEGEND_GAP)) / 2;
}

/* Returns the top of what follows. */
static double lay_out_legend(GpssChartFrame *frame, double top)
{
    GpssFont font = gpss_chart_frame_font(frame, GPSS_CHART_TEXT_LEGEND);
    int first = 0, rows = 1;
    double x = 0;
    for (guint s = 0; s < MIN(frame->chart->series->len, GPSS_CHART_MAX_LEGEND); s++) {
        const GpssSeries *series = gpss_chart_get_series(frame->chart, s);
        if (!series->name || series->kind == GPSS_SERIES_CELLS || frame->chart->series->len == 1)
            continue;
        double width;
        gpss_text_measure(&font, series->name, &width, NULL);
        width += GPSS_CHART_SWATCH;
        if (x > 0 && x + width > frame->width - 2 * GPSS_CHART_MARGIN) {
            if (rows++ == LEGEND_ROWS)
                break;
            centre_legend_row(frame, first, x);
            first = frame->n_legend;
            top += GPSS_CHART_LINE_HEIGHT;
            x = 0;
        }
        frame->legend[frame->n_legend++] =
            (GpssLegendItem){(int)s, {x, top, width, GPSS_CHART_LINE_HEIGHT}};
        x += width + LEGEND_GAP;
    }
    centre_legend_row(frame, first, x);
    return frame->n_legend > 0 ? top + GPSS_CHART_LINE_HEIGHT : top;
}

static double text_height(const GpssChartFrame *frame, GpssChartText role, const char *text)
{
    if (!text || !*text)
        return 0;
    GpssFont font = gpss_chart_frame_font(frame, role);
    double height;
    gpss_text_measure(&font, text, NULL, &height);
    return height + 4;
}

/* Fits both axes above `bottom`, and returns the width of the widest x label. */
static double lay_out_axes(GpssChartFrame *frame, double top, double bottom)
{
    const GpssChart *chart = frame->chart;
    frame->y.end = round(top);
    frame->y.start = round(fmax(bottom, top + LEAST_PLOT));
    lay_out_y(frame);

    double left = GPSS_CHART_MARGIN + text_height(frame, GPSS_CHART_TEXT_AXIS, chart->y.title) +
                  fmax(measure_ticks(frame, &chart->y, &frame->y), 20) + 10;
    double right = frame->width - GPSS_CHART_MARGIN - lay_out_heat(frame) - lay_out_right(frame);
    double widest = lay_out_x(frame, left, right - 6);
    if (frame->slanted)
        left = fmax(left, (widest + 8) * G_SQRT2 / 2 - tick_pitch(&frame->x) / 2);
    else if (chart->x.categories->len == 0)
        right = fmin(right, frame->width - widest / 2 + 2);
    return lay_out_x(frame, left, right - 6);
}

GpssChartFrame gpss_chart_lay_out(const GpssChart *chart, const GpssChartView *view, double width,
                                  double height)
{
    GpssChartFrame frame = {.chart = chart, .view = *view, .width = width, .height = height};
    frame.title_y = GPSS_CHART_MARGIN;
    frame.note_y = frame.title_y + text_height(&frame, GPSS_CHART_TEXT_TITLE, chart->title);
    double top = frame.note_y + text_height(&frame, GPSS_CHART_TEXT_NOTE, chart->note);
    top = lay_out_legend(&frame, top) + (chart->marks->len > 0 ? GPSS_CHART_LINE_HEIGHT + 2 : 8);

    frame.whole_x = find_whole_x(chart);
    frame.x.range = isnan(view->x.from) ? frame.whole_x : gpss_range_make_usable(view->x);
    double bottom = height - GPSS_CHART_MARGIN - GPSS_CHART_LINE_HEIGHT - 2 -
                    text_height(&frame, GPSS_CHART_TEXT_AXIS, chart->x.title);
    double widest = lay_out_axes(&frame, top, bottom);
    if (frame.slanted) {
        lay_out_axes(&frame, top, bottom - widest * G_SQRT2 / 2);
        frame.slanted = true;
    }
    frame.plot = (GpssRect){frame.x.start, frame.y.end, frame.x.end - frame.x.start,
                            frame.y.start - frame.y.end};
    return frame;
}

const GpssChartPoint *gpss_chart_frame_get_point(const GpssChartFrame *frame, GpssChartPick pick)
{
    if ((guint)pick.series >= frame->chart->series->len ||
        !gpss_chart_frame_shows(frame, pick.series))
        return NULL;
    const GpssSeries *series = gpss_chart_get_series(frame->chart, pick.series);
    if ((guint)pick.point >= series->points->len)
        return NULL;
    const GpssChartPoint *point = gpss_series_get_point(series, pick.point);
    return isfinite(point->x) && isfinite(point->y) ? point : NULL;
}

static GpssRect box_between(const GpssChartFrame *frame, double x0, double x1, double y0, double y1)
{
    double left = gpss_scale_to_pixel(&frame->x, x0), right = gpss_scale_to_pixel(&frame->x, x1);
    double top = gpss_scale_to_pixel(&frame->y, fmax(y0, y1));
    double bottom = gpss_scale_to_pixel(&frame->y, fmin(y0, y1));
    return (GpssRect){left, top, right - left, bottom - top};
}

/* Series of one kind stand side by side in the room of one bar. */
static GpssRect share_room(const GpssChartFrame *frame, GpssRect room, int series)
{
    GpssSeriesKind kind = gpss_chart_get_series(frame->chart, series)->kind;
    int count = 0, before = 0;
    for (guint s = 0; s < frame->chart->series->len; s++) {
        if (gpss_chart_get_series(frame->chart, s)->kind == kind &&
            gpss_chart_frame_shows(frame, s)) {
            count++;
            before += (int)s < series;
        }
    }
    double width = fmin(room.width / MAX(count, 1), WIDEST_BAR);
    room.x += (room.width - width * count) / 2 + before * width;
    room.width = width;
    return room;
}

GpssRect gpss_chart_frame_locate(const GpssChartFrame *frame, GpssChartPick pick)
{
    const GpssSeries *series = gpss_chart_get_series(frame->chart, pick.series);
    const GpssChartPoint *p = gpss_series_get_point(series, pick.point);
    switch (series->kind) {
    case GPSS_SERIES_CLASSES:
        return box_between(frame, p->low, p->high, 0, p->y);
    case GPSS_SERIES_BARS: {
        double reach = BAR_GROUP_WIDTH / 2;
        GpssRect room = box_between(frame, p->x - reach, p->x + reach, 0, p->y);
        return share_room(frame, room, pick.series);
    }
    case GPSS_SERIES_CELLS:
        return box_between(frame, p->x - 0.5, p->x + 0.5, p->y - 0.5, p->y + 0.5);
    default:
        return (GpssRect){gpss_scale_to_pixel(&frame->x, p->x),
                          gpss_scale_to_pixel(gpss_chart_frame_get_y(frame, series), p->y)};
    }
}
