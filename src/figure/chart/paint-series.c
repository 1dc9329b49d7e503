#include "figure/chart/paint.h"

#include <math.h>

#define MARKER_RADIUS 4.0
#define HATCH_PITCH 6.0

/* How one series looks. In black and white, dashes, greys and shapes stand in for colour. */
typedef struct {
    cairo_t *cr;
    const GpssChartFrame *frame;
    const GpssSeries *series;
    int index;
    GpssStyle style;
    const GpssPalette *palette;
    GpssColour line, fill;
    int variant;
    bool overlaid; /* classes that lie over others, and must not hide them */
} Pen;

static bool has_running_mean(const GpssChart *chart, const GpssTrace *trace)
{
    for (guint s = 0; s < chart->series->len; s++) {
        const GpssSeries *series = gpss_chart_get_series(chart, s);
        if (series->kind == GPSS_SERIES_RUNNING_MEAN && series->trace == trace)
            return true;
    }
    return false;
}

static Pen choose_pen(const GpssChartFrame *frame, guint index, cairo_t *cr, GpssStyle style)
{
    static const GpssColour greys[] = {0xbdbdbd, 0x5a5a5a, 0xffffff, 0x8c8c8c, 0x1a1a1a, 0xe0e0e0};
    static const double fading[] = {
        [GPSS_STYLE_LIGHT] = 0.4, [GPSS_STYLE_DARK] = 0.3, [GPSS_STYLE_MONO] = 0.4};
    const GpssChart *chart = frame->chart;
    const GpssSeries *series = gpss_chart_get_series(chart, index);
    Pen pen = {cr, frame, series, (int)index, style, gpss_palette_get(style)};
    pen.variant = MAX(series->colour, 0);
    pen.line = pen.palette->series[pen.variant % GPSS_N_SERIES_COLOURS];
    pen.fill = style == GPSS_STYLE_MONO ? greys[pen.variant % G_N_ELEMENTS(greys)]
                                        : gpss_colour_mix(pen.line, pen.palette->background, 0.3);
    if (series->kind == GPSS_SERIES_TRACE && has_running_mean(chart, series->trace))
        pen.line = gpss_colour_mix(pen.line, pen.palette->background, fading[style]);
    for (guint s = 0; s < index; s++)
        pen.overlaid |= gpss_chart_get_series(chart, s)->kind == GPSS_SERIES_CLASSES;
    return pen;
}

static double pixel_x(const Pen *pen, double value)
{
    return gpss_scale_to_pixel(&pen->frame->x, value);
}

static double pixel_y(const Pen *pen, double value)
{
    return gpss_scale_to_pixel(&pen->frame->y, value);
}

static void stroke_curve(const Pen *pen, double width)
{
    static const double dashes[][4] = {
        {0}, {8, 4, 8, 4}, {2, 3, 2, 3}, {10, 3, 2, 3}, {4, 7, 4, 2}};
    int pattern = pen->style == GPSS_STYLE_MONO ? pen->variant % (int)G_N_ELEMENTS(dashes) : 0;
    if (pen->series->dashed && pattern == 0)
        pattern = 1;
    cairo_save(pen->cr);
    cairo_set_line_join(pen->cr, CAIRO_LINE_JOIN_BEVEL);
    if (pen->series->kind == GPSS_SERIES_RUNNING_MEAN) {
        gpss_set_colour(pen->cr, pen->palette->background);
        cairo_set_line_width(pen->cr, width + 2);
        cairo_stroke_preserve(pen->cr);
    }
    cairo_set_dash(pen->cr, dashes[pattern], pattern ? 4 : 0, 0);
    cairo_set_line_width(pen->cr, width);
    gpss_set_colour(pen->cr, pen->line);
    cairo_stroke(pen->cr);
    cairo_restore(pen->cr);
}

static double curve_width(const Pen *pen)
{
    switch (pen->series->kind) {
    case GPSS_SERIES_TRACE:
    case GPSS_SERIES_POINTS:
        return 1.3;
    default:
        return 2;
    }
}

/* Continues the path, or breaks it at a value that is not finite. */
static void extend_curve(const Pen *pen, double x, double y, bool *drawing)
{
    bool finite = isfinite(x) && isfinite(y);
    if (finite && *drawing)
        cairo_line_to(pen->cr, pixel_x(pen, x), pixel_y(pen, y));
    else if (finite)
        cairo_move_to(pen->cr, pixel_x(pen, x), pixel_y(pen, y));
    *drawing = finite;
}

static void paint_line(const Pen *pen)
{
    bool drawing = false;
    for (guint i = 0; i < pen->series->points->len; i++) {
        const GpssChartPoint *point = gpss_series_get_point(pen->series, i);
        extend_curve(pen, point->x, point->y, &drawing);
    }
    stroke_curve(pen, curve_width(pen));
}

