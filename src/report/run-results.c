#include "report/run-results.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/lists.h"
#include "base/progress.h"
#include "replay/probe/plotter.h"
#include "report/measure.h"

enum {
    MOST_SEEDS = 12, /* that are listed for one stream */
    MOST_STREAMS = 30,
    PROGRESS_BLOCKS = 1 << 22,
};

typedef struct {
    GpssStreamUse use;
    int n_seeds;
    int32_t seeds[MOST_SEEDS];
} Stream;

/* A report that is laid out only if it is still among the last when the run ends. */
typedef struct {
    GpssSnapshot *snapshot;
    GpssSheet *measures;
} Moment;

typedef struct {
    GpssRunResults *results;
    const GpssRunRequest *request;
    GpssSim *sim;
    GArray *streams; /* by number */
    GArray *moments;
    GpssSampler *sampler;
    bool has_wanted_report;
    GpssPlotter *plotters[GPSS_RUN_MAX_PLOTS + 1]; /* up to a NULL */
} Gatherer;

GpssSnapshot *gpss_run_choose_result(GpssSnapshot *last_report, GpssSnapshot *latest, bool ended)
{
    return ended && last_report ? last_report : latest;
}

static Stream *find_stream(GArray *streams, int32_t number)
{
    guint i = 0;
    while (i < streams->len && g_array_index(streams, Stream, i).use.stream < number)
        i++;
    if (i == streams->len || g_array_index(streams, Stream, i).use.stream != number)
        g_array_insert_vals(streams, i, &(Stream){{.stream = number}}, 1);
    return &g_array_index(streams, Stream, i);
}

/* A seed counts once something is drawn after it. */
static void note_seeds(Gatherer *self)
{
    g_autoptr(GArray) uses = gpss_sim_list_stream_use(self->sim);
    for (guint i = 0; i < MIN(uses->len, MOST_STREAMS + 1); i++) {
        GpssStreamUse use = g_array_index(uses, GpssStreamUse, i);
        Stream *stream = find_stream(self->streams, use.stream);
        if (use.states == stream->use.states)
            continue;
        bool is_new = stream->n_seeds == 0 || use.seed != stream->use.seed;
        if (is_new && stream->n_seeds < MOST_SEEDS)
            stream->seeds[stream->n_seeds] = use.seed;
        stream->n_seeds += is_new;
        stream->use = use;
    }
}

static char *describe_seeds(const GArray *streams)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < MIN(streams->len, MOST_STREAMS); i++) {
        const Stream *stream = &g_array_index(streams, Stream, i);
        g_string_append_printf(out, "%sRN%d =", i ? "; " : "", stream->use.stream);
        for (int k = 0; k < MIN(stream->n_seeds, MOST_SEEDS); k++)
            g_string_append_printf(out, "%s %d", k ? "," : "", stream->seeds[k]);
        g_string_append(out, stream->n_seeds > MOST_SEEDS ? ", …" : "");
    }
    g_string_append(out, streams->len > MOST_STREAMS ? "; …" : "");
    return g_string_free(out, FALSE);
}

/* The end of every START is announced here, even of one that writes no report. */
static void journal_cb(const char *line, gpointer data)
{
    Gatherer *self = data;
    const GpssRunListener *listener = &self->request->listener;
    if (listener->journal)
        listener->journal(line, listener->data);
    g_queue_push_tail(&self->results->journal, g_strdup(line));
    if (self->results->journal.length > GPSS_RUN_MAX_JOURNAL) {
        g_free(g_queue_pop_head(&self->results->journal));
        self->results->journal_is_cut = true;
    }
    note_seeds(self);
}

static void clear_moment(gpointer data)
{
    Moment *moment = data;
    gpss_snapshot_unref(moment->snapshot);
    g_clear_pointer(&moment->measures, gpss_sheet_unref);
}

static void keep_moment(Gatherer *self, GpssSnapshot *snapshot)
{
    const GArray *measures = self->request->measures;
    Moment moment = {gpss_snapshot_ref(snapshot),
                     measures ? gpss_user_measures_evaluate(measures, self->sim) : NULL};
    const GPtrArray *expressions = self->request->expressions;
    g_ptr_array_set_size(self->results->values, 0);
    for (guint i = 0; expressions && i < expressions->len; i++)
        g_ptr_array_add(self->results->values,
                        gpss_watch_value_take(self->sim, expressions->pdata[i], 0));
    if (self->moments->len == MAX(self->request->n_reports, 1))
        g_array_remove_index(self->moments, 0);
    g_array_append_val(self->moments, moment);
}

