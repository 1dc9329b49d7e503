#include "replay/probe/plotter.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "engine/watch.h"
#include "lang/warm-up.h"
#include "replay/probe/follow.h"

#include <math.h>

/* A START count will do for a warm-up if it ends within this share of the run from its time. */
#define WARMUP_TOLERANCE 0.01

enum {
    RAMP_STEPS = 32,
    BATCH = 128,
    FIRST_SYSTEM_NUMBER = 10000, /* that GPSS gives to a name */
};

/* Changes on their way to a trace, which takes them faster in a batch. */
typedef struct {
    GpssTrace *trace;
    guint count;
    GpssTraceChange changes[BATCH];
} Feed;

typedef struct {
    GpssWatch *watch;
    GpssChanges bit;
    GError *failure; /* the first */
    Feed feed;
} Series;

struct GpssPlotter {
    GpssPlot *plot;
    GpssSim *sim;
    bool integrates;
    guint n_series;
    GpssChanges series_bits, termination_bit;
    int64_t earlier_terminations; /* of the parts before this one */
    bool cleared; /* the traces are of a part that is over, and go if another begins */

    /* A close-up reads only this much of the run. */
    int64_t part;
    double from, to;
    bool done;

    Feed terminations;
    Series series[GPSS_PLOT_MAX_SERIES];
};

static void drop_traces(GpssPlot *plot)
{
    g_clear_pointer(&plot->traces, g_ptr_array_unref);
    g_clear_pointer(&plot->terminations, gpss_trace_unref);
}

static void plot_clear(gpointer data)
{
    GpssPlot *plot = data;
    g_strfreev(plot->expressions);
    g_free(plot->restart);
    g_free(plot->mixture);
    drop_traces(plot);
}

GpssPlot *gpss_plot_ref(GpssPlot *plot)
{
    return g_atomic_rc_box_acquire(plot);
}

void gpss_plot_unref(GpssPlot *plot)
{
    g_atomic_rc_box_release_full(plot, plot_clear);
}

static void flush(Feed *feed)
{
    gpss_trace_add_all(feed->trace, feed->changes, feed->count);
    feed->count = 0;
}

static inline void add_change(Feed *feed, double time, double value)
{
    feed->changes[feed->count] = (GpssTraceChange){time, value};
    if (++feed->count == BATCH)
        flush(feed);
}

static GpssTrace *begin_trace(Feed *feed)
{
    feed->count = 0;
    return feed->trace = gpss_trace_new();
}

static G_GNUC_NO_INLINE void begin_part(GpssPlotter *self, double clock)
{
    GpssPlot *plot = self->plot;
    drop_traces(plot);
    plot->traces = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_trace_unref);
    for (guint i = 0; i < self->n_series; i++) {
        GpssTrace *trace = begin_trace(&self->series[i].feed);
        if (plot->detailed)
            trace->max_cells = GPSS_PLOT_DETAILED_CELLS / self->n_series;
        g_ptr_array_add(plot->traces, trace);
    }
    plot->terminations = begin_trace(&self->terminations);
    gpss_trace_add(plot->terminations, clock, 0);
    plot->start = plot->end = plot->reset_time = clock;
    plot->part++;
    self->cleared = false;
}

/* A step of integration can be long, and the value moves all through it. */
static G_GNUC_NO_INLINE void add_ramp(Feed *feed, double from, double to, double value)
{
    flush(feed);
    GpssTrace *trace = feed->trace;
    double before = gpss_trace_value_at(trace, from);
    for (int i = 0; i < RAMP_STEPS && !isnan(before) && before != value; i++)
        gpss_trace_add(trace, from + (to - from) * i / RAMP_STEPS,
                       before + (value - before) * (i + 0.5) / RAMP_STEPS);
}

static inline void read_changed(GpssPlotter *self, GpssChanges changes, double before, double clock)
{
    if (changes & self->termination_bit) {
        int64_t count = gpss_sim_count_terminations(self->sim) - self->earlier_terminations;
        add_change(&self->terminations, clock, (double)count);
    }
    Series *series = self->series;
    for (changes &= self->series_bits; changes; changes &= ~series++->bit) {
        if (!(changes & series->bit))
            continue;
        double value =
            gpss_watch_read(series->watch, self->sim, series->failure ? NULL : &series->failure);
        if (!isfinite(value))
            continue;
        if (self->integrates && clock > before)
            add_ramp(&series->feed, before, clock, value);
        add_change(&series->feed, clock, value);
    }
}

