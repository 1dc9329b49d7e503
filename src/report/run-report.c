#include "report/run-report.h"

#include "report/measure.h"

static void clear_run_report(gpointer data)
{
    GpssRunReport *self = data;
    g_clear_pointer(&self->snapshot, gpss_snapshot_unref);
    g_clear_pointer(&self->measures, gpss_sheet_unref);
    g_clear_pointer(&self->outcomes, gpss_sheet_unref);
    g_clear_pointer(&self->duty, gpss_sheet_unref);
    gpss_report_unref(self->report);
    gpss_report_unref(self->classic);
    gpss_report_unref(self->spelled);
    g_ptr_array_unref(self->findings);
}

static GpssReport *select_sections(const GpssReport *report, const GpssSettings *settings)
{
    GpssReport *selection = gpss_report_new_empty(report->name);
    selection->number = report->number;
    for (GpssPart part = 0; part < GPSS_N_PARTS; part++)
        if (report->parts[part] && settings->sections[gpss_part_get_section(part)])
            selection->parts[part] = gpss_sheet_ref(report->parts[part]);
    return selection;
}

static GpssSheet *spell_part(const GpssSheet *sheet, GpssPart part, const GpssModel *model)
{
    const GpssPartLayout *layout = gpss_part_get_layout(part);
    GpssSheet *spelled = gpss_part_new_sheet(part);
    g_array_append_vals(spelled->cells, sheet->cells->data, sheet->cells->len);
    for (guint i = 0; i < spelled->cells->len; i++) {
        GpssCell *cell = &g_array_index(spelled->cells, GpssCell, i);
        const GpssField *field = &layout->fields[i % layout->n_fields];
        bool is_name = field->kind == GPSS_FIELD_NAME && !g_str_equal(field->key, "type");
        if (cell->text)
            cell->text = g_strdup(is_name ? gpss_model_spell(model, cell->text) : cell->text);
    }
    return spelled;
}

static GpssReport *spell_names(const GpssReport *report, const GpssModel *model)
{
    GpssReport *spelled = gpss_report_new_empty(report->name);
    spelled->number = report->number;
    for (GpssPart part = 0; part < GPSS_N_PARTS; part++) {
        GpssSheet *sheet = report->parts[part];
        /* These can be very long, and hold no names. */
        bool is_chain = part == GPSS_SECTION_CEC || part == GPSS_SECTION_FEC;
        if (sheet)
            spelled->parts[part] =
                is_chain ? gpss_sheet_ref(sheet) : spell_part(sheet, part, model);
    }
    return spelled;
}

GpssRunReport *gpss_run_report_new(GpssSnapshot *snapshot, GpssSheet *measures)
{
    GpssRunReport *self = g_atomic_rc_box_new0(GpssRunReport);
    self->snapshot = gpss_snapshot_ref(snapshot);
    self->report = gpss_report_new_full(snapshot);
    self->classic = select_sections(self->report, &snapshot->model->settings);
    self->spelled = spell_names(self->report, snapshot->model);
    self->findings = gpss_report_list_findings(self->spelled, snapshot);
    self->outcomes = gpss_outcome_sheet_new(snapshot);
    self->duty = gpss_duty_sheet_new(snapshot);
    self->measures = measures ? gpss_sheet_ref(measures) : NULL;
    return self;
}

GpssRunReport *gpss_run_report_new_for_report(GpssReport *report)
{
    GpssRunReport *self = g_atomic_rc_box_new0(GpssRunReport);
    self->report = gpss_report_ref(report);
    self->classic = gpss_report_ref(report);
    self->spelled = gpss_report_ref(report);
    self->findings = gpss_report_list_findings(report, NULL);
    return self;
}

GpssRunReport *gpss_run_report_ref(GpssRunReport *self)
{
    return g_atomic_rc_box_acquire(self);
}

void gpss_run_report_unref(GpssRunReport *self)
{
    g_atomic_rc_box_release_full(self, clear_run_report);
}