static void report_cb(GpssSnapshot *snapshot, gpointer data)
{
    Gatherer *self = data;
    if (self->has_wanted_report)
        return;
    self->has_wanted_report = snapshot->report_number == self->request->until_report;
    keep_moment(self, snapshot);
    if (self->sampler)
        gpss_sampler_mark(self->sampler);
}

static void observed_cb(GpssEntityKind kind, int32_t number, double value, double weight,
                        gpointer data)
{
    gpss_sampler_add(((Gatherer *)data)->sampler, kind, number, value, weight);
}

static bool changed_cb(GpssSim *sim, GpssChanges changes, double clock, gpointer data)
{
    for (GpssPlotter **plotter = ((Gatherer *)data)->plotters; *plotter; plotter++)
        gpss_plotter_hear_changes(*plotter, changes, clock);
    return false;
}

static void reset_cb(GpssSim *sim, bool cleared, gpointer data)
{
    Gatherer *self = data;
    if (self->sampler)
        gpss_sampler_reset(self->sampler);
    for (GpssPlotter **plotter = self->plotters; *plotter; plotter++)
        gpss_plotter_hear_reset(*plotter, cleared);
}

static void begin_plots(Gatherer *self)
{
    GpssChanges unused = GPSS_CHANGES_ALL;
    GpssPlotter **next = self->plotters;
    for (guint i = 0; i < self->request->n_plots; i++) {
        *next = gpss_plotter_new(self->sim, &self->request->plots[i], &unused, NULL);
        next += *next != NULL;
    }
}

static void end_plots(Gatherer *self)
{
    for (GpssPlotter **plotter = self->plotters; *plotter; plotter++) {
        GpssPlot *plot = gpss_plotter_finish(*plotter, NULL);
        if (plot)
            g_ptr_array_add(self->results->plots, plot);
        g_clear_pointer(plotter, gpss_plotter_free);
    }
}

static GpssSimStatus run(Gatherer *self, GpssReplay *replay)
{
    const GpssRunListener *listener = &self->request->listener;
    for (int64_t next = PROGRESS_BLOCKS; next < replay->recipe->end && !self->has_wanted_report;) {
        GpssSimStatus status = gpss_replay_run(replay, next);
        if (status != GPSS_SIM_PAUSED)
            return status;
        if (gpss_sim_get_position(self->sim) < next)
            continue;
        next += PROGRESS_BLOCKS;
        if (listener->progress)
            listener->progress(self->sim, listener->data);
    }
    return self->has_wanted_report ? GPSS_SIM_FINISHED : gpss_replay_finish(replay);
}

char *gpss_run_describe_stop(const GpssModel *model, const GpssDiagnostic *stop)
{
    const char *file = model->files[stop->span.file].name;
    g_autofree char *place =
        *file ? g_strdup_printf(_("Error stop on line %d of “%s”."), stop->span.line, file)
              : g_strdup(_("Error stop."));

    return g_strjoin(" ", place, stop->message, stop->remedy, NULL);
}

static char *describe_stop(const Gatherer *self)
{
    const GpssRunListener *listener = &self->request->listener;
    return (listener->describe_stop ? listener->describe_stop : gpss_run_describe_stop)(
        self->results->recipe->model, &gpss_sim_get_stop(self->sim)->diagnostic);
}