static G_GNUC_NO_INLINE void hear_with_care(GpssPlotter *self, GpssChanges changes, double clock)
{
    if (self->cleared) {
        if (!changes)
            return;
        begin_part(self, clock);
        changes = GPSS_CHANGES_ALL;
    }
    double before = self->plot->end;
    self->plot->end = clock;
    if (self->part) {
        if (self->plot->part != self->part || clock < self->from || self->done)
            return;
        /* The clock has just moved on, so the values are still those of the close-up's edge. */
        self->done = clock > self->to;
        if (before < self->from) {
            clock = self->from;
            changes = GPSS_CHANGES_ALL;
        } else if (self->done) {
            return;
        }
    }
    read_changed(self, changes, before, clock);
}

void gpss_plotter_hear_changes(GpssPlotter *self, GpssChanges changes, double clock)
{
    /* Only these need to know how far the run has come. Every run ends with all bits, or with none.
     */
    if (self->cleared || self->part || self->integrates || !changes || changes == GPSS_CHANGES_ALL)
        hear_with_care(self, changes, clock);
    else
        read_changed(self, changes, clock, clock);
}

void gpss_plotter_hear_reset(GpssPlotter *self, bool cleared)
{
    /* Values from before any time has passed, such as those INITIAL replaces, do not count. */
    self->cleared |= cleared || gpss_sim_get_clock(self->sim) == self->plot->start;
    if (self->cleared)
        self->earlier_terminations = gpss_sim_count_terminations(self->sim);
    if (cleared)
        return;
    gpss_plotter_hear_changes(self, GPSS_CHANGES_ALL, gpss_sim_get_clock(self->sim));
    self->plot->reset_time = self->plot->end;
}

void gpss_plotter_free(GpssPlotter *self)
{
    for (guint i = 0; i < self->n_series; i++) {
        g_clear_pointer(&self->series[i].watch, gpss_watch_free);
        g_clear_error(&self->series[i].failure);
    }
    g_clear_pointer(&self->plot, gpss_plot_unref);
    g_free(self);
}

static void set_plot_error(GError **error, const char *expression, const GError *cause)
{
    g_set_error(error, GPSS_ERROR, GPSS_ERROR_USAGE, _("“%s” cannot be plotted. %s"), expression,
                cause ? cause->message : _("It has no value at any time in this run."));
}

static GpssChanges take_bit(GpssChanges *unused)
{
    GpssChanges lowest = *unused & ~(*unused - 1);
    *unused &= ~lowest;
    return lowest;
}

/* Has that bit come with every change of an SNA of the whole run. */
static void follow_sna(GpssSim *sim, const char *sna, GpssChanges bit)
{
    g_autoptr(GpssWatch) watch = gpss_watch_new(sim, sna, NULL);
    gpss_watch_follow(watch, bit);
    gpss_watch_evaluate(watch, sim, 0, &(GpssValue){0}, NULL);
}

static bool add_series(GpssPlotter *self, GpssChanges *unused, GError **error)
{
    for (char **expression = self->plot->expressions; *expression; expression++) {
        GpssChanges bit = take_bit(unused);
        if (self->n_series == GPSS_PLOT_MAX_SERIES || !bit) {
            g_set_error(error, GPSS_ERROR, GPSS_ERROR_USAGE,
                        _("The most expressions in one plot is %d. Make another plot of the rest."),
                        GPSS_PLOT_MAX_SERIES);
            return false;
        }
        g_autoptr(GError) cause = NULL;
        GpssWatch *watch = gpss_watch_new(self->sim, *expression, &cause);
        if (!watch) {
            set_plot_error(error, *expression, cause);
            return false;
        }
        gpss_watch_follow(watch, bit);
        self->series_bits |= bit;
        self->series[self->n_series++] = (Series){watch, bit};
    }
    return true;
}

