/* One study's runs and results: making them, writing their tables, keeping them and reading them
 * back. */
#include "app/document/other-files.h"
#include "app/document/studies-private.h"
#include "project/kept-results.h"

#include <glib/gstdio.h>

enum {
    POLL_MS = 100,
    /* Making tables of partial results may take up one part in so many of the time. */
    REST_FACTOR = 10,
};

typedef struct {
    GpssStudyRunner *runner; /* or else `results`, or else those kept at `place` */
    GpssStudyResults *results;
    GpssStudySubject subject; /* for reading kept results */
    char *place;              /* where to keep or read them; or NULL */
    GpssStudyPlan *plan;      /* to judge them by; or NULL */
    bool is_final;            /* the runner has no more to give */
    int64_t microseconds;
} Job;

void wb_study_entry_stop(WbStudyEntry *entry)
{
    g_clear_handle_id(&entry->timer, g_source_remove);
    wb_job_queue_cancel(&entry->tabulating);
    if (entry->runner)
        gpss_study_runner_cancel(entry->runner);
    g_clear_pointer(&entry->runner, gpss_study_runner_unref);
}

void wb_study_entry_free(gpointer data)
{
    WbStudyEntry *entry = data;
    wb_study_entry_stop(entry);
    g_clear_pointer(&entry->tables, wb_study_tables_free);
    g_free(entry->place);
    g_free(entry->stamp);
    gpss_study_free(entry->study);
    g_free(entry);
}

static void free_job(gpointer data)
{
    Job *job = data;
    g_clear_pointer(&job->runner, gpss_study_runner_unref);
    g_clear_pointer(&job->results, gpss_study_results_unref);
    g_clear_pointer(&job->plan, gpss_study_plan_unref);
    g_clear_pointer(&job->subject.model, gpss_model_unref);
    g_clear_pointer(&job->subject.files, gpss_files_unref);
    g_free(job->place);
    g_free(job);
}

static gpointer make_tables(gpointer data, GCancellable *cancellable, GError **error)
{
    Job *job = data;
    int64_t start = g_get_monotonic_time();
    if (job->runner) {
        job->is_final = gpss_study_runner_get_progress(job->runner).is_over;
        job->results = gpss_study_runner_dup_results(job->runner);
    }
    if (job->subject.model)
        job->results =
            gpss_kept_results_load(job->place, job->subject.model, NULL, job->subject.files);
    else if (job->place && job->results->is_complete)
        gpss_kept_results_save(job->place, job->results, NULL);
    if (!job->results)
        return NULL;
    g_autoptr(GpssStudyResults) revised =
        job->plan && job->plan != gpss_study_plan_get_source(job->results->plan)
            ? gpss_study_results_revise(job->results, job->plan)
            : NULL;
    WbStudyTables *tables = wb_study_tables_new(revised ? revised : job->results);
    job->microseconds = g_get_monotonic_time() - start;
    return tables;
}

static void request_tables(WbStudyEntry *entry)
{
    WbStudies *self = entry->owner;
    Job *job = g_new0(Job, 1);
    if (entry->runner)
        job->runner = gpss_study_runner_ref(entry->runner);
    else
        job->results = gpss_study_results_ref(entry->tables->results);
    if (entry == self->current && self->plan)
        job->plan = gpss_study_plan_ref(self->plan);
    job->place = entry->owes_keeping ? g_strdup(entry->place) : NULL;
    wb_job_queue_send(&entry->tabulating, job);
}

/* The kept results follow a study that is renamed, and are copied for a model with a new name. */
void wb_study_entry_follow_place(WbStudyEntry *entry)
{
    GFile *file = wb_document_get_file(entry->owner->document);
    g_autofree char *old = entry->place;
    entry->place =
        file ? gpss_kept_results_path_for(g_file_peek_path(file), entry->study->name) : NULL;
    if (!entry->place || g_strcmp0(old, entry->place) == 0)
        return;
    g_autofree char *old_folder = old ? g_path_get_dirname(old) : NULL;
    g_autofree char *folder = g_path_get_dirname(entry->place);
    if (g_strcmp0(old_folder, folder) == 0 && g_rename(old, entry->place) == 0)
        return;
    const GpssStudyResults *results = entry->tables ? entry->tables->results : NULL;
    if (!entry->runner && results && results->is_complete && !results->plan->is_outdated) {
        entry->owes_keeping = true;
        request_tables(entry);
    }
}

