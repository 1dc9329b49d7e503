#include "app/document/studies-private.h"

#include "app/document/other-files.h"
#include "app/document/run.h"
#include "app/document/suggestions.h"
#include "base/i18n.h"
#include "project/kept-results.h"
#include "project/other-models.h"
#include "project/studies.h"

G_DEFINE_FINAL_TYPE(WbStudies, wb_studies, G_TYPE_OBJECT)

static guint replaced_signal, checked_signal, progress_signal;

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

static WbStudyEntry *add_entry(WbStudies *self, GpssStudy *study)
{
    WbStudyEntry *entry = wb_study_entry_new(self, study);
    g_ptr_array_add(self->entries, entry);
    return entry;
}

static void follow_places(WbStudies *self)
{
    for (guint i = 0; i < self->entries->len; i++)
        wb_study_entry_follow_place(self->entries->pdata[i]);
}

static void check(WbStudies *self)
{
    make_plan(self);
    if (self->current->study->models->len)
        wb_document_watch_other_files(self->document, NULL);
    wb_studies_announce_results(self);
    wb_studies_look_for_kept_results(self);
    g_signal_emit(self, checked_signal, 0);
}

static void store(WbStudies *self)
{
    g_autoptr(GPtrArray) studies = g_ptr_array_new();
    for (guint i = 0; i < self->entries->len && !self->is_draft; i++)
        g_ptr_array_add(studies, ((WbStudyEntry *)self->entries->pdata[i])->study);
    gpss_project_set_studies(wb_document_get_project(self->document), studies);
    follow_places(self);
    self->is_storing = true;
    wb_document_project_changed(self->document);
    self->is_storing = false;
}

static void show(WbStudies *self, WbStudyEntry *entry)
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

static WbStudyEntry *add_draft(WbStudies *self)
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
    if (self->plan)
        return;
    GpssStudy *study = self->current->study;
    int64_t count = wb_run_get_start_count(wb_document_get_run(self->document));
    if (self->is_draft) {
        follow_model(self);
    } else if (count > 0 && study->start <= 0 && !study->commands &&
               !gpss_model_starts_itself(wb_document_get_model(self->document))) {
        study->start = count;
        wb_studies_replaced(self);
    }
}

static void project_changed_cb(WbStudies *self)
{
    if (!self->is_storing && self->current->study->models->len)
        follow_model(self);
}

static void closed_cb(WbStudies *self)
{
    for (guint i = 0; i < self->entries->len; i++)
        wb_study_entry_stop(self->entries->pdata[i]);
}

static void wb_studies_finalize(GObject *object)
{
    WbStudies *self = WB_STUDIES(object);
    g_clear_handle_id(&self->catching_up, g_source_remove);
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
    add_signal("results");
    add_signal("restored");
}

static void wb_studies_init(WbStudies *self)
{
    self->entries = g_ptr_array_new_with_free_func(wb_study_entry_free);
    self->watchers = g_hash_table_new(NULL, NULL);
    self->typos = g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

static gboolean has_name(gconstpointer entry, gconstpointer name)
{
    const char *own = ((const WbStudyEntry *)entry)->study->name;
    return g_str_equal(own ? own : "", name);
}

/* An entry keeps its results. The form points into the old studies until it is filled anew. */
void wb_studies_reload(WbStudies *self)
{
    g_autoptr(GPtrArray) kept = gpss_project_dup_studies(wb_document_get_project(self->document));
    g_autoptr(GPtrArray) old = g_steal_pointer(&self->entries);
    self->entries = g_ptr_array_new_with_free_func(wb_study_entry_free);
    for (guint i = 0, index; i < kept->len; i++) {
        GpssStudy *study = kept->pdata[i];
        if (!g_ptr_array_find_with_equal_func(old, study->name, has_name, &index)) {
            add_entry(self, gpss_study_copy(study));
            continue;
        }
        WbStudyEntry *entry = g_ptr_array_steal_index(old, index);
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

static void catch_up(gpointer data)
{
    WbStudies *self = data;
    self->catching_up = 0;
    if (self->is_behind)
        follow_model(self);
}

void wb_studies_set_watched(WbStudies *self, gpointer watcher, bool watched)
{
    bool is_new = watched && g_hash_table_add(self->watchers, watcher);
    if (!watched)
        g_hash_table_remove(self->watchers, watcher);
    /* Another model may have been edited in its own tab meanwhile. */
    self->is_behind |= is_new && self->current->study->models->len;
    if (self->is_behind && is_new) {
        if (!self->catching_up)
            self->catching_up = g_idle_add_once(catch_up, self);
    } else if (self->is_behind) {
        follow_model(self);
    } else if (watched) {
        wb_studies_look_for_kept_results(self);
    }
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

void wb_studies_forget_typos(WbStudies *self)
{
    self->is_behind |= wb_studies_has_typos(self);
    g_hash_table_remove_all(self->typos);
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
        const char *name = ((WbStudyEntry *)self->entries->pdata[i])->study->name;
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
    WbStudyEntry *removed = g_ptr_array_steal_index(self->entries, index);
    if (removed->place)
        gpss_kept_results_remove(removed->place);
    show(self, self->entries->len > 0 ? self->entries->pdata[MIN(index, self->entries->len - 1)]
                                      : add_draft(self));
    wb_study_entry_free(removed);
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
    wb_study_entry_run(self->current);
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
        const WbStudyEntry *entry = self->entries->pdata[i];
        if (entry->tables)
            g_ptr_array_add(list, gpss_study_results_ref(entry->tables->results));
    }
    return list;
}

GPtrArray *wb_studies_list_runners(WbStudies *self)
{
    GPtrArray *list = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_study_runner_unref);
    for (guint i = 0; i < self->entries->len; i++) {
        const WbStudyEntry *entry = self->entries->pdata[i];
        if (entry->runner)
            g_ptr_array_add(list, gpss_study_runner_ref(entry->runner));
    }
    return list;
}

bool wb_studies_is_stale(WbStudies *self)
{
    return self->is_stale;
}
