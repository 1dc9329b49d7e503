#include "app/features/charts/feed.h"

#include "app/document/other-files.h"
#include "app/document/results.h"
#include "app/support/job-queue.h"
#include "data/observed.h"
#include "project/measures.h"
#include "project/runs.h"

#include <math.h>

/* A trace is too coarse for a view once fewer of its cells than this fit across. */
#define FEWEST_CELLS_IN_SIGHT 2000

/* The data of one run, and the replay that is getting them. */
typedef struct {
    GpssChartData *data;
    GError *error;
    WbJobQueue replay;
} Slot;

struct _WbChartFeed {
    GObject parent;

    GpssChartSpec *spec; /* what the slots are for */
    Slot current, compared;
    bool outdated;             /* the current slot, or the replay that will fill it */
    int64_t position;          /* that it was asked for */
    Slot tested;               /* the current data with their fit and verdict */
    bool has_tests_of_current; /* or else of an earlier live run, until its own come */
    Slot close_up;             /* of the current plot */
    GpssRange times;           /* that it was asked for */
    json_t *data_member;       /* the project's, when the observed values were asked for */
    GFileMonitor *monitor;     /* of their file, or NULL */
};

G_DEFINE_FINAL_TYPE(WbChartFeed, wb_chart_feed, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
    Slot *slot;
    GpssChartSpec *spec;
    GpssRecipe *recipe; /* with `snapshot`, for the current run */
    GpssSnapshot *snapshot;
    GPtrArray *runs; /* with `recipe` and `files`, for the compared one */
    GPtrArray *uses; /* with `files`, for observed values */
    GpssFiles *files;
    GpssPlot *whole; /* with `recipe` and `times`, for a close-up */
    GpssRange times;
    GpssChartData *data, *compared; /* to test */
} Job;

static void job_free(gpointer data)
{
    Job *job = data;
    gpss_chart_spec_free(job->spec);
    g_clear_pointer(&job->recipe, gpss_recipe_unref);
    g_clear_pointer(&job->snapshot, gpss_snapshot_unref);
    g_clear_pointer(&job->runs, g_ptr_array_unref);
    g_clear_pointer(&job->uses, g_ptr_array_unref);
    g_clear_pointer(&job->files, gpss_files_unref);
    g_clear_pointer(&job->whole, gpss_plot_unref);
    g_clear_pointer(&job->data, gpss_chart_data_unref);
    g_clear_pointer(&job->compared, gpss_chart_data_unref);
    g_free(job);
}

static gpointer collect(gpointer task, GCancellable *cancellable, GError **error)
{
    const Job *job = task;
    if (job->data)
        return gpss_chart_data_test(job->spec, job->data, job->compared);
    if (job->uses)
        return gpss_chart_data_read_observed(job->spec, job->uses, job->files, cancellable, error);
    if (job->runs)
        return gpss_chart_data_collect_compared(job->spec, job->runs, job->recipe, job->files,
                                                cancellable, error);
    if (!job->whole)
        return gpss_chart_data_collect(job->spec, job->recipe, job->snapshot, cancellable, error);
    g_autoptr(GpssChartData) data = gpss_chart_data_new(NULL);
    data->plot =
        gpss_probe_close_up(job->recipe, (const char *const *)job->spec->expressions, job->whole,
                            job->times.from, job->times.to, cancellable, error);
    return data->plot ? g_steal_pointer(&data) : NULL;
}

static void slot_clear(Slot *slot)
{
    wb_job_queue_cancel(&slot->replay);
    g_clear_pointer(&slot->data, gpss_chart_data_unref);
    g_clear_error(&slot->error);
}

static void collected_cb(gpointer owner, gpointer job, gpointer data, const GError *error)
{
    WbChartFeed *self = owner;
    Slot *slot = ((Job *)job)->slot;
    if (slot == &self->compared)
        slot_clear(&self->tested);
    else if (slot == &self->current)
        self->has_tests_of_current = false;
    slot_clear(slot);
    slot->data = data;
    slot->error = error ? g_error_copy(error) : NULL;
    g_signal_emit(owner, changed_signal, 0);
}

static void start(WbChartFeed *self, Job job)
{
    job.spec = gpss_chart_spec_copy(self->spec);
    wb_job_queue_replace(&job.slot->replay, g_memdup2(&job, sizeof job));
}

static bool slot_is_empty(const Slot *slot)
{
    return !slot->data && !slot->error && !wb_job_queue_is_busy(&slot->replay);
}

static void forget_compared(WbChartFeed *self)
{
    slot_clear(&self->compared);
    slot_clear(&self->tested);
    g_clear_pointer(&self->data_member, json_decref);
    g_clear_object(&self->monitor);
}