static GpssPlotter *plotter_new(GpssPlotter start, const GpssPlotRequest *request,
                                GpssChanges *unused, GError **error)
{
    g_autoptr(GpssPlotter) self = g_memdup2(&start, sizeof start);
    self->plot = g_atomic_rc_box_new0(GpssPlot);
    self->plot->expressions = g_strdupv((char **)request->expressions);
    self->plot->detailed = request->detailed;
    GpssChanges clock_bit = take_bit(unused);
    self->termination_bit = take_bit(unused);
    if (!add_series(self, unused, error))
        return NULL;

    const GpssModel *model = gpss_sim_get_model(self->sim);
    for (int32_t i = 0; i < model->n_commands; i++)
        self->integrates |= model->commands[i]->verb == GPSS_VERB_INTEGRATE;
    if (self->part || self->integrates)
        follow_sna(self->sim, "AC1", clock_bit);
    if (!self->part)
        follow_sna(self->sim, "TG1", self->termination_bit);
    begin_part(self, 0);
    return g_steal_pointer(&self);
}

GpssPlotter *gpss_plotter_new(GpssSim *sim, const GpssPlotRequest *request, GpssChanges *unused,
                              GError **error)
{
    return plotter_new((GpssPlotter){.sim = sim}, request, unused, error);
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

static void hear_end(GpssPlotter *self)
{
    if (!self->cleared)
        gpss_plotter_hear_changes(self, GPSS_CHANGES_ALL, gpss_sim_get_clock(self->sim));
    flush(&self->terminations);
    for (guint i = 0; i < self->n_series; i++)
        flush(&self->series[i].feed);
}

static GpssPlot *take_plot(GpssPlotter *self)
{
    for (guint i = 0; i < self->n_series; i++)
        gpss_trace_extend(g_ptr_array_index(self->plot->traces, i), self->plot->end);
    return g_steal_pointer(&self->plot);
}

GpssPlot *gpss_plotter_finish(GpssPlotter *self, GError **error)
{
    hear_end(self);
    for (guint i = 0; i < self->n_series; i++) {
        const GpssTrace *trace = g_ptr_array_index(self->plot->traces, i);
        if (trace->cells->len == 0) {
            set_plot_error(error, self->plot->expressions[i], self->series[i].failure);
            return NULL;
        }
    }
    prepare_warmup(self->plot, gpss_sim_get_model(self->sim), self->sim);
    return take_plot(self);
}

static bool changed_cb(GpssSim *sim, GpssChanges changes, double clock, gpointer data)
{
    GpssPlotter *self = data;
    gpss_plotter_hear_changes(self, changes, clock);
    return self->done;
}

static void reset_cb(GpssSim *sim, bool cleared, gpointer data)
{
    gpss_plotter_hear_reset(data, cleared);
}

static bool follow(GpssPlotter *self, GpssReplay *replay, GCancellable *cancellable, GError **error)
{
    GpssSimHost host = {
        .changed = changed_cb, .reset = reset_cb, .cancellable = cancellable, .data = self};
    return self && gpss_probe_follow(replay, &host, self->part ? &self->done : NULL, error);
}

GpssPlot *gpss_probe_plot(GpssRecipe *recipe, const char *const *expressions, bool detailed,
                          GCancellable *cancellable, GError **error)
{
    g_autoptr(GpssReplay) replay = gpss_replay_new(recipe, error);
    if (!replay)
        return NULL;
    g_autoptr(GpssPlotter) self =
        gpss_plotter_new(replay->sim, &(GpssPlotRequest){expressions, detailed},
                         &(GpssChanges){GPSS_CHANGES_ALL}, error);
    return follow(self, replay, cancellable, error) ? gpss_plotter_finish(self, error) : NULL;
}

GpssPlot *gpss_probe_close_up(GpssRecipe *recipe, const char *const *expressions,
                              const GpssPlot *whole, double from, double to,
                              GCancellable *cancellable, GError **error)
{
    g_autoptr(GpssReplay) replay = gpss_replay_new(recipe, error);
    if (!replay)
        return NULL;
    GpssPlotter start = {.sim = replay->sim,
                         .part = whole->part,
                         .from = fmax(from, whole->start),
                         .to = fmin(to, whole->end)};
    g_autoptr(GpssPlotter) self = plotter_new(start, &(GpssPlotRequest){expressions},
                                              &(GpssChanges){GPSS_CHANGES_ALL}, error);
    if (!follow(self, replay, cancellable, error))
        return NULL;
    hear_end(self);
    self->plot->start = self->from;
    self->plot->end = fmin(self->plot->end, self->to);
    return take_plot(self);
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
