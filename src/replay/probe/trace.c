#include "replay/probe/trace.h"

#include <math.h>

enum {
    SLOPE_SLICES = 256
};

GpssTrace *gpss_trace_new(void)
{
    GpssTrace *trace = g_atomic_rc_box_new0(GpssTrace);
    trace->cells = g_array_new(FALSE, FALSE, sizeof(GpssTraceCell));
    trace->max_cells = GPSS_TRACE_MAX_CELLS;
    return trace;
}

GpssTrace *gpss_trace_ref(GpssTrace *trace)
{
    return g_atomic_rc_box_acquire(trace);
}

static void trace_clear(gpointer data)
{
    g_array_unref(((GpssTrace *)data)->cells);
}

void gpss_trace_unref(GpssTrace *trace)
{
    g_atomic_rc_box_release_full(trace, trace_clear);
}

static bool share_cell(const GpssTrace *trace, double a, double b)
{
    return floor(a / trace->resolution) == floor(b / trace->resolution);
}

static inline void absorb(GpssTraceCell *cell, const GpssTraceCell *next)
{
    GpssTraceCell merged = *next;
    merged.start = cell->start;
    merged.minimum = MIN(cell->minimum, next->minimum);
    merged.maximum = MAX(cell->maximum, next->maximum);
    *cell = merged;
}

/* Resolutions are powers of two, so that a cell never straddles two of a coarser grid. */
static void coarsen(GpssTrace *trace)
{
    GpssTraceCell *cells = (GpssTraceCell *)(void *)trace->cells->data;
    double needed = (trace->end - trace->start) / (trace->max_cells * 0.75);
    trace->resolution = fmax(2 * trace->resolution, exp2(ceil(log2(needed))));

    guint kept = 0;
    for (guint i = 1; i < trace->cells->len; i++) {
        if (share_cell(trace, cells[kept].start, cells[i].start))
            absorb(&cells[kept], &cells[i]);
        else
            cells[++kept] = cells[i];
    }
    g_array_set_size(trace->cells, kept + 1);
}

static GpssTraceCell *get_last(const GpssTrace *trace)
{
    return &g_array_index(trace->cells, GpssTraceCell, trace->cells->len - 1);
}

static G_GNUC_NO_INLINE void begin_cell(GpssTrace *trace, GpssTraceChange change, double area,
                                        double squares)
{
    double time = trace->end = change.time, value = change.value;
    g_array_append_vals(trace->cells,
                        &(GpssTraceCell){time, time, value, value, value, area, squares}, 1);
    if (trace->cells->len == trace->max_cells)
        coarsen(trace);
    double step = trace->resolution, grid_line = step > 0 ? (floor(time / step) + 1) * step : 0;
    trace->last_until = fmax(grid_line, nextafter(time, INFINITY));
}

void gpss_trace_add_all(GpssTrace *trace, const GpssTraceChange *changes, guint count)
{
    if (!count)
        return;
    if (trace->cells->len == 0) {
        trace->start = changes[0].time;
        trace->origin = changes[0].value;
        begin_cell(trace, changes[0], 0, 0);
    }
    GpssTraceCell cell = *get_last(trace);
    for (guint i = 0; i < count; i++) {
        double time = changes[i].time, value = changes[i].value;
        if (value == cell.last)
            continue;
        double level = cell.last - trace->origin, duration = time - cell.end;
        double area = cell.area + level * duration,
               squares = cell.squares + level * level * duration;
        if (time < trace->last_until) {
            absorb(&cell, &(GpssTraceCell){time, time, value, value, value, area, squares});
        } else {
            *get_last(trace) = cell;
            begin_cell(trace, changes[i], area, squares);
            cell = *get_last(trace);
        }
    }
    *get_last(trace) = cell;
    trace->end = changes[count - 1].time;
}

void gpss_trace_add(GpssTrace *trace, double time, double value)
{
    gpss_trace_add_all(trace, &(GpssTraceChange){time, value}, 1);
}

