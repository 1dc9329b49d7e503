#include "app/features/study/analyses.h"

#include "app/features/study/results-common.h"
#include "app/support/job-queue.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"

struct _WbAnalyses {
    GtkBox parent;
    WbSection *comparison, *anova, *regression;
    GtkDropDown *compared[2], *anova_measure, *regression_measure, *regression_model, *degree;
    WbStudies *studies;
    WbJobQueue working;
    bool is_showing;
};

typedef struct {
    GpssStudyResults *results;
    int32_t compared[2]; /* from 1; 0 for no comparison */
    int anova_measure;   /* or -1 */
    guint regression_measure, regression_model;
    int32_t degree; /* or 0 */

    GStrv point_names;
    GpssStudySection *comparison, *anova, *regression; /* NULL if not asked for */
} Job;

G_DEFINE_FINAL_TYPE(WbAnalyses, wb_analyses, GTK_TYPE_BOX)

static void free_job(gpointer data)
{
    Job *job = data;
    gpss_study_results_unref(job->results);
    g_strfreev(job->point_names);
    g_clear_pointer(&job->comparison, gpss_study_section_free);
    g_clear_pointer(&job->anova, gpss_study_section_free);
    g_clear_pointer(&job->regression, gpss_study_section_free);
    g_free(job);
}

static gpointer work_out(gpointer data, GCancellable *cancellable, GError **error)
{
    Job *job = data;
    const GpssStudyPlan *plan = job->results->plan;
    if (job->compared[0] > 0) {
        job->point_names = g_new0(char *, plan->n_points + 1);
        for (guint i = 0; i < plan->n_points; i++)
            job->point_names[i] = wb_name_point(plan, i);
        /* Results that are out of date may have fewer points than the study. */
        job->comparison = gpss_study_write_comparison(
            job->results, MIN((guint)job->compared[0], plan->n_points) - 1,
            MIN((guint)job->compared[1], plan->n_points) - 1);
    }
    if (job->anova_measure >= 0)
        job->anova = gpss_study_write_anova(job->results, (guint)job->anova_measure);
    if (job->degree > 0)
        job->regression = gpss_study_write_regression(job->results, job->regression_model,
                                                      job->regression_measure, job->degree);
    return NULL;
}

/* Shows it under the short title, since the lists beside it say the rest. */
static void show_analysis(WbSection *section, const char *title, GpssStudySection *written)
{
    if (!written || !wb_section_is_expanded(section))
        return;
    gpss_study_set_text(&written->title, title);
    wb_show_written(section, written);
}

static void show_analyses(gpointer owner, gpointer data, gpointer result, const GError *error)
{
    WbAnalyses *self = owner;
    const Job *job = data;
    const GpssStudy *study = wb_studies_get_current(self->studies);
    self->is_showing = true;
    for (int i = 0; i < 2 && job->point_names; i++)
        wb_drop_down_set(self->compared[i], (const char *const *)job->point_names,
                         (guint)study->compared[i] - 1);
    self->is_showing = false;
    show_analysis(self->comparison, _("Paired comparison"), job->comparison);
    show_analysis(self->anova, _("Analysis of variance"), job->anova);
    show_analysis(self->regression, _("Regression"), job->regression);
    const GpssStudyPlan *plan = job->results->plan;
    if (job->comparison)
        wb_mark_study_part(self->comparison, plan, "comparison", -1, 0);
    if (job->anova)
        wb_mark_study_part(self->anova, plan, "anova", job->anova_measure, 0);
    if (job->regression)
        wb_mark_study_part(self->regression, plan, "regression", (int)job->regression_measure,
                           job->regression_model);
}

/* A section has only its title while it is folded, and until its first figures come. */
static void unfold(WbSection *section, bool wanted, const char *title, GtkDropDown *first,
                   GtkDropDown *second)
{
    wb_section_set_expanded(section, wanted);
    gtk_widget_set_visible(GTK_WIDGET(first), wanted);
    if (second)
        gtk_widget_set_visible(GTK_WIDGET(second), wanted);
    if (!wanted || !gtk_widget_get_visible(GTK_WIDGET(section)))
        wb_section_set_contents(section, title, NULL, NULL);
}

static void list_models(GtkDropDown *list, const GpssStudyPlan *plan)
{
    const char *labels[GPSS_STUDY_MAX_MODELS + 1] = {0};
    for (guint i = 0; i < plan->n_models; i++)
        labels[i] = plan->models[i].label;
    guint chosen = gtk_drop_down_get_selected(list);
    wb_drop_down_set(list, labels, chosen < plan->n_models ? chosen : 0);
}

static void show_choices(WbAnalyses *self, const GpssStudy *study, const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    self->is_showing = true;
    unfold(self->comparison, study->compared[0] > 0, _("Paired comparison"), self->compared[0],
           self->compared[1]);
    unfold(self->anova, study->wants_anova, _("Analysis of variance"), self->anova_measure, NULL);
    unfold(self->regression, study->regression_degree > 0, _("Regression"),
           self->regression_measure, self->degree);
    /* With models alone there is nothing to fit an equation to. */
    if (!plan->columns->len)
        wb_section_set_sheet(self->regression, NULL);
    list_models(self->regression_model, plan);
    gtk_widget_set_visible(GTK_WIDGET(self->regression_model),
                           study->regression_degree > 0 && plan->n_models > 1);
    if (study->wants_anova)
        wb_list_measures(self->anova_measure, results, gpss_study_choose_measure(results));
    if (study->regression_degree > 0) {
        wb_list_measures(self->regression_measure, results, gpss_study_choose_measure(results));
        gtk_drop_down_set_selected(self->degree, (guint)study->regression_degree - 1);
    }
    self->is_showing = false;
}

