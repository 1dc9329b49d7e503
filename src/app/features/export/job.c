#include "app/features/export/job.h"

#include "app/document/studies.h"
#include "app/support/job-queue.h"
#include "app/widgets/dialogs.h"
#include "base/error.h"
#include "base/i18n.h"
#include "base/language.h"
#include "base/lists.h"
#include "export/coursework/refresh.h"
#include "source/output.h"

enum {
    QUIET_MILLISECONDS = 200,
    NOTES_HEIGHT = 260,
};

typedef struct {
    GpssExportChoices *choices;
    WbMaker *maker;
    GpssOutline *outline;
    void (*unmarked)(WbWindow *window, const char *path); /* NULL unless it is a refresh */
    /* The maker's, and not the queue's own: a file that was written must be remembered, however
     * late the user cancelled. */
    GCancellable *cancellable;

    /* The thread touches none of these. */
    WbJobQueue queue;
    WbDocument *document;
    GtkWidget *window, *dialog; /* weak */
    guint timer;
} Job;

typedef struct {
    char *summary;    /* of a refresh; else NULL */
    GPtrArray *notes; /* NULL if the file was found to have no marks */
} Outcome;

static Outcome *outcome_new(char *summary, GPtrArray *notes)
{
    Outcome *outcome = g_new(Outcome, 1);
    *outcome = (Outcome){summary, notes ? g_ptr_array_ref(notes) : NULL};
    return outcome;
}

static void outcome_free(Outcome *outcome)
{
    g_free(outcome->summary);
    g_clear_pointer(&outcome->notes, g_ptr_array_unref);
    g_free(outcome);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

/* exported_cb() frees the job, since that must happen on the main thread. */
static void job_free(Job *job)
{
    g_clear_handle_id(&job->timer, g_source_remove);
    g_clear_weak_pointer(&job->window);
    g_clear_weak_pointer(&job->dialog);
    gpss_export_choices_free(job->choices);
    wb_maker_unref(job->maker);
    gpss_outline_free(job->outline);
    g_object_unref(job->document);
    g_free(job);
}

static char *dup_folder(WbDocument *document)
{
    GFile *file = wb_document_get_file(document);
    return file ? g_path_get_dirname(g_file_peek_path(file)) : NULL;
}

GpssExportChoices *wb_export_dup_choices(WbDocument *document)
{
    g_autofree char *folder = dup_folder(document);
    return gpss_project_dup_export_choices(wb_document_get_project(document), folder);
}

static Outcome *refresh(const Job *job, GpssLivingDocument *document, const GpssCoursework *wanted,
                        GError **error)
{
    const char *language = gpss_living_document_get_language(document);
    if (language && !g_str_equal(language, gpss_language_get_code()))
        return gpss_refuse(
            error, _("The document’s items are in another language than the interface. "
                     "Start the program in their language, or refresh it with “gpss export”."));
    g_autoptr(GpssRefreshReport) report = gpss_coursework_refresh(
        document, wanted->catalogue, gpss_living_document_get_style(document, wanted->figure_style),
        job->cancellable, error);
    return report ? outcome_new(gpss_refresh_report_describe(report), report->notes) : NULL;
}

static Outcome *write_file(const Job *job, const GpssCoursework *wanted, GError **error)
{
    const char *path = job->choices->path;
    g_autoptr(GpssLivingDocument) document = NULL;
    if (job->unmarked ? !gpss_living_document_open(path, &document, error)
                      : !gpss_check_unlocked(path, error))
        return NULL;
    if (document)
        return refresh(job, document, wanted, error);
    GpssOutputState state = gpss_output_get_state(path);
    if (job->unmarked && (state == GPSS_OUTPUT_EDITED || state == GPSS_OUTPUT_FOREIGN))
        return outcome_new(NULL, NULL);
    g_autoptr(GpssPaper) paper = gpss_coursework_export(wanted, path, job->cancellable, error);
    return paper ? outcome_new(NULL, paper->warnings) : NULL;
}

static gpointer export(gpointer data, GCancellable *unused, GError **error)
{
    Job *job = data;
    GpssCoursework wanted = {
        .catalogue = wb_maker_lock(job->maker),
        .outline = job->outline,
        .chapter = job->choices->chapter,
        .figure_style = job->choices->in_colour ? GPSS_STYLE_LIGHT : GPSS_STYLE_MONO,
    };
    Outcome *outcome = write_file(job, &wanted, error);
    wb_maker_unlock(job->maker);
    return outcome;
}

static GtkWidget *new_notes_view(const GPtrArray *notes)
{
    g_autofree char *text = gpss_texts_join(notes, "\n\n");
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                    PANGO_WRAP_WORD_CHAR, "width-chars", 50, "max-width-chars", 50,
                                    "xalign", 0.0, "selectable", TRUE, "focusable", FALSE, NULL);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy",
                        GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                        NOTES_HEIGHT, "overlay-scrolling", FALSE, NULL);
}

