#include "app/document/studies.h"

#include "app/document/other-files.h"
#include "app/document/results.h"
#include "app/document/run.h"
#include "app/document/suggestions.h"
#include "app/support/job-queue.h"
#include "base/i18n.h"
#include "project/kept-results.h"
#include "project/other-models.h"
#include "project/studies.h"

#include <glib/gstdio.h>

enum {
    POLL_MS = 100,
    /* Making tables of partial results may take up one part in so many of the time. */
    REST_FACTOR = 10,
};

typedef struct {
    WbStudies *owner;
    GpssStudy *study;
    GpssStudyRunner *runner;
    WbStudyTables *tables;
    char *place; /* where its results are kept; NULL while the model has no file */
    char *stamp; /* of that file, when it was last read */
    bool owes_keeping;
    WbJobQueue tabulating;
    guint timer;
    int64_t shown_runs, rest_until;
} Entry;

typedef struct {
    GpssStudyRunner *runner; /* or else `results`, or else those kept at `place` */
    GpssStudyResults *results;
    GpssStudySubject subject; /* for reading kept results */
    char *place;              /* where to keep or read them; or NULL */
    GpssStudyPlan *plan;      /* to judge them by; or NULL */
    bool is_final;            /* the runner has no more to give */
    int64_t microseconds;
} Job;

struct _WbStudies {
    GObject parent;
    WbDocument *document;
    GPtrArray *entries;
    Entry *current;
    bool is_draft, is_stale, is_storing;
    GHashTable *watchers;
    bool is_behind; /* the model has changed while nobody looked */
    GHashTable *typos;
    GpssStudyPlan *plan;
    char *problem;
};

G_DEFINE_FINAL_TYPE(WbStudies, wb_studies, G_TYPE_OBJECT)

static guint replaced_signal, checked_signal, progress_signal, results_signal, restored_signal;

static void drop_runner(Entry *entry)
{
    g_clear_handle_id(&entry->timer, g_source_remove);
    wb_job_queue_cancel(&entry->tabulating);
    if (entry->runner)
        gpss_study_runner_cancel(entry->runner);
    g_clear_pointer(&entry->runner, gpss_study_runner_unref);
}

static void free_entry(gpointer data)
{
    Entry *entry = data;
    drop_runner(entry);
    g_clear_pointer(&entry->tables, wb_study_tables_free);
    g_free(entry->place);
    g_free(entry->stamp);
    gpss_study_free(entry->study);
    g_free(entry);
}

