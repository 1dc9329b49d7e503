/* A chart as plain data: what the window, the exports and `gpss chart` all draw. Build it, then
 * only read it. All text is plain.
 *
 *     g_autoptr(GpssChart) chart = gpss_chart_new("Mean wait", "Load", "Minutes");
 *     GpssSeries *runs = gpss_chart_add_series(chart, GPSS_SERIES_POINTS, "Simulation");
 *     gpss_series_add_interval(runs, 0.5, 401, 380, 422);
 *     gpss_chart_save(chart, GPSS_STYLE_MONO, "wait.svg", &error);
 */
#pragma once

#include "base/sheet.h"
#include "figure/figure.h"
#include "replay/probe/trace.h"

typedef enum {
    GPSS_SERIES_LINE,         /* a curve; a y that is not finite breaks it */
    GPSS_SERIES_POINTS,       /* markers, each with its interval if it has one */
    GPSS_SERIES_BARS,         /* over categories, side by side; with intervals, if any */
    GPSS_SERIES_CLASSES,      /* a histogram's bars, from `low` to `high` on the x axis */
    GPSS_SERIES_CELLS,        /* a heat map: x and y are categories, and `value` is the colour */
    GPSS_SERIES_TRACE,        /* `trace`, in steps */
    GPSS_SERIES_RUNNING_MEAN, /* the mean of `trace` from `since` up to each time */
} GpssSeriesKind;

typedef struct {
    double x, y;
    double low, high; /* NAN for none */
    double value;
    bool flagged; /* hollow or hatched: infeasible, unstable, an open class */
    bool starred; /* ringed: the best */
    char *note;   /* more for the tooltip, or NULL; the series frees it */
} GpssChartPoint;

typedef struct {
    GpssSeriesKind kind;
    char *name;     /* in the legend; NULL keeps it out */
    int colour;     /* in the palette; at first, the series' own index */
    bool dashed;    /* LINE */
    bool joined;    /* POINTS: a line runs through them */
    bool faint;     /* POINTS: small and pale, as a background to others */
    bool secondary; /* LINE: cut off at the frame rather than stretching the y axis, as theory is */
    bool on_right;  /* it is measured on a second y axis */
    GArray *points; /* GpssChartPoint, by rising x */
    GpssTrace *trace;
    GpssTrace *close_up; /* a part of `trace` in finer detail, or NULL; the series drops it */
    double since;
} GpssSeries;

typedef struct {
    char *title;
    GPtrArray *categories; /* if any, the names of the values 0, 1, 2... */
    double from, to;       /* values that the axis takes in whatever the data; NAN for none */
    double open_below, open_above; /* past these it has no scale, as under an open class; or NAN */
    bool whole;                    /* no ticks at fractions */
} GpssAxis;

/* A vertical line, such as a mean or a limit. */
typedef struct {
    double x;
    char *label; /* without one, it is only a handle in the window */
    bool draggable;
    const char *hint; /* a static text: what dragging it does */
    int shade;        /* -1 tints the chart to its left, +1 to its right */
} GpssChartMark;

typedef struct {
    char *title;
    char *note; /* small print under the title, or NULL; the chart frees it */
    GpssAxis x, y;
    /* The scale of y, or of a heat map's colours, goes no further, whatever the data; or NAN. */
    double floor, ceiling;
    char *right_title; /* of the second y axis, if a series is on it; the chart frees it */
    GPtrArray *series; /* GpssSeries */
    GArray *marks;     /* GpssChartMark */
    GpssSheet *sheet;  /* its numbers, where the series do not tell them best; the chart frees it */
} GpssChart;

/* Any of the titles may be NULL. */
GpssChart *gpss_chart_new(const char *title, const char *x_title, const char *y_title);
GpssChart *gpss_chart_ref(GpssChart *chart);
void gpss_chart_unref(GpssChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssChart, gpss_chart_unref)

void gpss_axis_add_category(GpssAxis *axis, const char *name);

/* The chart owns what these return. A point or mark moves when the next is added. */
GpssSeries *gpss_chart_add_series(GpssChart *chart, GpssSeriesKind kind, const char *name);
GpssSeries *gpss_chart_add_trace(GpssChart *chart, GpssSeriesKind kind, const char *name,
                                 GpssTrace *trace);
GpssChartMark *gpss_chart_add_mark(GpssChart *chart, double x, const char *label);
GpssChartPoint *gpss_series_add_point(GpssSeries *series, double x, double y);
GpssChartPoint *gpss_series_add_interval(GpssSeries *series, double x, double y, double low,
                                         double high);
GpssChartPoint *gpss_series_add_cell(GpssSeries *series, int column, int row, double value);

static inline GpssChartPoint *gpss_series_get_point(const GpssSeries *series, guint index)
{
    return &g_array_index(series->points, GpssChartPoint, index);
}

static inline GpssSeries *gpss_chart_get_series(const GpssChart *chart, guint index)
{
    return g_ptr_array_index(chart->series, index);
}

/* The finest of its traces that covers that time. */
const GpssTrace *gpss_series_get_trace(const GpssSeries *series, double from, double to);
/* Of a series that has a trace; NAN where it has no value. */
double gpss_series_value_at(const GpssSeries *series, double time);

/* The time between those two at which any of its traces is highest; the middle if it has none. */
double gpss_chart_find_peak(const GpssChart *chart, double from, double to);

/* A size that fits the text width of an A4 page. */
enum {
    GPSS_CHART_WIDTH = 640,
    GPSS_CHART_HEIGHT = 400
};

/* The whole chart as a figure, which borrows it. */
GpssFigure gpss_chart_figure(const GpssChart *chart, double width, double height);

/* Its numbers: a column for x, then one for each series, and two more for its intervals. */
GpssSheet *gpss_chart_to_sheet(const GpssChart *chart);

/* Whether gpss_chart_save() knows the suffix. Fails with GPSS_ERROR_USAGE. */
bool gpss_chart_check_path(const char *path, GError **error);
bool gpss_chart_path_is_csv(const char *path);
/* As .svg, .pdf, .png or .csv, by the suffix. */
bool gpss_chart_save(const GpssChart *chart, GpssStyle style, const char *path, GError **error);
