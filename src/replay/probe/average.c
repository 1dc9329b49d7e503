/* A plot averaged over runs, slice by slice of the time. */
#include "replay/probe/probe.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/progress.h"

#include <math.h>

enum {
    SLICES = 1000
};

static double get_edge(const GpssPlot *plot, int slice)
{
    return fmin(plot->start + (plot->end - plot->start) * slice / SLICES, plot->end);
}

/* A slice that the run does not cover becomes NAN. */
static void add_run(double *sums, const GpssPlot *first, const GpssPlot *run)
{
    for (guint s = 0; s < run->traces->len; s++) {
        const GpssTrace *trace = g_ptr_array_index(run->traces, s);
        for (int i = 0; i < SLICES; i++)
            sums[s * SLICES + i] +=
                gpss_trace_mean(trace, get_edge(first, i), get_edge(first, i + 1));
    }
}

static GpssTrace *new_average(const double *sums, guint n_runs, const GpssPlot *first)
{
    GpssTrace *trace = gpss_trace_new();
    for (int i = 0; i < SLICES; i++) {
        if (isnan(sums[i]))
            continue;
        gpss_trace_add(trace, get_edge(first, i), sums[i] / n_runs);
        gpss_trace_extend(trace, get_edge(first, i + 1));
    }
    return trace;
}

GpssPlot *gpss_probe_average(const GPtrArray *recipes, const char *const *expressions,
                             GCancellable *cancellable, GError **error)
{
    g_autoptr(GpssPlot) plot =
        gpss_probe_plot(g_ptr_array_index(recipes, 0), expressions, false, cancellable, error);
    if (!plot)
        return NULL;
    g_autofree double *sums = g_new0(double, (gsize)plot->traces->len *SLICES);
    add_run(sums, plot, plot);
    for (guint i = 1; i < recipes->len; i++) {
        g_autoptr(GpssPlot) run =
            gpss_probe_close_up(g_ptr_array_index(recipes, i), expressions, plot, plot->start,
                                plot->end, cancellable, error);
        if (!run || !gpss_progress_advance(i + 1, recipes->len, error))
            return NULL;
        add_run(sums, plot, run);
    }

    double end = plot->start;
    for (gsize s = 0; s < plot->traces->len; s++) {
        GpssTrace *average = new_average(sums + s * SLICES, recipes->len, plot);
        gpss_trace_unref(plot->traces->pdata[s]);
        plot->traces->pdata[s] = average;
        if (average->cells->len == 0) {
            g_set_error(error, GPSS_ERROR, GPSS_ERROR_USAGE,
                        _("At no time does “%s” have a value in all the runs. Plot one run."),
                        expressions[s]);
            return NULL;
        }
        end = fmax(end, average->end);
    }
    plot->end = end;
    return g_steal_pointer(&plot);
}
