#include "app/document/history.h"

#include "app/document/other-files.h"
#include "app/document/results.h"
#include "app/document/run.h"
#include "export/coursework/run-keys.h"
#include "project/other-models.h"
#include "project/runs.h"
#include "report/measure.h"
#include "source/source.h"

enum {
    /* Larger results are not worth holding until someone compares them. */
    MOST_REMEMBERED_ROWS = 10000
};

struct _WbHistory {
    GObject parent;
    WbDocument *document; /* NULL once it is closed */
    GPtrArray *entries;
    /* What the document's run added, to be replaced if typed statements take that run further. */
    GpssKeptRun *current;
    GpssKeptRun *shown; /* that the document's run was made from, or NULL */
    bool user_selects;  /* until then, the latest two runs are compared */
};

G_DEFINE_FINAL_TYPE(WbHistory, wb_history, G_TYPE_OBJECT)

static guint changed_signal, compared_signal;

static void forget_results(WbHistoryEntry *entry)
{
    wb_job_queue_cancel(&entry->replaying);
    g_clear_pointer(&entry->run_report, gpss_run_report_unref);
    g_clear_pointer(&entry->error, g_free);
    g_clear_pointer(&entry->files, gpss_files_unref);
}

static void free_entry(gpointer data)
{
    WbHistoryEntry *entry = data;
    forget_results(entry);
    gpss_kept_run_unref(entry->run);
    g_free(entry);
}

static WbHistoryEntry *add_entry(WbHistory *self, GpssKeptRun *run)
{
    WbHistoryEntry *entry = g_new0(WbHistoryEntry, 1);
    entry->run = gpss_kept_run_ref(run);
    g_ptr_array_add(self->entries, entry);
    return entry;
}

static GPtrArray *list_runs(WbHistory *self)
{
    GPtrArray *runs = gpss_history_new();
    for (guint i = 0; i < self->entries->len; i++) {
        WbHistoryEntry *entry = self->entries->pdata[i];
        if (!entry->imported)
            g_ptr_array_add(runs, gpss_kept_run_ref(entry->run));
    }
    return runs;
}

static void announce(WbHistory *self)
{
    for (guint i = 0; i < self->entries->len && !self->user_selects; i++)
        ((WbHistoryEntry *)self->entries->pdata[i])->selected = i + 2 >= self->entries->len;
    g_signal_emit(self, changed_signal, 0);
    g_signal_emit(self, compared_signal, 0);
}

static bool has_pinned(const GPtrArray *runs)
{
    for (guint i = 0; i < runs->len; i++)
        if (((GpssKeptRun *)runs->pdata[i])->pinned)
            return true;
    return false;
}

static void store(WbHistory *self)
{
    g_autoptr(GPtrArray) runs = list_runs(self);
    gpss_project_set_runs(wb_document_get_project(self->document), runs);
    if (has_pinned(runs))
        wb_document_project_changed(self->document);
    else
        wb_document_project_refreshed(self->document);
    announce(self);
}

static bool is_huge(const GpssSnapshot *snapshot)
{
    int64_t rows = snapshot->n_xacts;
    for (int32_t i = 0; i < snapshot->n_matrices; i++)
        rows += snapshot->matrices[i].n_elements;
    return rows > MOST_REMEMBERED_ROWS;
}

/* The results that the run has just given spare making it again. */
static GpssRunReport *report_present_run(WbHistory *self, WbRun *run)
{
    GpssSnapshot *last = wb_results_find_snapshot(run);
    if (!wb_results_is_present(run, last) || is_huge(last))
        return NULL;
    GArray *measures = wb_results_get_measures(wb_document_get_results(self->document));
    for (guint i = 0; i < measures->len; i++)
        if (!wb_run_get_reading(run, g_array_index(measures, GpssUserMeasure, i).expression))
            return NULL;
    g_autoptr(GpssSheet) values =
        gpss_measure_sheet_new(measures, last->model, (GpssMeasureReader)wb_run_get_reading, run);
    return gpss_run_report_new(last, values);
}