static void paint_running_mean(const Pen *pen)
{
    const GpssRange *range = &pen->frame->x.range;
    double from = fmax(range->from, pen->series->since);
    double to = fmin(range->to, pen->series->trace->end);
    if (!(to > from))
        return;
    int steps = (int)ceil((pixel_x(pen, to) - pixel_x(pen, from)) / 2) + 1;
    bool drawing = false;
    for (int i = 0; i <= steps; i++) {
        double time = fmin(from + (to - from) * i / steps, to);
        extend_curve(pen, time, gpss_series_value_at(pen->series, time), &drawing);
    }
    stroke_curve(pen, curve_width(pen));
}

static void paint_steps(const Pen *pen, guint first, guint last)
{
    const GpssTrace *trace = pen->series->trace;
    bool drawing = false;
    for (guint i = first; i <= last; i++) {
        const GpssTraceCell *cell = gpss_trace_get_cell(trace, i);
        double before = i > 0 ? cell[-1].last : trace->origin;
        if (cell->maximum > fmax(before, cell->last))
            extend_curve(pen, cell->start, cell->maximum, &drawing);
        if (cell->minimum < fmin(before, cell->last))
            extend_curve(pen, cell->start, cell->minimum, &drawing);
        if (!drawing)
            extend_curve(pen, cell->start, before, &drawing);
        extend_curve(pen, cell->end, cell->last, &drawing);
        extend_curve(pen, i + 1 < trace->cells->len ? cell[1].start : trace->end, cell->last,
                     &drawing);
    }
    stroke_curve(pen, curve_width(pen));
}

static bool is_dense(const Pen *pen)
{
    const GpssTrace *trace = pen->series->trace;
    GpssRange range = pen->frame->x.range;
    return pen->series->kind == GPSS_SERIES_TRACE &&
           gpss_trace_find(trace, range.to) - gpss_trace_find(trace, range.from) >
               pen->frame->plot.width / 2;
}

/* Dashes would be lost in an envelope, so in black and white each has a grey of its own. */
static void fill_envelope(const Pen *pen)
{
    bool alone = pen->frame->chart->series->len == 1;
    bool grey = pen->style == GPSS_STYLE_MONO;
    gpss_set_colour_alpha(pen->cr, pen->line, alone ? 1 : grey ? 0.85 / (1 + pen->variant) : 0.85);
    cairo_fill(pen->cr);
}

/* More changes than pixels: each column is filled from its least value to its greatest, so no peak
 * is lost, and the cost depends on the width alone. */
static void paint_envelope(const Pen *pen)
{
    const GpssScale *x = &pen->frame->x;
    const GpssTrace *trace = pen->series->trace;
    for (int column = (int)x->start; column < (int)x->end; column++) {
        double from = gpss_scale_to_value(x, column), to = gpss_scale_to_value(x, column + 1);
        double minimum, maximum;
        gpss_trace_extremes(trace, from, to, &minimum, &maximum);
        if (isnan(minimum) || to < trace->start)
            continue;
        double top = floor(pixel_y(pen, maximum) - 0.25), bottom = pixel_y(pen, minimum) + 0.25;
        cairo_rectangle(pen->cr, column, top, 1, ceil(bottom) - top);
    }
    fill_envelope(pen);
}

static void paint_trace(const Pen *pen)
{
    const GpssTrace *trace = pen->series->trace;
    if (trace->cells->len == 0)
        return;
    if (is_dense(pen))
        paint_envelope(pen);
    else
        paint_steps(pen, gpss_trace_find(trace, pen->frame->x.range.from),
                    gpss_trace_find(trace, pen->frame->x.range.to));
}

static void paint_marker(const Pen *pen, double x, double y, bool hollow)
{
    /* After the circle: a square, two triangles and a diamond. */
    static const struct {
        int corners;
        double turn;
    } shapes[] = {{0, 0}, {4, G_PI_4}, {3, -G_PI_2}, {4, 0}, {3, G_PI_2}};
    int shape = pen->variant % (int)G_N_ELEMENTS(shapes);
    cairo_new_path(pen->cr);
    if (shapes[shape].corners == 0)
        cairo_arc(pen->cr, x, y, MARKER_RADIUS - 0.5, 0, 2 * G_PI);
    for (int i = 0; i < shapes[shape].corners; i++) {
        double angle = shapes[shape].turn + 2 * G_PI * i / shapes[shape].corners;
        cairo_line_to(pen->cr, x + (MARKER_RADIUS + 0.5) * cos(angle),
                      y + (MARKER_RADIUS + 0.5) * sin(angle));
    }
    cairo_close_path(pen->cr);
    gpss_set_colour(pen->cr, hollow ? pen->palette->background : pen->line);
    cairo_fill_preserve(pen->cr);
    gpss_set_colour(pen->cr, pen->line);
    cairo_set_line_width(pen->cr, 1.3);
    cairo_stroke(pen->cr);
}

