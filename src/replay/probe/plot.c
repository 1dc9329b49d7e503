#include "replay/probe/follow.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "engine/watch.h"
#include "lang/warm-up.h"

#include <math.h>

/* A START count will do for a warm-up if it ends within this share of the run from its time. */
#define WARMUP_TOLERANCE 0.01

enum {
    RAMP_STEPS = 32,
    FIRST_SYSTEM_NUMBER = 10000, /* that GPSS gives to a name */
};

typedef struct {
    GpssWatch *watch;
    GError *failure; /* the first */
} Series;

typedef struct {
    GpssPlot *plot;
    const GpssModel *model;
    bool integrates;
    guint n_series, max_cells;
    Series series[GPSS_PLOT_MAX_SERIES];
    GpssWatch *termination_count;
    double count_before, terminations;
    bool cleared; /* the traces are of a part that is over, and go if another begins */

    /* A close-up reads only this much of the run. */
    int64_t part;
    double from, to;
    bool done;
} PlotProbe;

static void plot_clear(gpointer data)
{
    GpssPlot *plot = data;
    g_free(plot->restart);
    g_free(plot->mixture);
    g_clear_pointer(&plot->traces, g_ptr_array_unref);
    g_clear_pointer(&plot->terminations, gpss_trace_unref);
}

GpssPlot *gpss_plot_ref(GpssPlot *plot)
{
    return g_atomic_rc_box_acquire(plot);
}

void gpss_plot_unref(GpssPlot *plot)
{
    g_atomic_rc_box_release_full(plot, plot_clear);
}

static void begin_part(PlotProbe *probe, double clock)
{
    GpssPlot *plot = probe->plot;
    plot_clear(plot);
    plot->traces = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_trace_unref);
    for (guint i = 0; i < probe->n_series; i++) {
        GpssTrace *trace = gpss_trace_new();
        trace->max_cells = probe->max_cells;
        g_ptr_array_add(plot->traces, trace);
    }
    plot->terminations = gpss_trace_new();
    gpss_trace_add(plot->terminations, clock, 0);
    plot->start = plot->end = plot->reset_time = clock;
    plot->part++;
    probe->terminations = 0;
    probe->cleared = false;
}

/* A step of integration can be long, and the value moves all through it. */
static void add_ramp(GpssTrace *trace, double from, double to, double value)
{
    double before = gpss_trace_value_at(trace, from);
    for (int i = 0; i < RAMP_STEPS && !isnan(before) && before != value; i++)
        gpss_trace_add(trace, from + (to - from) * i / RAMP_STEPS,
                       before + (value - before) * (i + 0.5) / RAMP_STEPS);
}

static void read_series(PlotProbe *probe, GpssSim *sim)
{
    double clock = gpss_sim_get_clock(sim);
    if (probe->cleared || clock < probe->plot->end)
        begin_part(probe, clock);
    double before = probe->plot->end;
    probe->plot->end = clock;
    if (probe->part) {
        if (probe->plot->part != probe->part || clock < probe->from || probe->done)
            return;
        /* The clock has just moved on, so the values are still those of the close-up's edge. */
        probe->done = clock > probe->to;
        if (before < probe->from)
            clock = probe->from;
        else if (probe->done)
            return;
    }
    for (guint i = 0; i < probe->n_series; i++) {
        Series *series = &probe->series[i];
        GpssValue value;
        if (!gpss_watch_evaluate(series->watch, sim, 0, &value,
                                 series->failure ? NULL : &series->failure) ||
            value.kind == GPSS_VALUE_UNSPECIFIED || !isfinite(value.number))
            continue;
        GpssTrace *trace = g_ptr_array_index(probe->plot->traces, i);
        if (probe->integrates && clock > before)
            add_ramp(trace, before, clock, value.number);
        gpss_trace_add(trace, clock, value.number);
    }
}

static bool is_terminate(const PlotProbe *probe, int32_t block)
{
    return block >= 1 && block <= probe->model->n_blocks &&
           probe->model->blocks[block - 1]->verb == GPSS_VERB_TERMINATE;
}

