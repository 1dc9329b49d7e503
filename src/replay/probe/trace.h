/* A value followed over model time, in bounded memory. Every change is kept until there are too
 * many; then neighbours share a cell, which still knows their extremes and their exact integral. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    GPSS_TRACE_MAX_CELLS = 1 << 16 /* enough for a picture */
};

typedef struct {
    double start, end;       /* the times of its first and last change */
    double minimum, maximum; /* of the values taken then, however briefly */
    double last;             /* the value from `end` until the next cell */
    double area, squares;    /* integrals up to `end`, of the value less the trace's origin */
} GpssTraceCell;

/* Built by one thread, then only read. */
typedef struct {
    GArray *cells;     /* GpssTraceCell */
    guint max_cells;   /* GPSS_TRACE_MAX_CELLS, unless it is set before the first value */
    double start, end; /* the time that it covers */
    double origin;     /* its first value */
    double resolution; /* the most time that a cell spans; 0 while every instant has its own */
    double last_until; /* a change before this time shares the last cell */
} GpssTrace;

GpssTrace *gpss_trace_new(void);
GpssTrace *gpss_trace_ref(GpssTrace *trace);
void gpss_trace_unref(GpssTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssTrace, gpss_trace_unref)

/* The value from that time on. Time never goes back. */
void gpss_trace_add(GpssTrace *trace, double time, double value);
typedef struct {
    double time, value;
} GpssTraceChange;

/* The same for many, and faster. */
void gpss_trace_add_all(GpssTrace *trace, const GpssTraceChange *changes, guint count);
/* The last value lasts until that time. */
void gpss_trace_extend(GpssTrace *trace, double time);

static inline const GpssTraceCell *gpss_trace_get_cell(const GpssTrace *trace, guint index)
{
    return &g_array_index(trace->cells, GpssTraceCell, index);
}

/* The last cell that starts by that time, or else 0. */
guint gpss_trace_find(const GpssTrace *trace, double time);

/* These give NAN outside the time covered. */
double gpss_trace_value_at(const GpssTrace *trace, double time);
/* The time-weighted mean between two times. */
double gpss_trace_mean(const GpssTrace *trace, double from, double to);
/* The slope of the least-squares line between two times, per unit of time. */
double gpss_trace_slope(const GpssTrace *trace, double from, double to);

/* These two take whatever part of the span the trace covers. */
void gpss_trace_extremes(const GpssTrace *trace, double from, double to, double *minimum,
                         double *maximum);

typedef struct {
    double mean, deviation; /* weighted by time */
    double minimum, maximum;
    double slope;
} GpssTraceSummary;

GpssTraceSummary gpss_trace_summarise(const GpssTrace *trace, double from, double to);
