#include "app/panels/study/analyses.h"

#include "app/panels/study/showing.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"

struct _WbAnalyses {
    GtkBox parent;
    WbSection *comparison, *anova, *regression;
    GtkDropDown *compared[2], *anova_measure, *regression_measure, *degree;
    WbStudies *studies;
    bool is_showing;
};

G_DEFINE_FINAL_TYPE(WbAnalyses, wb_analyses, GTK_TYPE_BOX)

/* Gives `wanted`. A folded section has only its title. */
static bool unfold(WbSection *section, bool wanted, const char *title, GtkDropDown *first,
                   GtkDropDown *second)
{
    wb_section_set_expanded(section, wanted);
    gtk_widget_set_visible(GTK_WIDGET(first), wanted);
    if (second)
        gtk_widget_set_visible(GTK_WIDGET(second), wanted);
    if (!wanted)
        wb_section_set_contents(section, title, NULL, NULL);
    return wanted;
}

/* Under the short title, since the lists beside it say the rest. */
static void show_analysis(WbSection *section, const char *title, GpssStudySection *written)
{
    gpss_study_set_text(&written->title, title);
    wb_show_written(section, written);
}

static void show_comparison(WbAnalyses *self, const GpssStudy *study,
                            const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    const char *title = _("Paired comparison");
    if (!unfold(self->comparison, study->compared[0] > 0, title, self->compared[0],
                self->compared[1]))
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(plan->n_points, g_free, TRUE);
    for (guint i = 0; i < plan->n_points; i++)
        g_ptr_array_add(names, wb_name_point(plan, i));
    for (int i = 0; i < 2; i++)
        wb_drop_down_set(self->compared[i], (const char *const *)names->pdata,
                         (guint)study->compared[i] - 1);
    show_analysis(self->comparison, title,
                  gpss_study_write_comparison(results,
                                              gtk_drop_down_get_selected(self->compared[0]),
                                              gtk_drop_down_get_selected(self->compared[1])));
}

static void show_anova(WbAnalyses *self, const GpssStudy *study, const GpssStudyResults *results)
{
    const char *title = _("Analysis of variance");
    if (!unfold(self->anova, study->wants_anova, title, self->anova_measure, NULL))
        return;
    wb_list_measures(self->anova_measure, results->plan);
    show_analysis(self->anova, title,
                  gpss_study_write_anova(results, gtk_drop_down_get_selected(self->anova_measure)));
}

static void show_regression(WbAnalyses *self, const GpssStudy *study,
                            const GpssStudyResults *results)
{
    const char *title = _("Regression");
    int32_t degree = study->regression_degree;
    if (!unfold(self->regression, degree > 0, title, self->regression_measure, self->degree))
        return;
    wb_list_measures(self->regression_measure, results->plan);
    gtk_drop_down_set_selected(self->degree, (guint)degree - 1);
    show_analysis(self->regression, title,
                  gpss_study_write_regression(
                      results, gtk_drop_down_get_selected(self->regression_measure), degree));
}

void wb_analyses_show(WbAnalyses *self, WbStudies *studies)
{
    const GpssStudyResults *results = studies ? wb_studies_get_results(studies) : NULL;
    self->studies = results && results->plan->n_points > 1 ? studies : NULL;
    gtk_widget_set_visible(GTK_WIDGET(self), self->studies != NULL);
    if (!self->studies)
        return;
    const GpssStudy *study = wb_studies_get_current(studies);
    self->is_showing = true;
    show_comparison(self, study, results);
    show_anova(self, study, results);
    show_regression(self, study, results);
    self->is_showing = false;
}

/* At first, the best point and its neighbour. */
static void choose_first_pair(GpssStudy *study, const GpssStudyResults *results)
{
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

static void on_changed(WbAnalyses *self)
{
    if (self->is_showing || !self->studies)
        return;
    GpssStudy *study = wb_studies_get_current(self->studies);
    if (!wb_section_is_expanded(self->comparison))
        study->compared[0] = study->compared[1] = 0;
    else if (study->compared[0] == 0)
        choose_first_pair(study, wb_studies_get_results(self->studies));
    else
        read_pair(self, study);
    study->wants_anova = wb_section_is_expanded(self->anova);
    study->regression_degree = wb_section_is_expanded(self->regression)
                                   ? (int32_t)gtk_drop_down_get_selected(self->degree) + 1
                                   : 0;
    wb_studies_edited(self->studies);
}

static WbSection *add_section(WbAnalyses *self)
{
    WbSection *section = wb_section_new(false);
    g_signal_connect_swapped(section, "toggled", G_CALLBACK(on_changed), self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(section));
    return section;
}

/* Each goes to the left of those before it. */
static GtkDropDown *add_list(WbAnalyses *self, WbSection *section, const char *name)
{
    GtkDropDown *list = wb_drop_down_new(name);
    g_signal_connect_swapped(list, "notify::selected", G_CALLBACK(on_changed), self);
    wb_section_add_control(section, GTK_WIDGET(list));
    return list;
}

static void wb_analyses_class_init(WbAnalysesClass *class)
{
}

static void wb_analyses_init(WbAnalyses *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    self->comparison = add_section(self);
    self->compared[1] = add_list(self, self->comparison, _("Second point"));
    self->compared[0] = add_list(self, self->comparison, _("First point"));
    self->anova = add_section(self);
    self->anova_measure = add_list(self, self->anova, _("Measure to analyse"));
    self->regression = add_section(self);
    self->degree = add_list(self, self->regression, _("Kind of equation"));
    self->regression_measure = add_list(self, self->regression, _("Measure to fit"));
    wb_drop_down_set(self->degree,
                     (const char *[]){C_("equation", "Linear"), C_("equation", "Quadratic"), NULL},
                     0);
}