static void follow_spec(WbChartFeed *self, const GpssChartSpec *spec)
{
    if (self->spec && (!gpss_chart_specs_match(self->spec, spec) || self->spec->runs != spec->runs))
        wb_chart_feed_clear(self);
    bool compares_anew = self->spec && (g_strcmp0(self->spec->compare, spec->compare) != 0 ||
                                        g_strcmp0(self->spec->observed, spec->observed) != 0);
    if (compares_anew)
        forget_compared(self);
    if (self->spec && self->spec->distribution != spec->distribution)
        slot_clear(&self->tested);
    g_clear_pointer(&self->spec, gpss_chart_spec_free);
    self->spec = gpss_chart_spec_copy(spec);
}

static void request_current(WbChartFeed *self, WbRun *run, GpssSnapshot *snapshot)
{
    if (wb_run_get_state(run) == WB_RUN_RUNNING) {
        wb_chart_feed_outdate(self, wb_run_is_live(run));
        return;
    }
    /* A plot is of all the run, wherever in its past the user is looking. */
    int64_t position =
        self->spec->kind == GPSS_CHART_PLOT ? wb_run_get_extent(run) : snapshot->position;
    if (position != self->position)
        self->outdated = true;
    if (wb_job_queue_is_busy(&self->current.replay) ||
        !(self->outdated || slot_is_empty(&self->current)))
        return;
    self->outdated = false;
    self->position = position;
    slot_clear(&self->close_up);
    start(self, (Job){.slot = &self->current,
                      .recipe = gpss_recipe_ref(wb_run_get_recipe(run)),
                      .snapshot = gpss_snapshot_ref(snapshot)});
}

static void request_compared(WbChartFeed *self, WbDocument *document, GpssRecipe *own)
{
    GpssFiles *read = self->compared.data ? self->compared.data->files : NULL;
    if (read)
        wb_document_watch_other_files(document, read);
    if (read && !wb_document_other_files_are_current(document, read))
        slot_clear(&self->compared);
    if (slot_is_empty(&self->compared))
        start(self, (Job){.slot = &self->compared,
                          .recipe = gpss_recipe_ref(own),
                          .runs = gpss_project_dup_runs(wb_document_get_project(document)),
                          .files = wb_document_new_files(document)});
}

static void file_changed_cb(WbChartFeed *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT && event != G_FILE_MONITOR_EVENT_DELETED)
        return;
    forget_compared(self);
    g_signal_emit(self, changed_signal, 0);
}

static void watch_file(WbChartFeed *self, const GpssDataUse *use, GpssFiles *files)
{
    g_autofree char *path = use && files && use->file && !use->values
                                ? gpss_files_resolve(files, use->file, NULL, NULL)
                                : NULL;
    g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;
    self->monitor = file ? g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(file_changed_cb), self,
                                G_CONNECT_SWAPPED);
}

static void request_observed(WbChartFeed *self, WbDocument *document)
{
    const GpssProject *project = wb_document_get_project(document);
    const json_t *member = gpss_project_get_member(project, "data");
    bool is_same = member == self->data_member || json_equal(member, self->data_member);
    if (is_same && !slot_is_empty(&self->compared))
        return;
    forget_compared(self);
    self->data_member = json_deep_copy(member);
    Job job = {.slot = &self->compared,
               .uses = gpss_project_dup_data(project),
               .files = wb_document_new_files(document)};
    watch_file(self, gpss_data_uses_find(job.uses, self->spec->observed), job.files);
    start(self, job);
}

static void request_tests(WbChartFeed *self)
{
    GpssChartData *data = self->current.data, *compared = self->compared.data;
    if (!data || !gpss_chart_spec_has_tests(self->spec, compared)) {
        slot_clear(&self->tested);
    } else if (slot_is_empty(&self->tested) ||
               !(self->has_tests_of_current || wb_job_queue_is_busy(&self->tested.replay))) {
        self->has_tests_of_current = true;
        start(self, (Job){.slot = &self->tested,
                          .data = gpss_chart_data_ref(data),
                          .compared = compared ? gpss_chart_data_ref(compared) : NULL});
    }
}

static bool suffices(const GpssPlot *plot, GpssRange times)
{
    for (guint i = 0; i < plot->traces->len; i++) {
        const GpssTrace *trace = g_ptr_array_index(plot->traces, i);
        if (trace->resolution * FEWEST_CELLS_IN_SIGHT > times.to - times.from)
            return false;
    }
    return plot->start <= times.from && plot->end >= times.to;
}

