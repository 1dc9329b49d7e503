/* Report -> JSON and CSV, with unrounded numbers. */
#include "report/report.h"

#include "base/json-writer.h"
#include "base/number.h"

static void append_members(GString *out, const GpssSheet *sheet, guint row, guint from)
{
    for (guint column = from; column < sheet->columns->len; column++) {
        const GpssCell *cell = gpss_sheet_get_cell(sheet, row, column);
        g_string_append_printf(out, "%s\"%s\":", column > from ? "," : "",
                               gpss_sheet_get_column(sheet, column)->key);
        if (cell->kind == GPSS_CELL_NUMBER)
            gpss_json_add_number(out, cell->number);
        else
            gpss_json_add_text(out, cell->kind == GPSS_CELL_TEXT ? cell->text : NULL);
    }
}

static void append_json_list(GString *out, const GpssReport *report, GpssPart list, guint first,
                             guint end)
{
    g_string_append_printf(out, ",\"%s\":[", gpss_part_get_layout(list)->key);
    for (guint row = first; row < end; row++) {
        g_string_append(out, row > first ? ",{" : "{");
        append_members(out, report->parts[list], row, 1);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

static void append_json_rows(GString *out, const GpssReport *report, GpssSection section)
{
    GpssPart list = gpss_part_get_layout(section)->list;
    guint first = 0;
    for (guint row = 0; row < gpss_report_count_rows(report, section); row++) {
        g_string_append(out, row > 0 ? ",{" : "{");
        append_members(out, report->parts[section], row, 0);
        guint end = gpss_report_find_list_end(report, section, row, first);
        if (list != GPSS_PART_NONE)
            append_json_list(out, report, list, first, end);
        first = end;
        g_string_append_c(out, '}');
    }
}

static void append_world_faults(GString *out, const GpssReport *report)
{
    g_string_append_printf(out, ",\"gpss_world_faults\":{\"reproduced\":%s,\"met\":[",
                           report->reproduces_faults ? "true" : "false");
    const char *comma = "";
    for (GpssWorldFault fault = 0; fault < GPSS_N_WORLD_FAULTS; fault++) {
        if (!gpss_world_faults_has(report->world_faults, fault))
            continue;
        gpss_json_add_text(g_string_append(out, comma), gpss_world_fault_name(fault));
        comma = ",";
    }
    g_autofree char *operands = gpss_reseeding_dup_operands(report->reseeding);
    gpss_json_add_text(g_string_append(out, "],\"rmult\":"), operands);
    g_string_append_c(out, '}');
}

char *gpss_report_to_json(const GpssReport *report)
{
    GString *out = g_string_new("{\"model\":");
    gpss_json_add_text(out, report->name);
    g_string_append_printf(out, ",\"report\":%d,\"general\":", report->number);
    if (report->parts[GPSS_SECTION_GENERAL])
        append_json_rows(out, report, GPSS_SECTION_GENERAL);
    else
        g_string_append(out, "null");
    for (GpssSection section = GPSS_SECTION_GENERAL + 1; section < GPSS_N_SECTIONS; section++) {
        g_string_append_printf(out, ",\"%s\":[", gpss_part_get_layout(section)->key);
        append_json_rows(out, report, section);
        g_string_append_c(out, ']');
    }
    append_world_faults(out, report);
    g_string_append_c(out, '}');
    return g_string_free(out, FALSE);
}

/* A line for each cell of the row but `name` and `item`, which say whose cells they are. */
static void append_csv_row(GString *out, const GpssReport *report, GpssPart part, guint row,
                           const GpssCell *name, const GpssCell *item, GpssCsvDialect dialect)
{
    const GpssCell number = {GPSS_CELL_NUMBER, 0, report->number, NULL};
    const char *section = gpss_part_get_layout(gpss_part_get_section(part))->key;
    const GpssPartLayout *layout = gpss_part_get_layout(part);
    for (guint column = item ? 1 : 0; column < layout->n_fields; column++) {
        const GpssCell *cell = gpss_sheet_get_cell(report->parts[part], row, column);
        if (cell == name || cell == item)
            continue;
        const GpssCell *line[] = {
            GPSS_TEXT_CELL(report->name),
            &number,
            GPSS_TEXT_CELL(section),
            name,
            item,
            GPSS_TEXT_CELL(layout->fields[column].key),
            cell,
        };
        gpss_csv_append_row(out, line, G_N_ELEMENTS(line), dialect);
    }
}

static void append_csv_section(GString *out, const GpssReport *report, GpssSection section,
                               GpssCsvDialect dialect)
{
    const GpssPartLayout *layout = gpss_part_get_layout(section);
    guint first = 0;
    for (guint row = 0; row < gpss_report_count_rows(report, section); row++) {
        const GpssCell *cells = gpss_sheet_get_cell(report->parts[section], row, 0);
        const GpssCell *name = layout->name_field < 0 ? NULL : &cells[layout->name_field];
        append_csv_row(out, report, section, row, name, NULL, dialect);
        guint end = gpss_report_find_list_end(report, section, row, first);
        for (guint i = first; i < end; i++) {
            GpssCell ordinal = {GPSS_CELL_NUMBER, 0, i - first + 1, NULL};
            const GpssCell *item = layout->list == GPSS_PART_CLASSES
                                       ? &ordinal
                                       : gpss_sheet_get_cell(report->parts[layout->list], i, 1);
            append_csv_row(out, report, layout->list, i, name, item, dialect);
        }
        first = end;
    }
}

static char *append_csv(GString *out, const GpssReport *report, GpssCsvDialect dialect)
{
    for (GpssSection section = 0; section < GPSS_N_SECTIONS; section++)
        append_csv_section(out, report, section, dialect);
    return g_string_free(out, FALSE);
}

char *gpss_report_to_csv(const GpssReport *report)
{
    return append_csv(g_string_new(NULL), report, GPSS_CSV_STANDARD);
}

char *gpss_report_to_csv_table(const GpssReport *report, GpssCsvDialect dialect)
{
    GString *out = g_string_new(GPSS_REPORT_CSV_HEADING);
    if (dialect == GPSS_CSV_SEMICOLON)
        g_strdelimit(out->str, ",", ';');
    return append_csv(out, report, dialect);
}

/* It has every member of a report, so that a script that walks through reports goes on. */
char *gpss_failure_to_json(const char *model, int status, const char *message)
{
    GString *out = g_string_new("{");
    gpss_json_add_text(gpss_json_member(out, "model"), model);
    g_string_append_printf(out, ",\"error\":{\"status\":%d", status);
    gpss_json_add_text(gpss_json_member(out, "message"), message);
    g_string_append(out, "},\"report\":null,\"general\":null,\"gpss_world_faults\":null");
    for (GpssSection section = GPSS_SECTION_GENERAL + 1; section < GPSS_N_SECTIONS; section++)
        g_string_append(gpss_json_member(out, gpss_part_get_layout(section)->key), "[]");
    return g_string_free(g_string_append_c(out, '}'), FALSE);
}

char *gpss_failure_to_csv(const char *model, int status, const char *message)
{
    const GpssCell name = {GPSS_CELL_NUMBER, 0, status, NULL};
    const GpssCell *line[] = {
        GPSS_TEXT_CELL(model),
        NULL,
        GPSS_TEXT_CELL("error"),
        &name,
        NULL,
        GPSS_TEXT_CELL("message"),
        GPSS_TEXT_CELL(message),
    };
    GString *out = g_string_new(NULL);
    gpss_csv_append_row(out, line, G_N_ELEMENTS(line), GPSS_CSV_STANDARD);
    return g_string_free(out, FALSE);
}
