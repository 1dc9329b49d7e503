#include "figure/chart/paint.h"

#include <math.h>

enum {
    TICK_LENGTH = 4,
    OPEN_END_ROOM = 28,
    HEAT_STEPS = 64
};

typedef struct {
    const GpssChartFrame *frame;
    cairo_t *cr;
    GpssStyle style;
    const GpssPalette *palette;
} Painter;

/* The middle of a pixel, where a thin line is sharp. */
static double snap(double pixel)
{
    return round(pixel) - 0.5;
}

static void stroke_line(const Painter *p, GpssColour colour, double x0, double y0, double x1,
                        double y1)
{
    gpss_set_colour(p->cr, colour);
    cairo_move_to(p->cr, x0, y0);
    cairo_line_to(p->cr, x1, y1);
    cairo_stroke(p->cr);
}

static void draw_turned(cairo_t *cr, const GpssFont *font, const char *text, double x, double y,
                        double angle, double anchor_x, double anchor_y)
{
    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_rotate(cr, angle);
    gpss_text_draw(cr, font, text, 0, 0, anchor_x, anchor_y);
    cairo_restore(cr);
}

static void paint_titles(const Painter *p)
{
    const GpssChartFrame *frame = p->frame;
    const GpssChart *chart = frame->chart;
    GpssFont font = gpss_chart_frame_font(frame, GPSS_CHART_TEXT_NOTE);
    gpss_set_colour(p->cr, p->palette->muted);
    if (chart->note)
        gpss_text_draw(p->cr, &font, chart->note, frame->width / 2, frame->note_y, 0.5, 0);

    font = gpss_chart_frame_font(frame, GPSS_CHART_TEXT_TITLE);
    gpss_set_colour(p->cr, p->palette->ink);
    if (chart->title)
        gpss_text_draw(p->cr, &font, chart->title, frame->width / 2, frame->title_y, 0.5, 0);

    font = gpss_chart_frame_font(frame, GPSS_CHART_TEXT_AXIS);
    font.max_width = frame->plot.width;
    if (chart->x.title)
        gpss_text_draw(p->cr, &font, chart->x.title, frame->plot.x + frame->plot.width / 2,
                       frame->height - GPSS_CHART_MARGIN, 0.5, 1);
    font.max_width = frame->plot.height + 2 * GPSS_CHART_LINE_HEIGHT;
    if (chart->y.title)
        draw_turned(p->cr, &font, chart->y.title, GPSS_CHART_MARGIN,
                    frame->plot.y + frame->plot.height / 2, -G_PI_2, 0.5, 0);
}

static void paint_x_ticks(const Painter *p)
{
    const GpssChartFrame *frame = p->frame;
    GpssFont font = gpss_chart_frame_font(frame, GPSS_CHART_TEXT_TICK);
    const GpssAxis *axis = &frame->chart->x;
    double base = frame->y.start;
    for (int i = 0; i < gpss_scale_count_ticks(&frame->x); i++) {
        double value = gpss_scale_get_tick(&frame->x, i);
        double x = snap(gpss_scale_to_pixel(&frame->x, value));
        if (value < axis->open_below || value > axis->open_above)
            continue;
        if (axis->categories->len == 0)
            stroke_line(p, p->palette->grid, x, frame->y.end, x, base);
        stroke_line(p, p->palette->muted, x, base, x, base + TICK_LENGTH);
        g_autofree char *label = gpss_axis_format_tick(axis, &frame->x, value);
        if (frame->slanted)
            draw_turned(p->cr, &font, label, x, base + TICK_LENGTH + 6, -G_PI_4, 1, 0.5);
        else
            gpss_text_draw(p->cr, &font, label, x, base + TICK_LENGTH + 2, 0.5, 0);
    }
}