void gpss_trace_extend(GpssTrace *trace, double time)
{
    trace->end = fmax(trace->end, time);
}

guint gpss_trace_find(const GpssTrace *trace, double time)
{
    guint low = 0, high = trace->cells->len;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        if (gpss_trace_get_cell(trace, middle)->start <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static bool covers(const GpssTrace *trace, double time)
{
    return trace->cells->len > 0 && time >= trace->start && time <= trace->end;
}

double gpss_trace_value_at(const GpssTrace *trace, double time)
{
    if (!covers(trace, time))
        return NAN;
    return gpss_trace_get_cell(trace, gpss_trace_find(trace, time))->last;
}

typedef struct {
    double area, squares;
} Integrals;

static Integrals integrate_past(const GpssTrace *trace, const GpssTraceCell *cell, double time)
{
    double level = cell->last - trace->origin, duration = time - cell->end;
    return (Integrals){cell->area + level * duration, cell->squares + level * level * duration};
}

static Integrals integrate(const GpssTrace *trace, double time)
{
    guint index = gpss_trace_find(trace, time);
    const GpssTraceCell *cell = gpss_trace_get_cell(trace, index);
    if (time >= cell->end)
        return integrate_past(trace, cell, time);

    /* Only the totals of a shared cell are known, so they are spread evenly over it. */
    Integrals before = index > 0 ? integrate_past(trace, cell - 1, cell->start) : (Integrals){0};
    double share = (time - cell->start) / (cell->end - cell->start);
    return (Integrals){before.area + share * (cell->area - before.area),
                       before.squares + share * (cell->squares - before.squares)};
}

double gpss_trace_mean(const GpssTrace *trace, double from, double to)
{
    if (!covers(trace, from) || !covers(trace, to) || to < from)
        return NAN;
    if (to == from)
        return gpss_trace_value_at(trace, to);
    return trace->origin + (integrate(trace, to).area - integrate(trace, from).area) / (to - from);
}

/* The line through the means of equal slices, which is exact for a value that grows steadily. */
double gpss_trace_slope(const GpssTrace *trace, double from, double to)
{
    if (!covers(trace, from) || !covers(trace, to) || to <= from)
        return NAN;
    double slice = (to - from) / SLOPE_SLICES, products = 0, squares = 0;
    double area = integrate(trace, from).area;
    for (int i = 0; i < SLOPE_SLICES; i++) {
        double next = integrate(trace, fmin(from + (i + 1) * slice, to)).area;
        double offset = i - (SLOPE_SLICES - 1) / 2.0;
        products += offset * (next - area);
        squares += offset * offset;
        area = next;
    }
    return products / squares / slice / slice;
}

void gpss_trace_extremes(const GpssTrace *trace, double from, double to, double *minimum,
                         double *maximum)
{
    *minimum = *maximum = gpss_trace_value_at(trace, fmax(from, trace->start));
    if (isnan(*minimum))
        return;
    for (guint i = gpss_trace_find(trace, from); i < trace->cells->len; i++) {
        const GpssTraceCell *cell = gpss_trace_get_cell(trace, i);
        if (cell->start > to)
            break;
        if (cell->end >= from) {
            *minimum = MIN(*minimum, cell->minimum);
            *maximum = MAX(*maximum, cell->maximum);
        }
    }
}

GpssTraceSummary gpss_trace_summarise(const GpssTrace *trace, double from, double to)
{
    from = fmax(from, trace->start);
    to = fmin(to, trace->end);
    GpssTraceSummary summary = {gpss_trace_mean(trace, from, to), NAN, NAN, NAN, NAN};
    if (isnan(summary.mean))
        return summary;

    gpss_trace_extremes(trace, from, to, &summary.minimum, &summary.maximum);
    summary.slope = gpss_trace_slope(trace, from, to);
    double squares = integrate(trace, to).squares - integrate(trace, from).squares;
    double shift = summary.mean - trace->origin;
    summary.deviation = to > from ? sqrt(fmax(squares / (to - from) - shift * shift, 0)) : 0;
    return summary;
}