/* They may come from an earlier day, from an export or from the command line. */
void wb_studies_look_for_kept_results(WbStudies *self)
{
    WbStudyEntry *entry = self->current;
    GpssModel *model = wb_document_get_model(self->document);
    GStatBuf status;
    if (self->is_draft || !entry->place || entry->runner || model->n_errors > 0 ||
        (entry->tables && !self->is_stale) || wb_job_queue_is_busy(&entry->tabulating) ||
        g_stat(entry->place, &status) != 0)
        return;
    /* Those that did not suit the model may do so after an edit. */
    g_autofree char *stamp =
        g_strdup_printf("%.0f %.0f %s", (double)status.st_mtime, (double)status.st_size,
                        !entry->tables && self->plan ? self->plan->fingerprint : "");
    if (g_strcmp0(stamp, entry->stamp) == 0)
        return;
    g_free(entry->stamp);
    entry->stamp = g_steal_pointer(&stamp);
    Job job = {.subject = {gpss_model_ref(model), wb_document_new_files(self->document)},
               .place = g_strdup(entry->place),
               .plan = self->plan ? gpss_study_plan_ref(self->plan) : NULL};
    wb_job_queue_send(&entry->tabulating, g_memdup2(&job, sizeof job));
}

/* Whether the files of all its models are still as it read them. They are watched from now on. */
static bool would_read_the_same(WbStudies *self, const GpssStudyPlan *plan)
{
    wb_document_note_reading(self->document, plan->models[0].files);
    bool are_current = wb_document_would_read_the_same(self->document, plan->models[0].files);
    for (guint i = 1; i < plan->n_models; i++) {
        wb_document_watch_other_files(self->document, plan->models[i].files);
        are_current &= wb_document_other_files_are_current(self->document, plan->models[i].files);
    }
    return are_current;
}

/* Results that the plan could still give are sent to be judged by its limits and its theory. */
void wb_studies_announce_results(WbStudies *self)
{
    const GpssStudyResults *results = wb_studies_get_results(self);
    bool is_behind = results && gpss_study_plan_get_source(results->plan) != self->plan;
    self->is_stale =
        is_behind && !(self->plan && gpss_study_plans_make_same_runs(results->plan, self->plan));
    self->is_stale |= results && !would_read_the_same(self, results->ran);
    if (is_behind && !self->is_stale && !wb_job_queue_is_busy(&self->current->tabulating))
        request_tables(self->current);
    g_signal_emit_by_name(self, "results");
}

static void tabulated_cb(gpointer owner, gpointer data, gpointer tables, const GError *error)
{
    WbStudyEntry *entry = owner;
    Job *job = data;
    bool is_read = job->subject.model, is_first = !entry->tables;
    if (is_read && (!tables || (!is_first && job->results->plan->is_outdated))) {
        g_clear_pointer((WbStudyTables **)&tables, wb_study_tables_free);
        if (entry == entry->owner->current)
            wb_studies_announce_results(entry->owner);
        return;
    }
    if (!is_read && job->results->is_complete && g_strcmp0(job->place, entry->place) == 0)
        entry->owes_keeping = false;
    g_clear_pointer(&entry->tables, wb_study_tables_free);
    entry->tables = tables;
    entry->rest_until = g_get_monotonic_time() + REST_FACTOR * job->microseconds;
    if (job->is_final)
        wb_study_entry_stop(entry);
    if (entry == entry->owner->current)
        wb_studies_announce_results(entry->owner);
    if (entry == entry->owner->current && is_read && is_first)
        g_signal_emit_by_name(entry->owner, "restored");
    g_signal_emit_by_name(entry->owner, "progress");
}

WbStudyEntry *wb_study_entry_new(WbStudies *self, GpssStudy *study)
{
    static const WbJobKind kind = {make_tables, tabulated_cb, free_job,
                                   (GDestroyNotify)wb_study_tables_free};
    WbStudyEntry *entry = g_new0(WbStudyEntry, 1);
    *entry = (WbStudyEntry){.owner = self, .study = study, .tabulating = {&kind, entry}};
    wb_study_entry_follow_place(entry);
    return entry;
}

static gboolean poll_runner(gpointer data)
{
    WbStudyEntry *entry = data;
    GpssStudyProgress progress = gpss_study_runner_get_progress(entry->runner);
    bool is_due = progress.done != entry->shown_runs && g_get_monotonic_time() >= entry->rest_until;
    if ((progress.is_over || is_due) && !wb_job_queue_is_busy(&entry->tabulating)) {
        entry->shown_runs = progress.done;
        request_tables(entry);
    }
    g_signal_emit_by_name(entry->owner, "progress");
    return G_SOURCE_CONTINUE;
}

void wb_study_entry_run(WbStudyEntry *entry)
{
    WbStudies *self = entry->owner;
    wb_study_entry_stop(entry);
    entry->runner = gpss_study_runner_new(self->plan, 0);
    entry->owes_keeping = true;
    entry->shown_runs = entry->rest_until = 0;
    entry->timer = g_timeout_add(POLL_MS, poll_runner, entry);
    g_clear_pointer(&entry->tables, wb_study_tables_free);
    request_tables(entry);
    wb_studies_announce_results(self);
    g_signal_emit_by_name(self, "progress");
}