static void conclude(Gatherer *self, GpssSimStatus status)
{
    GpssRunResults *results = self->results;
    results->status = self->has_wanted_report ? GPSS_SIM_FINISHED : status;
    if (results->status == GPSS_SIM_ERROR_STOP || results->status == GPSS_SIM_LIMIT)
        results->stop = describe_stop(self);

    GArray *moments = self->moments;
    GpssSnapshot *report = gpss_run_choose_result(
        moments->len ? g_array_index(moments, Moment, moments->len - 1).snapshot : NULL, NULL,
        results->status == GPSS_SIM_FINISHED || results->status == GPSS_SIM_HALTED);
    results->snapshot =
        report ? gpss_snapshot_ref(report) : gpss_sim_snapshot(self->sim, GPSS_SNAPSHOT_REPORT);
    if (!report)
        keep_moment(self, results->snapshot);
    for (guint i = 0; i < MIN(moments->len, self->request->n_reports); i++) {
        const Moment *moment = &g_array_index(moments, Moment, i);
        g_ptr_array_add(results->reports, gpss_run_report_new(moment->snapshot, moment->measures));
    }
    results->samples = self->sampler ? gpss_sampler_finish(self->sampler, report != NULL) : NULL;
    note_seeds(self);
    results->seeds = describe_seeds(self->streams);
}

GpssRunResults *gpss_run_results_new(GpssRecipe *recipe, const GpssRunRequest *request,
                                     GCancellable *cancellable, GError **error)
{
    static const GpssRunRequest bare = {0};
    request = request ? request : &bare;
    g_autoptr(GpssReplay) replay = gpss_replay_new(recipe, error);
    if (!replay)
        return NULL;
    g_autoptr(GpssRunResults) results = g_new0(GpssRunResults, 1);
    results->recipe = gpss_recipe_cut(recipe, recipe->sent->len, recipe->end);
    results->recipe->options->timeout = 0;
    results->reports = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_run_report_unref);
    results->values = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_watch_value_free);
    results->plots = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_plot_unref);

    g_autoptr(GArray) streams = g_array_new(FALSE, FALSE, sizeof(Stream));
    g_autoptr(GArray) moments = gpss_array_new(sizeof(Moment), clear_moment);
    g_autoptr(GpssSampler) sampler =
        request->sampled ? gpss_sampler_new(replay->sim, request->sampled) : NULL;
    Gatherer self = {results, request, replay->sim, streams, moments, sampler};
    begin_plots(&self);
    gpss_sim_set_host(replay->sim, &(GpssSimHost){.journal = journal_cb,
                                                  .report = report_cb,
                                                  .observed = sampler ? observed_cb : NULL,
                                                  .changed = *self.plotters ? changed_cb : NULL,
                                                  .reset = reset_cb,
                                                  .cancellable = cancellable,
                                                  .data = &self});
    GpssSimStatus status = run(&self, replay);
    end_plots(&self);
    if (g_cancellable_set_error_if_cancelled(cancellable, error) || !gpss_progress_check(error))
        return NULL;
    conclude(&self, status);
    return g_steal_pointer(&results);
}

void gpss_run_results_free(GpssRunResults *results)
{
    gpss_recipe_unref(results->recipe);
    g_free(results->stop);
    g_clear_pointer(&results->snapshot, gpss_snapshot_unref);
    g_ptr_array_unref(results->reports);
    g_clear_pointer(&results->samples, gpss_samples_unref);
    g_queue_clear_full(&results->journal, g_free);
    g_free(results->seeds);
    g_ptr_array_unref(results->values);
    g_ptr_array_unref(results->plots);
    g_free(results);
}

GpssPlot *gpss_run_results_find_plot(const GpssRunResults *results, const GpssPlotRequest *plot)
{
    for (guint i = 0; i < results->plots->len; i++) {
        GpssPlot *found = results->plots->pdata[i];
        if (found->detailed == plot->detailed &&
            g_strv_equal((const char *const *)found->expressions, plot->expressions))
            return found;
    }
    return NULL;
}

bool gpss_run_results_check(const GpssRunResults *results, GError **error)
{
    if (results->stop)
        g_set_error_literal(error, GPSS_ERROR,
                            results->status == GPSS_SIM_LIMIT ? GPSS_ERROR_LIMIT : GPSS_ERROR_STOP,
                            results->stop);
    return !results->stop;
}

GpssRunReport *gpss_run_results_make_report(GpssRecipe *recipe, int32_t number,
                                            const GArray *measures, GCancellable *cancellable,
                                            GError **error)
{
    GpssRunRequest request = {.n_reports = 1, .measures = measures, .until_report = number};
    g_autoptr(GpssRunResults) results = gpss_run_results_new(recipe, &request, cancellable, error);
    return results && gpss_run_results_check(results, error)
               ? gpss_run_report_ref(gpss_run_results_get_report(results))
               : NULL;
}
