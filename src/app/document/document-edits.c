/* Changing a model's text, in whichever of its files, and its project along with it. */
#include "app/document/document-private.h"

#include "app/document/analysis.h"
#include "app/document/buffer.h"
#include "app/document/debugging.h"
#include "app/document/parts.h"
#include "base/lists.h"
#include "lang/editing/command-files.h"
#include "project/rename.h"

static WbDocument *open_edited_file(WbDocument *self, const GpssEdits *edits, int32_t file)
{
    WbDocument *document =
        file ? wb_document_open_file(self, edits->model->files[file].path) : self;
    g_autofree char *text = document ? wb_document_dup_text(document) : NULL;
    return g_strcmp0(text, gpss_edits_get_original(edits, file)) == 0 ? document : NULL;
}

bool wb_document_apply_edits(WbDocument *self, const GpssEdits *edits)
{
    int32_t n_files = edits->model ? edits->model->n_files : 1;
    g_autofree WbDocument **documents = g_new0(WbDocument *, n_files);
    for (guint i = 0; i < edits->list->len; i++) {
        int32_t file = gpss_edits_get(edits, i)->file;
        if (!documents[file])
            documents[file] = open_edited_file(self, edits, file);
        if (!documents[file])
            return false;
    }
    for (int32_t file = 0; file < n_files; file++)
        if (documents[file])
            wb_buffer_apply_edits(GTK_TEXT_BUFFER(documents[file]->buffer), edits, file);
    return true;
}

void wb_document_replace_text(WbDocument *self, const char *text)
{
    wb_buffer_replace_all(GTK_TEXT_BUFFER(self->buffer), text);
}

typedef struct {
    char *old, *name;
    bool had_old, had_name; /* in the model that the project last followed */
} Renaming;

static void clear_renaming(gpointer data)
{
    g_free(((Renaming *)data)->old);
    g_free(((Renaming *)data)->name);
}

static bool has_name(const GpssNames *names, const char *name)
{
    g_autofree char *upper = g_ascii_strup(name, -1);
    return gpss_names_find(names, upper) != NULL;
}

static void rename_outside_text(WbDocument *self, const char *old, const char *name)
{
    gpss_project_rename(wb_document_get_project(self), old, name);
    wb_run_rename(self->run, old, name);
}

/* A name that the model lacks is taken back through the renamings, and then forwards, until it is
 * one that the model has. So the project follows Undo and Redo. */
static void follow_names(WbDocument *self, const GpssNames *names)
{
    Renaming *all = (Renaming *)self->renamings->data;
    bool is_behind = false;
    for (Renaming *each = all; each < all + self->renamings->len; each++) {
        bool has_old = has_name(names, each->old), has_new = has_name(names, each->name);
        is_behind |= has_old != each->had_old || has_new != each->had_name;
        each->had_old = has_old;
        each->had_name = has_new;
    }
    if (!is_behind)
        return;
    g_autoptr(GpssProject) before = gpss_project_copy(wb_document_get_project(self));
    for (guint i = self->renamings->len; i-- > 0;)
        if (!all[i].had_name)
            rename_outside_text(self, all[i].name, all[i].old);
    for (guint i = 0; i < self->renamings->len; i++)
        if (!all[i].had_old)
            rename_outside_text(self, all[i].old, all[i].name);
    wb_document_project_rewritten(self, before);
}

static void analysed_cb(WbAnalysis *analysis, WbDocument *self)
{
    if (!self->closed && wb_analysis_is_current(analysis))
        follow_names(self, wb_analysis_get_names(analysis));
}

GPtrArray *wb_document_find_command_files(WbDocument *self, const char *old)
{
    g_autoptr(GPtrArray) read = wb_document_list_run_inputs(self);
    g_autoptr(GpssFiles) files = wb_document_new_files(self);
    return gpss_command_files_find(self->model, files, read, old);
}

/* A file that it includes has edits of its own, so only the first file's are made. */
static void change_commands(WbDocument *self, const GpssCommandFile *file)
{
    bool has_edits = file->edits && file->edits->list->len > 0;
    WbDocument *document = has_edits ? wb_document_open_file(self, file->path) : NULL;
    if (document && open_edited_file(document, file->edits, 0))
        wb_buffer_apply_edits(GTK_TEXT_BUFFER(document->buffer), file->edits, 0);
}

bool wb_document_rename(WbDocument *self, const GpssEdits *edits, const GPtrArray *command_files,
                        const char *old, const char *name)
{
    if (!wb_document_apply_edits(self, edits))
        return false;
    for (guint i = 0; i < command_files->len; i++)
        change_commands(self, command_files->pdata[i]);
    if (!self->renamings) {
        self->renamings = gpss_array_new(sizeof(Renaming), clear_renaming);
        g_signal_connect_object(self->analysis, "changed", G_CALLBACK(analysed_cb), self, 0);
    }
    Renaming renaming = {g_strdup(old), g_strdup(name), .had_old = true};
    g_array_append_val(self->renamings, renaming);
    wb_analysis_update(self->analysis);
    return true;
}

void wb_document_discard(WbDocument *self)
{
    g_autoptr(GpssSource) saved = self->renamings && self->path
                                      ? gpss_source_load(self->path, self->chosen_encoding, NULL)
                                      : NULL;
    if (!saved)
        return;
    g_autoptr(GpssFiles) files = wb_document_new_files(self);
    gpss_files_withdraw_offers(files);
    g_autoptr(GpssModel) model = gpss_model_new(saved->text, "", &self->model->settings, files);
    g_autoptr(GpssNames) names = gpss_names_new(model);
    follow_names(self, names);
}