static void tell_saved(const Job *job, const Outcome *outcome)
{
    g_autofree char *name = g_filename_display_basename(job->choices->path);
    g_autofree char *heading =
        g_strdup_printf(outcome->summary ? _("Refreshed “%s”") : _("Saved “%s”"), name);
    if (outcome->notes->len == 0) {
        g_autofree char *uri = g_filename_to_uri(job->choices->path, NULL, NULL);
        g_autofree char *action = g_strdup_printf("win.open-export(\"%s\")", uri);
        wb_toast_with_action(job->window, outcome->summary ? outcome->summary : heading, _("_Open"),
                             action);
        return;
    }
    wb_show_message_with(job->window, heading, outcome->summary ? outcome->summary : "",
                         new_notes_view(outcome->notes));
}

static void remember(const Job *job)
{
    g_autofree char *folder = dup_folder(job->document);
    GFile *file = wb_document_get_file(job->document);
    g_autoptr(GpssExportChoices) last = wb_export_dup_choices(job->document);
    if (gpss_export_choices_retain(last, job->choices->path, file ? g_file_peek_path(file) : NULL))
        return;
    g_free(job->choices->model);
    job->choices->model = file ? g_filename_display_basename(g_file_peek_path(file)) : NULL;
    if (file)
        gpss_output_note_chosen_for(job->choices->path, g_file_peek_path(file));
    gpss_project_set_export_choices(wb_document_get_project(job->document), job->choices, folder);
    wb_document_project_changed(job->document);
}

static void exported_cb(gpointer owner, gpointer data, gpointer result, const GError *error)
{
    Job *job = data;
    g_autoptr(Outcome) outcome = result;
    if (job->dialog)
        gtk_window_destroy(GTK_WINDOW(job->dialog));
    bool is_written = outcome && outcome->notes;
    bool is_awaited = job->window && !g_cancellable_is_cancelled(job->cancellable);
    if (is_written)
        remember(job);
    /* The export may have run a study that was out of date. */
    if (is_awaited)
        wb_studies_look_for_kept_results(wb_document_get_studies(job->document));
    if (is_written && job->window)
        tell_saved(job, outcome);
    else if (is_awaited && !outcome)
        wb_show_message(job->window, _("Could Not Export"), error->message);
    else if (is_awaited && wb_window_get_document(WB_WINDOW(job->window)) == job->document)
        job->unmarked(WB_WINDOW(job->window), job->choices->path);
    if (g_object_get_data(owner, "export-job") == job)
        g_object_set_data(owner, "export-job", NULL);
    job_free(job);
    g_application_release(g_application_get_default());
}

static gboolean show_progress(gpointer data)
{
    Job *job = data;
    job->timer = 0;
    if (!job->window || g_cancellable_is_cancelled(job->cancellable))
        return G_SOURCE_REMOVE;
    GtkWidget *bar = gtk_progress_bar_new();
    wb_maker_show_progress(job->maker, GTK_PROGRESS_BAR(bar));
    GtkWidget *dialog =
        wb_ask(job->window, _("Exporting…"), "", bar, (const WbAnswer[]){{0}}, NULL, NULL);
    g_signal_connect_object(dialog, "response", G_CALLBACK(g_cancellable_cancel), job->cancellable,
                            G_CONNECT_SWAPPED);
    g_set_weak_pointer(&job->dialog, dialog);
    return G_SOURCE_REMOVE;
}

/* Takes the maker. */
static void start(WbWindow *window, WbDocument *document, GpssExportChoices *choices,
                  WbMaker *maker, void (*unmarked)(WbWindow *window, const char *path))
{
    GpssOutline *outline = gpss_project_choose_outline(wb_document_get_project(document));
    Job *job = g_new(Job, 1);
    *job = (Job){choices,
                 maker,
                 outline,
                 unmarked,
                 wb_maker_get_cancellable(maker),
                 .timer = g_timeout_add(QUIET_MILLISECONDS, show_progress, job)};
    g_set_weak_pointer(&job->window, GTK_WIDGET(window));
    g_object_set_data(G_OBJECT(document), "export-job", job);

    g_application_hold(g_application_get_default());
    static const WbJobKind kind = {export, exported_cb, NULL, (GDestroyNotify)outcome_free};
    job->document = g_object_ref(document);
    job->queue = (WbJobQueue){&kind, document};
    wb_job_queue_send(&job->queue, job);
}

void wb_export_start(WbWindow *window, WbDocument *document, GpssExportChoices *choices,
                     WbMaker *maker)
{
    start(window, document, choices, maker ? wb_maker_ref(maker) : wb_maker_new(document), NULL);
}

void wb_refresh_start(WbWindow *window, WbDocument *document, GpssExportChoices *choices,
                      void (*unmarked)(WbWindow *window, const char *path))
{
    start(window, document, choices, wb_maker_new(document), unmarked);
}

bool wb_export_is_busy(WbDocument *document)
{
    const Job *job = g_object_get_data(G_OBJECT(document), "export-job");
    return job && !g_cancellable_is_cancelled(job->cancellable);
}
