/* A chart laid out for one size and one view of it, as plain data. */
#pragma once

#include "figure/chart/chart.h"
#include "figure/chart/scale.h"
#include "figure/geometry.h"

enum {
    GPSS_CHART_MAX_LEGEND = 32
};

typedef struct {
    int series, point; /* both -1 for none */
} GpssChartPick;

/* How the user looks at a chart. */
typedef struct {
    GpssRange x, y; /* what is zoomed in on; {NAN, NAN} fits the data */
    guint32 hidden; /* a bit for each of the first series */
    GpssChartPick selected;
    bool interactive; /* draggable marks have handles */
} GpssChartView;

GpssChartView gpss_chart_view_whole(void);

typedef struct {
    int series;
    GpssRect box;
} GpssLegendItem;

typedef struct {
    const GpssChart *chart; /* borrowed */
    GpssChartView view;
    double width, height;
    GpssScale x, y;
    GpssScale right; /* if the chart has a second y axis */
    GpssRect plot;
    GpssRange whole_x; /* the x range when not zoomed */
    bool has_heat;
    GpssScale heat;
    double title_y, note_y;
    bool slanted; /* the names of the categories do not fit level */
    int n_legend;
    GpssLegendItem legend[GPSS_CHART_MAX_LEGEND];
} GpssChartFrame;

GpssChartFrame gpss_chart_lay_out(const GpssChart *chart, const GpssChartView *view, double width,
                                  double height);

bool gpss_chart_frame_shows(const GpssChartFrame *frame, guint series);

static inline const GpssScale *gpss_chart_frame_get_y(const GpssChartFrame *frame,
                                                      const GpssSeries *series)
{
    return series->on_right ? &frame->right : &frame->y;
}

/* NULL unless there is such a point, and it can be drawn. */
const GpssChartPoint *gpss_chart_frame_get_point(const GpssChartFrame *frame, GpssChartPick pick);
/* The pixels of a bar, class or cell; for other points, an empty box at the point. */
GpssRect gpss_chart_frame_locate(const GpssChartFrame *frame, GpssChartPick pick);

/* The label of a tick: a number or the name of a category. */
char *gpss_axis_format_tick(const GpssAxis *axis, const GpssScale *scale, double value);
/* The name of the category at that value, or NULL. */
const char *gpss_axis_get_category(const GpssAxis *axis, double value);

/* What layout and painting must agree on. */
typedef enum {
    GPSS_CHART_TEXT_TITLE,
    GPSS_CHART_TEXT_NOTE,
    GPSS_CHART_TEXT_AXIS,
    GPSS_CHART_TEXT_TICK,
    GPSS_CHART_TEXT_LEGEND,
} GpssChartText;

GpssFont gpss_chart_frame_font(const GpssChartFrame *frame, GpssChartText role);

enum {
    GPSS_CHART_MARGIN = 10,
    GPSS_CHART_LINE_HEIGHT = 18,
    GPSS_CHART_SWATCH = 30, /* with the gap after it */
};
