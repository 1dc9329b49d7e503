#include "app/document/document-private.h"

#include "app/document/analysis.h"
#include "app/document/buffer.h"
#include "app/document/history.h"
#include "app/document/results.h"
#include "app/document/run.h"
#include "app/document/studies.h"
#include "app/support/preferences.h"

#include <string.h>

enum {
    TRANSLATION_DELAY_MS = 80
};

enum {
    PROP_TITLE = 1,
    PROP_FILE,
    PROP_MODIFIED,
    PROP_MAIN,
    N_PROPERTIES
};

G_DEFINE_FINAL_TYPE(WbDocument, wb_document, G_TYPE_OBJECT)

/* All that a translation needs, so that it can run on any thread. */
typedef struct {
    char *text, *name;
    GpssSettings settings;
    GpssFiles *files;
    guint edition;
} Translation;

static Translation *translation_new(WbDocument *self)
{
    Translation *translation = g_new0(Translation, 1);
    translation->text = wb_document_is_report(self) ? g_strdup("") : wb_document_dup_text(self);
    translation->name = g_strdup(self->title);
    translation->settings = wb_document_get_settings(self);
    translation->files = wb_document_new_files(self);
    translation->edition = self->edition;
    return translation;
}

static void translation_free(Translation *translation)
{
    g_free(translation->text);
    g_free(translation->name);
    gpss_files_unref(translation->files);
    g_free(translation);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Translation, translation_free)

static GpssModel *translation_run(const Translation *translation)
{
    return gpss_model_new(translation->text, translation->name, &translation->settings,
                          translation->files);
}

static void set_model(WbDocument *self, GpssModel *model, GpssFiles *files)
{
    g_clear_pointer(&self->present_files, gpss_files_unref);
    g_clear_pointer(&self->model, gpss_model_unref);
    self->model = gpss_model_ref(model);
    self->translated_edition = self->edition;
    if (model->n_errors == 0 && !wb_document_is_report(self)) {
        g_clear_pointer(&self->good_model, gpss_model_unref);
        self->good_model = gpss_model_ref(model);
    }
    if (!self->closed)
        wb_document_note_translation(self, files);
    g_signal_emit_by_name(self, "translated");
}

static gpointer translate(gpointer translation, GCancellable *cancellable, GError **error)
{
    return translation_run(translation);
}

static void translated_cb(gpointer owner, gpointer job, gpointer result, const GError *error)
{
    WbDocument *self = owner;
    const Translation *translation = job;
    g_autoptr(GpssModel) model = result;
    if (translation->edition == self->edition && !wb_document_is_translated(self))
        set_model(self, model, translation->files);
}

static const WbJobKind translation_kind = {
    translate, translated_cb, (GDestroyNotify)translation_free, (GDestroyNotify)gpss_model_unref};

static void start_translation(gpointer user_data)
{
    WbDocument *self = user_data;
    self->translation_timer = 0;
    if (!wb_document_is_translated(self))
        wb_job_queue_send(&self->translating, translation_new(self));
}

void wb_document_translate_soon(WbDocument *self)
{
    self->edition++;
    g_clear_handle_id(&self->translation_timer, g_source_remove);
    if (self->closed)
        return;
    self->translation_timer = g_timeout_add_once(TRANSLATION_DELAY_MS, start_translation, self);
    g_signal_emit_by_name(self, "edited");
}

static void text_changed_cb(WbDocument *self)
{
    wb_document_translate_soon(self);
    wb_document_tell_readers(self);
}

GpssModel *wb_document_translate(WbDocument *self)
{
    bool current = wb_document_is_translated(self);
    /* An included file may have changed, or a missing one appeared. */
    if (current && self->model->n_files == 1 && self->model->n_errors == 0)
        return self->model;
    g_autoptr(Translation) translation = translation_new(self);
    g_autoptr(GpssModel) model = translation_run(translation);
    if (!current || model->n_errors != self->model->n_errors ||
        !gpss_model_has_same_text(model, self->model))
        set_model(self, model, translation->files);
    return self->model;
}

