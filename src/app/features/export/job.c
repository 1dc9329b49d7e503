#include "app/features/export/job.h"

#include "app/support/job-queue.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"

enum {
    QUIET_MILLISECONDS = 500,
    MOST_WARNINGS = 6,
};

typedef struct {
    GpssExportChoices *choices;
    WbMaker *maker;
    GpssOutline *outline;
    /* The maker's, and not the queue's own: a file that was written must be remembered, however
     * late the user cancelled. */
    GCancellable *cancellable;

    /* The thread touches none of these. */
    WbJobQueue queue;
    WbDocument *document;
    GtkWidget *window, *dialog; /* weak */
    guint timer;
} Job;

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

static gpointer export(gpointer data, GCancellable *unused, GError **error)
{
    Job *job = data;
    GpssCoursework wanted = {
        .catalogue = wb_maker_lock(job->maker),
        .outline = job->outline,
        .chapter = job->choices->chapter,
        .figure_style = job->choices->in_colour ? GPSS_STYLE_LIGHT : GPSS_STYLE_MONO,
    };
    g_autoptr(GpssPaper) paper =
        gpss_coursework_export(&wanted, job->choices->path, job->cancellable, error);
    wb_maker_unlock(job->maker);
    if (!paper)
        return NULL;
    gpss_export_choices_seal(job->choices);
    return g_ptr_array_ref(paper->warnings);
}

static void tell_saved(const Job *job, const GPtrArray *warnings)
{
    g_autofree char *name = g_filename_display_basename(job->choices->path);
    g_autofree char *heading = g_strdup_printf(_("Saved “%s”"), name);
    if (warnings->len == 0) {
        g_autofree char *uri = g_filename_to_uri(job->choices->path, NULL, NULL);
        g_autofree char *action = g_strdup_printf("win.open-export(\"%s\")", uri);
        wb_toast_with_action(job->window, heading, _("_Open"), action);
        return;
    }
    g_autoptr(GString) body = g_string_new(NULL);
    for (guint i = 0; i < MIN(warnings->len, MOST_WARNINGS + 1); i++)
        g_string_append_printf(body, "%s%s", i ? "\n\n" : "",
                               i < MOST_WARNINGS ? (char *)warnings->pdata[i] : "…");
    wb_show_message(job->window, heading, body->str);
}

static void exported_cb(gpointer owner, gpointer data, gpointer result, const GError *error)
{
    Job *job = data;
    WbDocument *document = owner;
    g_autoptr(GPtrArray) warnings = result;
    if (job->dialog)
        gtk_window_destroy(GTK_WINDOW(job->dialog));
    if (warnings) {
        g_autofree char *folder = dup_folder(document);
        GFile *file = wb_document_get_file(document);
        g_free(job->choices->model);
        job->choices->model = file ? g_filename_display_basename(g_file_peek_path(file)) : NULL;
        gpss_project_set_export_choices(wb_document_get_project(document), job->choices, folder);
        wb_document_project_changed(document);
    }
    if (job->window && warnings)
        tell_saved(job, warnings);
    else if (job->window && !g_cancellable_is_cancelled(job->cancellable))
        wb_show_message(job->window, _("Could Not Export"), error->message);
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

void wb_export_start(WbWindow *window, WbDocument *document, GpssExportChoices *choices,
                     WbMaker *maker)
{
    maker = maker ? wb_maker_ref(maker) : wb_maker_new(document);
    GpssOutline *outline = gpss_project_choose_outline(wb_document_get_project(document));
    Job *job = g_new(Job, 1);
    *job = (Job){choices, maker, outline, wb_maker_get_cancellable(maker),
                 .timer = g_timeout_add(QUIET_MILLISECONDS, show_progress, job)};
    g_set_weak_pointer(&job->window, GTK_WIDGET(window));
    g_object_set_data(G_OBJECT(document), "export-job", job);

    g_application_hold(g_application_get_default());
    static const WbJobKind kind = {export, exported_cb, NULL, (GDestroyNotify)g_ptr_array_unref};
    job->document = g_object_ref(document);
    job->queue = (WbJobQueue){&kind, document};
    wb_job_queue_send(&job->queue, job);
}

bool wb_export_is_busy(WbDocument *document)
{
    const Job *job = g_object_get_data(G_OBJECT(document), "export-job");
    return job && !g_cancellable_is_cancelled(job->cancellable);
}
