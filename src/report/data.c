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
    g_string_append_c(out, '}');
    return g_string_free(out, FALSE);
}

static void append_csv_cell(GString *out, const GpssCell *cell, char after)
{
    if (cell && cell->kind == GPSS_CELL_NUMBER)
        g_string_append(out, gpss_number_exact(cell->number).text);
    else if (cell && cell->kind == GPSS_CELL_TEXT)
        gpss_csv_append_text(out, cell->text);
    g_string_append_c(out, after);
}

/* A line for each cell of the row but `name` and `item`, which say whose cells they are. */
static void append_csv_row(GString *out, const GpssReport *report, GpssPart part, guint row,
                           const GpssCell *name, const GpssCell *item)
{
    const GpssPartLayout *layout = gpss_part_get_layout(part);
    for (guint column = item ? 1 : 0; column < layout->n_fields; column++) {
        const GpssCell *cell = gpss_sheet_get_cell(report->parts[part], row, column);
        if (cell == name || cell == item)
            continue;
        gpss_csv_append_text(out, report->name);
        g_string_append_printf(out, ",%d,%s,", report->number,
                               gpss_part_get_layout(gpss_part_get_section(part))->key);
        append_csv_cell(out, name, ',');
        append_csv_cell(out, item, ',');
        g_string_append_printf(out, "%s,", layout->fields[column].key);
        append_csv_cell(out, cell, '\n');
    }
}

static void append_csv_section(GString *out, const GpssReport *report, GpssSection section)
{
    const GpssPartLayout *layout = gpss_part_get_layout(section);
    guint first = 0;
    for (guint row = 0; row < gpss_report_count_rows(report, section); row++) {
        const GpssCell *cells = gpss_sheet_get_cell(report->parts[section], row, 0);
        const GpssCell *name = layout->name_field < 0 ? NULL : &cells[layout->name_field];
        append_csv_row(out, report, section, row, name, NULL);
        guint end = gpss_report_find_list_end(report, section, row, first);
        for (guint i = first; i < end; i++) {
            GpssCell ordinal = {GPSS_CELL_NUMBER, 0, i - first + 1, NULL};
            const GpssCell *item = layout->list == GPSS_PART_CLASSES
                                       ? &ordinal
                                       : gpss_sheet_get_cell(report->parts[layout->list], i, 1);
            append_csv_row(out, report, layout->list, i, name, item);
        }
        first = end;
    }
}

char *gpss_report_to_csv(const GpssReport *report)
{
    GString *out = g_string_new(NULL);
    for (GpssSection section = 0; section < GPSS_N_SECTIONS; section++)
        append_csv_section(out, report, section);
    return g_string_free(out, FALSE);
}
