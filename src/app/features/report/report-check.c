#include "app/features/report/report-check.h"

#include "app/support/job-queue.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "report/run-results.h"
#include "report/verify.h"

struct _WbReportCheck {
    GtkBox parent;
    GtkLabel *label;
    WbJobQueue checking;
    GpssRunReport *claimed; /* these two are what the label is about */
    GpssKeptRun *run;
};

G_DEFINE_FINAL_TYPE(WbReportCheck, wb_report_check, GTK_TYPE_BOX)

typedef struct {
    GpssRunReport *claimed;
    GpssRunReport *actual; /* NULL if the run met an error stop */
    GpssKeptRun *run;
    char *report_name, *run_name, *model_name;
    GpssFiles *files;
} Job;

static void free_job(gpointer data)
{
    Job *job = data;
    gpss_run_report_unref(job->claimed);
    g_clear_pointer(&job->actual, gpss_run_report_unref);
    gpss_kept_run_unref(job->run);
    g_free(job->report_name);
    g_free(job->run_name);
    g_free(job->model_name);
    g_clear_pointer(&job->files, gpss_files_unref);
    g_free(job);
}

static bool matches(const Job *job, const GpssRunReport *actual)
{
    g_autoptr(GpssVerdict) verdict =
        actual ? gpss_verdict_new(job->claimed->report, actual->report) : NULL;
    return verdict && gpss_verdict_is_match(verdict);
}

static char *describe_match(const Job *job, const GpssRunReport *actual)
{
    const GpssSnapshot *snapshot = actual->snapshot;
    g_autofree char *match = g_strdup_printf(_("The report “%s” comes from the model of “%s”."),
                                             job->report_name, job->run_name);
    const char *way = gpss_verdict_describe_way(snapshot->model->settings.gpss_world_faults);
    return g_strjoin(" ", match, snapshot->world_faults ? way : NULL, NULL);
}

static GpssRunReport *run_other_way(const Job *job, GCancellable *cancellable)
{
    GpssKeptRun other = {.text = job->run->text,
                         .files = job->run->files,
                         .settings = job->run->settings,
                         .options = job->run->options,
                         .sent = job->run->sent,
                         .end = job->run->end};
    other.settings.gpss_world_faults = !other.settings.gpss_world_faults;
    g_autoptr(GpssRecipe) recipe =
        gpss_kept_run_to_recipe(&other, job->model_name, job->files, NULL);
    return recipe ? gpss_run_results_make_report(recipe, 0, NULL, cancellable, NULL) : NULL;
}

/* Gives a sentence, or NULL where the table of differences says all. */
static gpointer check(gpointer data, GCancellable *cancellable, GError **error)
{
    const Job *job = data;
    if (matches(job, job->actual))
        return describe_match(job, job->actual);
    if (job->actual && !job->actual->snapshot->world_faults)
        return NULL;
    g_autoptr(GpssRunReport) other = run_other_way(job, cancellable);
    if (matches(job, other))
        return describe_match(job, other);
    return other ? g_strdup_printf(_("The report “%s” does not match “%s”, either with or without "
                                     "GPSS World’s faults."),
                                   job->report_name, job->run_name)
                 : NULL;
}

static void say(WbReportCheck *self, const char *text)
{
    gtk_label_set_text(self->label, text ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(self), text != NULL);
}

static void checked_cb(gpointer self, gpointer job, gpointer result, const GError *error)
{
    g_autofree char *text = result;
    say(self, text);
}

static void forget(WbReportCheck *self)
{
    wb_job_queue_cancel(&self->checking);
    g_clear_pointer(&self->claimed, gpss_run_report_unref);
    g_clear_pointer(&self->run, gpss_kept_run_unref);
}

static const WbHistoryEntry *find_newest(WbDocument *document, bool imported)
{
    const GPtrArray *entries =
        document ? wb_history_get_entries(wb_document_get_history(document)) : NULL;
    for (guint i = entries ? entries->len : 0; i-- > 0;) {
        const WbHistoryEntry *entry = entries->pdata[i];
        if (entry->selected && entry->imported == imported && !entry->is_model)
            return entry->run_report || entry->error ? entry : NULL;
    }
    return NULL;
}

void wb_report_check_follow(WbReportCheck *self, WbDocument *document)
{
    const WbHistoryEntry *report = find_newest(document, true), *run = find_newest(document, false);
    if (report && run && report->run_report == self->claimed && run->run == self->run)
        return;
    forget(self);
    say(self, report && run ? _("Checking the report against the model…") : NULL);
    if (!report || !run)
        return;
    self->claimed = gpss_run_report_ref(report->run_report);
    self->run = gpss_kept_run_ref(run->run);
    Job job = {
        .claimed = gpss_run_report_ref(report->run_report),
        .actual = run->run_report ? gpss_run_report_ref(run->run_report) : NULL,
        .run = gpss_kept_run_ref(run->run),
        .report_name = g_strdup(report->run->name),
        .run_name = g_strdup(run->run->name),
        .model_name = g_strdup(wb_document_get_title(document)),
        .files = wb_document_new_files(document),
    };
    wb_job_queue_replace(&self->checking, g_memdup2(&job, sizeof job));
}

static void wb_report_check_dispose(GObject *object)
{
    forget(WB_REPORT_CHECK(object));
    G_OBJECT_CLASS(wb_report_check_parent_class)->dispose(object);
}

static void wb_report_check_class_init(WbReportCheckClass *class)
{
    G_OBJECT_CLASS(class)->dispose = wb_report_check_dispose;
}

static void wb_report_check_init(WbReportCheck *self)
{
    static const WbJobKind kind = {check, checked_cb, free_job, g_free};
    self->checking = (WbJobQueue){&kind, self};
    self->label = wb_box_add(self, wb_label_new(NULL, NULL));
    gtk_widget_set_hexpand(GTK_WIDGET(self->label), TRUE);
    say(self, NULL);
}
