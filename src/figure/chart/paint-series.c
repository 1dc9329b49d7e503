#include "figure/chart/paint.h"

#include "figure/chart/pen.h"

#include <math.h>

#define MARKER_RADIUS 4.0
#define HATCH_PITCH 6.0
#define CROWD_PITCH 24.0 /* between the markers of a crowd */

static void paint_line(const GpssPen *pen)
{
    bool drawing = false;
    for (guint i = 0; i < pen->series->points->len; i++) {
        const GpssChartPoint *point = gpss_series_get_point(pen->series, i);
        gpss_pen_extend(pen, point->x, point->y, &drawing);
    }
    gpss_pen_stroke(pen);
}

static void paint_marker(const GpssPen *pen, double x, double y, bool hollow)
{
    /* A circle, a square, a triangle, a diamond, a second triangle, a cross and two more triangles.
     */
    static const struct {
        int corners;
        double turn;
        bool is_star; /* every other corner points inwards */
    } shapes[] = {{0, 0},      {4, G_PI_4},       {3, -G_PI_2}, {4, 0},
                  {3, G_PI_2}, {8, G_PI_4, true}, {3, 0},       {3, G_PI}};
    G_STATIC_ASSERT(G_N_ELEMENTS(shapes) == GPSS_N_SERIES_COLOURS);
    /* When the colours and dashes come round again, they get other shapes. */
    int shape = (pen->variant + pen->variant / GPSS_N_SERIES_COLOURS) % GPSS_N_SERIES_COLOURS;
    cairo_new_path(pen->cr);
    if (pen->series->faint) {
        cairo_arc(pen->cr, x, y, MARKER_RADIUS / 2, 0, 2 * G_PI);
        gpss_set_colour(pen->cr, gpss_colour_mix(pen->palette->background, pen->palette->ink, 0.4));
        cairo_set_line_width(pen->cr, 0.9);
        if (!hollow)
            cairo_fill_preserve(pen->cr);
        cairo_stroke(pen->cr);
        return;
    }
    if (shapes[shape].corners == 0)
        cairo_arc(pen->cr, x, y, MARKER_RADIUS - 0.5, 0, 2 * G_PI);
    for (int i = 0; i < shapes[shape].corners; i++) {
        double angle = shapes[shape].turn + 2 * G_PI * i / shapes[shape].corners;
        double radius = (MARKER_RADIUS + 0.5) * (!shapes[shape].is_star ? 1 : i % 2 ? 0.4 : 1.3);
        cairo_line_to(pen->cr, x + radius * cos(angle), y + radius * sin(angle));
    }
    cairo_close_path(pen->cr);
    gpss_set_colour(pen->cr, hollow ? pen->palette->background : pen->line);
    cairo_fill_preserve(pen->cr);
    gpss_set_colour(pen->cr, pen->line);
    cairo_set_line_width(pen->cr, 1.3);
    cairo_stroke(pen->cr);
}

