#include "app/document/results.h"

#include "app/document/run.h"
#include "app/support/job-queue.h"
#include "base/i18n.h"
#include "base/number.h"
#include "project/measures.h"

enum {
    /* Figures that change faster cannot be read, and drawing them slows the run. */
    MOVING_INTERVAL_MS = 125,
    /* A live run is shown only once it ends, unless it takes longer than this. */
    LIVE_INTERVAL_MS = 400,
    /* Beside the numbers of the reports, for `chosen`. */
    CHOOSE_FOR_ME = 0,
    CHOOSE_PRESENT = -1,
};

struct _WbResults {
    GObject parent;
    WbDocument *document; /* NULL once it is closed */
    WbRun *run;
    GPtrArray *read_reports; /* of a document that is a report; else NULL */
    GArray *measures;
    int32_t chosen;

    GpssRunReport *run_report;
    bool moving;
    GHashTable *watchers;
    bool outdated;
    guint timer;
    WbJobQueue building;
    WbJobQueue replaying; /* finds the measures of an earlier report */
};

G_DEFINE_FINAL_TYPE(WbResults, wb_results, G_TYPE_OBJECT)

static guint changed_signal, measures_changed_signal;

typedef struct {
    GpssSnapshot *snapshot;
    GpssSheet *values;
    bool moving;
    /* These are set only if the run has to be made again for the values. */
    GpssRecipe *recipe;
    GArray *measures;
} Job;

static void refresh(WbResults *self);

static void free_job(gpointer data)
{
    Job *job = data;
    g_clear_pointer(&job->snapshot, gpss_snapshot_unref);
    g_clear_pointer(&job->values, gpss_sheet_unref);
    g_clear_pointer(&job->recipe, gpss_recipe_unref);
    g_clear_pointer(&job->measures, g_array_unref);
    g_free(job);
}

bool wb_results_is_present(WbRun *run, const GpssSnapshot *snapshot)
{
    const GpssSnapshot *now = wb_run_get_snapshot(run);
    return now && now->position == snapshot->position && now->clock == snapshot->clock &&
           now->start_time == snapshot->start_time;
}

GpssSnapshot *wb_results_find_snapshot(WbRun *run)
{
    GPtrArray *reports = wb_run_get_reports(run);
    return gpss_run_choose_result(
        reports && reports->len > 0 ? reports->pdata[reports->len - 1] : NULL,
        wb_run_get_snapshot(run), wb_run_get_state(run) == WB_RUN_FINISHED);
}

static GpssSnapshot *find_chosen_snapshot(WbResults *self)
{
    GPtrArray *reports = wb_run_get_reports(self->run);
    for (guint i = 0; i < reports->len; i++)
        if (((GpssSnapshot *)reports->pdata[i])->report_number == self->chosen)
            return reports->pdata[i];
    return self->chosen == CHOOSE_PRESENT ? wb_run_get_snapshot(self->run)
                                          : wb_results_find_snapshot(self->run);
}

/* Takes `run_report` over. */
static void publish(WbResults *self, GpssRunReport *run_report, bool moving)
{
    g_autoptr(GpssRunReport) old = self->run_report;
    self->run_report = run_report;
    self->moving = moving;
    g_signal_emit(self, changed_signal, 0);
}

static gpointer replay(gpointer data, GCancellable *cancellable, GError **error)
{
    const Job *job = data;
    return gpss_run_results_make_report(job->recipe, job->snapshot->report_number, job->measures,
                                        cancellable, error);
}

static void replayed_cb(gpointer owner, gpointer job, gpointer report, const GError *error)
{
    if (report)
        publish(owner, report, false);
}

static gpointer build_report(gpointer data, GCancellable *cancellable, GError **error)
{
    const Job *job = data;
    return gpss_run_report_new(job->snapshot, job->values);
}

static void built_cb(gpointer owner, gpointer data, gpointer report, const GError *error)
{
    WbResults *self = owner;
    Job *job = data;
    wb_job_queue_cancel(&self->replaying);
    if (job->recipe && !self->outdated) {
        wb_job_queue_send(&self->replaying, g_memdup2(job, sizeof *job));
        *job = (Job){.moving = job->moving};
    }
    publish(self, report, job->moving);
    refresh(self);
}

static const WbJobKind replay_kind = {replay, replayed_cb, free_job,
                                      (GDestroyNotify)gpss_run_report_unref};
