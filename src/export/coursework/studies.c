/* The project's studies, each carried out afresh. */
#include "export/coursework/assembly.h"

#include "figure/chart/study/study-chart.h"
#include "project/studies.h"
#include "study/runner.h"
#include "study/write-up.h"

static void write_section(GpssPaper *paper, const GpssStudySection *section)
{
    if (section->sheet)
        gpss_paper_add_table(paper, section->title, section->sheet);
    else
        gpss_paper_add_text(paper, section->title);
    for (guint i = 0; i < section->paragraphs->len; i++)
        gpss_paper_add_text(paper, section->paragraphs->pdata[i]);
}

/* The working follows the runs that it is made from, with their seeds. */
static void write_sections(GpssPaper *paper, const GpssStudyResults *results)
{
    g_autoptr(GpssStudySection) runs = gpss_study_write_runs(results, (guint)MAX(results->best, 0));
    g_autoptr(GPtrArray) sections = gpss_study_write_up(results);
    for (guint i = 0; i < sections->len; i++) {
        const GpssStudySection *section = sections->pdata[i];
        if (g_str_equal(section->key, "working"))
            write_section(paper, runs);
        write_section(paper, section);
    }
}

static void write_study(GpssAssembly *assembly, const GpssStudy *study)
{
    GpssPaper *paper = assembly->paper;
    const GpssRecipe *recipe = assembly->wanted->recipe;
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssStudyPlan) plan =
        gpss_study_plan_new(study, recipe->model, recipe->options, recipe->files, &error);
    if (!plan) {
        gpss_assembly_leave_out(assembly, study->name, error);
        return;
    }
    g_autoptr(GpssStudyResults) results = gpss_study_run(plan, 0, assembly->cancellable);
    if (!results->is_complete)
        return;
    gpss_paper_add_heading(paper, 2, study->name);
    for (guint i = 0; i < results->warnings->len; i++) {
        gpss_paper_add_text(paper, results->warnings->pdata[i]);
        gpss_paper_warn(paper, "%s: %s", study->name, (char *)results->warnings->pdata[i]);
    }
    write_sections(paper, results);
    g_autoptr(GPtrArray) charts = gpss_study_charts(results);
    for (guint i = 0; i < charts->len; i++)
        gpss_paper_add_chart(paper, charts->pdata[i]);
    g_autofree char *seed = g_strdup_printf("%d", study->seed);
    gpss_assembly_add_seeds(assembly, study->name, seed);
}

void gpss_write_studies(GpssAssembly *assembly)
{
    g_autoptr(GPtrArray) studies = gpss_project_dup_studies(assembly->project);
    for (guint i = 0; i < studies->len && !g_cancellable_is_cancelled(assembly->cancellable); i++)
        write_study(assembly, studies->pdata[i]);
}
