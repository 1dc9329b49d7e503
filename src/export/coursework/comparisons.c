/* The reports of one run side by side, and the runs that the user keeps beside the present one. */
#include "export/coursework/assembly.h"

#include "base/i18n.h"
#include "project/measures.h"
#include "project/other-models.h"
#include "project/runs.h"
#include "report/compare.h"

static void write_figures(GpssPaper *paper, const char *title, const GPtrArray *names,
                          const GPtrArray *run_reports)
{
    g_autoptr(GpssSheet) sheet = gpss_compare_figures(
        (const char **)names->pdata, (GpssRunReport **)run_reports->pdata, run_reports->len, true);
    gpss_paper_add_table(paper, title, sheet);
    if (gpss_sheet_count_rows(sheet) == 0)
        gpss_paper_add_text(paper, _("The results are the same."));
}

static void compare_reports(GpssAssembly *assembly)
{
    const GPtrArray *run_reports = assembly->results->reports;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < run_reports->len; i++)
        g_ptr_array_add(names, gpss_name_report(run_reports->pdata[i]));
    write_figures(assembly->paper, _("Results that differ between the reports"), names,
                  run_reports);
}

static GpssRunReport *replay(GpssAssembly *assembly, const GpssKeptRun *run, GError **error)
{
    const GpssRecipe *present = assembly->recipe;
    g_autoptr(GpssRecipe) recipe =
        gpss_kept_run_to_recipe(run, assembly->model->files[0].name, present->files, error);
    if (!recipe)
        return NULL;
    recipe->options->max_blocks = present->options->max_blocks;
    recipe->options->timeout = present->options->timeout;
    g_autoptr(GArray) measures = gpss_project_dup_measures(assembly->project);
    GpssRunRequest request = {.n_reports = 1, .measures = measures};
    g_autoptr(GpssRunResults) results =
        gpss_run_results_new(recipe, &request, assembly->cancellable, error);
    if (!results || !gpss_run_results_check(results, error))
        return NULL;
    if (*results->seeds && !g_str_equal(results->seeds, assembly->results->seeds))
        gpss_assembly_add_seeds(assembly, run->name, results->seeds);
    return gpss_run_report_ref(gpss_run_results_get_report(results));
}

static void compare_kept_runs(GpssAssembly *assembly)
{
    g_autoptr(GPtrArray) history = gpss_project_dup_runs(assembly->project);
    g_autoptr(GpssKeptRun) present = gpss_kept_run_new_for_recipe(_("This run"), assembly->recipe);
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) run_reports =
        g_ptr_array_new_with_free_func((GDestroyNotify)gpss_run_report_unref);
    bool has_present = false;
    for (guint i = 0; i < history->len; i++) {
        GpssKeptRun *run = history->pdata[i];
        g_autoptr(GError) error = NULL;
        GpssRunReport *run_report = run->pinned ? replay(assembly, run, &error) : NULL;
        if (error)
            gpss_assembly_leave_out(assembly, run->name, error);
        if (!run_report)
            continue;
        g_ptr_array_add(runs, run);
        g_ptr_array_add(run_reports, run_report);
        has_present |= gpss_kept_runs_have_same_inputs(run, present);
    }
    if (!has_present) {
        g_ptr_array_add(runs, present);
        g_ptr_array_add(run_reports,
                        gpss_run_report_ref(gpss_run_results_get_report(assembly->results)));
    }
    if (runs->len < 2)
        return;
    for (guint i = 0; i < runs->len; i++)
        g_ptr_array_add(names, ((GpssKeptRun *)runs->pdata[i])->name);
    g_autoptr(GpssSheet) changes = gpss_kept_runs_compare((GpssKeptRun **)runs->pdata, runs->len);
    gpss_paper_add_table(assembly->paper, NULL, changes);
    write_figures(assembly->paper, _("Results that differ between the runs"), names, run_reports);
}

static bool compare_models(GpssAssembly *assembly, GError **error)
{
    g_auto(GStrv) others = gpss_project_list_models(assembly->project);
    g_autofree char *own = g_path_get_basename(assembly->model->files[0].name);
    g_autoptr(GPtrArray) names = g_ptr_array_new(), reports = g_ptr_array_new();
    g_ptr_array_add(names, own);
    g_ptr_array_add(reports, gpss_run_results_get_report(assembly->results));
    for (GStrv name = others; *name; name++) {
        const GpssRunResults *results =
            gpss_catalogue_get_results(assembly->catalogue, *name, error);
        if (!results)
            return false;
        g_ptr_array_add(names, *name);
        g_ptr_array_add(reports, gpss_run_results_get_report(results));
    }
    write_figures(assembly->paper, _("Results that differ between the models"), names, reports);
    return true;
}

void gpss_list_comparisons(GpssAssembly *assembly, GPtrArray *entries)
{
    if (assembly->results->reports->len > 1)
        gpss_entries_add(entries, _("Results that differ between the reports"),
                         "comparison:reports");
    g_autoptr(GPtrArray) history = gpss_project_dup_runs(assembly->project);
    bool has_kept = false;
    for (guint i = 0; i < history->len; i++)
        has_kept |= ((GpssKeptRun *)history->pdata[i])->pinned;
    if (has_kept)
        gpss_entries_add(entries, _("Results that differ between the runs"), "comparison:runs");
    g_auto(GStrv) others = gpss_project_list_models(assembly->project);
    if (*others && !assembly->name)
        gpss_entries_add(entries, _("Results that differ between the models"), "comparison:models")
            ->is_extra = true;
}

bool gpss_write_comparison(GpssAssembly *assembly, const char *argument, GError **error)
{
    if (g_str_equal(argument, "models"))
        return compare_models(assembly, error);
    if (g_str_equal(argument, "reports"))
        compare_reports(assembly);
    else
        compare_kept_runs(assembly);
    return true;
}
