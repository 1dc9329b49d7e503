/* Snapshot -> report. Each function adds its cells in the order of the fields in layout.c. */
#include "report/report.h"

#include "base/number.h"

#include <math.h>

typedef struct {
    const GpssSnapshot *snapshot;
    GpssReport *report;
    GpssSheet *sheet; /* of the row begun last */
    int decimals;
    GpssPart part;     /* of that row */
    GpssRowFunc *take; /* if set, it gets each row, and the report keeps none */
    gpointer data;
} Gatherer;

static void end_row(Gatherer *self)
{
    if (self->take && self->sheet) {
        self->take(self->part, gpss_sheet_get_cell(self->sheet, 0, 0), self->data);
        g_array_set_size(self->sheet->cells, 0);
    }
}

static void begin_row(Gatherer *self, GpssPart part)
{
    end_row(self);
    if (!self->report->parts[part])
        self->report->parts[part] = gpss_part_new_sheet(part);
    self->sheet = self->report->parts[part];
    self->part = part;
}

static void begin_named_row(Gatherer *self, GpssPart part, const char *name)
{
    begin_row(self, part);
    gpss_sheet_add_text(self->sheet, name);
}

static void add_count(Gatherer *self, int64_t count)
{
    gpss_sheet_add_number(self->sheet, (double)count, 0);
}

static void add_real(Gatherer *self, double real)
{
    gpss_sheet_add_number(self->sheet, real, self->decimals);
}

static bool is_zero(const GpssValue *value)
{
    return (value->kind == GPSS_VALUE_INTEGER || value->kind == GPSS_VALUE_REAL) &&
           value->number == 0;
}

static void add_value(Gatherer *self, const GpssValue *value)
{
    if (value->kind == GPSS_VALUE_UNSPECIFIED)
        gpss_sheet_add_empty(self->sheet);
    else if (value->kind == GPSS_VALUE_STRING)
        gpss_sheet_add_text(self->sheet, value->text);
    else
        add_real(self, value->number);
}

static void add_general(Gatherer *self)
{
    begin_row(self, GPSS_SECTION_GENERAL);
    add_real(self, self->snapshot->start_time);
    add_real(self, self->snapshot->clock);
    add_count(self, self->snapshot->model->n_blocks);
    add_count(self, self->snapshot->n_facilities);
    add_count(self, self->snapshot->n_storages);
}

static void add_names(Gatherer *self)
{
    for (int32_t i = 0; i < self->snapshot->n_names; i++) {
        begin_named_row(self, GPSS_SECTION_NAMES, self->snapshot->names[i].name);
        add_value(self, &self->snapshot->names[i].value);
    }
}

static void add_blocks(Gatherer *self)
{
    const GpssModel *model = self->snapshot->model;
    for (int32_t i = 0; i < model->n_blocks; i++) {
        const GpssBlockInfo *block = &self->snapshot->blocks[i];
        begin_named_row(self, GPSS_SECTION_BLOCKS, model->blocks[i]->label);
        add_count(self, i + 1);
        gpss_sheet_add_text(self->sheet, gpss_verb_name(model->blocks[i]->verb));
        add_count(self, block->entries);
        add_count(self, block->current);
        add_count(self, block->retry);
    }
}

static void add_facilities(Gatherer *self)
{
    for (int32_t i = 0; i < self->snapshot->n_facilities; i++) {
        const GpssFacilityInfo *facility = &self->snapshot->facilities[i];
        begin_named_row(self, GPSS_SECTION_FACILITIES, facility->entity.label);
        add_count(self, facility->entries);
        add_real(self, facility->utilisation);
        add_real(self, facility->average_time);
        add_count(self, facility->available);
        add_count(self, facility->owner);
        add_count(self, facility->pending);
        add_count(self, facility->interrupted);
        add_count(self, facility->entity.retry);
        add_count(self, facility->delayed);
    }
}

static void add_queues(Gatherer *self)
{
    for (int32_t i = 0; i < self->snapshot->n_queues; i++) {
        const GpssQueueInfo *queue = &self->snapshot->queues[i];
        begin_named_row(self, GPSS_SECTION_QUEUES, queue->entity.label);
        add_count(self, queue->maximum);
        add_count(self, queue->content);
        add_count(self, queue->entries);
        add_count(self, queue->zero_entries);
        add_real(self, queue->average_content);
        add_real(self, queue->average_time);
        add_real(self, queue->average_nonzero_time);
        add_count(self, queue->entity.retry);
    }
}

static void add_storages(Gatherer *self)
{
    for (int32_t i = 0; i < self->snapshot->n_storages; i++) {
        const GpssStorageInfo *storage = &self->snapshot->storages[i];
        begin_named_row(self, GPSS_SECTION_STORAGES, storage->entity.label);
        add_count(self, storage->capacity);
        add_count(self, storage->capacity - storage->content);
        add_count(self, storage->minimum);
        add_count(self, storage->maximum);
        add_count(self, storage->entries);
        add_count(self, storage->available);
        add_real(self, storage->average_content);
        add_real(self, storage->utilisation);
        add_count(self, storage->entity.retry);
        add_count(self, storage->delayed);
    }
}

