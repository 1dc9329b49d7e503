/* Keeps a document's project, its file and the document's parts that hold pieces of it in step. */
#include "app/document/document-private.h"

#include "app/document/history.h"
#include "app/document/results.h"
#include "app/document/run.h"
#include "app/document/studies.h"
#include "project/measures.h"

enum {
    /* The user types, and other programs save, in several steps. */
    SYNC_DELAY_MS = 300
};

static void set_problem(WbDocument *self, const GError *error)
{
    const char *problem = error ? error->message : NULL;
    if (g_strcmp0(problem, self->project_problem) == 0)
        return;
    g_free(self->project_problem);
    self->project_problem = g_strdup(problem);
    g_signal_emit_by_name(self, "project-problem");
}

const char *wb_document_get_project_problem(WbDocument *self)
{
    return self->project_problem;
}

static bool has_changed(WbDocument *self, const GpssProject *before, const char *member)
{
    return !gpss_json_equal(gpss_project_get_member(before, member),
                            gpss_project_get_member(wb_document_get_project(self), member));
}

/* A part that missed a change would write it away again. */
static void pass_on_changes(WbDocument *self, const GpssProject *before)
{
    GpssProject *project = wb_document_get_project(self);
    if (!self->run || self->closed || gpss_project_equal(before, project))
        return;
    if (has_changed(self, before, "settings"))
        wb_document_translate_soon(self);
    if (has_changed(self, before, "runs"))
        wb_history_reload(self->history);
    if (has_changed(self, before, "studies") && self->studies)
        wb_studies_reload(self->studies);
    if (has_changed(self, before, "measures")) {
        g_autoptr(GArray) measures = gpss_project_dup_measures(project);
        wb_results_set_measures(self->results, measures);
    }
    g_signal_emit_by_name(self, "project-changed");
}

/* A report shares its name with a model, whose project it must leave alone. */
static bool keeps_project(WbDocument *self)
{
    return !wb_document_is_report(self);
}

static void sync_since(WbDocument *self, const GpssProject *before)
{
    g_clear_handle_id(&self->project_timer, g_source_remove);
    g_autoptr(GError) error = NULL;
    gpss_project_file_sync(self->project_file, &error);
    pass_on_changes(self, before);
    set_problem(self, error);
}

static void sync_now(gpointer self)
{
    g_autoptr(GpssProject) before = gpss_project_copy(wb_document_get_project(self));
    sync_since(self, before);
}

static void sync_soon(WbDocument *self)
{
    if (self->file && !self->project_timer && !self->closed)
        self->project_timer = g_timeout_add_once(SYNC_DELAY_MS, sync_now, self);
}

void wb_document_flush_project(WbDocument *self)
{
    if (self->project_timer || (self->project_problem && !self->closed))
        sync_now(self);
}

bool wb_document_has_unsaved_work(WbDocument *self)
{
    return wb_document_is_modified(self) ||
           (keeps_project(self) && gpss_project_file_has_unsaved_work(self->project_file));
}

void wb_document_project_refreshed(WbDocument *self)
{
    if (self->closed || !keeps_project(self))
        return;
    sync_soon(self);
    g_signal_emit_by_name(self, "project-changed");
}

void wb_document_project_rewritten(WbDocument *self, const GpssProject *before)
{
    if (gpss_project_equal(before, wb_document_get_project(self)))
        return;
    pass_on_changes(self, before);
    wb_document_project_changed(self);
}

void wb_document_project_changed(WbDocument *self)
{
    if (!self->file && !self->closed)
        gtk_text_buffer_set_modified(GTK_TEXT_BUFFER(self->buffer), TRUE);
    wb_document_project_refreshed(self);
}

static void file_touched_cb(WbDocument *self)
{
    g_clear_handle_id(&self->project_timer, g_source_remove);
    sync_soon(self);
}

static void watch(WbDocument *self)
{
    g_autofree char *path = gpss_project_path_for(g_file_peek_path(self->file));
    wb_document_watch(self, &self->project_monitor, path, file_touched_cb);
}

void wb_document_open_project(WbDocument *self)
{
    self->project_file = gpss_project_file_new_for_model(g_file_peek_path(self->file));
    if (!keeps_project(self))
        return;
    watch(self);
    sync_now(self);
}

static void set_run_withheld(WbDocument *self, bool withheld)
{
    const GpssRecipe *recipe = wb_run_get_recipe(self->run);
    if (recipe)
        gpss_project_file_set_withheld(self->project_file, recipe->model->files[0].text, withheld);
}

void wb_document_run_started_cb(WbDocument *self)
{
    set_run_withheld(self, false);
    wb_document_note_new_run(self);
}

void wb_document_follow_with_project(WbDocument *self, const char *text, bool has_moved,
                                     bool with_pinned_runs)
{
    if (!keeps_project(self))
        return;
    if (has_moved) {
        watch(self);
        /* The run on show may have yet to reach the history. */
        set_run_withheld(self, true);
    }
    g_autoptr(GpssProject) before = gpss_project_copy(wb_document_get_project(self));
    gpss_project_file_follow(self->project_file, g_file_peek_path(self->file), text,
                             with_pinned_runs);
    sync_since(self, before);
}

void wb_document_recover_project(WbDocument *self, const char *draft)
{
    if (!keeps_project(self))
        return;
    g_autoptr(GpssProject) before = gpss_project_copy(wb_document_get_project(self));
    gpss_project_file_recover(self->project_file, draft);
    sync_since(self, before);
}

GpssProject *wb_document_get_project(WbDocument *self)
{
    return gpss_project_file_get_project(self->project_file);
}

const GpssProjectFile *wb_document_get_project_file(WbDocument *self)
{
    return self->project_file;
}