static const WbJobKind build_kind = {build_report, built_cb, free_job,
                                     (GDestroyNotify)gpss_run_report_unref};

static Job *new_job(WbResults *self, GpssSnapshot *snapshot)
{
    bool present = wb_results_is_present(self->run, snapshot);
    Job *job = g_new0(Job, 1);
    job->snapshot = gpss_snapshot_ref(snapshot);
    job->moving = snapshot->report_number == 0 && wb_run_get_state(self->run) == WB_RUN_RUNNING;
    job->values =
        gpss_measure_sheet_new(self->measures, snapshot->model,
                               present ? (GpssMeasureReader)wb_run_get_reading : NULL, self->run);
    if (!present && self->measures->len > 0) {
        job->recipe = gpss_recipe_ref(wb_run_get_recipe(self->run));
        job->measures = g_array_ref(self->measures);
    }
    return job;
}

static void timer_cb(gpointer data)
{
    WbResults *self = data;
    self->timer = 0;
    refresh(self);
}

static void refresh(WbResults *self)
{
    if (!self->document || !self->outdated || g_hash_table_size(self->watchers) == 0 ||
        wb_job_queue_is_busy(&self->building) || self->timer)
        return;
    self->outdated = false;
    if (self->read_reports) {
        if (self->read_reports->len > 0)
            publish(self, gpss_run_report_new_for_report(self->read_reports->pdata[self->chosen]),
                    false);
        return;
    }
    GpssSnapshot *snapshot = find_chosen_snapshot(self);
    if (!snapshot)
        return;
    Job *job = new_job(self, snapshot);
    if (job->moving)
        self->timer = g_timeout_add_once(MOVING_INTERVAL_MS, timer_cb, self);
    wb_job_queue_send(&self->building, job);
}

static void outdate(WbResults *self)
{
    wb_job_queue_cancel(&self->replaying);
    self->outdated = true;
    refresh(self);
}

static void started_cb(WbResults *self)
{
    self->chosen = CHOOSE_FOR_ME;
    wb_job_queue_cancel(&self->replaying);
    if (wb_run_is_live(self->run) && !self->timer)
        self->timer = g_timeout_add_once(LIVE_INTERVAL_MS, timer_cb, self);
}

static void updated_cb(WbResults *self)
{
    if (wb_run_get_state(self->run) != WB_RUN_RUNNING)
        g_clear_handle_id(&self->timer, g_source_remove);
    /* An earlier report does not change as the run goes on. */
    GpssSnapshot *snapshot = find_chosen_snapshot(self);
    bool settled = snapshot && self->chosen > 0 && snapshot->report_number == self->chosen &&
                   !wb_results_is_present(self->run, snapshot);
    if (settled)
        refresh(self);
    else
        outdate(self);
}

static void stale_cb(WbResults *self)
{
    g_signal_emit(self, changed_signal, 0);
}

static void closed_cb(WbResults *self)
{
    wb_job_queue_cancel(&self->building);
    wb_job_queue_cancel(&self->replaying);
    g_clear_handle_id(&self->timer, g_source_remove);
    if (self->document)
        g_signal_handlers_disconnect_by_data(self->run, self);
    self->document = NULL;
}

static void ask_for_readings(WbResults *self)
{
    g_autofree const char **expressions = g_new0(const char *, 2 * (gsize)self->measures->len + 1);
    for (guint i = 0, count = 0; i < self->measures->len; i++) {
        const GpssUserMeasure *measure = &g_array_index(self->measures, GpssUserMeasure, i);
        expressions[count++] = measure->expression;
        if (measure->expected)
            expressions[count++] = measure->expected;
    }
    wb_run_set_expressions(self->run, "measures", expressions);
}

static void wb_results_finalize(GObject *object)
{
    WbResults *self = WB_RESULTS(object);
    closed_cb(self);
    g_object_unref(self->run);
    g_array_unref(self->measures);
    g_hash_table_unref(self->watchers);
    g_clear_pointer(&self->read_reports, g_ptr_array_unref);
    g_clear_pointer(&self->run_report, gpss_run_report_unref);
    G_OBJECT_CLASS(wb_results_parent_class)->finalize(object);
}

