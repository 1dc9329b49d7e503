/* Report -> JSON and CSV, with unrounded numbers. */
#include "report/report.h"

#include "base/json.h"
#include "base/number.h"

static json_t *row_to_json(const GpssSheet *sheet, guint row, guint from)
{
    json_t *json = json_object();
    for (guint column = from; column < sheet->columns->len; column++) {
        const GpssCell *cell = gpss_sheet_get_cell(sheet, row, column);
        json_object_set_new_nocheck(
            json, gpss_sheet_get_column(sheet, column)->key,
            cell->kind == GPSS_CELL_NUMBER
                ? gpss_json_new_number(cell->number)
                : gpss_json_new_text(cell->kind == GPSS_CELL_TEXT ? cell->text : NULL));
    }
    return json;
}

static json_t *section_to_json(const GpssReport *report, GpssSection section)
{
    json_t *rows = json_array();
    GpssPart list = gpss_part_get_layout(section)->list;
    for (guint row = 0, first = 0; row < gpss_report_count_rows(report, section); row++) {
        json_t *json = row_to_json(report->parts[section], row, 0);
        json_array_append_new(rows, json);
        if (list == GPSS_PART_NONE)
            continue;
        json_t *items = gpss_json_set(json, gpss_part_get_layout(list)->key, json_array());
        for (guint end = gpss_report_find_list_end(report, section, row, first); first < end;
             first++)
            json_array_append_new(items, row_to_json(report->parts[list], first, 1));
    }
    return rows;
}

static json_t *world_faults_to_json(const GpssReport *report)
{
    json_t *met = json_array();
    for (GpssWorldFault fault = 0; fault < GPSS_N_WORLD_FAULTS; fault++)
        if (gpss_world_faults_has(report->world_faults, fault))
            json_array_append_new(met, json_string(gpss_world_fault_name(fault)));
    g_autofree char *operands = gpss_reseeding_dup_operands(report->reseeding);
    return json_pack("{sb so so}", "reproduced", report->reproduces_faults, "met", met, "rmult",
                     gpss_json_new_text(operands));
}

char *gpss_report_to_json(const GpssReport *report)
{
    const GpssSheet *general = report->parts[GPSS_SECTION_GENERAL];
    g_autoptr(json_t) json =
        json_pack("{so si so}", "model", gpss_json_new_text(report->name), "report", report->number,
                  "general", general ? row_to_json(general, 0, 0) : json_null());
    for (GpssSection section = GPSS_SECTION_GENERAL + 1; section < GPSS_N_SECTIONS; section++)
        gpss_json_set(json, gpss_part_get_layout(section)->key, section_to_json(report, section));
    gpss_json_set(json, "gpss_world_faults", world_faults_to_json(report));
    return g_strchomp(gpss_json_dup_text(json, JSON_COMPACT));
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
    g_autoptr(json_t) json = json_pack(
        "{so s{si so} sn sn sn}", "model", gpss_json_new_text(model), "error", "status", status,
        "message", gpss_json_new_text(message), "report", "general", "gpss_world_faults");
    for (GpssSection section = GPSS_SECTION_GENERAL + 1; section < GPSS_N_SECTIONS; section++)
        gpss_json_set(json, gpss_part_get_layout(section)->key, json_array());
    return g_strchomp(gpss_json_dup_text(json, JSON_COMPACT));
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
