/* Paints a chart that has been laid out. */
#pragma once

#include "figure/chart/frame.h"

/* The figure borrows the frame. */
GpssFigure gpss_chart_frame_figure(const GpssChartFrame *frame);

void gpss_chart_paint_series(const GpssChartFrame *frame, guint series, cairo_t *cr,
                             GpssStyle style);
/* The series' sample in the legend, from `x` and centred on `y`. */
void gpss_chart_paint_swatch(const GpssChartFrame *frame, guint series, cairo_t *cr,
                             GpssStyle style, double x, double y);
/* Outlines a bar or cell, or rings a point. */
void gpss_chart_paint_pick(const GpssChartFrame *frame, GpssChartPick pick, cairo_t *cr,
                           GpssColour colour, double line_width);
