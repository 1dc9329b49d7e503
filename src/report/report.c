#include "report/report.h"

#include <math.h>

static void clear_report(gpointer data)
{
    GpssReport *report = data;
    g_free(report->name);
    for (GpssPart part = 0; part < GPSS_N_PARTS; part++) {
        g_clear_pointer(&report->parts[part], gpss_sheet_unref);
        g_clear_pointer(&report->lines[part], g_array_unref);
    }
}

GpssReport *gpss_report_new_empty(const char *name)
{
    GpssReport *report = g_atomic_rc_box_new0(GpssReport);
    report->name = g_strdup(name ? name : "");
    return report;
}

GpssReport *gpss_report_ref(GpssReport *report)
{
    return g_atomic_rc_box_acquire(report);
}

void gpss_report_unref(GpssReport *report)
{
    g_atomic_rc_box_release_full(report, clear_report);
}

guint gpss_report_count_rows(const GpssReport *report, GpssPart part)
{
    return part != GPSS_PART_NONE && report->parts[part]
               ? gpss_sheet_count_rows(report->parts[part])
               : 0;
}

const GpssCell *gpss_report_get_cell(const GpssReport *report, GpssPart part, guint row,
                                     const char *key)
{
    int column = gpss_part_find_field(part, key);
    g_assert(column >= 0);
    return gpss_sheet_get_cell(report->parts[part], row, (guint)column);
}

double gpss_report_get_number(const GpssReport *report, GpssPart part, guint row, const char *key)
{
    const GpssCell *cell = gpss_report_get_cell(report, part, row, key);
    return cell->kind == GPSS_CELL_NUMBER ? cell->number : NAN;
}

double gpss_report_get_period(const GpssReport *report)
{
    if (!report->parts[GPSS_SECTION_GENERAL])
        return NAN;
    return gpss_report_get_number(report, GPSS_SECTION_GENERAL, 0, "end_time") -
           gpss_report_get_number(report, GPSS_SECTION_GENERAL, 0, "start_time");
}

guint gpss_report_find_list_end(const GpssReport *report, GpssSection section, guint row,
                                guint first)
{
    GpssPart list = gpss_part_get_layout(section)->list;
    const GpssCell *owner = gpss_sheet_get_cell(report->parts[section], row, 0);
    guint end = first;
    for (guint count = gpss_report_count_rows(report, list); end < count; end++) {
        const GpssCell *cell = gpss_sheet_get_cell(report->parts[list], end, 0);
        if (cell->number != owner->number || g_strcmp0(cell->text, owner->text) != 0)
            break;
    }
    return end;
}
