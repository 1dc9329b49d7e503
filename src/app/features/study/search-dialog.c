#include "app/features/study/search-dialog.h"

#include "app/support/job-queue.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "base/number.h"
#include "study/optimise.h"

enum {
    POLL_MS = 100
};

/* Counted, since the dialog reads the progress, and may close before the work ends. */
typedef struct {
    GpssStudy *study;
    GpssStudySubject subject;
    GCancellable *cancellable; /* the work's own */
    gint done, budget;         /* atomic */
} Job;

typedef struct {
    WbJobQueue queue;
    Job *job;
    guint timer;
    WbDocument *document;
    GpssOptimum *optimum;
    GtkWidget *dialog;
    GtkProgressBar *progress;
    GtkLabel *figures;
} Search;

static void clear_job(gpointer data)
{
    Job *job = data;
    gpss_study_free(job->study);
    gpss_model_unref(job->subject.model);
    g_clear_pointer(&job->subject.files, gpss_files_unref);
}

static void release_job(gpointer job)
{
    g_atomic_rc_box_release_full(job, clear_job);
}

static bool note_progress(int64_t done, int64_t budget, gpointer data)
{
    Job *job = data;
    g_atomic_int_set(&job->done, (gint)done);
    g_atomic_int_set(&job->budget, (gint)budget);
    return !g_cancellable_is_cancelled(job->cancellable);
}

static gpointer work(gpointer data, GCancellable *cancellable, GError **error)
{
    Job *job = data;
    job->cancellable = cancellable;
    return gpss_optimise(job->study, &job->subject, NULL,
                         &(GpssOptimiseOptions){.progress = note_progress, .data = job}, error);
}

static gboolean show_progress(gpointer data)
{
    const Search *self = data;
    int done = g_atomic_int_get(&self->job->done), budget = g_atomic_int_get(&self->job->budget);
    g_autofree char *text = g_strdup_printf(
        _("Runs: %s of at most %s"), gpss_number_count(done).text, gpss_number_count(budget).text);
    gtk_progress_bar_set_text(self->progress, budget ? text : "");
    gtk_progress_bar_set_fraction(self->progress, (double)done / MAX(budget, 1));
    return G_SOURCE_CONTINUE;
}

static void done_cb(gpointer owner, gpointer job, gpointer optimum, const GError *error)
{
    Search *self = owner;
    self->optimum = optimum;
    g_clear_handle_id(&self->timer, g_source_remove);
    g_autofree char *answer = optimum ? gpss_optimum_dup_answer(optimum) : g_strdup(error->message);
    g_autofree char *figures = optimum ? gpss_optimum_dup_figures(optimum) : g_strdup("");
    adw_message_dialog_set_body(ADW_MESSAGE_DIALOG(self->dialog), answer);
    adw_message_dialog_set_response_label(ADW_MESSAGE_DIALOG(self->dialog), "close", _("_Close"));
    gtk_label_set_text(self->figures, figures);
    gtk_widget_set_visible(GTK_WIDGET(self->figures), *figures != '\0');
    gtk_widget_set_visible(GTK_WIDGET(self->progress), FALSE);
    wb_enable_answer(self->dialog, "apply", optimum && self->optimum->results);
}

static void stop(Search *self)
{
    wb_job_queue_cancel(&self->queue);
    g_clear_handle_id(&self->timer, g_source_remove);
}

static void free_search(gpointer data)
{
    Search *self = data;
    stop(self);
    release_job(self->job);
    g_clear_pointer(&self->optimum, gpss_optimum_free);
    g_object_unref(self->document);
    g_free(self);
}

void wb_apply_point(GtkWidget *parent, WbDocument *document, const GpssStudyPlan *plan, guint point)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssEdits) edits =
        gpss_study_plan_dup_edits(plan, point, wb_document_translate(document), &error);
    if (!edits)
        wb_toast(parent, error->message);
    else if (wb_document_apply_edits(document, edits))
        wb_toast(parent, _("The model now has these values"));
}

static void apply_cb(gpointer parent, const char *answer, GtkWidget *form)
{
    const Search *self = g_object_get_data(G_OBJECT(form), "search");
    wb_apply_point(parent, self->document, self->optimum->plan, 0);
}

void wb_search_for_best(GtkWidget *parent, WbStudies *studies)
{
    static const WbJobKind kind = {work, done_cb, release_job, (GDestroyNotify)gpss_optimum_free};
    WbDocument *document = wb_studies_get_document(studies);
    GpssModel *model = wb_document_translate(document);
    if (model->n_errors > 0 || wb_studies_has_typos(studies)) {
        wb_toast(parent, _("The study cannot run yet"));
        return;
    }
    Search *self = g_new(Search, 1);
    *self = (Search){{&kind, self}, g_atomic_rc_box_new0(Job), .document = g_object_ref(document)};
    self->job->study = gpss_study_copy(wb_studies_get_current(studies));
    self->job->subject = (GpssStudySubject){gpss_model_ref(model), wb_document_new_files(document)};
    self->progress = g_object_new(GTK_TYPE_PROGRESS_BAR, "show-text", TRUE, "text", "", NULL);
    self->figures = g_object_new(GTK_TYPE_LABEL, "visible", FALSE, "wrap", TRUE, "xalign", 0.0,
                                 "max-width-chars", 52, NULL);
    GtkWidget *form = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(form), GTK_WIDGET(self->progress));
    gtk_box_append(GTK_BOX(form), GTK_WIDGET(self->figures));
    g_object_set_data_full(G_OBJECT(form), "search", self, free_search);

    const WbAnswer answers[] = {{"apply", _("_Apply to the Model"), ADW_RESPONSE_SUGGESTED},
                                {NULL}};
    self->dialog = wb_ask(parent, _("Search for the Best"), _("Trying the most promising points…"),
                          form, answers, apply_cb, parent);
    wb_enable_answer(self->dialog, "apply", false);
    g_signal_connect_swapped(form, "unmap", G_CALLBACK(stop), self);
    self->timer = g_timeout_add(POLL_MS, show_progress, self);
    wb_job_queue_send(&self->queue, g_atomic_rc_box_acquire(self->job));
}
