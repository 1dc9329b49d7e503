/* What the painters of series share. */
#pragma once

#include "figure/chart/frame.h"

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
} GpssPen;

GpssPen gpss_pen_choose(const GpssChartFrame *frame, guint index, cairo_t *cr, GpssStyle style);

static inline double gpss_pen_x(const GpssPen *pen, double value)
{
    return gpss_scale_to_pixel(&pen->frame->x, value);
}

static inline double gpss_pen_y(const GpssPen *pen, double value)
{
    return gpss_scale_to_pixel(gpss_chart_frame_get_y(pen->frame, pen->series), value);
}

/* Continues the path, or breaks it at a value that is not finite. */
void gpss_pen_extend(const GpssPen *pen, double x, double y, bool *drawing);
void gpss_pen_stroke(const GpssPen *pen);

/* Whether it is a series of points with too many in sight to tell their markers apart. */
bool gpss_pen_is_crowded(const GpssPen *pen);
void gpss_pen_paint_crowd(const GpssPen *pen);

void gpss_pen_paint_trace(const GpssPen *pen);
void gpss_pen_paint_running_mean(const GpssPen *pen);
/* Whether it is a trace with too many changes in sight for steps, and so is a filled envelope. */
bool gpss_pen_is_dense(const GpssPen *pen);
void gpss_pen_fill_envelope(const GpssPen *pen);