/* From the first class that has entries to the last. */
static void add_classes(Gatherer *self, const GpssTableInfo *table)
{
    int32_t first = 0, end = table->n_classes;
    while (first < end && table->frequencies[first] == 0)
        first++;
    while (first < end && table->frequencies[end - 1] == 0)
        end--;

    double cumulative = 0;
    for (int32_t k = first; k < end; k++) {
        double frequency = table->frequencies[k];
        cumulative += frequency;
        begin_named_row(self, GPSS_PART_CLASSES, table->entity.label);
        add_real(self, k > 0 ? table->first_limit + (k - 1) * table->width : NAN);
        add_real(self, k < table->n_classes - 1 ? table->first_limit + k * table->width : NAN);
        gpss_sheet_add_number(self->sheet, frequency,
                              frequency == floor(frequency) ? 0 : self->decimals);
        gpss_sheet_add_number(self->sheet, 100 * cumulative / table->total, 2);
    }
}

static void add_tables(Gatherer *self)
{
    for (int32_t i = 0; i < self->snapshot->n_tables; i++) {
        const GpssTableInfo *table = &self->snapshot->tables[i];
        begin_named_row(self, GPSS_SECTION_TABLES, table->entity.label);
        add_real(self, table->mean);
        add_real(self, table->deviation);
        add_count(self, table->entity.retry);
        add_classes(self, table);
    }
}

static void add_user_chains(Gatherer *self)
{
    for (int32_t i = 0; i < self->snapshot->n_user_chains; i++) {
        const GpssQueueInfo *chain = &self->snapshot->user_chains[i];
        begin_named_row(self, GPSS_SECTION_CHAINS, chain->entity.label);
        add_count(self, chain->content);
        add_count(self, chain->entity.retry);
        add_real(self, chain->average_content);
        add_count(self, chain->entries);
        add_count(self, chain->maximum);
        add_real(self, chain->average_time);
    }
}

static void add_counters(Gatherer *self, GpssPart part, const GpssValueInfo *items, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        begin_named_row(self, part, items[i].entity.label);
        add_count(self, (int64_t)items[i].value.number);
        add_count(self, items[i].entity.retry);
    }
}

static void add_xact_groups(Gatherer *self)
{
    add_counters(self, GPSS_SECTION_XACT_GROUPS, self->snapshot->xact_groups,
                 self->snapshot->n_xact_groups);
}

static void add_numeric_groups(Gatherer *self)
{
    add_counters(self, GPSS_SECTION_NUMERIC_GROUPS, self->snapshot->numeric_groups,
                 self->snapshot->n_numeric_groups);
}

static void add_switches(Gatherer *self)
{
    add_counters(self, GPSS_SECTION_SWITCHES, self->snapshot->switches, self->snapshot->n_switches);
}

static void add_savevalues(Gatherer *self)
{
    for (int32_t i = 0; i < self->snapshot->n_savevalues; i++) {
        const GpssValueInfo *savevalue = &self->snapshot->savevalues[i];
        begin_named_row(self, GPSS_SECTION_SAVEVALUES, savevalue->entity.label);
        add_count(self, savevalue->entity.retry);
        /* GPSS World gives every value its decimals, except zero. */
        if (is_zero(&savevalue->value))
            add_count(self, 0);
        else
            add_value(self, &savevalue->value);
    }
}

static char *format_indices(const GpssMatrixInfo *matrix, int32_t element)
{
    GString *indices = g_string_new(")");
    for (int32_t d = matrix->n_dimensions - 1; d >= 0; d--) {
        g_string_prepend(indices, gpss_number_fixed(element % matrix->sizes[d] + 1, 0).text);
        g_string_prepend_c(indices, d > 0 ? ',' : '(');
        element /= matrix->sizes[d];
    }
    return g_string_free(indices, FALSE);
}

static void add_matrices(Gatherer *self)
{
    for (int32_t i = 0; i < self->snapshot->n_matrices; i++) {
        const GpssMatrixInfo *matrix = &self->snapshot->matrices[i];
        begin_named_row(self, GPSS_SECTION_MATRICES, matrix->entity.label);
        add_count(self, matrix->entity.retry);
        for (int32_t k = 0; matrix->elements && k < matrix->n_elements; k++) {
            if (is_zero(&matrix->elements[k]))
                continue;
            g_autofree char *indices = format_indices(matrix, k);
            begin_named_row(self, GPSS_PART_ELEMENTS, matrix->entity.label);
            gpss_sheet_add_text(self->sheet, indices);
            add_value(self, &matrix->elements[k]);
        }
    }
}