static void make_plan(WbStudies *self)
{
    GpssModel *model = wb_document_get_model(self->document);
    g_clear_pointer(&self->plan, gpss_study_plan_unref);
    g_clear_pointer(&self->problem, g_free);
    g_autoptr(GList) typos = g_hash_table_get_values(self->typos);
    if (wb_document_is_report(self->document))
        self->problem = g_strdup(_("This is a saved report. Open its model to study it."));
    else if (model->n_errors > 0)
        self->problem = g_strdup(_("The model has errors. Mend them first."));
    else if (typos)
        self->problem = g_strdup(typos->data);
    if (self->problem)
        return;

    GpssStudy *study = self->current->study;
    g_autoptr(GpssFiles) files = wb_document_new_files(self->document);
    g_autoptr(GError) error = NULL;
    self->plan = gpss_study_plan_load(study, model, NULL, files, &error);
    if (!self->plan && (study->compared[0] || study->compared[1])) {
        /* The points that were compared may be gone, which is no reason to refuse the study. */
        GpssStudy uncompared = *study;
        uncompared.compared[0] = uncompared.compared[1] = 0;
        g_clear_error(&error);
        self->plan = gpss_study_plan_load(&uncompared, model, NULL, files, &error);
        if (self->plan)
            *study = uncompared;
    }
    self->problem = error ? g_strdup(error->message) : NULL;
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

static void request_tables(Entry *entry)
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
static void follow_place(Entry *entry)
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

static void follow_places(WbStudies *self)
{
    for (guint i = 0; i < self->entries->len; i++)
        follow_place(self->entries->pdata[i]);
}

/* They may come from an earlier day, from an export or from the command line. */
static void look_for_kept_results(WbStudies *self)
{
    Entry *entry = self->current;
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
static void announce_results(WbStudies *self)
{
    const GpssStudyResults *results = wb_studies_get_results(self);
    bool is_behind = results && gpss_study_plan_get_source(results->plan) != self->plan;
    self->is_stale =
        is_behind && !(self->plan && gpss_study_plans_make_same_runs(results->plan, self->plan));
    self->is_stale |= results && !would_read_the_same(self, results->ran);
    if (is_behind && !self->is_stale && !wb_job_queue_is_busy(&self->current->tabulating))
        request_tables(self->current);
    g_signal_emit(self, results_signal, 0);
}

static void tabulated_cb(gpointer owner, gpointer data, gpointer tables, const GError *error)
{
    Entry *entry = owner;
    Job *job = data;
    bool is_read = job->subject.model, is_first = !entry->tables;
    if (is_read && (!tables || (!is_first && job->results->plan->is_outdated))) {
        g_clear_pointer((WbStudyTables **)&tables, wb_study_tables_free);
        if (entry == entry->owner->current)
            announce_results(entry->owner);
        return;
    }
    if (!is_read && job->results->is_complete && g_strcmp0(job->place, entry->place) == 0)
        entry->owes_keeping = false;
    g_clear_pointer(&entry->tables, wb_study_tables_free);
    entry->tables = tables;
    entry->rest_until = g_get_monotonic_time() + REST_FACTOR * job->microseconds;
    if (job->is_final)
        drop_runner(entry);
    if (entry == entry->owner->current)
        announce_results(entry->owner);
    if (entry == entry->owner->current && is_read && is_first)
        g_signal_emit(entry->owner, restored_signal, 0);
    g_signal_emit(entry->owner, progress_signal, 0);
}

static Entry *add_entry(WbStudies *self, GpssStudy *study)
{
    static const WbJobKind kind = {make_tables, tabulated_cb, free_job,
                                   (GDestroyNotify)wb_study_tables_free};
    Entry *entry = g_new0(Entry, 1);
    *entry = (Entry){.owner = self, .study = study, .tabulating = {&kind, entry}};
    g_ptr_array_add(self->entries, entry);
    follow_place(entry);
    return entry;
}

static void check(WbStudies *self)
{
    make_plan(self);
    if (self->current->study->models->len)
        wb_document_watch_other_files(self->document, NULL);
    announce_results(self);
    look_for_kept_results(self);
    g_signal_emit(self, checked_signal, 0);
}

static void store(WbStudies *self)
{
    g_autoptr(GPtrArray) studies = g_ptr_array_new();
    for (guint i = 0; i < self->entries->len && !self->is_draft; i++)
        g_ptr_array_add(studies, ((Entry *)self->entries->pdata[i])->study);
    gpss_project_set_studies(wb_document_get_project(self->document), studies);
    follow_places(self);
    self->is_storing = true;
    wb_document_project_changed(self->document);
    self->is_storing = false;
}

static void show(WbStudies *self, Entry *entry)
{
    self->current = entry;
    g_hash_table_remove_all(self->typos);
    g_signal_emit(self, replaced_signal, 0);
    check(self);
    g_signal_emit(self, progress_signal, 0);
}

static char *choose_name(WbStudies *self)
{
    for (guint number = self->entries->len + 1;; number++) {
        g_autofree char *name = g_strdup_printf(_("Study %u"), number);
        g_auto(GStrv) names = wb_studies_list_names(self, NULL);
        if (!g_strv_contains((const char *const *)names, name))
            return g_steal_pointer(&name);
    }
}

static GpssStudy *suggest_study(WbStudies *self, const char *name)
{
    GpssStudy *study = wb_suggest_study(self->document, name);
    if (!gpss_model_starts_itself(wb_document_get_model(self->document)))
        study->start = wb_run_get_start_count(wb_document_get_run(self->document));
    return study;
}

static Entry *add_draft(WbStudies *self)
{
    g_autofree char *name = choose_name(self);
    self->is_draft = true;
    return add_entry(self, suggest_study(self, name));
}

static bool are_equal(const GpssStudy *a, const GpssStudy *b)
{
    g_autoptr(json_t) first = gpss_study_to_json(a), second = gpss_study_to_json(b);
    return json_equal(first, second);
}

static void follow_model(WbStudies *self)
{
    self->is_behind = g_hash_table_size(self->watchers) == 0;
    if (self->is_behind)
        return;
    bool follows = self->is_draft && wb_document_get_model(self->document)->n_errors == 0;
    g_autoptr(GpssStudy) draft = follows ? suggest_study(self, self->current->study->name) : NULL;
    /* Filling the form anew would close any menu that the user has open in it. */
    if (!draft || are_equal(draft, self->current->study)) {
        check(self);
        return;
    }
    g_autoptr(GpssStudy) old = self->current->study;
    self->current->study = g_steal_pointer(&draft);
    show(self, self->current);
}

static void run_started_cb(WbStudies *self)
{
    /* The user may just have given the count for START. */
    if (self->is_draft && !self->plan)
        follow_model(self);
}

static void project_changed_cb(WbStudies *self)
{
    if (!self->is_storing && self->current->study->models->len)
        follow_model(self);
}

static void closed_cb(WbStudies *self)
{
    for (guint i = 0; i < self->entries->len; i++)
        drop_runner(self->entries->pdata[i]);
}

static gboolean poll_runner(gpointer data)
{
    Entry *entry = data;
    GpssStudyProgress progress = gpss_study_runner_get_progress(entry->runner);
    bool is_due = progress.done != entry->shown_runs && g_get_monotonic_time() >= entry->rest_until;
    if ((progress.is_over || is_due) && !wb_job_queue_is_busy(&entry->tabulating)) {
        entry->shown_runs = progress.done;
        request_tables(entry);
    }
    g_signal_emit(entry->owner, progress_signal, 0);
    return G_SOURCE_CONTINUE;
}

static void wb_studies_finalize(GObject *object)
{
    WbStudies *self = WB_STUDIES(object);
    g_ptr_array_unref(self->entries);
    g_hash_table_unref(self->typos);
    g_hash_table_unref(self->watchers);
    g_clear_pointer(&self->plan, gpss_study_plan_unref);
    g_free(self->problem);
    G_OBJECT_CLASS(wb_studies_parent_class)->finalize(object);
}

static guint add_signal(const char *name)
{
    return g_signal_new(name, WB_TYPE_STUDIES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                        0);
}

static void wb_studies_class_init(WbStudiesClass *class)
{
    G_OBJECT_CLASS(class)->finalize = wb_studies_finalize;
    replaced_signal = add_signal("replaced");
    checked_signal = add_signal("checked");
    progress_signal = add_signal("progress");
    results_signal = add_signal("results");
    restored_signal = add_signal("restored");
}

static void wb_studies_init(WbStudies *self)
{
    self->entries = g_ptr_array_new_with_free_func(free_entry);
    self->watchers = g_hash_table_new(NULL, NULL);
    self->typos = g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

static gboolean has_name(gconstpointer entry, gconstpointer name)
{
    const char *own = ((const Entry *)entry)->study->name;
    return g_str_equal(own ? own : "", name);
}

/* An entry keeps its results. The form points into the old studies until it is filled anew. */
void wb_studies_reload(WbStudies *self)
{
    g_autoptr(GPtrArray) kept = gpss_project_dup_studies(wb_document_get_project(self->document));
    g_autoptr(GPtrArray) old = g_steal_pointer(&self->entries);
    self->entries = g_ptr_array_new_with_free_func(free_entry);
    for (guint i = 0, index; i < kept->len; i++) {
        GpssStudy *study = kept->pdata[i];
        if (!g_ptr_array_find_with_equal_func(old, study->name, has_name, &index)) {
            add_entry(self, gpss_study_copy(study));
            continue;
        }
        Entry *entry = g_ptr_array_steal_index(old, index);
        g_ptr_array_add(self->entries, entry);
        if (!are_equal(entry->study, study)) {
            kept->pdata[i] = entry->study;
            entry->study = study;
        }
    }
    self->is_draft = false;
    if (g_ptr_array_find(self->entries, self->current, NULL))
        show(self, self->current);
    else
        show(self, kept->len > 0 ? self->entries->pdata[0] : add_draft(self));
}

WbStudies *wb_studies_new(WbDocument *document)
{
    WbStudies *self = g_object_new(WB_TYPE_STUDIES, NULL);
    self->document = document;
    wb_studies_reload(self);

    g_signal_connect_object(document, "translated", G_CALLBACK(follow_model), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "project-changed", G_CALLBACK(project_changed_cb), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "notify::file", G_CALLBACK(follow_places), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "closed", G_CALLBACK(closed_cb), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(wb_document_get_run(document), "started", G_CALLBACK(run_started_cb),
                            self, G_CONNECT_SWAPPED);
    /* A measure that the user adds to the report belongs in the draft too. */
    g_signal_connect_object(wb_document_get_results(document), "measures-changed",
                            G_CALLBACK(follow_model), self, G_CONNECT_SWAPPED);
    return self;
}

WbDocument *wb_studies_get_document(WbStudies *self)
{
    return self->document;
}

void wb_studies_set_watched(WbStudies *self, gpointer watcher, bool watched)
{
    if (watched)
        g_hash_table_add(self->watchers, watcher);
    else
        g_hash_table_remove(self->watchers, watcher);
    /* Another model may have been edited in its own tab meanwhile. */
    if (self->is_behind || (watched && self->current->study->models->len))
        follow_model(self);
    else if (watched)
        look_for_kept_results(self);
}

GpssStudy *wb_studies_get_current(WbStudies *self)
{
    return self->current->study;
}

void wb_studies_edited(WbStudies *self)
{
    self->is_draft = false;
    check(self);
    store(self);
}

void wb_studies_set_typo(WbStudies *self, gpointer field, const char *sentence)
{
    if (sentence)
        g_hash_table_insert(self->typos, field, g_strdup(sentence));
    else
        g_hash_table_remove(self->typos, field);
}

bool wb_studies_has_typos(WbStudies *self)
{
    return g_hash_table_size(self->typos) > 0;
}

void wb_studies_replaced(WbStudies *self)
{
    self->is_draft = false;
    show(self, self->current);
    store(self);
}

GStrv wb_studies_list_names(WbStudies *self, guint *current)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < self->entries->len; i++) {
        const char *name = ((Entry *)self->entries->pdata[i])->study->name;
        g_strv_builder_add(names, name ? name : "");
    }
    g_ptr_array_find(self->entries, self->current, current);
    return g_strv_builder_end(names);
}

void wb_studies_choose(WbStudies *self, guint index)
{
    if (index < self->entries->len && self->entries->pdata[index] != self->current)
        show(self, self->entries->pdata[index]);
}

void wb_studies_add(WbStudies *self, const GpssStudy *original)
{
    g_autofree char *name = choose_name(self);
    GpssStudy *study = original ? gpss_study_copy(original) : suggest_study(self, name);
    gpss_study_set_text(&study->name, name);
    self->current = add_entry(self, study);
    wb_studies_replaced(self);
}

void wb_studies_adopt(WbStudies *self, const GpssStudy *study)
{
    if (!self->is_draft) {
        wb_studies_add(self, study);
        return;
    }
    g_autoptr(GpssStudy) draft = self->current->study;
    self->current->study = gpss_study_copy(study);
    gpss_study_set_text(&self->current->study->name, draft->name);
    wb_studies_replaced(self);
}

void wb_studies_remove_current(WbStudies *self)
{
    guint index = 0;
    g_ptr_array_find(self->entries, self->current, &index);
    Entry *removed = g_ptr_array_steal_index(self->entries, index);
    if (removed->place)
        gpss_kept_results_remove(removed->place);
    show(self, self->entries->len > 0 ? self->entries->pdata[MIN(index, self->entries->len - 1)]
                                      : add_draft(self));
    free_entry(removed);
    store(self);
}

GpssStudyPlan *wb_studies_get_plan(WbStudies *self)
{
    return self->plan;
}

const char *wb_studies_get_problem(WbStudies *self)
{
    return self->problem;
}

bool wb_studies_run(WbStudies *self)
{
    wb_document_translate(self->document);
    /* Afresh, so that data files are read as they are now. */
    make_plan(self);
    g_signal_emit(self, checked_signal, 0);
    if (!self->plan)
        return false;
    if (self->is_draft) {
        self->is_draft = false;
        store(self);
    }
    Entry *entry = self->current;
    drop_runner(entry);
    entry->runner = gpss_study_runner_new(self->plan, 0);
    entry->owes_keeping = true;
    entry->shown_runs = entry->rest_until = 0;
    entry->timer = g_timeout_add(POLL_MS, poll_runner, entry);
    g_clear_pointer(&entry->tables, wb_study_tables_free);
    request_tables(entry);
    announce_results(self);
    g_signal_emit(self, progress_signal, 0);
    return true;
}

void wb_studies_cancel(WbStudies *self)
{
    if (self->current->runner)
        gpss_study_runner_cancel(self->current->runner);
}

bool wb_studies_get_progress(WbStudies *self, GpssStudyProgress *progress)
{
    if (self->current->runner && progress)
        *progress = gpss_study_runner_get_progress(self->current->runner);
    return self->current->runner != NULL;
}

const WbStudyTables *wb_studies_get_tables(WbStudies *self)
{
    return self->current->tables;
}

GpssStudyResults *wb_studies_get_results(WbStudies *self)
{
    return self->current->tables ? self->current->tables->results : NULL;
}

GPtrArray *wb_studies_list_results(WbStudies *self)
{
    GPtrArray *list = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_study_results_unref);
    for (guint i = 0; i < self->entries->len; i++) {
        const Entry *entry = self->entries->pdata[i];
        if (entry->tables)
            g_ptr_array_add(list, gpss_study_results_ref(entry->tables->results));
    }
    return list;
}

GPtrArray *wb_studies_list_runners(WbStudies *self)
{
    GPtrArray *list = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_study_runner_unref);
    for (guint i = 0; i < self->entries->len; i++) {
        const Entry *entry = self->entries->pdata[i];
        if (entry->runner)
            g_ptr_array_add(list, gpss_study_runner_ref(entry->runner));
    }
    return list;
}

bool wb_studies_is_stale(WbStudies *self)
{
    return self->is_stale;
}