static void wb_results_class_init(WbResultsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = wb_results_finalize;
    changed_signal = g_signal_new("changed", WB_TYPE_RESULTS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
    measures_changed_signal = g_signal_new("measures-changed", WB_TYPE_RESULTS, G_SIGNAL_RUN_LAST,
                                           0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void wb_results_init(WbResults *self)
{
    self->watchers = g_hash_table_new(NULL, NULL);
    self->outdated = true;
    self->building = (WbJobQueue){&build_kind, self};
    self->replaying = (WbJobQueue){&replay_kind, self};
}

static void read_document(WbResults *self)
{
    g_autofree char *text = wb_document_dup_text(self->document);
    g_clear_pointer(&self->read_reports, g_ptr_array_unref);
    self->read_reports = gpss_report_parse(text);
    self->chosen = 0;
    outdate(self);
}

WbResults *wb_results_new(WbDocument *document)
{
    WbResults *self = g_object_new(WB_TYPE_RESULTS, NULL);
    self->document = document;
    self->run = g_object_ref(wb_document_get_run(document));
    self->measures = gpss_project_dup_measures(wb_document_get_project(document));
    g_signal_connect_swapped(document, "closed", G_CALLBACK(closed_cb), self);
    if (wb_document_is_report(document)) {
        read_document(self);
        return self;
    }
    g_signal_connect_swapped(self->run, "started", G_CALLBACK(started_cb), self);
    g_signal_connect_swapped(self->run, "updated", G_CALLBACK(updated_cb), self);
    g_signal_connect_swapped(self->run, "ended", G_CALLBACK(updated_cb), self);
    g_signal_connect_swapped(self->run, "notify::stale", G_CALLBACK(stale_cb), self);
    ask_for_readings(self);
    return self;
}

void wb_results_set_watched(WbResults *self, gpointer watcher, bool watched)
{
    if (watched)
        g_hash_table_add(self->watchers, watcher);
    else
        g_hash_table_remove(self->watchers, watcher);
    refresh(self);
}

GpssRunReport *wb_results_get_run_report(WbResults *self)
{
    return self->run_report;
}

bool wb_results_is_moving(WbResults *self)
{
    return self->moving;
}

bool wb_results_is_stale(WbResults *self)
{
    /* The report on show trails the run for a moment. */
    const GpssSnapshot *snapshot = self->run_report ? self->run_report->snapshot : NULL;
    return snapshot && (wb_run_is_stale(self->run) ||
                        !gpss_model_has_same_text(snapshot->model, wb_run_get_model(self->run)));
}

static void add_choice(GStrvBuilder *choices, int32_t number, double clock)
{
    g_autofree char *name =
        g_strdup_printf(_("Report %d, time %s"), number, gpss_number_brief(clock, 3).text);
    g_strv_builder_add(choices, name);
}

GStrv wb_results_list_choices(WbResults *self, guint *chosen)
{
    g_autoptr(GStrvBuilder) choices = g_strv_builder_new();
    if (self->read_reports) {
        for (guint i = 0; i < self->read_reports->len; i++) {
            g_autofree char *name = g_strdup_printf(_("Report %u"), i + 1);
            g_strv_builder_add(choices, name);
        }
        *chosen = (guint)self->chosen;
        return g_strv_builder_end(choices);
    }
    GPtrArray *reports = wb_run_get_reports(self->run);
    const GpssSnapshot *last = NULL;
    for (guint i = 0; i < reports->len; i++) {
        last = reports->pdata[i];
        add_choice(choices, last->report_number, last->clock);
    }
    if (!g_ptr_array_find(reports, find_chosen_snapshot(self), chosen))
        *chosen = reports->len;
    if (last && (*chosen == reports->len || !wb_results_is_present(self->run, last)))
        g_strv_builder_add(choices, _("Present moment"));
    return g_strv_builder_end(choices);
}

void wb_results_choose(WbResults *self, guint index)
{
    GPtrArray *reports = wb_run_get_reports(self->run);
    if (self->read_reports)
        self->chosen = (int32_t)index;
    else if (index < reports->len)
        self->chosen = ((GpssSnapshot *)reports->pdata[index])->report_number;
    else
        self->chosen = CHOOSE_PRESENT;
    outdate(self);
}

GArray *wb_results_get_measures(WbResults *self)
{
    return self->measures;
}

void wb_results_set_measures(WbResults *self, GArray *measures)
{
    g_autoptr(GArray) old = self->measures;
    self->measures = g_array_ref(measures);
    gpss_project_set_measures(wb_document_get_project(self->document), measures);
    wb_document_project_changed(self->document);
    ask_for_readings(self);
    outdate(self);
    g_signal_emit(self, measures_changed_signal, 0);
}