void wb_chart_feed_look_at(WbChartFeed *self, WbRun *run, GpssRange times)
{
    GpssPlot *whole = self->current.data ? self->current.data->plot : NULL;
    if (!whole || self->outdated || wb_job_queue_is_busy(&self->current.replay) ||
        isnan(times.from))
        return;
    times = (GpssRange){fmax(times.from, whole->start), fmin(times.to, whole->end)};
    bool asked = !slot_is_empty(&self->close_up) && times.from == self->times.from &&
                 times.to == self->times.to;
    if (asked || times.to <= times.from || suffices(whole, times) ||
        (self->close_up.data && suffices(self->close_up.data->plot, times)))
        return;
    self->times = times;
    double margin = 2 * (times.to - times.from); /* to pan in */
    start(self, (Job){.slot = &self->close_up,
                      .recipe = gpss_recipe_ref(wb_run_get_recipe(run)),
                      .whole = gpss_plot_ref(whole),
                      .times = {times.from - margin, times.to + margin}});
}

static void add_close_up(GpssChart *chart, const GpssPlot *whole, const GpssPlot *near)
{
    for (guint s = 0; s < chart->series->len; s++) {
        GpssSeries *series = gpss_chart_get_series(chart, s);
        guint index;
        if (g_ptr_array_find(whole->traces, series->trace, &index))
            series->close_up = gpss_trace_ref(g_ptr_array_index(near->traces, index));
    }
}

GpssRunChart *wb_chart_feed_build(WbChartFeed *self, WbDocument *document,
                                  const GpssChartSpec *spec, GError **error)
{
    WbRun *run = wb_document_get_run(document);
    GpssProject *project = wb_document_get_project(document);
    GpssSnapshot *snapshot = wb_results_find_snapshot(run);
    bool needs_replay = spec->kind == GPSS_CHART_PLOT || spec->kind == GPSS_CHART_WAITS;
    follow_spec(self, spec);
    if (snapshot && (needs_replay || spec->kind == GPSS_CHART_TABLE))
        request_current(self, run, snapshot);
    if (spec->observed && gpss_chart_spec_is_histogram(spec))
        request_observed(self, document);
    else if (spec->compare && wb_run_get_recipe(run))
        request_compared(self, document, wb_run_get_recipe(run));
    request_tests(self);

    if (self->current.error) {
        g_propagate_error(error, g_error_copy(self->current.error));
        return NULL;
    }
    if (!self->current.data && (needs_replay || !snapshot))
        return NULL;
    GpssChartData *known = self->tested.data ? self->tested.data : self->current.data;
    g_autoptr(GpssChartData) data =
        known ? gpss_chart_data_ref(known) : gpss_chart_data_new(snapshot);
    GpssRunChart *result = gpss_run_chart_build(spec, data, self->compared.data,
                                                gpss_project_get_time_unit(project), error);
    if (result && self->close_up.data)
        add_close_up(result->chart, data->plot, self->close_up.data->plot);
    if (result && self->compared.error) {
        g_free(result->warning);
        result->warning = g_strdup(self->compared.error->message);
        result->overflows = false;
    }
    return result;
}

bool wb_chart_feed_is_busy(WbChartFeed *self)
{
    return wb_job_queue_is_busy(&self->current.replay) ||
           wb_job_queue_is_busy(&self->compared.replay) ||
           wb_job_queue_is_busy(&self->tested.replay) ||
           wb_job_queue_is_busy(&self->close_up.replay);
}

void wb_chart_feed_outdate(WbChartFeed *self, bool keep)
{
    self->outdated = true;
    slot_clear(&self->close_up);
    if (!keep) {
        slot_clear(&self->current);
        slot_clear(&self->tested);
    }
    /* Another model runs with the options of this one's run. */
    if (self->compared.error || (self->compared.data && self->compared.data->files))
        slot_clear(&self->compared);
}

void wb_chart_feed_clear(WbChartFeed *self)
{
    slot_clear(&self->current);
    forget_compared(self);
    slot_clear(&self->close_up);
    g_clear_pointer(&self->spec, gpss_chart_spec_free);
}

static void wb_chart_feed_dispose(GObject *object)
{
    wb_chart_feed_clear(WB_CHART_FEED(object));
    G_OBJECT_CLASS(wb_chart_feed_parent_class)->dispose(object);
}

static void wb_chart_feed_class_init(WbChartFeedClass *class)
{
    G_OBJECT_CLASS(class)->dispose = wb_chart_feed_dispose;
    changed_signal = g_signal_new("changed", WB_TYPE_CHART_FEED, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void wb_chart_feed_init(WbChartFeed *self)
{
    static const WbJobKind kind = {collect, collected_cb, job_free,
                                   (GDestroyNotify)gpss_chart_data_unref};
    self->current.replay = self->compared.replay = self->tested.replay = self->close_up.replay =
        (WbJobQueue){&kind, self};
}

WbChartFeed *wb_chart_feed_new(void)
{
    return g_object_new(WB_TYPE_CHART_FEED, NULL);
}
