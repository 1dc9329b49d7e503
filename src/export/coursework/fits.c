/* The distributions that were fitted to the project's data. A key is fit:NAME:PART. */
#include "export/coursework/assembly.h"

#include "base/i18n.h"
#include "data/arrivals.h"
#include "data/fit-charts.h"
#include "data/fit-report.h"
#include "data/use.h"
#include "lang/building/draws.h"

#include <string.h>

static const struct {
    const char *key, *title;
    bool is_extra, is_of_arrivals;
} parts[] = {
    {"answer", N_("The fit in words")},          {"histogram", N_("Histogram")},
    {"statistics", N_("Statistics"), true},      {"qq", N_("Q-Q plot")},
    {"ranking", N_("Ranking of distributions")}, {"tests", N_("Tests of fit")},
    {"classes", N_("Chi-square test")},          {"chart", N_("Arrivals an hour"), false, true},
    {"rates", N_("Arrival rates"), false, true},
};

/* One that the model still has, or NULL. */
static const char *find_operand(const GpssModel *model, const GpssDataUse *use)
{
    for (guint i = use->operands ? g_strv_length(use->operands) : 0; i > 0; i--)
        if (gpss_model_draws_from(model, use->operands[i - 1]))
            return use->operands[i - 1];
    return NULL;
}

GPtrArray *gpss_assembly_list_used_data(const GpssAssembly *assembly)
{
    GPtrArray *uses = gpss_project_dup_data(assembly->project);
    for (guint i = uses->len; i > 0; i--)
        if (!find_operand(assembly->model, uses->pdata[i - 1]))
            g_ptr_array_remove_index(uses, i - 1);
    return uses;
}

/* Beside columns that the model draws from, those that were only looked at are extras. */
void gpss_list_fits(GpssAssembly *assembly, GPtrArray *entries)
{
    g_autoptr(GPtrArray) uses = gpss_project_dup_data(assembly->project);
    g_autoptr(GPtrArray) used = gpss_assembly_list_used_data(assembly);
    for (guint i = 0; i < uses->len; i++) {
        const GpssDataUse *use = uses->pdata[i];
        bool is_extra = g_str_equal(assembly->asked, "fits") && used->len > 0 &&
                        !gpss_data_uses_find(used, use->name);
        for (gsize k = 0; k < G_N_ELEMENTS(parts); k++) {
            if (parts[k].is_of_arrivals != use->is_timestamps)
                continue;
            g_autofree char *title = g_strdup_printf("%s: %s", use->name, _(parts[k].title));
            gpss_entries_add(entries, title, "fit:%s:%s", use->name, parts[k].key)->is_extra =
                is_extra || parts[k].is_extra;
        }
    }
}

static const GpssFits *get_fits(GpssAssembly *assembly, const GpssDataUse *use, GError **error)
{
    GpssFits *fits = g_hash_table_lookup(assembly->fits, use->name);
    if (fits)
        return fits;
    g_autoptr(GpssDataColumn) column =
        gpss_data_use_read(use, assembly->recipe->files, assembly->cancellable, error);
    fits = column ? gpss_fits_new_for_column(column, error) : NULL;
    if (fits)
        g_hash_table_insert(assembly->fits, g_strdup(use->name), fits);
    return fits;
}

/* Takes the sheet over. */
static void add_table(GpssPaper *paper, const char *name, const char *subject, GpssSheet *sheet)
{
    g_autofree char *title = g_strdup_printf("%s: %s", name, subject ? subject : sheet->title);
    gpss_paper_add_table(paper, title, sheet);
    gpss_sheet_unref(sheet);
}

static void write_answer(GpssPaper *paper, const GpssFits *fits, const GpssDataUse *use)
{
    const GpssCandidate *chosen = gpss_fits_get(fits, gpss_fits_find(fits, use->look.distribution));
    g_autofree char *answer = gpss_fits_dup_answer(fits, chosen);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s. %s", use->name, answer);
    for (guint i = 0; i < fits->notes->len; i++)
        g_string_append_printf(text, " %s", (const char *)fits->notes->pdata[i]);
    gpss_paper_add_text(paper, text->str);
}

static void write_part(GpssPaper *paper, const GpssFits *fits, const GpssDataUse *use,
                       const char *part)
{
    const GpssCandidate *tested = gpss_fits_find_tested(fits, use->look.distribution);
    g_autoptr(GpssRunChart) histogram = gpss_fits_draw_histogram(fits, use->look);
    if (g_str_equal(part, "answer")) {
        write_answer(paper, fits, use);
    } else if (g_str_equal(part, "histogram")) {
        gpss_paper_add_chart(paper, histogram->chart);
    } else if (g_str_equal(part, "statistics")) {
        add_table(paper, use->name, _("statistics"), gpss_sheet_ref(histogram->statistics));
    } else if (g_str_equal(part, "ranking")) {
        add_table(paper, use->name, NULL, gpss_fits_tabulate_ranking(fits));
    } else if (tested && g_str_equal(part, "qq")) {
        g_autoptr(GpssChart) plot = gpss_fits_draw_quantiles(fits, tested);
        gpss_paper_add_chart(paper, plot);
    } else if (tested && g_str_equal(part, "tests")) {
        add_table(paper, use->name, NULL, gpss_fits_tabulate_tests(tested));
        gpss_paper_add_text(paper, gpss_fits_explain_tests());
    } else if (tested) {
        add_table(paper, use->name, NULL, gpss_fits_tabulate_classes(fits, tested));
    }
}