static double read_termination_count(PlotProbe *probe, GpssSim *sim)
{
    GpssValue value;
    return gpss_watch_evaluate(probe->termination_count, sim, 0, &value, NULL) ? value.number : 0;
}

static bool attempt_cb(GpssSim *sim, int64_t xact, int32_t block, gpointer data)
{
    PlotProbe *probe = data;
    if (is_terminate(probe, block))
        probe->count_before = read_termination_count(probe, sim);
    return false;
}

static bool moved_cb(GpssSim *sim, const GpssMove *move, gpointer data)
{
    PlotProbe *probe = data;
    read_series(probe, sim);
    if (!probe->part && is_terminate(probe, move->to)) {
        probe->terminations += fmax(probe->count_before - read_termination_count(probe, sim), 0);
        gpss_trace_add(probe->plot->terminations, move->clock, probe->terminations);
    }
    return false;
}

static bool clock_cb(GpssSim *sim, gpointer data)
{
    PlotProbe *probe = data;
    read_series(probe, sim);
    return probe->done;
}

static void reset_cb(GpssSim *sim, bool cleared, gpointer data)
{
    PlotProbe *probe = data;
    /* Values from before any time has passed, such as those INITIAL replaces, do not count. */
    probe->cleared |= cleared || probe->plot->end == probe->plot->start;
    if (cleared)
        return;
    read_series(probe, sim);
    probe->plot->reset_time = probe->plot->end;
}

static void probe_clear(PlotProbe *probe)
{
    for (guint i = 0; i < probe->n_series; i++) {
        g_clear_pointer(&probe->series[i].watch, gpss_watch_free);
        g_clear_error(&probe->series[i].failure);
    }
    g_clear_pointer(&probe->termination_count, gpss_watch_free);
    g_clear_pointer(&probe->plot, gpss_plot_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlotProbe, probe_clear)

static void set_plot_error(GError **error, const char *expression, const GError *cause)
{
    g_set_error(error, GPSS_ERROR, GPSS_ERROR_USAGE, _("“%s” cannot be plotted. %s"), expression,
                cause ? cause->message : _("It has no value at any time in this run."));
}

static bool add_watches(PlotProbe *probe, const GpssSim *sim, const char *const *expressions,
                        GError **error)
{
    for (; expressions[probe->n_series]; probe->n_series++) {
        if (probe->n_series == GPSS_PLOT_MAX_SERIES) {
            g_set_error(error, GPSS_ERROR, GPSS_ERROR_USAGE,
                        _("The most expressions in one plot is %d. Make another plot of the rest."),
                        GPSS_PLOT_MAX_SERIES);
            return false;
        }
        g_autoptr(GError) cause = NULL;
        const char *expression = expressions[probe->n_series];
        probe->series[probe->n_series].watch = gpss_watch_new(sim, expression, &cause);
        if (cause) {
            set_plot_error(error, expression, cause);
            return false;
        }
    }
    probe->termination_count = gpss_watch_new(sim, "TG1", error);
    return probe->termination_count != NULL;
}

/* After ASSIGN 1,Lost a savevalue has only the number that the run gave to Lost. */
static const char *label_savevalue(const GpssSnapshot *snapshot, const GpssEntityInfo *savevalue)
{
    for (int32_t i = 0; !savevalue->name && i < snapshot->n_names; i++) {
        if (savevalue->number >= FIRST_SYSTEM_NUMBER &&
            snapshot->names[i].value.number == savevalue->number)
            return snapshot->names[i].name;
    }
    return savevalue->label;
}

static void prepare_warmup(GpssPlot *plot, const GpssModel *model, GpssSim *sim)
{
    g_autoptr(GpssSnapshot) end = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_LIGHT);
    g_autofree const char **labels = g_new0(const char *, end->n_savevalues + 1);
    for (int32_t i = 0; i < end->n_savevalues; i++)
        labels[i] = label_savevalue(end, &end->savevalues[i].entity);
    plot->restart = gpss_warm_up_write_restart(model, labels);
    plot->mixture = gpss_warm_up_check_model(model);
}