static void paint_interval(const Pen *pen, const GpssChartPoint *point, double x, GpssColour colour)
{
    if (!isfinite(point->low) || !isfinite(point->high))
        return;
    double low = pixel_y(pen, point->low), high = pixel_y(pen, point->high);
    cairo_move_to(pen->cr, x, low);
    cairo_line_to(pen->cr, x, high);
    for (int end = 0; end < 2; end++) {
        cairo_move_to(pen->cr, x - MARKER_RADIUS, end ? high : low);
        cairo_rel_line_to(pen->cr, 2 * MARKER_RADIUS, 0);
    }
    gpss_set_colour(pen->cr, colour);
    cairo_set_line_width(pen->cr, 1.2);
    cairo_stroke(pen->cr);
}

static void paint_hatch(cairo_t *cr, GpssBox box, GpssColour colour)
{
    cairo_save(cr);
    cairo_rectangle(cr, box.x, box.y, box.width, box.height);
    cairo_clip(cr);
    double left, top, right, bottom;
    cairo_clip_extents(cr, &left, &top, &right, &bottom);
    /* The lines are where x + y is a multiple of the pitch, so they run on across neighbours. */
    for (int i = (int)((left + top) / HATCH_PITCH); i * HATCH_PITCH < right + bottom; i++) {
        cairo_move_to(cr, i * HATCH_PITCH - top, top);
        cairo_line_to(cr, i * HATCH_PITCH - bottom, bottom);
    }
    gpss_set_colour(cr, colour);
    cairo_set_line_width(cr, 0.8);
    cairo_stroke(cr);
    cairo_restore(cr);
}