static bool write_arrivals(GpssAssembly *assembly, const GpssDataUse *use, const char *part,
                           GError **error)
{
    g_autoptr(GpssDataColumn) column =
        gpss_data_use_read(use, assembly->recipe->files, assembly->cancellable, error);
    g_autoptr(GpssArrivals) arrivals = column ? gpss_arrivals_new(column, error) : NULL;
    if (!arrivals)
        return false;
    if (g_str_equal(part, "chart")) {
        g_autoptr(GpssChart) chart = gpss_arrivals_draw(arrivals);
        gpss_paper_add_chart(assembly->paper, chart);
        return true;
    }
    g_autofree char *answer = gpss_arrivals_dup_answer(arrivals);
    g_autofree char *notes = gpss_arrivals_dup_notes(arrivals);
    g_autofree char *text = g_strchomp(g_strjoin(" ", answer, notes, NULL));
    add_table(assembly->paper, use->name, NULL, gpss_arrivals_tabulate(arrivals));
    gpss_paper_add_text(assembly->paper, text);
    return true;
}

bool gpss_write_fit(GpssAssembly *assembly, const char *argument, GError **error)
{
    const char *colon = strrchr(argument, ':');
    g_autofree char *name = g_strndup(argument, (gsize)(colon - argument));
    g_autoptr(GPtrArray) uses = gpss_project_dup_data(assembly->project);
    const GpssDataUse *use = gpss_data_uses_find(uses, name);
    if (use->is_timestamps)
        return write_arrivals(assembly, use, colon + 1, error);
    const GpssFits *fits = get_fits(assembly, use, error);
    if (fits)
        write_part(assembly->paper, fits, use, colon + 1);
    return fits != NULL;
}

void gpss_list_data_sources(GpssAssembly *assembly, GPtrArray *entries)
{
    g_autoptr(GPtrArray) used = gpss_assembly_list_used_data(assembly);
    if (used->len > 0)
        gpss_entries_add(entries, _("Inputs from data"), "data-sources");
}

static char *describe_source(const GpssDataUse *use)
{
    g_autofree char *count = g_strdup_printf(P_("%s value", "%s values", (gulong)use->count),
                                             gpss_number_count(use->count).text);
    return use->file ? g_strconcat(use->file, ", ", count, NULL) : g_strdup(count);
}

static bool have_one_source(const GPtrArray *used)
{
    for (guint i = 1; i < used->len; i++) {
        const GpssDataUse *first = used->pdata[0], *use = used->pdata[i];
        if (use->count != first->count || g_strcmp0(use->file, first->file) != 0)
            return false;
    }
    return used->len > 1;
}

/* It tells of the data as they were when the model was written, and so reads no file. */
bool gpss_write_data_sources(GpssAssembly *assembly, const char *argument, GError **error)
{
    g_autoptr(GPtrArray) used = gpss_assembly_list_used_data(assembly);
    g_autoptr(GString) list = g_string_new(NULL);
    g_autofree char *shared = have_one_source(used) ? describe_source(used->pdata[0]) : NULL;
    for (guint i = 0; i < used->len; i++) {
        const GpssDataUse *use = used->pdata[i];
        const char *operand = find_operand(assembly->model, use);
        gsize brackets = *operand == '(' && g_str_has_suffix(operand, ")");
        g_autofree char *law = g_strndup(operand + brackets, strlen(operand) - 2 * brackets);
        g_autofree char *source = shared ? NULL : describe_source(use);
        if (shared)
            g_string_append_printf(list, "%s%s: %s", i ? "; " : "", use->name, law);
        else
            g_string_append_printf(list, "%s%s (%s): %s", i ? "; " : "", use->name, source, law);
        if (use->is_timestamps)
            g_string_append(list, _(", the arrival rate for each hour"));
        if (use->is_rejected)
            g_string_append(list, _(", which the tests of fit reject"));
    }
    g_autofree char *text =
        shared
            ? g_strdup_printf(_("Inputs fitted to measured data (%s each): %s."), shared, list->str)
            : g_strdup_printf(_("Inputs fitted to measured data: %s."), list->str);
    gpss_paper_add_text(assembly->paper, text);
    return true;
}
