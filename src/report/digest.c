#include "report/digest.h"

static void clear_digest(gpointer data)
{
    GpssDigest *digest = data;
    g_clear_pointer(&digest->snapshot, gpss_snapshot_unref);
    g_clear_pointer(&digest->measures, gpss_sheet_unref);
    gpss_report_unref(digest->report);
    gpss_report_unref(digest->classic);
    g_ptr_array_unref(digest->findings);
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

GpssDigest *gpss_digest_new(GpssSnapshot *snapshot, GpssSheet *measures)
{
    GpssDigest *digest = g_atomic_rc_box_new0(GpssDigest);
    digest->snapshot = gpss_snapshot_ref(snapshot);
    digest->report = gpss_report_new_full(snapshot);
    digest->classic = select_sections(digest->report, &snapshot->model->settings);
    digest->findings = gpss_report_list_findings(digest->report, snapshot);
    digest->measures = measures ? gpss_sheet_ref(measures) : NULL;
    return digest;
}

GpssDigest *gpss_digest_new_for_report(GpssReport *report)
{
    GpssDigest *digest = g_atomic_rc_box_new0(GpssDigest);
    digest->report = gpss_report_ref(report);
    digest->classic = gpss_report_ref(report);
    digest->findings = gpss_report_list_findings(report, NULL);
    return digest;
}

GpssDigest *gpss_digest_ref(GpssDigest *digest)
{
    return g_atomic_rc_box_acquire(digest);
}

void gpss_digest_unref(GpssDigest *digest)
{
    g_atomic_rc_box_release_full(digest, clear_digest);
}
