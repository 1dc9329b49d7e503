/* Report -> JSON and CSV, with unrounded numbers. */
#include "report/report.h"

#include "base/json.h"

static json_t *row_to_json(GpssPart part, const GpssCell *cells)
{
    const GpssPartLayout *layout = gpss_part_get_layout(part);
    json_t *json = json_object();
    for (guint column = part < GPSS_N_SECTIONS ? 0 : 1; column < layout->n_fields; column++) {
        const GpssCell *cell = &cells[column];
        json_object_set_new_nocheck(
            json, layout->fields[column].key,
            cell->kind == GPSS_CELL_NUMBER
                ? gpss_json_new_number(cell->number)
                : gpss_json_new_text(cell->kind == GPSS_CELL_TEXT ? cell->text : NULL));
    }
    return json;
}

typedef struct {
    GpssJsonWriter out;
    GpssPart section; /* the last one begun */
    bool is_list_open;
} JsonReport;

/* Ends the last row, and the sections before this one, which are there even with no rows. */
static void go_to_section(JsonReport *self, GpssPart section)
{
    if (self->is_list_open) {
        gpss_json_close_array(&self->out);
        gpss_json_close_object(&self->out);
        self->is_list_open = false;
    }
    while (self->section < section) {
        if (self->section > GPSS_SECTION_GENERAL)
            gpss_json_close_array(&self->out);
        self->section++;
        if (self->section == GPSS_SECTION_GENERAL && section != GPSS_SECTION_GENERAL)
            gpss_json_write(&self->out, "general", json_null());
        else if (self->section > GPSS_SECTION_GENERAL && self->section < GPSS_N_SECTIONS)
            gpss_json_open_array(&self->out, gpss_part_get_layout(self->section)->key);
    }
}

static void write_json_row(GpssPart part, const GpssCell *cells, gpointer data)
{
    JsonReport *self = data;
    if (part < GPSS_N_SECTIONS)
        go_to_section(self, part);
    json_t *row = row_to_json(part, cells);
    GpssPart list = gpss_part_get_layout(part)->list;
    if (list == GPSS_PART_NONE) {
        gpss_json_write(&self->out, part == GPSS_SECTION_GENERAL ? "general" : NULL, row);
        return;
    }
    gpss_json_open_object(&self->out, NULL, row);
    gpss_json_open_array(&self->out, gpss_part_get_layout(list)->key);
    self->is_list_open = true;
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

/* Like write_csv(), it returns what it has not printed. */
static char *write_json(const GpssReport *report, GpssPrintFunc *print)
{
    JsonReport self = {{g_string_new(NULL), print}, GPSS_PART_NONE};
    gpss_json_open_object(
        &self.out, NULL,
        json_pack("{so si}", "model", gpss_json_new_text(report->name), "report", report->number));
    gpss_report_walk(report, write_json_row, &self);
    go_to_section(&self, GPSS_N_SECTIONS);
    gpss_json_write(&self.out, "gpss_world_faults", world_faults_to_json(report));
    gpss_json_close_object(&self.out);
    return g_string_free(self.out.text, FALSE);
}

char *gpss_report_to_json(const GpssReport *report)
{
    return write_json(report, NULL);
}

void gpss_report_print_json(const GpssReport *report, GpssPrintFunc *print)
{
    g_autofree char *rest = write_json(report, print);
    print(rest);
    print("\n");
}

typedef struct {
    const GpssReport *report;
    GString *out;
    GpssCsvDialect dialect;
    GpssPrintFunc *print;
    guint n_items; /* so far under the last row of a section */
} CsvReport;

/* A line for each cell of the row but `name` and `item`, which say whose cells they are. */
static void write_csv_row(GpssPart part, const GpssCell *cells, gpointer data)
{
    CsvReport *self = data;
    const GpssPartLayout *layout = gpss_part_get_layout(part);
    const GpssPartLayout *section = gpss_part_get_layout(gpss_part_get_section(part));
    bool is_item = layout != section;
    self->n_items = is_item ? self->n_items + 1 : 0;
    const GpssCell number = {GPSS_CELL_NUMBER, 0, self->report->number, NULL};
    const GpssCell ordinal = {GPSS_CELL_NUMBER, 0, self->n_items, NULL};
    const GpssCell *name = section->name_field < 0 ? NULL : &cells[section->name_field];
    const GpssCell *item = !is_item ? NULL : part == GPSS_PART_CLASSES ? &ordinal : &cells[1];
    for (guint column = 0; column < layout->n_fields; column++) {
        const GpssCell *cell = &cells[column];
        if (cell == name || cell == item)
            continue;
        const GpssCell *line[] = {
            GPSS_TEXT_CELL(self->report->name),
            &number,
            GPSS_TEXT_CELL(section->key),
            name,
            item,
            GPSS_TEXT_CELL(layout->fields[column].key),
            cell,
        };
        gpss_csv_append_row(self->out, line, G_N_ELEMENTS(line), self->dialect);
    }
    gpss_print_if_long(self->out, self->print);
}

static char *write_csv(const GpssReport *report, GString *out, GpssCsvDialect dialect,
                       GpssPrintFunc *print)
{
    gpss_report_walk(report, write_csv_row, &(CsvReport){report, out, dialect, print});
    return g_string_free(out, FALSE);
}

char *gpss_report_to_csv(const GpssReport *report)
{
    return write_csv(report, g_string_new(NULL), GPSS_CSV_STANDARD, NULL);
}

void gpss_report_print_csv(const GpssReport *report, GpssPrintFunc *print)
{
    g_autofree char *rest = write_csv(report, g_string_new(NULL), GPSS_CSV_STANDARD, print);
    print(rest);
}

char *gpss_report_to_csv_table(const GpssReport *report, GpssCsvDialect dialect)
{
    GString *out = g_string_new(GPSS_REPORT_CSV_HEADING);
    if (dialect == GPSS_CSV_SEMICOLON)
        g_strdelimit(out->str, ",", ';');
    return write_csv(report, out, dialect, NULL);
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
