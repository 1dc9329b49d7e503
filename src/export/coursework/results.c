/* The reports of the model's own run, as tables and as classic text. */
#include "export/coursework/assembly.h"

#include "base/i18n.h"
#include "base/number.h"
#include "export/grid.h"
#include "project/measures.h"

enum {
    MOST_FINDINGS = 5
};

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
            gpss_sheet_add_cell(sheet, gpss_sheet_get_cell(list, row, i));
    return sheet;
}

/* Whether the expression of any outcome matches. */
static bool uses(const GpssSheet *outcomes, const char *pattern)
{
    for (guint row = 0; row < gpss_sheet_count_rows(outcomes); row++)
        if (g_regex_match_simple(pattern, gpss_sheet_get_cell(outcomes, row, 1)->text, 0, 0))
            return true;
    return false;
}

static void write_outcomes(GpssPaper *paper, GpssSheet *outcomes)
{
    if (!outcomes || gpss_sheet_count_rows(outcomes) == 0)
        return;
    gpss_paper_add_table(paper, NULL, outcomes);
    g_autoptr(GString) note =
        g_string_new(_("Here N counts the entries into the block with that number or label."));
    if (uses(outcomes, "(^|[-+(/])W"))
        g_string_append_printf(note, " %s", _("W counts the transactions still in it."));
    if (uses(outcomes, "/C1$"))
        g_string_append_printf(
            note, " %s",
            _("C1 is the time simulated, so throughput is in transactions per unit of time."));
    gpss_paper_add_text(paper, note->str);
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

/* One that the settings turn off can still be asked for by its key. */
static void list_section(GPtrArray *entries, const GpssRunReport *report, GpssSection section)
{
    const GpssPartLayout *layout = gpss_part_get_layout(section);
    if (gpss_report_count_rows(report->report, section) > 0)
        gpss_entries_add(entries, _(layout->title), "table:%s", layout->key)->is_extra =
            gpss_report_count_rows(report->classic, section) == 0;
}

/* In "table:queues:2", or in what follows its kind; else 0. */
static int32_t read_report_number(const char *key)
{
    const char *colon = strrchr(key, ':');
    int64_t number = 0;
    return colon && gpss_number_parse_whole(colon + 1, 1, INT32_MAX, &number) ? (int32_t)number : 0;
}

static GpssRunReport *dup_report(GpssAssembly *assembly, int32_t number, GError **error)
{
    const GPtrArray *reports = assembly->results->reports;
    for (guint i = reports->len; i-- > 0;)
        if (!number || ((GpssRunReport *)reports->pdata[i])->report->number == number)
            return gpss_run_report_ref(reports->pdata[i]);
    g_autoptr(GArray) measures = gpss_project_dup_measures(assembly->project);
    return gpss_run_results_make_report(assembly->results->recipe, number, measures,
                                        assembly->cancellable, error);
}

void gpss_list_report_tables(GpssAssembly *assembly, GPtrArray *entries)
{
    int32_t number = read_report_number(assembly->asked);
    g_autoptr(GpssRunReport) report = dup_report(assembly, number, NULL);
    if (!report)
        return;
    list_section(entries, report, GPSS_SECTION_GENERAL);
    if (report->measures && gpss_sheet_count_rows(report->measures) > 0)
        gpss_entries_add(entries, _("Performance measures"), "table:measures");
    for (GpssSection section = GPSS_SECTION_FACILITIES; section < GPSS_N_SECTIONS; section++)
        list_section(entries, report, section);
    if (gpss_sheet_count_rows(report->duty) > 0)
        gpss_entries_add(entries, report->duty->title, "table:duty");
    if (gpss_sheet_count_rows(report->outcomes) > 0)
        gpss_entries_add(entries, report->outcomes->title, "table:losses");
    list_section(entries, report, GPSS_SECTION_BLOCKS);
    list_section(entries, report, GPSS_SECTION_NAMES);
    for (guint i = 0; number && i < entries->len; i++) {
        GpssEntry *entry = entries->pdata[i];
        g_autofree char *key = entry->key, *title = entry->title, *name = gpss_name_report(report);
        entry->key = g_strdup_printf("%s:%d", key, number);
        entry->title = g_strdup_printf("%s (%s)", title, name);
    }
}

bool gpss_write_report_table(GpssAssembly *assembly, const char *argument, GError **error)
{
    GpssPaper *paper = assembly->paper;
    int32_t number = read_report_number(argument);
    g_autoptr(GpssRunReport) report = dup_report(assembly, number, error);
    if (!report)
        return false;
    g_autofree char *part = g_strndup(argument, strcspn(argument, ":"));
    if (number) {
        g_autofree char *name = gpss_name_report(report);
        g_autofree char *source = g_strjoin(", ", name, paper->model, NULL);
        gpss_paper_set_entry(paper, paper->key, source);
    }
    if (g_str_equal(argument, "general") && assembly->results->reports->len > 1) {
        g_autofree char *note = g_strdup_printf(
            _("The tables are those of the last report, No. %d."), report->report->number);
        gpss_paper_add_text(paper, note);
    }
    if (g_str_equal(part, "measures"))
        gpss_paper_add_table(paper, _("Performance measures"), report->measures);
    if (g_str_equal(part, "duty"))
        gpss_paper_add_table(paper, NULL, report->duty);
    if (g_str_equal(part, "losses"))
        write_outcomes(paper, report->outcomes);
    for (GpssSection section = 0; section < GPSS_N_SECTIONS; section++)
        if (g_str_equal(part, gpss_part_get_layout(section)->key))
            write_section(paper, report->spelled, section);
    return true;
}

static void write_journal(GpssAssembly *assembly)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const GList *line = assembly->results->journal.head; line; line = line->next)
        g_string_append_printf(text, "%s\n", (char *)line->data);
    if (assembly->results->journal_is_cut)
        gpss_paper_add_code(assembly->paper, "…");
    gpss_paper_add_code(assembly->paper, text->str);
}