static bool follow(PlotProbe *probe, GpssRecipe *recipe, const char *const *expressions,
                   GCancellable *cancellable, GError **error)
{
    probe->plot = g_atomic_rc_box_new0(GpssPlot);
    probe->model = recipe->model;
    g_autoptr(GpssReplay) replay = gpss_replay_new(recipe, error);
    if (!replay || !add_watches(probe, replay->sim, expressions, error))
        return false;

    for (int32_t i = 0; i < probe->model->n_commands; i++)
        probe->integrates |= probe->model->commands[i]->verb == GPSS_VERB_INTEGRATE;
    begin_part(probe, 0);
    GpssSimHost host = {.moved = moved_cb,
                        .attempt = probe->part ? NULL : attempt_cb,
                        .clock = clock_cb,
                        .reset = reset_cb,
                        .cancellable = cancellable,
                        .data = probe};
    if (!gpss_probe_follow(replay, &host, probe->part ? &probe->done : NULL, error))
        return false;
    if (!probe->cleared)
        read_series(probe, replay->sim);
    if (!probe->part)
        prepare_warmup(probe->plot, probe->model, replay->sim);
    return true;
}

GpssPlot *gpss_probe_plot(GpssRecipe *recipe, const char *const *expressions, bool detailed,
                          GCancellable *cancellable, GError **error)
{
    guint count = CLAMP(g_strv_length((char **)expressions), 1, GPSS_PLOT_MAX_SERIES);
    g_auto(PlotProbe) probe = {.max_cells = detailed ? GPSS_PLOT_DETAILED_CELLS / count
                                                     : GPSS_TRACE_MAX_CELLS};
    if (!follow(&probe, recipe, expressions, cancellable, error))
        return NULL;
    for (guint i = 0; i < probe.n_series; i++) {
        GpssTrace *trace = g_ptr_array_index(probe.plot->traces, i);
        if (trace->cells->len == 0) {
            set_plot_error(error, expressions[i], probe.series[i].failure);
            return NULL;
        }
        gpss_trace_extend(trace, probe.plot->end);
    }
    return g_steal_pointer(&probe.plot);
}

GpssPlot *gpss_probe_close_up(GpssRecipe *recipe, const char *const *expressions,
                              const GpssPlot *whole, double from, double to,
                              GCancellable *cancellable, GError **error)
{
    g_auto(PlotProbe) probe = {.max_cells = GPSS_TRACE_MAX_CELLS,
                               .part = whole->part,
                               .from = fmax(from, whole->start),
                               .to = fmin(to, whole->end)};
    if (!follow(&probe, recipe, expressions, cancellable, error))
        return NULL;
    probe.plot->start = probe.from;
    probe.plot->end = fmin(probe.plot->end, probe.to);
    for (guint i = 0; i < probe.n_series; i++)
        gpss_trace_extend(g_ptr_array_index(probe.plot->traces, i), probe.plot->end);
    return g_steal_pointer(&probe.plot);
}

char *gpss_plot_warmup_statements(const GpssPlot *plot, double time)
{
    const GpssTrace *counts = plot->terminations;
    const GpssTraceCell *cell = gpss_trace_get_cell(counts, gpss_trace_find(counts, time));
    double before = cell->last;
    double after = gpss_trace_get_cell(counts, counts->cells->len - 1)->last - before;
    if (!(time > plot->start && time < plot->end) || after < 1)
        return NULL;

    /* Where no termination falls near that time, a timer has to end the warm-up. */
    GString *text = g_string_new(NULL);
    if (before < 1 || time - cell->end > (plot->end - plot->start) * WARMUP_TOLERANCE) {
        g_string_printf(text, "GENERATE ,,%s,1\nTERMINATE 1\n", gpss_number_exact(time).text);
        before++;
    }
    g_string_append_printf(text, "START %s,NP\nRESET\n%sSTART %s",
                           gpss_number_fixed(before, 0).text, plot->restart,
                           gpss_number_fixed(after, 0).text);
    return g_string_free(text, FALSE);
}