/* Names an open end, unless a tick's label is in the way. */
static void paint_open_end(const Painter *p, double limit, double end, const char *label)
{
    const GpssScale *scale = &p->frame->x;
    if (!(limit > scale->range.from && limit < scale->range.to))
        return;
    double tick =
        end > limit ? floor(limit / scale->step + 1e-9) : ceil(limit / scale->step - 1e-9);
    double x = gpss_scale_to_pixel(scale, end);
    GpssFont font = gpss_chart_frame_font(p->frame, GPSS_CHART_TEXT_TICK);
    gpss_set_colour(p->cr, p->palette->muted);
    if (fabs(x - gpss_scale_to_pixel(scale, tick * scale->step)) > OPEN_END_ROOM)
        gpss_text_draw(p->cr, &font, label, x, p->frame->y.start + TICK_LENGTH + 2, 0.5, 0);
}

static void paint_y_ticks(const Painter *p)
{
    const GpssChartFrame *frame = p->frame;
    GpssFont font = gpss_chart_frame_font(frame, GPSS_CHART_TEXT_TICK);
    double base = frame->x.start;
    for (int i = 0; i < gpss_scale_count_ticks(&frame->y); i++) {
        double value = gpss_scale_get_tick(&frame->y, i);
        double y = snap(gpss_scale_to_pixel(&frame->y, value)) + 1;
        if (frame->chart->y.categories->len == 0)
            stroke_line(p, p->palette->grid, base, y, frame->x.end, y);
        stroke_line(p, p->palette->muted, base - TICK_LENGTH - 1, y, base, y);
        g_autofree char *label = gpss_axis_format_tick(&frame->chart->y, &frame->y, value);
        gpss_text_draw(p->cr, &font, label, base - TICK_LENGTH - 4, y, 1, 0.5);
    }
}

static void paint_axis_lines(const Painter *p)
{
    const GpssScale *x = &p->frame->x, *y = &p->frame->y;
    stroke_line(p, p->palette->muted, x->start - 0.5, y->end, x->start - 0.5, y->start + 1);
    stroke_line(p, p->palette->muted, x->start, y->start + 0.5, x->end, y->start + 0.5);
}

static void paint_right_axis(const Painter *p)
{
    const GpssChartFrame *frame = p->frame;
    const GpssScale *scale = &frame->right;
    GpssFont font = gpss_chart_frame_font(frame, GPSS_CHART_TEXT_TICK);
    double x = frame->x.end + 0.5;
    stroke_line(p, p->palette->muted, x, scale->end, x, scale->start + 1);
    for (int i = 0; i < gpss_scale_count_ticks(scale); i++) {
        double value = gpss_scale_get_tick(scale, i),
               y = snap(gpss_scale_to_pixel(scale, value)) + 1;
        stroke_line(p, p->palette->muted, x, y, x + TICK_LENGTH, y);
        gpss_text_draw(p->cr, &font, gpss_scale_format(scale, value).text, x + TICK_LENGTH + 4, y,
                       0, 0.5);
    }
    font = gpss_chart_frame_font(frame, GPSS_CHART_TEXT_AXIS);
    font.max_width = frame->plot.height + 2 * GPSS_CHART_LINE_HEIGHT;
    gpss_set_colour(p->cr, p->palette->ink);
    draw_turned(p->cr, &font, frame->chart->right_title, frame->width - GPSS_CHART_MARGIN,
                frame->plot.y + frame->plot.height / 2, -G_PI_2, 0.5, 1);
}