char *gpss_name_report(const GpssRunReport *report)
{
    return g_strdup_printf(_("Report %d"), report->report->number);
}

void gpss_list_classic_reports(GpssAssembly *assembly, GPtrArray *entries)
{
    const GPtrArray *reports = assembly->results->reports;
    if (reports->len == 1)
        gpss_entries_add(entries, _("Standard report"), "report");
    for (guint i = 0; reports->len > 1 && i < reports->len; i++) {
        const GpssRunReport *report = reports->pdata[i];
        char *name = gpss_name_report(report);
        gpss_entries_add(entries, name, "report:%d", report->report->number)->section = name;
    }
    if (gpss_model_answers_in_journal(assembly->model))
        gpss_entries_add(entries, _("Journal"), "report:journal")->section = g_strdup(_("Journal"));
}

bool gpss_write_classic_report(GpssAssembly *assembly, const char *argument, GError **error)
{
    if (g_str_equal(argument, "journal")) {
        write_journal(assembly);
        return true;
    }
    const GPtrArray *reports = assembly->results->reports;
    int32_t first = ((GpssRunReport *)reports->pdata[0])->report->number;
    if (first > 1)
        gpss_paper_warn(assembly->paper,
                        _("The model writes many reports. Those before No. %d are left out."),
                        first);
    for (guint i = 0; i < reports->len; i++) {
        const GpssRunReport *report = reports->pdata[i];
        if (*argument && report->report->number != g_ascii_strtoll(argument, NULL, 10))
            continue;
        bool cuts_chains;
        g_autofree char *text =
            gpss_report_to_brief_text(report->classic, GPSS_GRID_MAX_ROWS, &cuts_chains);
        gpss_paper_add_code(assembly->paper, text);
        if (cuts_chains)
            gpss_paper_add_text(assembly->paper,
                                _("Of a long chain of events (CEC, FEC), only the first "
                                  "transactions are shown, without their parameters."));
    }
    return true;
}

bool gpss_write_findings(GpssAssembly *assembly, const char *argument, GError **error)
{
    const GPtrArray *findings = gpss_run_results_get_report(assembly->results)->findings;
    for (guint i = 0; i < MIN(findings->len, MOST_FINDINGS); i++)
        gpss_paper_add_text(assembly->paper, ((GpssFinding *)findings->pdata[i])->text);
    return true;
}
