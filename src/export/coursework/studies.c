/* The project's studies. Each part of one is an entry, as in "study:Shifts:anova". */
#include "export/coursework/assembly.h"

#include "base/i18n.h"
#include "figure/chart/study/study-chart.h"
#include "project/studies.h"
#include "study/write-up.h"

static void write_section(GpssPaper *paper, const GpssStudySection *section)
{
    if (section->sheet)
        gpss_paper_add_table(paper, section->title, section->sheet);
    else
        gpss_paper_add_text(paper, section->title);
    for (guint i = 0, next = 0; i < section->paragraphs->len; i++) {
        const GpssStudyFormula *formula =
            next < section->formulas->len
                ? &g_array_index(section->formulas, GpssStudyFormula, next)
                : NULL;
        if (formula && formula->paragraph == i) {
            gpss_paper_add_text(paper, formula->lead);
            gpss_paper_add_formula(paper, formula->text);
            next++;
        } else {
            gpss_paper_add_text(paper, section->paragraphs->pdata[i]);
        }
    }
}

static void list_part(GPtrArray *entries, const GpssStudy *study, const char *part,
                      const char *title)
{
    gpss_entries_add(entries, title, "study:%s:%s", study->name, part)->section =
        g_strdup(study->name);
}

void gpss_list_studies(GpssAssembly *assembly, GPtrArray *entries)
{
    g_autoptr(GPtrArray) studies = gpss_project_dup_studies(assembly->project);
    for (guint i = 0; i < studies->len; i++) {
        const GpssStudy *study = studies->pdata[i];
        list_part(entries, study, "results", _("Results of the study"));
        list_part(entries, study, "failures", _("Runs that failed"));
        list_part(entries, study, "runs", _("Runs and their seeds"));
        list_part(entries, study, "working", _("Intervals and the number of runs"));
        list_part(entries, study, "theory", _("Simulation and theory"));
        if (study->compared[0])
            list_part(entries, study, "comparison", _("Paired comparison"));
        if (study->wants_anova)
            list_part(entries, study, "anova", _("Analysis of variance"));
        if (study->regression_degree)
            list_part(entries, study, "regression", _("Regression"));
        if (study->wants_key)
            list_part(entries, study, "key", _("Answer key"));
        for (guint j = 0; j < study->measures->len; j++) {
            const GpssStudyMeasure *measure = study->measures->pdata[j];
            g_autofree char *part = g_strconcat("chart:", measure->name, NULL);
            g_autofree char *title = g_strdup_printf("%s: %s", _("Chart"), measure->name);
            list_part(entries, study, part, title);
        }
    }
}

static void write_charts(GpssPaper *paper, const GpssStudyResults *results, guint measure)
{
    g_autoptr(GpssChart) curves =
        gpss_study_chart_curves(results, measure, gpss_study_chart_choose_factor(results->plan));
    g_autoptr(GpssChart) map = gpss_study_chart_heat_map(results, measure);
    gpss_paper_add_chart(paper, curves);
    if (map)
        gpss_paper_add_chart(paper, map);
}

static void write_part(GpssPaper *paper, const GpssStudyResults *results, const char *part)
{
    const GpssStudy *study = results->plan->study;
    for (guint i = 0; i < results->warnings->len; i++) {
        if (g_str_equal(part, "results"))
            gpss_paper_add_text(paper, results->warnings->pdata[i]);
        gpss_paper_warn(paper, "%s: %s", study->name, (char *)results->warnings->pdata[i]);
    }
    if (g_str_has_prefix(part, "chart:")) {
        write_charts(paper, results, (guint)gpss_study_find_measure(study, strchr(part, ':') + 1));
    } else if (g_str_equal(part, "runs")) {
        g_autoptr(GpssStudySection) runs =
            gpss_study_write_runs(results, (guint)MAX(results->best, 0));
        write_section(paper, runs);
    } else {
        g_autoptr(GPtrArray) sections = gpss_study_write_up(results);
        for (guint i = 0; i < sections->len; i++)
            if (g_str_equal(((GpssStudySection *)sections->pdata[i])->key, part))
                write_section(paper, sections->pdata[i]);
    }
}

bool gpss_write_study(GpssAssembly *assembly, const char *argument, GError **error)
{
    /* A name may hold a colon, so the longest that fits is meant. */
    g_autoptr(GPtrArray) studies = gpss_project_dup_studies(assembly->project);
    const GpssStudy *study = NULL;
    for (guint i = 0; i < studies->len; i++) {
        const GpssStudy *other = studies->pdata[i];
        if (g_str_has_prefix(argument, other->name) && argument[strlen(other->name)] == ':' &&
            (!study || strlen(other->name) > strlen(study->name)))
            study = other;
    }
    g_return_val_if_fail(study, true);
    const GpssRecipe *recipe = assembly->recipe;
    g_autoptr(GpssStudyPlan) plan =
        gpss_study_plan_new(study, recipe->model, recipe->options, recipe->files, error);
    const GpssStudyResults *results = plan ? gpss_assembly_run_study(assembly, plan, error) : NULL;
    if (!results)
        return false;
    write_part(assembly->paper, results, argument + strlen(study->name) + 1);
    g_autofree char *seed = g_strdup_printf("%d", study->seed);
    gpss_assembly_add_seeds(assembly, study->name, seed);
    return true;
}
