/* What lies under the pointer, what it says, and how the view answers the wheel and a drag. */
#pragma once

#include "figure/chart/frame.h"

/* The bar, cell or point at a pixel. */
GpssChartPick gpss_chart_pick(const GpssChartFrame *frame, double x, double y);
/* The index of the draggable mark, or of the series named in the legend, at a pixel; or -1. */
int gpss_chart_pick_mark(const GpssChartFrame *frame, double x, double y);
int gpss_chart_pick_legend(const GpssChartFrame *frame, double x, double y);

/* Whether it has traces, and so a cursor that runs along the time axis. */
bool gpss_chart_has_cursor(const GpssChart *chart);

/* Tooltips, of several lines. The second gives each trace's value and slope at that time. */
char *gpss_chart_describe_point(const GpssChartFrame *frame, GpssChartPick pick);
char *gpss_chart_describe_time(const GpssChartFrame *frame, double time);

/* The cursor's line, with a dot and a tangent on each trace. */
void gpss_chart_paint_cursor(const GpssChartFrame *frame, double time, cairo_t *cr,
                             GpssStyle style);
/* Text in a box beside that pixel, within the chart. */
void gpss_chart_paint_tooltip(const GpssChartFrame *frame, const char *text, double x, double y,
                              cairo_t *cr, GpssStyle style);

/* The x range after zooming about a value (a factor below 1 zooms in) and then moving by `shift`.
 * It stays within the data, and is {NAN, NAN} once it shows them all. */
GpssRange gpss_chart_move_x(const GpssChartFrame *frame, double about, double factor, double shift);
GpssRange gpss_chart_move_y(const GpssChartFrame *frame, double about, double factor, double shift);

/* The roundest number within about a pixel of that one, kept within the x range. */
double gpss_chart_round_x(const GpssChartFrame *frame, double pixel);
