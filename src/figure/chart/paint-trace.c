/* Values over time, at a cost that depends on the chart's width and not on the run's length. */
#include "figure/chart/pen.h"

#include <math.h>

enum {
    PAPER_COLUMNS_PER_PIXEL = 3
};

void gpss_pen_paint_running_mean(const GpssPen *pen)
{
    const GpssRange *range = &pen->frame->x.range;
    double from = fmax(range->from, pen->series->since);
    double to = fmin(range->to, pen->series->trace->end);
    if (!(to > from))
        return;
    int steps = (int)ceil((gpss_pen_x(pen, to) - gpss_pen_x(pen, from)) / 2) + 1;
    bool drawing = false;
    for (int i = 0; i <= steps; i++) {
        double time = fmin(from + (to - from) * i / steps, to);
        gpss_pen_extend(pen, time, gpss_series_value_at(pen->series, time), &drawing);
    }
    gpss_pen_stroke(pen);
}

static const GpssTrace *get_trace(const GpssPen *pen)
{
    return gpss_series_get_trace(pen->series, pen->frame->x.range.from, pen->frame->x.range.to);
}

static void paint_steps(const GpssPen *pen, const GpssTrace *trace)
{
    GpssRange range = pen->frame->x.range;
    guint last = gpss_trace_find(trace, range.to);
    bool drawing = false;
    for (guint i = gpss_trace_find(trace, range.from); i <= last; i++) {
        const GpssTraceCell *cell = gpss_trace_get_cell(trace, i);
        double before = i > 0 ? cell[-1].last : trace->origin;
        if (!drawing)
            gpss_pen_extend(pen, cell->start, before, &drawing);
        if (cell->maximum > fmax(before, cell->last))
            gpss_pen_extend(pen, cell->start, cell->maximum, &drawing);
        if (cell->minimum < fmin(before, cell->last))
            gpss_pen_extend(pen, cell->start, cell->minimum, &drawing);
        gpss_pen_extend(pen, cell->start, cell->last, &drawing);
        gpss_pen_extend(pen, i + 1 < trace->cells->len ? cell[1].start : trace->end, cell->last,
                        &drawing);
    }
    gpss_pen_stroke(pen);
}

bool gpss_pen_is_dense(const GpssPen *pen)
{
    if (pen->series->kind != GPSS_SERIES_TRACE)
        return false;
    const GpssTrace *trace = get_trace(pen);
    GpssRange range = pen->frame->x.range;
    guint count = gpss_trace_find(trace, range.to) - gpss_trace_find(trace, range.from);
    return trace->resolution > 0 || count > pen->frame->plot.width / 2;
}

/* Dashes would be lost in an envelope, so in black and white each has a grey of its own. */
void gpss_pen_fill_envelope(const GpssPen *pen)
{
    bool alone = pen->frame->chart->series->len == 1;
    bool grey = pen->style == GPSS_STYLE_MONO;
    gpss_set_colour_alpha(pen->cr, pen->line, alone ? 1 : grey ? 0.85 / (1 + pen->variant) : 0.85);
    cairo_fill(pen->cr);
}

/* Each column is filled from its least value to its greatest, so no peak is lost. On the screen
 * it takes whole pixels; on paper, narrower columns overlap. */
static void paint_envelope(const GpssPen *pen, const GpssTrace *trace)
{
    const GpssScale *x = &pen->frame->x;
    bool screen = pen->frame->view.interactive;
    double pitch = screen ? 1 : 1.0 / PAPER_COLUMNS_PER_PIXEL;
    for (int i = 0; i < (int)((x->end - x->start) / pitch); i++) {
        double left = x->start + i * pitch, to = gpss_scale_to_value(x, left + pitch);
        double minimum, maximum;
        gpss_trace_extremes(trace, gpss_scale_to_value(x, left), to, &minimum, &maximum);
        if (isnan(minimum) || to < trace->start)
            continue;
        double top = gpss_pen_y(pen, maximum) - 0.5, bottom = gpss_pen_y(pen, minimum) + 0.5;
        if (screen)
            cairo_rectangle(pen->cr, left, round(top), 1, round(bottom) - round(top));
        else
            cairo_rectangle(pen->cr, left - pitch, top, 1, bottom - top);
    }
    gpss_pen_fill_envelope(pen);
}

void gpss_pen_paint_trace(const GpssPen *pen)
{
    const GpssTrace *trace = get_trace(pen);
    if (gpss_pen_is_dense(pen))
        paint_envelope(pen, trace);
    else if (trace->cells->len > 0)
        paint_steps(pen, trace);
}