static void add_parameters(Gatherer *self, GpssPart part, const GpssXactInfo *xact, bool named)
{
    for (int32_t i = 0; i < xact->n_parameters; i++) {
        const GpssParameterInfo *parameter = &xact->parameters[i];
        if ((parameter->name != NULL) != named)
            continue;
        begin_row(self, part);
        add_count(self, xact->number);
        gpss_sheet_add_text(self->sheet,
                            named ? parameter->name : gpss_number_fixed(parameter->number, 0).text);
        add_value(self, &parameter->value);
    }
}

static void add_events(Gatherer *self, GpssSection section, GpssChainKind kind)
{
    if (self->snapshot->n_chains <= (int32_t)kind)
        return;
    const GpssChainInfo *chain = &self->snapshot->chains[kind];
    for (int32_t i = 0; i < chain->n_members; i++) {
        const GpssXactInfo *xact = &chain->members[i];
        begin_row(self, section);
        add_count(self, xact->number);
        add_count(self, xact->priority);
        add_real(self, kind == GPSS_CHAIN_FUTURE ? xact->departure_time : xact->mark_time);
        add_count(self, xact->assembly_set);
        add_count(self, xact->current);
        add_count(self, xact->next);
        add_parameters(self, gpss_part_get_layout(section)->list, xact, false);
        add_parameters(self, gpss_part_get_layout(section)->list, xact, true);
    }
}

static void add_current_events(Gatherer *self)
{
    add_events(self, GPSS_SECTION_CEC, GPSS_CHAIN_CURRENT);
}

static void add_future_events(Gatherer *self)
{
    add_events(self, GPSS_SECTION_FEC, GPSS_CHAIN_FUTURE);
}

static void add_sections(Gatherer *self, const bool *sections)
{
    static void (*const adders[GPSS_N_SECTIONS])(Gatherer *) = {
        [GPSS_SECTION_GENERAL] = add_general,
        [GPSS_SECTION_NAMES] = add_names,
        [GPSS_SECTION_BLOCKS] = add_blocks,
        [GPSS_SECTION_FACILITIES] = add_facilities,
        [GPSS_SECTION_QUEUES] = add_queues,
        [GPSS_SECTION_STORAGES] = add_storages,
        [GPSS_SECTION_TABLES] = add_tables,
        [GPSS_SECTION_CHAINS] = add_user_chains,
        [GPSS_SECTION_XACT_GROUPS] = add_xact_groups,
        [GPSS_SECTION_NUMERIC_GROUPS] = add_numeric_groups,
        [GPSS_SECTION_SWITCHES] = add_switches,
        [GPSS_SECTION_SAVEVALUES] = add_savevalues,
        [GPSS_SECTION_MATRICES] = add_matrices,
        [GPSS_SECTION_CEC] = add_current_events,
        [GPSS_SECTION_FEC] = add_future_events,
    };
    self->decimals = self->snapshot->model->settings.decimals;
    for (GpssSection section = 0; section < GPSS_N_SECTIONS; section++)
        if (!sections || sections[section])
            adders[section](self);
    end_row(self);
}

static GpssReport *new_without_rows(const GpssSnapshot *snapshot)
{
    GpssReport *report = gpss_report_new_empty(snapshot->model->files[0].name);
    report->number = snapshot->report_number;
    report->world_faults = snapshot->world_faults;
    report->reseeding = snapshot->reseeding;
    report->reproduces_faults = snapshot->model->settings.gpss_world_faults;
    return report;
}

GpssReport *gpss_report_new_with_sections(const GpssSnapshot *snapshot, const bool *sections)
{
    GpssReport *report = new_without_rows(snapshot);
    add_sections(&(Gatherer){snapshot, report}, sections);
    return report;
}

GpssReport *gpss_report_new_for_writing(const GpssSnapshot *snapshot)
{
    GpssReport *report = new_without_rows(snapshot);
    report->source = snapshot;
    return report;
}

void gpss_report_walk(const GpssReport *report, GpssRowFunc *take, gpointer data)
{
    if (report->source) {
        g_autoptr(GpssReport) scratch = gpss_report_new_empty(NULL);
        add_sections(&(Gatherer){report->source, scratch, .take = take, .data = data},
                     report->source->model->settings.sections);
        return;
    }
    for (GpssSection section = 0; section < GPSS_N_SECTIONS; section++) {
        GpssPart list = gpss_part_get_layout(section)->list;
        for (guint row = 0, item = 0; row < gpss_report_count_rows(report, section); row++) {
            take(section, gpss_sheet_get_cell(report->parts[section], row, 0), data);
            guint end = gpss_report_find_list_end(report, section, row, item);
            for (; item < end; item++)
                take(list, gpss_sheet_get_cell(report->parts[list], item, 0), data);
        }
    }
}

GpssReport *gpss_report_new_full(const GpssSnapshot *snapshot)
{
    return gpss_report_new_with_sections(snapshot, NULL);
}