void wb_analyses_show(WbAnalyses *self, WbStudies *studies)
{
    GpssStudyResults *results = studies ? wb_studies_get_results(studies) : NULL;
    bool applies = results && results->plan->n_points > 1 && !results->plan->levels;
    self->studies = applies ? studies : NULL;
    gtk_widget_set_visible(GTK_WIDGET(self), applies);
    if (!applies) {
        wb_job_queue_cancel(&self->working);
        WbSection *sections[] = {self->comparison, self->anova, self->regression};
        for (gsize i = 0; i < G_N_ELEMENTS(sections); i++)
            wb_section_set_sheet(sections[i], NULL);
        return;
    }
    const GpssStudy *study = wb_studies_get_current(studies);
    show_choices(self, study, results);
    Job job = {gpss_study_results_ref(results),
               {study->compared[0], study->compared[1]},
               study->wants_anova ? (int)gtk_drop_down_get_selected(self->anova_measure) : -1,
               gtk_drop_down_get_selected(self->regression_measure),
               gtk_drop_down_get_selected(self->regression_model),
               results->plan->columns->len ? study->regression_degree : 0};
    wb_job_queue_send(&self->working, g_memdup2(&job, sizeof job));
}

/* At first, the first two models; or with one, the best point and its neighbour. */
static void choose_first_pair(GpssStudy *study, const GpssStudyResults *results)
{
    if (results->plan->n_models > 1) {
        for (guint i = 0; i < 2; i++)
            study->compared[i] = (int32_t)gpss_study_choose_point(results, i) + 1;
        return;
    }
    study->compared[0] = MAX(results->best, 0) + 1;
    study->compared[1] = study->compared[0] > 1 ? study->compared[0] - 1 : 2;
}

static void read_pair(WbAnalyses *self, GpssStudy *study)
{
    int32_t a = (int32_t)gtk_drop_down_get_selected(self->compared[0]) + 1;
    int32_t b = (int32_t)gtk_drop_down_get_selected(self->compared[1]) + 1;
    /* Choosing the other's point swaps the two. */
    int32_t old[] = {study->compared[0], study->compared[1]};
    study->compared[0] = a == b ? old[1] : a;
    study->compared[1] = a == b ? old[0] : b;
}

static void changed_cb(WbAnalyses *self, gpointer control)
{
    if (self->is_showing || !self->studies)
        return;
    GpssStudy *study = wb_studies_get_current(self->studies);
    if (!wb_section_is_expanded(self->comparison))
        study->compared[0] = study->compared[1] = 0;
    else if (study->compared[0] == 0)
        choose_first_pair(study, wb_studies_get_results(self->studies));
    else if (control == self->compared[0] || control == self->compared[1])
        read_pair(self, study);
    study->wants_anova = wb_section_is_expanded(self->anova);
    study->regression_degree = wb_section_is_expanded(self->regression)
                                   ? (int32_t)gtk_drop_down_get_selected(self->degree) + 1
                                   : 0;
    wb_studies_edited(self->studies);
}

static void chosen_cb(GtkDropDown *list, GParamSpec *property, WbAnalyses *self)
{
    changed_cb(self, list);
}

static WbSection *add_section(WbAnalyses *self)
{
    WbSection *section = wb_section_new(false);
    g_signal_connect_swapped(section, "toggled", G_CALLBACK(changed_cb), self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(section));
    return section;
}

/* Each goes to the left of those before it. */
static GtkDropDown *add_list(WbAnalyses *self, WbSection *section, const char *name)
{
    GtkDropDown *list = wb_drop_down_new(name);
    g_signal_connect(list, "notify::selected", G_CALLBACK(chosen_cb), self);
    wb_section_add_control(section, GTK_WIDGET(list));
    return list;
}

static void wb_analyses_dispose(GObject *object)
{
    wb_job_queue_cancel(&WB_ANALYSES(object)->working);
    G_OBJECT_CLASS(wb_analyses_parent_class)->dispose(object);
}

static void wb_analyses_class_init(WbAnalysesClass *class)
{
    G_OBJECT_CLASS(class)->dispose = wb_analyses_dispose;
}

static void wb_analyses_init(WbAnalyses *self)
{
    static const WbJobKind kind = {work_out, show_analyses, free_job};
    self->working = (WbJobQueue){&kind, self};
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    self->comparison = add_section(self);
    self->compared[1] = add_list(self, self->comparison, _("Second point"));
    self->compared[0] = add_list(self, self->comparison, _("First point"));
    self->anova = add_section(self);
    self->anova_measure = add_list(self, self->anova, _("Measure to analyse"));
    self->regression = add_section(self);
    self->degree = add_list(self, self->regression, _("Kind of equation"));
    self->regression_measure = add_list(self, self->regression, _("Measure to fit"));
    self->regression_model = add_list(self, self->regression, _("Model"));
    wb_drop_down_set(self->degree,
                     (const char *[]){C_("equation", "Linear"), C_("equation", "Quadratic"), NULL},
                     0);
}