static void paint_heat_bar(const Painter *p)
{
    const GpssScale *scale = &p->frame->heat;
    double x = p->frame->x.end + 12, slice = (scale->start - scale->end) / HEAT_STEPS;
    /* Each slice covers those below it, so that no seam shows. */
    for (int i = 0; i < HEAT_STEPS; i++) {
        gpss_set_colour(p->cr, gpss_colour_scale(p->style, 1 - (i + 0.5) / HEAT_STEPS));
        cairo_rectangle(p->cr, x, scale->end + i * slice, 14, (HEAT_STEPS - i) * slice);
        cairo_fill(p->cr);
    }
    GpssFont font = gpss_chart_frame_font(p->frame, GPSS_CHART_TEXT_TICK);
    for (int i = 0; i < gpss_scale_count_ticks(scale); i++) {
        double value = gpss_scale_get_tick(scale, i), y = snap(gpss_scale_to_pixel(scale, value));
        stroke_line(p, p->palette->muted, x + 14, y, x + 14 + TICK_LENGTH, y);
        gpss_text_draw(p->cr, &font, gpss_scale_format(scale, value).text, x + 21, y, 0, 0.5);
    }
}

static void paint_legend(const Painter *p)
{
    const GpssChartFrame *frame = p->frame;
    GpssFont font = gpss_chart_frame_font(frame, GPSS_CHART_TEXT_LEGEND);
    for (int i = 0; i < frame->n_legend; i++) {
        const GpssLegendItem *item = &frame->legend[i];
        bool shown = gpss_chart_frame_shows(frame, item->series);
        double y = item->box.y + item->box.height / 2;
        if (!shown && !frame->view.interactive)
            continue;
        if (shown)
            gpss_chart_paint_swatch(frame, item->series, p->cr, p->style, item->box.x, y);
        gpss_set_colour_alpha(p->cr, p->palette->ink, shown ? 1 : 0.45);
        gpss_text_draw(p->cr, &font, gpss_chart_get_series(frame->chart, item->series)->name,
                       item->box.x + GPSS_CHART_SWATCH, y, 0, 0.5);
    }
}

static void paint_shade(const Painter *p, const GpssChartMark *mark)
{
    const GpssChartFrame *frame = p->frame;
    double x = CLAMP(gpss_scale_to_pixel(&frame->x, mark->x), frame->x.start, frame->x.end);
    double edge = mark->shade < 0 ? frame->x.start : frame->x.end;
    gpss_set_colour_alpha(p->cr, p->palette->ink, 0.08);
    cairo_rectangle(p->cr, fmin(x, edge), frame->plot.y, fabs(x - edge), frame->plot.height);
    cairo_fill(p->cr);
}

static void paint_mark_line(const Painter *p, const GpssChartMark *mark, double x)
{
    const GpssChartFrame *frame = p->frame;
    cairo_set_dash(p->cr, (const double[]){5, 3}, mark->draggable ? 0 : 2, 0);
    stroke_line(p, p->palette->ink, x, frame->y.end - 3, x, frame->y.start);
    cairo_set_dash(p->cr, NULL, 0, 0);
    if (!mark->draggable || !frame->view.interactive)
        return;
    gpss_rounded_rectangle(p->cr, x - 4, round(frame->plot.y + frame->plot.height / 2) - 12.5, 8,
                           25, 4);
    gpss_set_colour(p->cr, p->palette->background);
    cairo_fill_preserve(p->cr);
    gpss_set_colour(p->cr, p->palette->ink);
    cairo_stroke(p->cr);
}

typedef struct {
    const char *text;
    double left, width;
} Label;

static int compare_labels(gconstpointer a, gconstpointer b)
{
    const Label *first = a, *second = b;
    double difference = (first->left + first->width / 2) - (second->left + second->width / 2);
    return (difference > 0) - (difference < 0);
}

/* Each label stands over its line, and is pushed aside as far as its neighbours need. */
static void paint_mark_labels(const Painter *p, GArray *labels, const GpssFont *font)
{
    g_array_sort(labels, compare_labels);
    double edge = GPSS_CHART_MARGIN;
    for (guint i = 0; i < labels->len; i++) {
        Label *label = &g_array_index(labels, Label, i);
        label->left = fmax(label->left, edge);
        edge = label->left + label->width + 12;
    }
    edge = p->frame->width - GPSS_CHART_MARGIN;
    gpss_set_colour(p->cr, p->palette->ink);
    for (guint i = labels->len; i-- > 0;) {
        const Label *label = &g_array_index(labels, Label, i);
        double left = fmin(label->left, edge - label->width);
        gpss_text_draw(p->cr, font, label->text, left, p->frame->plot.y - 5, 0, 1);
        edge = left - 12;
    }
}