/* Brings the entries in line with `runs`, whose last one is `latest`. */
static void follow_runs(WbHistory *self, GPtrArray *runs, GpssKeptRun *latest)
{
    for (guint i = self->entries->len; i-- > 0;) {
        WbHistoryEntry *entry = self->entries->pdata[i];
        if (!entry->imported && (entry->run == latest || !g_ptr_array_find(runs, entry->run, NULL)))
            g_ptr_array_remove_index(self->entries, i);
    }
    if (!g_ptr_array_find(runs, latest, NULL))
        return;
    WbHistoryEntry *entry = add_entry(self, latest);
    entry->selected = true;
    entry->run_report = report_present_run(self, wb_document_get_run(self->document));
}

static const char *keep(WbHistory *self, bool pinned)
{
    WbRun *source = wb_document_get_run(self->document);
    if (!wb_run_get_snapshot(source))
        return NULL;
    g_autoptr(GPtrArray) runs = list_runs(self);
    if (self->current && !self->current->pinned)
        g_ptr_array_remove(runs, self->current);
    const char *title = wb_run_get_title(source);
    g_autofree char *name = title ? g_strdup(title) : gpss_history_suggest_name(runs);
    g_autoptr(GpssKeptRun) run = gpss_kept_run_new_for_recipe(name, wb_run_get_recipe(source));
    if (wb_run_get_state(source) != WB_RUN_FINISHED)
        run->end = wb_run_get_position(source);
    run->pinned = pinned;

    g_autoptr(GpssKeptRun) kept = gpss_history_add(runs, run);
    follow_runs(self, runs, kept);
    g_clear_pointer(&self->current, gpss_kept_run_unref);
    if (kept == run)
        self->current = gpss_kept_run_ref(run);
    store(self);
    return kept->pinned ? kept->name : NULL;
}

static void started_cb(WbHistory *self)
{
    g_clear_pointer(&self->shown, gpss_kept_run_unref);
    g_clear_pointer(&self->current, gpss_kept_run_unref);
    /* The other models run as this one last did. */
    for (guint i = 0; i < self->entries->len; i++) {
        if (((WbHistoryEntry *)self->entries->pdata[i])->is_model)
            forget_results(self->entries->pdata[i]);
    }
}

static void ended_cb(WbHistory *self, WbRun *run)
{
    WbRunState state = wb_run_get_state(run);
    if (self->document && !wb_run_is_live(run) &&
        (state == WB_RUN_FINISHED || state == WB_RUN_STOPPED))
        keep(self, false);
}

static void measures_changed_cb(WbHistory *self)
{
    for (guint i = 0; i < self->entries->len; i++) {
        WbHistoryEntry *entry = self->entries->pdata[i];
        if (!entry->imported || entry->is_model)
            forget_results(entry);
    }
    g_signal_emit(self, compared_signal, 0);
}

static void closed_cb(WbHistory *self)
{
    self->document = NULL;
    g_ptr_array_set_size(self->entries, 0);
}

static void wb_history_finalize(GObject *object)
{
    WbHistory *self = WB_HISTORY(object);
    g_ptr_array_unref(self->entries);
    g_clear_pointer(&self->current, gpss_kept_run_unref);
    g_clear_pointer(&self->shown, gpss_kept_run_unref);
    G_OBJECT_CLASS(wb_history_parent_class)->finalize(object);
}

