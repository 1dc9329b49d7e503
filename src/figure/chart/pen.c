#include "figure/chart/pen.h"

#include <math.h>

static bool has_running_mean(const GpssChart *chart, const GpssTrace *trace)
{
    for (guint s = 0; s < chart->series->len; s++) {
        const GpssSeries *series = gpss_chart_get_series(chart, s);
        if (series->kind == GPSS_SERIES_RUNNING_MEAN && series->trace == trace)
            return true;
    }
    return false;
}

GpssPen gpss_pen_choose(const GpssChartFrame *frame, guint index, cairo_t *cr, GpssStyle style)
{
    static const GpssColour greys[] = {0xbdbdbd, 0x5a5a5a, 0xffffff, 0x8c8c8c, 0x1a1a1a, 0xe0e0e0};
    static const double fading[] = {
        [GPSS_STYLE_LIGHT] = 0.4, [GPSS_STYLE_DARK] = 0.3, [GPSS_STYLE_MONO] = 0.4};
    const GpssChart *chart = frame->chart;
    const GpssSeries *series = gpss_chart_get_series(chart, index);
    GpssPen pen = {cr, frame, series, (int)index, style, gpss_palette_get(style)};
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

void gpss_pen_stroke(const GpssPen *pen)
{
    GpssSeriesKind kind = pen->series->kind;
    double width = kind == GPSS_SERIES_TRACE || kind == GPSS_SERIES_POINTS ? 1.3 : 2;
    static const double dashes[][4] = {{0},          {8, 4, 8, 4},   {2, 3, 2, 3}, {10, 3, 2, 3},
                                       {4, 7, 4, 2}, {16, 3, 16, 3}, {1, 6, 1, 6}, {2, 2, 2, 8}};
    G_STATIC_ASSERT(G_N_ELEMENTS(dashes) == GPSS_N_SERIES_COLOURS);
    int pattern = pen->style == GPSS_STYLE_MONO ? pen->variant % (int)G_N_ELEMENTS(dashes) : 0;
    if (pen->series->dashed && pattern == 0)
        pattern = 1;
    cairo_save(pen->cr);
    /* Cairo strokes steps far quicker with mitres. */
    bool steps = kind == GPSS_SERIES_TRACE;
    cairo_set_line_join(pen->cr, steps ? CAIRO_LINE_JOIN_MITER : CAIRO_LINE_JOIN_BEVEL);
    if (kind == GPSS_SERIES_RUNNING_MEAN) {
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

void gpss_pen_extend(const GpssPen *pen, double x, double y, bool *drawing)
{
    bool finite = isfinite(x) && isfinite(y);
    if (finite && *drawing)
        cairo_line_to(pen->cr, gpss_pen_x(pen, x), gpss_pen_y(pen, y));
    else if (finite)
        cairo_move_to(pen->cr, gpss_pen_x(pen, x), gpss_pen_y(pen, y));
    *drawing = finite;
}