static void paint_marks(const Painter *p)
{
    const GpssChartFrame *frame = p->frame;
    GpssFont font = gpss_chart_frame_font(frame, GPSS_CHART_TEXT_LEGEND);
    g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(Label));
    for (guint i = 0; i < frame->chart->marks->len; i++) {
        const GpssChartMark *mark = &g_array_index(frame->chart->marks, GpssChartMark, i);
        if (mark->shade != 0 && isfinite(mark->x))
            paint_shade(p, mark);
        if (!(mark->x >= frame->x.range.from && mark->x <= frame->x.range.to))
            continue;
        double x = snap(gpss_scale_to_pixel(&frame->x, mark->x));
        if (mark->label || frame->view.interactive)
            paint_mark_line(p, mark, x);
        if (mark->label) {
            Label label = {mark->label};
            gpss_text_measure(&font, mark->label, &label.width, NULL);
            label.left = x - label.width / 2;
            g_array_append_val(labels, label);
        }
    }
    paint_mark_labels(p, labels, &font);
}

static void paint_data(const Painter *p)
{
    const GpssChartFrame *frame = p->frame;
    for (guint s = 0; s < frame->chart->series->len; s++) {
        if (!gpss_chart_frame_shows(frame, s))
            continue;
        /* A marker on the edge is shown whole. */
        double room = gpss_chart_get_series(frame->chart, s)->kind == GPSS_SERIES_POINTS ? 6 : 1;
        cairo_save(p->cr);
        cairo_rectangle(p->cr, frame->plot.x, frame->plot.y - room, frame->plot.width + 1,
                        frame->plot.height + 2 * room);
        cairo_clip(p->cr);
        gpss_chart_paint_series(frame, s, p->cr, p->style);
        cairo_restore(p->cr);
    }
}

static void paint_frame(const GpssChartFrame *frame, cairo_t *cr, GpssStyle style)
{
    Painter painter = {frame, cr, style, gpss_palette_get(style)};
    cairo_set_line_width(cr, 1);
    paint_titles(&painter);
    paint_legend(&painter);
    paint_x_ticks(&painter);
    paint_open_end(&painter, frame->chart->x.open_below, frame->x.range.from, "−∞");
    paint_open_end(&painter, frame->chart->x.open_above, frame->x.range.to, "∞");
    paint_y_ticks(&painter);
    paint_axis_lines(&painter);
    if (frame->chart->right_title)
        paint_right_axis(&painter);
    paint_data(&painter);
    if (frame->has_heat)
        paint_heat_bar(&painter);
    paint_marks(&painter);
    if (frame->view.interactive)
        gpss_chart_paint_pick(frame, frame->view.selected, cr, painter.palette->ink, 2.5);
}

static void paint_frame_figure(const GpssFigure *figure, cairo_t *cr, GpssStyle style)
{
    paint_frame(figure->data, cr, style);
}

GpssFigure gpss_chart_frame_figure(const GpssChartFrame *frame)
{
    return (GpssFigure){frame->width, frame->height, paint_frame_figure, frame};
}

static void paint_chart_figure(const GpssFigure *figure, cairo_t *cr, GpssStyle style)
{
    GpssChartView view = gpss_chart_view_whole();
    GpssChartFrame frame = gpss_chart_lay_out(figure->data, &view, figure->width, figure->height);
    paint_frame(&frame, cr, style);
}

GpssFigure gpss_chart_figure(const GpssChart *chart, double width, double height)
{
    return (GpssFigure){width, height, paint_chart_figure, chart};
}