static void modified_changed_cb(WbDocument *self)
{
    g_object_notify(G_OBJECT(self), "modified");
}

void wb_document_start(WbDocument *self, const char *text)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
    wb_buffer_reset(buffer, text);
    gtk_text_buffer_set_modified(buffer, FALSE);
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(buffer, &start);
    gtk_text_buffer_place_cursor(buffer, &start);

    GCallback translate_soon = G_CALLBACK(wb_document_translate_soon);
    g_signal_connect_object(buffer, "changed", G_CALLBACK(text_changed_cb), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(wb_get_preferences(), "changed::gpss-world-faults", translate_soon,
                            self, G_CONNECT_SWAPPED);
    g_signal_connect_object(wb_get_preferences(), "changed::allowed-folders", translate_soon, self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(wb_get_preferences(), "changed::code-page", translate_soon, self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(buffer, "modified-changed", G_CALLBACK(modified_changed_cb), self,
                            G_CONNECT_SWAPPED);
    wb_document_translate(self);
    self->run = wb_run_new(self);
    g_signal_connect_swapped(self->run, "started", G_CALLBACK(wb_document_run_started_cb), self);
    self->analysis = wb_analysis_new(self);
    self->results = wb_results_new(self);
    self->history = wb_history_new(self);
    wb_document_join(self);
}

WbDocument *wb_document_new(const char *title, const char *text, GpssProject *project)
{
    WbDocument *self = g_object_new(WB_TYPE_DOCUMENT, NULL);
    self->title = g_strdup(title);
    self->project_file = gpss_project_file_new(project);
    wb_document_start(self, text);
    return self;
}

void wb_document_close(WbDocument *self)
{
    if (self->closed)
        return;
    wb_document_leave(self);
    self->closed = true;
    g_signal_emit_by_name(self, "closed");
    if (self->run)
        g_object_run_dispose(G_OBJECT(self->run));
    wb_document_flush_project(self);
    wb_job_queue_cancel(&self->translating);
    g_clear_handle_id(&self->translation_timer, g_source_remove);
    g_clear_handle_id(&self->disk_timer, g_source_remove);
    g_clear_handle_id(&self->inputs_timer, g_source_remove);
    g_hash_table_remove_all(self->inputs);
    if (self->monitor)
        g_file_monitor_cancel(self->monitor);
    if (self->project_monitor)
        g_file_monitor_cancel(self->project_monitor);
}

static void wb_document_dispose(GObject *object)
{
    wb_document_close(WB_DOCUMENT(object));
    G_OBJECT_CLASS(wb_document_parent_class)->dispose(object);
}

static void wb_document_finalize(GObject *object)
{
    WbDocument *self = WB_DOCUMENT(object);
    g_clear_object(&self->studies);
    g_clear_object(&self->history);
    g_clear_object(&self->results);
    g_clear_object(&self->analysis);
    g_clear_object(&self->run);
    wb_buffer_free(self->buffer);
    g_clear_object(&self->monitor);
    g_clear_object(&self->file);
    g_clear_pointer(&self->model, gpss_model_unref);
    g_clear_pointer(&self->good_model, gpss_model_unref);
    g_clear_object(&self->project_monitor);
    g_clear_pointer(&self->project_file, gpss_project_file_free);
    g_hash_table_unref(self->inputs);
    g_clear_pointer(&self->present_files, gpss_files_unref);
    g_clear_pointer(&self->shared_text, g_ref_string_release);
    g_clear_pointer(&self->renamings, g_array_unref);
    g_bytes_unref(self->format.header);
    g_free(self->project_problem);
    g_free(self->checksum);
    g_free(self->title);
    G_OBJECT_CLASS(wb_document_parent_class)->finalize(object);
}

static void wb_document_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    WbDocument *self = WB_DOCUMENT(object);
    if (id == PROP_TITLE)
        g_value_set_string(value, self->title);
    else if (id == PROP_FILE)
        g_value_set_object(value, self->file);
    else if (id == PROP_MAIN)
        g_value_set_object(value, self->main);
    else
        g_value_set_boolean(value, wb_document_is_modified(self));
}

static void wb_document_class_init(WbDocumentClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->dispose = wb_document_dispose;
    object_class->finalize = wb_document_finalize;
    object_class->get_property = wb_document_get_property;

    static GParamSpec *properties[N_PROPERTIES];
    GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
    properties[PROP_TITLE] = g_param_spec_string("title", NULL, NULL, NULL, flags);
    properties[PROP_FILE] = g_param_spec_object("file", NULL, NULL, G_TYPE_FILE, flags);
    properties[PROP_MODIFIED] = g_param_spec_boolean("modified", NULL, NULL, FALSE, flags);
    properties[PROP_MAIN] = g_param_spec_object("main", NULL, NULL, WB_TYPE_DOCUMENT, flags);
    g_object_class_install_properties(object_class, N_PROPERTIES, properties);

    static const char *const signals[] = {
        "edited", "translated",   "line-selected",   "project-changed",
        "closed", "disk-touched", "project-problem",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_new(signals[i], WB_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 0);
    g_signal_new("file-wanted", WB_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void wb_document_init(WbDocument *self)
{
    g_autoptr(GpssSource) empty = gpss_source_new();
    self->format = empty->format;
    self->buffer = wb_buffer_new();
    self->main = self;
    self->inputs = wb_inputs_new();
    self->edition = 1;
    self->translating = (WbJobQueue){&translation_kind, self};
}

GtkSourceBuffer *wb_document_get_buffer(WbDocument *self)
{
    return self->buffer;
}

char *wb_document_dup_text(WbDocument *self)
{
    return wb_buffer_dup_text(GTK_TEXT_BUFFER(self->buffer));
}

GFile *wb_document_get_file(WbDocument *self)
{
    return self->file;
}

const char *wb_document_get_title(WbDocument *self)
{
    return self->title;
}

char *wb_document_suggest_name(WbDocument *self, const char *ending)
{
    const char *dot = strrchr(self->title, '.');
    g_autofree char *stem = dot && dot > self->title ? g_strndup(self->title, dot - self->title)
                                                     : g_strdup(self->title);
    return g_strconcat(stem, ending, NULL);
}

bool wb_document_is_modified(WbDocument *self)
{
    return gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(self->buffer));
}

bool wb_document_is_report(WbDocument *self)
{
    return self->format.kind == GPSS_SOURCE_NATIVE_REPORT;
}

GpssModel *wb_document_get_model(WbDocument *self)
{
    return self->model;
}

GpssModel *wb_document_get_good_model(WbDocument *self)
{
    return self->good_model;
}

bool wb_document_is_translated(WbDocument *self)
{
    return self->translated_edition == self->edition;
}

GpssSettings wb_document_get_settings(WbDocument *self)
{
    return gpss_project_get_settings_over(wb_document_get_project(self), wb_get_usual_settings());
}

void wb_document_set_settings(WbDocument *self, const GpssSettings *settings)
{
    gpss_project_set_settings_over(wb_document_get_project(self), wb_get_usual_settings(),
                                   settings);
    wb_document_project_changed(self);
    self->edition++;
    wb_document_translate(self);
}

void wb_document_select_line(WbDocument *self, WbLine line, gpointer origin)
{
    self->selected_line = line;
    self->selection_origin = origin;
    g_signal_emit_by_name(self, "line-selected");
}

WbLine wb_document_get_selected_line(WbDocument *self)
{
    return self->selected_line;
}

gpointer wb_document_get_selection_origin(WbDocument *self)
{
    return self->selection_origin;
}

WbRun *wb_document_get_run(WbDocument *self)
{
    return self->run;
}

WbAnalysis *wb_document_get_analysis(WbDocument *self)
{
    return self->analysis;
}

WbResults *wb_document_get_results(WbDocument *self)
{
    return self->results;
}

WbHistory *wb_document_get_history(WbDocument *self)
{
    return self->history;
}

WbStudies *wb_document_get_studies(WbDocument *self)
{
    if (!self->studies)
        self->studies = wb_studies_new(self);
    return self->studies;
}