static void paint_bar(const Pen *pen, GpssBox box, bool flagged)
{
    cairo_t *cr = pen->cr;
    bool see_through = pen->overlaid && pen->series->kind == GPSS_SERIES_CLASSES;
    double left = round(box.x) + 0.5, top = round(box.y) + 0.5;
    box = (GpssBox){left, top, round(box.x + box.width) + 0.5 - left,
                    round(box.y + box.height) + 0.5 - top};
    if (!flagged) {
        cairo_rectangle(cr, box.x, box.y, box.width, box.height);
        gpss_set_colour_alpha(cr, pen->fill, see_through ? 0.4 : 1);
        cairo_fill(cr);
    }
    if (flagged)
        paint_hatch(cr, box, pen->line);
    cairo_rectangle(cr, box.x, box.y, box.width, box.height);
    gpss_set_colour(cr, pen->line);
    cairo_set_line_width(cr, 1);
    bool dashed = see_through && pen->style == GPSS_STYLE_MONO;
    cairo_set_dash(cr, (const double[]){3, 2}, dashed ? 2 : 0, 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
}

/* The value as text, if it fits that width. */
static void paint_value(const Pen *pen, double value, GpssBox box, double y, double anchor_y)
{
    GpssFont font = gpss_chart_frame_font(pen->frame, GPSS_CHART_TEXT_TICK);
    GpssNumberText number = gpss_chart_number(value);
    double width;
    gpss_text_measure(&font, number.text, &width, NULL);
    if (width + 4 <= box.width)
        gpss_text_draw(pen->cr, &font, number.text, box.x + box.width / 2, y, 0.5, anchor_y);
}

static void paint_bar_value(const Pen *pen, const GpssChartPoint *point, GpssBox box)
{
    if (box.width < 16 || isfinite(point->low) || point->y < 0)
        return;
    bool inside = box.y - GPSS_CHART_LINE_HEIGHT < pen->frame->plot.y;
    gpss_set_colour(pen->cr, inside && !point->flagged ? gpss_colour_contrast(pen->fill)
                                                       : pen->palette->ink);
    paint_value(pen, point->y, box, inside ? box.y + 4 : box.y - 2, inside ? 0 : 1);
}

static void paint_cell(const Pen *pen, const GpssChartPoint *point, GpssBox box)
{
    const GpssRange *range = &pen->frame->heat.range;
    double share = (point->value - range->from) / (range->to - range->from);
    GpssColour colour =
        isfinite(share) ? gpss_colour_scale(pen->style, share) : pen->palette->background;
    cairo_rectangle(pen->cr, box.x + 0.5, box.y + 0.5, box.width - 1, box.height - 1);
    gpss_set_colour(pen->cr, colour);
    cairo_fill(pen->cr);
    GpssColour ink = gpss_colour_contrast(colour);
    if (point->flagged)
        paint_hatch(pen->cr, box, gpss_colour_mix(colour, ink, 0.35));
    gpss_set_colour(pen->cr, ink);
    if (box.height >= 16 && box.width >= 16)
        paint_value(pen, point->value, box, box.y + box.height / 2, 0.5);
}

static void paint_point(const Pen *pen, guint index)
{
    const GpssChartPoint *point = gpss_series_get_point(pen->series, index);
    if (!isfinite(point->x) || !isfinite(point->y))
        return;
    GpssBox box = gpss_chart_frame_locate(pen->frame, (GpssChartPick){pen->index, (int)index});
    if (box.x > pen->frame->width || box.x + box.width < 0)
        return;
    switch (pen->series->kind) {
    case GPSS_SERIES_POINTS:
        paint_interval(pen, point, box.x, pen->line);
        paint_marker(pen, box.x, box.y, point->flagged);
        break;
    case GPSS_SERIES_BARS:
        paint_bar(pen, box, point->flagged);
        paint_interval(pen, point, box.x + box.width / 2, pen->palette->ink);
        paint_bar_value(pen, point, box);
        break;
    case GPSS_SERIES_CLASSES:
        if (point->y != 0)
            paint_bar(pen, box, point->flagged);
        break;
    default:
        paint_cell(pen, point, box);
    }
}

static void paint_points(const Pen *pen)
{
    for (guint i = 0; i < pen->series->points->len; i++)
        paint_point(pen, i);
    for (guint i = 0; i < pen->series->points->len; i++) {
        if (!gpss_series_get_point(pen->series, i)->starred)
            continue;
        GpssChartPick pick = {pen->index, (int)i};
        if (pen->series->kind == GPSS_SERIES_CELLS)
            gpss_chart_paint_pick(pen->frame, pick, pen->cr, pen->palette->background, 6);
        gpss_chart_paint_pick(pen->frame, pick, pen->cr, pen->palette->good, 2);
    }
}

void gpss_chart_paint_series(const GpssChartFrame *frame, guint series, cairo_t *cr,
                             GpssStyle style)
{
    Pen pen = choose_pen(frame, series, cr, style);
    GpssSeriesKind kind = pen.series->kind;
    if (kind == GPSS_SERIES_LINE || (kind == GPSS_SERIES_POINTS && pen.series->joined))
        paint_line(&pen);
    if (kind == GPSS_SERIES_TRACE)
        paint_trace(&pen);
    else if (kind == GPSS_SERIES_RUNNING_MEAN)
        paint_running_mean(&pen);
    else if (kind != GPSS_SERIES_LINE)
        paint_points(&pen);
}

void gpss_chart_paint_swatch(const GpssChartFrame *frame, guint series, cairo_t *cr,
                             GpssStyle style, double x, double y)
{
    Pen pen = choose_pen(frame, series, cr, style);
    GpssSeriesKind kind = pen.series->kind;
    double width = GPSS_CHART_SWATCH - 6;
    cairo_save(cr);
    if (kind == GPSS_SERIES_BARS || kind == GPSS_SERIES_CLASSES) {
        paint_bar(&pen, (GpssBox){x + 6, y - 6, width - 6, 11}, false);
    } else if (is_dense(&pen)) {
        cairo_rectangle(cr, x, round(y) - 3, width, 6);
        fill_envelope(&pen);
    } else if (kind != GPSS_SERIES_POINTS || pen.series->joined) {
        cairo_move_to(cr, x, y);
        cairo_rel_line_to(cr, width, 0);
        stroke_curve(&pen, curve_width(&pen));
    }
    if (kind == GPSS_SERIES_POINTS)
        paint_marker(&pen, x + width / 2, y, false);
    cairo_restore(cr);
}

void gpss_chart_paint_pick(const GpssChartFrame *frame, GpssChartPick pick, cairo_t *cr,
                           GpssColour colour, double line_width)
{
    if (!gpss_chart_frame_get_point(frame, pick))
        return;
    GpssBox box = gpss_chart_frame_locate(frame, pick);
    cairo_save(cr);
    cairo_rectangle(cr, frame->plot.x - 2, frame->plot.y - 10, frame->plot.width + 4,
                    frame->plot.height + 20);
    cairo_clip(cr);
    if (box.width > 0)
        cairo_rectangle(cr, box.x, box.y, box.width, box.height);
    else
        cairo_arc(cr, box.x, box.y, 2 * MARKER_RADIUS, 0, 2 * G_PI);
    gpss_set_colour(cr, colour);
    cairo_set_line_width(cr, line_width);
    cairo_stroke(cr);
    cairo_restore(cr);
}