static void wb_history_class_init(WbHistoryClass *class)
{
    G_OBJECT_CLASS(class)->finalize = wb_history_finalize;
    changed_signal = g_signal_new("changed", WB_TYPE_HISTORY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
    compared_signal = g_signal_new("compared", WB_TYPE_HISTORY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
}

static void wb_history_init(WbHistory *self)
{
    self->entries = g_ptr_array_new_with_free_func(free_entry);
}

static bool add_report(WbHistory *self, const char *name, const char *text)
{
    g_autoptr(GPtrArray) reports = gpss_report_parse(text);
    if (reports->len == 0)
        return false;
    g_autoptr(GpssKeptRun) run = gpss_kept_run_new(name, "");
    WbHistoryEntry *entry = add_entry(self, run);
    entry->imported = entry->selected = true;
    entry->run_report = gpss_run_report_new_for_report(reports->pdata[reports->len - 1]);
    return true;
}

/* Takes the entry for such a run out of `entries`; or gives NULL. */
static WbHistoryEntry *take_entry(GPtrArray *entries, const GpssKeptRun *run)
{
    g_autoptr(json_t) wanted = gpss_kept_run_to_json(run);
    for (guint i = 0; i < entries->len; i++) {
        WbHistoryEntry *entry = entries->pdata[i];
        if (!g_str_equal(entry->run->name, run->name))
            continue;
        g_autoptr(json_t) held = gpss_kept_run_to_json(entry->run);
        if (json_equal(held, wanted))
            return g_ptr_array_steal_index(entries, i);
    }
    return NULL;
}

void wb_history_reload(WbHistory *self)
{
    g_autoptr(GPtrArray) runs = gpss_project_dup_runs(wb_document_get_project(self->document));
    g_autoptr(GPtrArray) old = g_ptr_array_new_with_free_func(free_entry);
    for (guint i = 0; i < self->entries->len;) {
        if (((WbHistoryEntry *)self->entries->pdata[i])->imported)
            i++;
        else
            g_ptr_array_add(old, g_ptr_array_steal_index(self->entries, i));
    }
    for (guint i = 0; i < runs->len; i++) {
        WbHistoryEntry *entry = take_entry(old, runs->pdata[i]);
        if (entry)
            g_ptr_array_add(self->entries, entry);
        else
            add_entry(self, runs->pdata[i]);
    }
    announce(self);
}

static gboolean is_model_called(gconstpointer data, gconstpointer name)
{
    const WbHistoryEntry *entry = data;
    return entry->is_model && g_str_equal(entry->run->name, name);
}

/* They stand before the runs, so that the latest two of those are still compared unasked. */
static void follow_models(WbHistory *self)
{
    if (!self->document)
        return;
    g_auto(GStrv) names = gpss_project_list_models(wb_document_get_project(self->document));
    bool has_changed = false;
    for (guint i = self->entries->len; i-- > 0;) {
        WbHistoryEntry *entry = self->entries->pdata[i];
        if (entry->is_model && entry->error)
            forget_results(entry);
        if (entry->is_model && !g_strv_contains((const char *const *)names, entry->run->name))
            has_changed |= g_ptr_array_remove(self->entries, entry);
    }
    for (GStrv name = names; *name; name++) {
        if (g_ptr_array_find_with_equal_func(self->entries, *name, is_model_called, NULL))
            continue;
        WbHistoryEntry entry = {gpss_kept_run_new(*name, ""), .imported = true, .is_model = true};
        g_ptr_array_insert(self->entries, 0, g_memdup2(&entry, sizeof entry));
        has_changed = true;
    }
    if (has_changed)
        announce(self);
    else if (*names)
        g_signal_emit(self, compared_signal, 0);
}

void wb_history_compare_model(WbHistory *self, const char *name)
{
    for (guint i = 0; i < self->entries->len; i++) {
        WbHistoryEntry *entry = self->entries->pdata[i];
        entry->selected = entry->is_model ? entry->selected || is_model_called(entry, name)
                                          : i + 1 == self->entries->len;
    }
    self->user_selects = true;
    announce(self);
}

WbHistory *wb_history_new(WbDocument *document)
{
    WbHistory *self = g_object_new(WB_TYPE_HISTORY, NULL);
    self->document = document;
    if (wb_document_is_report(document)) {
        g_autofree char *text = wb_document_dup_text(document);
        add_report(self, wb_document_get_title(document), text);
        announce(self);
    } else {
        wb_history_reload(self);
        follow_models(self);
    }
    g_signal_connect_object(document, "project-changed", G_CALLBACK(follow_models), self,
                            G_CONNECT_SWAPPED);

    WbRun *run = wb_document_get_run(document);
    g_signal_connect_object(run, "started", G_CALLBACK(started_cb), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(run, "ended", G_CALLBACK(ended_cb), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(wb_document_get_results(document), "measures-changed",
                            G_CALLBACK(measures_changed_cb), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "closed", G_CALLBACK(closed_cb), self, G_CONNECT_SWAPPED);
    return self;
}

GPtrArray *wb_history_get_entries(WbHistory *self)
{
    return self->entries;
}

const char *wb_history_keep_current(WbHistory *self)
{
    return keep(self, true);
}

bool wb_history_show(WbHistory *self, WbHistoryEntry *entry, GError **error)
{
    g_autoptr(GpssKeptRun) run = gpss_kept_run_ref(entry->run);
    g_autoptr(GpssFiles) files = wb_document_new_files(self->document);
    g_autoptr(GpssRecipe) recipe =
        gpss_kept_run_to_recipe(run, wb_document_get_title(self->document), files, error);
    if (!recipe ||
        !wb_run_start_recipe(wb_document_get_run(self->document), recipe, WB_RUN_LIVE, error))
        return false;
    self->shown = g_steal_pointer(&run);
    return true;
}

/* A document finds a run by its name. */
static void pin_under_own_name(WbHistory *self, GpssKeptRun *run)
{
    g_autoptr(GPtrArray) runs = list_runs(self);
    g_autofree char *stem = g_strdup(run->name);
    run->pinned = true;
    for (guint i = 0, number = 2; i < runs->len; i++) {
        const GpssKeptRun *other = runs->pdata[i];
        if (other == run || !other->pinned || !g_str_equal(other->name, run->name))
            continue;
        g_free(run->name);
        run->name = g_strdup_printf("%s (%u)", stem, number++);
        i = (guint)-1;
    }
}

const char *wb_history_keep_if_special(WbHistory *self, bool as_it_stands)
{
    WbRun *source = wb_document_get_run(self->document);
    if (!wb_run_get_snapshot(source))
        return NULL;
    WbRunState state = wb_run_get_state(source);
    bool is_cut = as_it_stands && state != WB_RUN_FINISHED && state != WB_RUN_RUNNING;
    g_autoptr(GPtrArray) runs = list_runs(self);
    GpssKeptRun *run = g_ptr_array_find(runs, self->shown, NULL) && !is_cut ? self->shown : NULL;
    if (!run && !is_cut && !self->shown && !wb_run_get_title(source) &&
        wb_run_get_recipe(source)->options->overrides->len == 0)
        return NULL;
    if (!run) {
        keep(self, true);
        run = ((WbHistoryEntry *)self->entries->pdata[self->entries->len - 1])->run;
    }
    pin_under_own_name(self, run);
    store(self);
    return run->name;
}

void wb_history_keep_selected(WbHistory *self)
{
    for (guint i = 0; i < self->entries->len; i++) {
        WbHistoryEntry *entry = self->entries->pdata[i];
        if (entry->selected && !entry->imported)
            pin_under_own_name(self, entry->run);
    }
    store(self);
}

bool wb_history_import(WbHistory *self, const char *path, GError **error)
{
    g_autoptr(GpssSource) source = gpss_source_load(path, NULL, error);
    if (!source)
        return false;
    g_autofree char *name = g_filename_display_basename(path);
    if (!add_report(self, name, source->text)) {
        gpss_report_set_not_found_error(error, name);
        return false;
    }
    announce(self);
    return true;
}

static void store_unless_imported(WbHistory *self, bool imported)
{
    if (imported)
        announce(self);
    else
        store(self);
}

void wb_history_rename(WbHistory *self, WbHistoryEntry *entry, const char *name)
{
    if (!entry->imported)
        gpss_project_rename_run_in_outline(wb_document_get_project(self->document),
                                           entry->run->name, name);
    g_free(entry->run->name);
    entry->run->name = g_strdup(name);
    entry->run->pinned = !entry->imported;
    store_unless_imported(self, entry->imported);
}

void wb_history_remove(WbHistory *self, WbHistoryEntry *entry)
{
    if (entry->is_model) {
        gpss_project_remove_model(wb_document_get_project(self->document), entry->run->name);
        wb_document_project_changed(self->document);
        return;
    }
    bool imported = entry->imported;
    g_ptr_array_remove(self->entries, entry);
    store_unless_imported(self, imported);
}

void wb_history_select(WbHistory *self, WbHistoryEntry *entry, bool selected)
{
    self->user_selects = true;
    entry->selected = selected;
    if (!selected && !entry->run_report)
        forget_results(entry);
    g_signal_emit(self, compared_signal, 0);
}

typedef struct {
    WbHistoryEntry *entry; /* the work does not touch it */
    GpssKeptRun *run;
    char *model_name;
    GpssFiles *files;
    GArray *measures;
    GpssRecipe *own; /* for another model, whose files then take the place of `files` */
} Job;

static void free_job(gpointer data)
{
    Job *job = data;
    gpss_kept_run_unref(job->run);
    g_free(job->model_name);
    g_clear_pointer(&job->files, gpss_files_unref);
    g_array_unref(job->measures);
    g_clear_pointer(&job->own, gpss_recipe_unref);
    g_free(job);
}

static gpointer replay(gpointer data, GCancellable *cancellable, GError **error)
{
    Job *job = data;
    g_autoptr(GpssRecipe) recipe =
        job->own ? gpss_other_model_load_recipe(job->own, job->files, job->run->name, error)
                 : gpss_kept_run_to_recipe(job->run, job->model_name, job->files, error);
    if (recipe && job->own) {
        gpss_files_unref(job->files);
        job->files = gpss_files_ref(recipe->files);
    }
    return recipe ? gpss_run_results_make_report(recipe, 0, job->measures, cancellable, error)
                  : NULL;
}

static void replayed_cb(gpointer owner, gpointer data, gpointer report, const GError *error)
{
    WbHistoryEntry *entry = ((Job *)data)->entry;
    entry->run_report = report;
    entry->error = error ? g_strdup(error->message) : NULL;
    if (entry->is_model) {
        entry->files = gpss_files_ref(((Job *)data)->files);
        wb_document_watch_other_files(WB_HISTORY(owner)->document, entry->files);
    }
    g_signal_emit(owner, compared_signal, 0);
}

static const WbJobKind replay_kind = {replay, replayed_cb, free_job,
                                      (GDestroyNotify)gpss_run_report_unref};

/* That of the latest run, or else of the next. */
static GpssRecipe *dup_own_recipe(WbDocument *document)
{
    WbRun *run = wb_document_get_run(document);
    const GpssRecipe *latest = wb_run_get_recipe(run);
    GpssRecipe *recipe =
        gpss_recipe_new(wb_document_get_model(document), latest ? latest->options : NULL, NULL);
    if (recipe->options->start_count <= 0 && !recipe->options->commands->len)
        recipe->options->start_count = wb_run_get_start_count(run);
    return recipe;
}

void wb_history_replay_selected(WbHistory *self)
{
    for (guint i = 0; i < self->entries->len; i++) {
        WbHistoryEntry *entry = self->entries->pdata[i];
        if (entry->selected && entry->files &&
            !wb_document_other_files_are_current(self->document, entry->files))
            forget_results(entry);
        if (!entry->selected || entry->run_report || entry->error ||
            wb_job_queue_is_busy(&entry->replaying))
            continue;
        Job *job = g_new0(Job, 1);
        *job = (Job){entry, gpss_kept_run_ref(entry->run),
                     g_strdup(wb_document_get_title(self->document)),
                     wb_document_new_files(self->document),
                     g_array_ref(wb_results_get_measures(wb_document_get_results(self->document)))};
        job->own = entry->is_model ? dup_own_recipe(self->document) : NULL;
        entry->replaying = (WbJobQueue){&replay_kind, self};
        wb_job_queue_send(&entry->replaying, job);
    }
}