static void paint_interval(const GpssPen *pen, const GpssChartPoint *point, double x,
                           GpssColour colour)
{
    if (!isfinite(point->low) || !isfinite(point->high))
        return;
    double low = gpss_pen_y(pen, point->low), high = gpss_pen_y(pen, point->high);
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

static void paint_hatch(cairo_t *cr, GpssRect box, GpssColour colour)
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

static void paint_bar(const GpssPen *pen, GpssRect box, bool flagged)
{
    cairo_t *cr = pen->cr;
    bool see_through = pen->overlaid && pen->series->kind == GPSS_SERIES_CLASSES;
    double left = round(box.x) + 0.5, top = round(box.y) + 0.5;
    box = (GpssRect){left, top, round(box.x + box.width) + 0.5 - left,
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

static bool is_in_sight(const GpssChartFrame *frame, GpssRect box)
{
    return box.x <= frame->width && box.x + box.width >= 0;
}

static bool has_label(GpssSeriesKind kind, const GpssChartPoint *point)
{
    return kind == GPSS_SERIES_CELLS ||
           (kind == GPSS_SERIES_BARS && !isfinite(point->low) && point->y >= 0);
}

/* All the bars or cells of a chart show their values, or none does. */
static bool values_fit(const GpssChartFrame *frame, GpssSeriesKind kind)
{
    GpssFont font = gpss_chart_frame_font(frame, GPSS_CHART_TEXT_TICK);
    for (guint k = 0; k < frame->chart->series->len; k++) {
        const GpssSeries *series = gpss_chart_get_series(frame->chart, k);
        for (guint i = 0; series->kind == kind && i < series->points->len; i++) {
            const GpssChartPoint *point = gpss_series_get_point(series, i);
            if (!has_label(kind, point))
                continue;
            GpssRect box = gpss_chart_frame_locate(frame, (GpssChartPick){(int)k, (int)i});
            if (!is_in_sight(frame, box))
                continue;
            double width, value = kind == GPSS_SERIES_CELLS ? point->value : point->y;
            gpss_text_measure(&font, gpss_chart_number(value).text, &width, NULL);
            if (MAX(width + 4, 16) > box.width)
                return false;
        }
    }
    return true;
}

static void paint_value(const GpssPen *pen, double value, GpssRect box, double y, double anchor_y)
{
    GpssFont font = gpss_chart_frame_font(pen->frame, GPSS_CHART_TEXT_TICK);
    gpss_text_draw(pen->cr, &font, gpss_chart_number(value).text, box.x + box.width / 2, y, 0.5,
                   anchor_y);
}

static void paint_bar_value(const GpssPen *pen, const GpssChartPoint *point, GpssRect box)
{
    bool inside = box.y - GPSS_CHART_LINE_HEIGHT < pen->frame->plot.y;
    gpss_set_colour(pen->cr, inside && !point->flagged ? gpss_colour_contrast(pen->fill)
                                                       : pen->palette->ink);
    paint_value(pen, point->y, box, inside ? box.y + 4 : box.y - 2, inside ? 0 : 1);
}

static void paint_cell(const GpssPen *pen, const GpssChartPoint *point, GpssRect box, bool labelled)
{
    const GpssRange *range = &pen->frame->heat.range;
    double share = (point->value - range->from) / (range->to - range->from);
    GpssColour colour = isfinite(share) ? gpss_colour_scale(pen->style, CLAMP(share, 0, 1))
                                        : pen->palette->background;
    cairo_rectangle(pen->cr, box.x + 0.5, box.y + 0.5, box.width - 1, box.height - 1);
    gpss_set_colour(pen->cr, colour);
    cairo_fill(pen->cr);
    GpssColour ink = gpss_colour_contrast(colour);
    if (point->flagged)
        paint_hatch(pen->cr, box, gpss_colour_mix(colour, ink, 0.35));
    gpss_set_colour(pen->cr, ink);
    if (labelled && box.height >= 16)
        paint_value(pen, point->value, box, box.y + box.height / 2, 0.5);
}

/* An arrow at the edge stands for a marker that the chart leaves off its scale. */
static bool paint_off_scale(const GpssPen *pen, const GpssChartPoint *point, double x)
{
    const GpssChartFrame *frame = pen->frame;
    bool is_above = point->y > frame->chart->ceiling && point->y > frame->y.range.to;
    if (!is_above && !(point->y < frame->chart->floor && point->y < frame->y.range.from))
        return false;
    double edge = is_above ? frame->y.end : frame->y.start, out = is_above ? -1 : 1;
    cairo_move_to(pen->cr, x, edge - 10 * out);
    cairo_line_to(pen->cr, x, edge + 4 * out);
    cairo_move_to(pen->cr, x - MARKER_RADIUS, edge - out);
    cairo_line_to(pen->cr, x, edge + 4 * out);
    cairo_line_to(pen->cr, x + MARKER_RADIUS, edge - out);
    gpss_set_colour(pen->cr, pen->line);
    cairo_set_line_width(pen->cr, 1.5);
    cairo_stroke(pen->cr);
    return true;
}

static void paint_point(const GpssPen *pen, guint index, bool with_values)
{
    const GpssChartPoint *point = gpss_series_get_point(pen->series, index);
    if (!isfinite(point->x) || !isfinite(point->y))
        return;
    GpssRect box = gpss_chart_frame_locate(pen->frame, (GpssChartPick){pen->index, (int)index});
    if (!is_in_sight(pen->frame, box))
        return;
    bool labelled = with_values && has_label(pen->series->kind, point);
    switch (pen->series->kind) {
    case GPSS_SERIES_POINTS:
        if (paint_off_scale(pen, point, box.x))
            break;
        paint_interval(pen, point, box.x, pen->line);
        paint_marker(pen, box.x, box.y, point->flagged);
        break;
    case GPSS_SERIES_BARS:
        paint_bar(pen, box, point->flagged);
        paint_interval(pen, point, box.x + box.width / 2, pen->palette->ink);
        if (labelled)
            paint_bar_value(pen, point, box);
        break;
    case GPSS_SERIES_CLASSES:
        if (point->y != 0)
            paint_bar(pen, box, point->flagged);
        break;
    default:
        paint_cell(pen, point, box, labelled);
    }
}

/* A few markers still tell the series apart, and where the points are hollow. */
static void paint_crowd(const GpssPen *pen)
{
    gpss_pen_paint_crowd(pen);
    double next = 0;
    for (guint i = 0; i < pen->series->points->len; i++) {
        const GpssChartPoint *point = gpss_series_get_point(pen->series, i);
        double x = gpss_pen_x(pen, point->x);
        if (isfinite(point->y) && x >= next && x <= pen->frame->width) {
            paint_marker(pen, x, gpss_pen_y(pen, point->y), point->flagged);
            next = x + CROWD_PITCH;
        }
    }
}

static void paint_points(const GpssPen *pen)
{
    if (gpss_pen_is_crowded(pen)) {
        paint_crowd(pen);
    } else {
        if (pen->series->kind == GPSS_SERIES_POINTS && pen->series->joined)
            paint_line(pen);
        bool with_values = values_fit(pen->frame, pen->series->kind);
        for (guint i = 0; i < pen->series->points->len; i++)
            paint_point(pen, i, with_values);
    }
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
    GpssPen pen = gpss_pen_choose(frame, series, cr, style);
    GpssSeriesKind kind = pen.series->kind;
    if (kind == GPSS_SERIES_LINE)
        paint_line(&pen);
    else if (kind == GPSS_SERIES_TRACE)
        gpss_pen_paint_trace(&pen);
    else if (kind == GPSS_SERIES_RUNNING_MEAN)
        gpss_pen_paint_running_mean(&pen);
    else
        paint_points(&pen);
}

void gpss_chart_paint_swatch(const GpssChartFrame *frame, guint series, cairo_t *cr,
                             GpssStyle style, double x, double y)
{
    GpssPen pen = gpss_pen_choose(frame, series, cr, style);
    GpssSeriesKind kind = pen.series->kind;
    double width = GPSS_CHART_SWATCH - 6;
    cairo_save(cr);
    if (kind == GPSS_SERIES_BARS || kind == GPSS_SERIES_CLASSES) {
        paint_bar(&pen, (GpssRect){x + 6, y - 6, width - 6, 11}, false);
    } else if (gpss_pen_is_dense(&pen)) {
        cairo_rectangle(cr, x, round(y) - 3, width, 6);
        gpss_pen_fill_envelope(&pen);
    } else if (kind != GPSS_SERIES_POINTS || pen.series->joined) {
        cairo_move_to(cr, x, y);
        cairo_rel_line_to(cr, width, 0);
        gpss_pen_stroke(&pen);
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
    GpssRect box = gpss_chart_frame_locate(frame, pick);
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
