/* The parts that show what the model's own run gave. */
#include "export/coursework/assembly.h"

#include "base/i18n.h"
#include "export/grid.h"
#include "figure/chart/run/run-chart.h"

enum {
    MOST_CHARTS = 30, /* that the user has not saved */
};

static void copy_cell(GpssSheet *sheet, const GpssCell *cell)
{
    if (cell->kind == GPSS_CELL_NUMBER)
        gpss_sheet_add_number(sheet, cell->number, cell->decimals);
    else
        gpss_sheet_add_text(sheet, cell->text);
}

/* Those rows of a list, without the column that says what they hang from. */
static GpssSheet *cut_list(const GpssSheet *list, const char *owner, guint first, guint end)
{
    g_autofree char *title = g_strdup_printf("%s: %s", list->title, owner);
    GpssSheet *sheet = gpss_sheet_new(title);
    for (guint i = 1; i < list->columns->len; i++) {
        const GpssColumn *column = gpss_sheet_get_column(list, i);
        gpss_sheet_add_column(sheet, column->key, column->heading, column->caption);
    }
    for (guint row = first; row < end; row++)
        for (guint i = 1; i < list->columns->len; i++)
            copy_cell(sheet, gpss_sheet_get_cell(list, row, i));
    return sheet;
}

static void write_section(GpssPaper *paper, const GpssReport *report, GpssSection section)
{
    gpss_paper_add_table(paper, NULL, report->parts[section]);
    GpssPart list = gpss_part_get_layout(section)->list;
    if (list == GPSS_PART_NONE || !report->parts[list])
        return;
    if (section == GPSS_SECTION_CEC || section == GPSS_SECTION_FEC) {
        gpss_paper_add_table(paper, NULL, report->parts[list]);
        return;
    }
    for (guint row = 0, first = 0; row < gpss_report_count_rows(report, section); row++) {
        guint end = gpss_report_find_list_end(report, section, row, first);
        g_autofree char *owner =
            gpss_cell_to_prose(gpss_sheet_get_cell(report->parts[section], row, 0));
        g_autoptr(GpssSheet) sheet = cut_list(report->parts[list], owner, first, end);
        gpss_paper_add_table(paper, NULL, sheet);
        first = end;
    }
}

void gpss_write_report_tables(GpssAssembly *assembly)
{
    GpssPaper *paper = assembly->paper;
    const GpssRunReport *digest = gpss_run_results_get_report(assembly->results);
    if (assembly->results->reports->len > 1) {
        g_autofree char *note = g_strdup_printf(
            _("The tables are those of the last report, No. %d."), digest->report->number);
        gpss_paper_add_text(paper, note);
    }
    write_section(paper, digest->classic, GPSS_SECTION_GENERAL);
    gpss_paper_add_table(paper, _("Performance measures"), digest->measures);
    for (GpssSection section = GPSS_SECTION_FACILITIES; section < GPSS_N_SECTIONS; section++)
        write_section(paper, digest->classic, section);
    write_section(paper, digest->classic, GPSS_SECTION_BLOCKS);
    write_section(paper, digest->classic, GPSS_SECTION_NAMES);
}

static void write_journal(GpssAssembly *assembly)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const GList *line = assembly->results->journal.head; line; line = line->next)
        g_string_append_printf(text, "%s\n", (char *)line->data);
    gpss_paper_add_heading(assembly->paper, 2, _("Journal"));
    if (assembly->results->journal_is_cut)
        gpss_paper_add_code(assembly->paper, "…");
    gpss_paper_add_code(assembly->paper, text->str);
}

char *gpss_name_report(const GpssRunReport *report)
{
    return g_strdup_printf(_("Report %d"), report->report->number);
}

void gpss_write_classic_reports(GpssAssembly *assembly)
{
    const GPtrArray *digests = assembly->results->reports;
    int32_t first = ((GpssRunReport *)digests->pdata[0])->report->number;
    if (first > 1)
        gpss_paper_warn(assembly->paper,
                        _("The model writes many reports. Those before No. %d are left out."),
                        first);
    for (guint i = 0; i < digests->len; i++) {
        const GpssRunReport *digest = digests->pdata[i];
        g_autofree char *name = gpss_name_report(digest);
        if (digests->len > 1)
            gpss_paper_add_heading(assembly->paper, 2, name);
        g_autofree char *text = gpss_report_to_abridged_text(digest->classic, GPSS_GRID_MAX_ROWS);
        gpss_paper_add_code(assembly->paper, text);
    }
    if (gpss_model_answers_in_journal(assembly->model))
        write_journal(assembly);
}

static void add_chart_table(GpssPaper *paper, const char *chart_title, const char *subject,
                            GpssSheet *sheet)
{
    g_autofree char *title = g_strdup_printf("%s: %s", chart_title, subject);
    gpss_paper_add_table(paper, title, sheet);
}

/* A chart that the user has saved comes with its numbers; any other is only a picture. */
static void write_chart(GpssAssembly *assembly, const GpssChartSpec *spec, bool is_saved)
{
    GpssPaper *paper = assembly->paper;
    g_autoptr(GError) error = NULL;
    g_autofree char *title = gpss_chart_spec_dup_title(spec);
    g_autoptr(GpssRunChart) result = gpss_run_chart_new_for_results(
        spec, assembly->project, assembly->results, assembly->cancellable, &error);
    if (!result) {
        if (is_saved)
            gpss_assembly_leave_out(assembly, title, error);
        return;
    }
    gpss_paper_add_chart(paper, result->chart);
    if (result->warning)
        gpss_paper_warn(paper, "%s: %s", title, result->warning);
    if (!is_saved)
        return;
    if (gpss_chart_spec_is_histogram(spec))
        add_chart_table(paper, title, _("frequencies"), result->table);
    add_chart_table(paper, title, _("statistics"), result->statistics);
    add_chart_table(paper, title, _("chi-square test"), result->test);
    gpss_paper_add_text(paper, result->verdict);
}

/* One bar compares nothing. */
static bool is_lone_bar(const GpssChartSpec *spec, const GpssSnapshot *snapshot)
{
    if (spec->kind == GPSS_CHART_UTILISATION)
        return snapshot->n_facilities + snapshot->n_storages == 1;
    return snapshot->n_queues == 1 &&
           (spec->kind == GPSS_CHART_QUEUE_LENGTHS || spec->kind == GPSS_CHART_QUEUE_TIMES);
}

void gpss_write_charts(GpssAssembly *assembly)
{
    const GpssSnapshot *snapshot = assembly->results->snapshot;
    g_autoptr(GPtrArray) saved = gpss_project_dup_charts(assembly->project);
    g_autoptr(GPtrArray) specs = gpss_project_list_charts(assembly->project, snapshot);
    guint n_unsaved = 0;
    for (guint i = 0; i < specs->len && !g_cancellable_is_cancelled(assembly->cancellable); i++) {
        const GpssChartSpec *spec = specs->pdata[i];
        bool is_saved = gpss_chart_specs_find(saved, spec) >= 0;
        if (is_saved || (!is_lone_bar(spec, snapshot) && ++n_unsaved <= MOST_CHARTS))
            write_chart(assembly, spec, is_saved);
    }
    if (n_unsaved > MOST_CHARTS)
        gpss_paper_warn(assembly->paper,
                        _("Charts left out, as there are too many: %u. To include one, give it a "
                          "title in the Charts panel."),
                        n_unsaved - MOST_CHARTS);
}
