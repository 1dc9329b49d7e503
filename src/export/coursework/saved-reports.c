/* The run beside a report that is saved in the model's folder, such as GPSS World's own. */
#include "export/coursework/assembly.h"

#include "base/i18n.h"
#include "report/compare.h"
#include "report/verify.h"
#include "source/source.h"

static void add_entry(GPtrArray *entries, const char *name)
{
    g_autofree char *title = g_strdup_printf(_("Comparison with the saved report “%s”"), name);
    gpss_entries_add(entries, title, "saved-report:%s", name)->is_extra = true;
}

static int compare_keys(gconstpointer a, gconstpointer b)
{
    return strcmp((*(GpssEntry *const *)a)->key, (*(GpssEntry *const *)b)->key);
}

void gpss_list_saved_reports(GpssAssembly *assembly, GPtrArray *entries)
{
    GpssFiles *files = assembly->recipe->files;
    if (files && assembly->argument) {
        add_entry(entries, assembly->argument);
        return;
    }
    const char *folder = files ? gpss_files_get_model_folder(files) : NULL;
    g_autoptr(GDir) dir = folder ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path =
            g_utf8_validate(name, -1, NULL) ? gpss_files_resolve(files, name, NULL, NULL) : NULL;
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            (gpss_path_has_suffix(name, ".gpr") || gpss_file_is_text_report(path)))
            add_entry(entries, name);
    }
    g_ptr_array_sort(entries, compare_keys);
}

GpssReport *gpss_assembly_read_report(const GpssAssembly *assembly, const char *name,
                                      GError **error)
{
    /* It is not among the files that the run read. */
    g_autoptr(GpssFiles) files = gpss_files_new_like(assembly->recipe->files);
    g_autofree char *path = gpss_files_resolve(files, name, NULL, error);
    const char *text = path ? gpss_files_read(files, path, error) : NULL;
    g_autoptr(GPtrArray) reports = text ? gpss_report_parse(text) : NULL;
    if (reports && reports->len == 0)
        gpss_report_set_not_found_error(error, name);
    return reports && reports->len > 0 ? gpss_report_ref(reports->pdata[reports->len - 1]) : NULL;
}

bool gpss_write_saved_report(GpssAssembly *assembly, const char *argument, GError **error)
{
    g_autoptr(GpssReport) report = gpss_assembly_read_report(assembly, argument, error);
    if (!report)
        return false;
    GpssRunReport *own = gpss_run_results_get_report(assembly->results);
    g_autoptr(GpssVerdict) verdict = gpss_verdict_new(report, own->report);
    g_autofree char *counts = g_strdup_printf(
        _("Figures of the saved report “%s” that agree with this run: %u; that differ: %u."),
        argument, verdict->agreed, verdict->differing);
    gpss_paper_add_text(assembly->paper, counts);

    g_autoptr(GpssRunReport) saved = gpss_run_report_new_for_report(report);
    g_autoptr(GpssRunReport) bare = gpss_run_report_new_for_report(own->classic);
    g_autoptr(GpssSheet) sheet = gpss_compare_figures(
        (const char *[]){argument, _("This run")}, (GpssRunReport *[]){saved, bare}, 2,
        verdict->differing ? GPSS_COMPARED_DIFFERING : GPSS_COMPARED_ALL);
    g_autofree char *title = g_strdup_printf(_("Comparison with the saved report “%s”"), argument);
    gpss_paper_add_table(assembly->paper, title, sheet);
    return true;
}
