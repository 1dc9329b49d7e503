/* The reports of one run side by side, and the runs that the user keeps beside the present one. */
#include "export/coursework/assembly.h"

#include "base/i18n.h"
#include "export/coursework/run-keys.h"
#include "project/measures.h"
#include "project/other-models.h"
#include "project/runs.h"
#include "report/compare.h"

enum {
    MOST_DIFFERENCES = 40 /* about a page */
};

static GpssSheet *compare(const GPtrArray *names, const GPtrArray *run_reports, GpssCompared rows)
{
    return gpss_compare_figures((const char **)names->pdata, (GpssRunReport **)run_reports->pdata,
                                run_reports->len, rows);
}

static void write_figures(GpssPaper *paper, const char *title, const GPtrArray *names,
                          const GPtrArray *run_reports, bool only_differing)
{
    g_autoptr(GpssSheet) sheet =
        compare(names, run_reports, only_differing ? GPSS_COMPARED_DIFFERING : GPSS_COMPARED_ALL);
    guint n_rows = gpss_sheet_count_rows(sheet);
    g_autoptr(GpssSheet) brief = only_differing && n_rows > MOST_DIFFERENCES
                                     ? compare(names, run_reports, GPSS_COMPARED_MAIN)
                                     : NULL;
    guint n_main = brief ? gpss_sheet_count_rows(brief) : 0;
    if (n_main > 0 && n_main < n_rows) {
        gpss_paper_add_brief_table(paper, title, brief, sheet);
        g_autofree char *note = g_strdup_printf(
            _("Only the main figures are shown: %u of the %u that differ."), n_main, n_rows);
        gpss_paper_add_text(paper, note);
        return;
    }
    gpss_paper_add_table(paper, title, sheet);
    if (n_rows == 0)
        gpss_paper_add_text(paper, _("The results are the same."));
}

static void compare_reports(GpssAssembly *assembly)
{
    const GPtrArray *run_reports = assembly->results->reports;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < run_reports->len; i++)
        g_ptr_array_add(names, gpss_name_report(run_reports->pdata[i]));
    write_figures(assembly->paper, _("Results that differ between the reports"), names, run_reports,
                  true);
}

static GpssRunReport *replay(GpssAssembly *assembly, const GpssKeptRun *run, GError **error)
{
    g_autoptr(GpssRecipe) recipe =
        gpss_assembly_make_recipe(assembly, run, assembly->model->files[0].name, error);
    if (!recipe)
        return NULL;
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
    write_figures(assembly->paper, _("Results that differ between the runs"), names, run_reports,
                  true);
}

static bool compare_models(GpssAssembly *assembly, GError **error)
{
    g_auto(GStrv) others = gpss_project_list_models(assembly->project);
    g_autoptr(GPtrArray) names = g_ptr_array_new(), reports = g_ptr_array_new();
    g_ptr_array_add(names, (gpointer)assembly->model->files[0].base_name);
    g_ptr_array_add(reports, gpss_run_results_get_report(assembly->results));
    for (GStrv name = others; *name; name++) {
        const GpssRunResults *results =
            gpss_catalogue_get_results(assembly->catalogue, *name, error);
        if (!results)
            return false;
        g_ptr_array_add(names, *name);
        g_ptr_array_add(reports, gpss_run_results_get_report(results));
    }
    write_figures(assembly->paper, _("Results that differ between the models"), names, reports,
                  true);
    return true;
}

/* Of runs that are named, as in "of:Run 1.run;pooled.gps;lab.gpr". */
typedef enum {
    CHOSEN_DIFFERENCES,
    CHOSEN_FIGURES,
    CHOSEN_LINES,
    N_CHOSEN
} Chosen;

static const struct {
    const char *start, *title;
} chosen_kinds[N_CHOSEN] = {
    {"of:", N_("Results that differ between the runs")},
    {"all-of:", N_("Results of the runs")},
    {"lines-of:", N_("Changed lines")},
};

static Chosen find_chosen(const char *argument)
{
    Chosen kind = 0;
    while (kind < N_CHOSEN && !g_str_has_prefix(argument, chosen_kinds[kind].start))
        kind++;
    return kind;
}

static GpssRunReport *dup_file_report(GpssAssembly *assembly, const char *name, GError **error)
{
    g_auto(GStrv) models = gpss_project_list_models(assembly->project);
    if (g_strv_contains((const char *const *)models, name)) {
        const GpssRunResults *results =
            gpss_catalogue_get_results(assembly->catalogue, name, error);
        return results ? gpss_run_report_ref(gpss_run_results_get_report(results)) : NULL;
    }
    g_autoptr(GpssReport) report = gpss_assembly_read_report(assembly, name, error);
    return report ? gpss_run_report_new_for_report(report) : NULL;
}

static bool compare_chosen(GpssAssembly *assembly, Chosen kind, const char *list, GError **error)
{
    g_auto(GStrv) words = g_strsplit(list, ";", -1);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_kept_run_unref);
    g_autoptr(GPtrArray) reports =
        g_ptr_array_new_with_free_func((GDestroyNotify)gpss_run_report_unref);
    for (GStrv word = words; *word; word++) {
        char *name = gpss_key_dup_run(*word);
        bool is_run = name != NULL;
        name = is_run ? name : gpss_key_unescape(*word);
        g_ptr_array_add(names, name);
        GpssKeptRun *run = is_run ? gpss_project_find_run(assembly->project, name, error) : NULL;
        if (is_run && !run)
            return false;
        if (run)
            g_ptr_array_add(runs, run);
        if (kind == CHOSEN_LINES)
            continue;
        GpssRunReport *report =
            run ? replay(assembly, run, error) : dup_file_report(assembly, name, error);
        if (!report)
            return false;
        g_ptr_array_add(reports, report);
    }
    const char *title = _(chosen_kinds[kind].title);
    if (reports->len > 0)
        write_figures(assembly->paper, title, names, reports, kind == CHOSEN_DIFFERENCES);
    g_autoptr(GpssSheet) lines =
        kind == CHOSEN_LINES && runs->len > 1
            ? gpss_kept_runs_compare((GpssKeptRun **)runs->pdata, runs->len)
            : NULL;
    gpss_paper_add_table(assembly->paper, title, lines);
    return true;
}

void gpss_list_comparisons(GpssAssembly *assembly, GPtrArray *entries)
{
    Chosen kind = assembly->argument ? find_chosen(assembly->argument) : N_CHOSEN;
    if (kind < N_CHOSEN)
        gpss_entries_add(entries, _(chosen_kinds[kind].title), "%s", assembly->asked);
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
    if (find_chosen(argument) < N_CHOSEN)
        return compare_chosen(assembly, find_chosen(argument), strchr(argument, ':') + 1, error);
    if (g_str_equal(argument, "models"))
        return compare_models(assembly, error);
    if (g_str_equal(argument, "reports"))
        compare_reports(assembly);
    else
        compare_kept_runs(assembly);
    return true;
}
