#include "report/run-report.h"

#include "base/error.h"
#include "report/measure.h"

static void clear_digest(gpointer data)
{
    GpssRunReport *digest = data;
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

GpssRunReport *gpss_run_report_new(GpssSnapshot *snapshot, GpssSheet *measures)
{
    GpssRunReport *digest = g_atomic_rc_box_new0(GpssRunReport);
    digest->snapshot = gpss_snapshot_ref(snapshot);
    digest->report = gpss_report_new_full(snapshot);
    digest->classic = select_sections(digest->report, &snapshot->model->settings);
    digest->findings = gpss_report_list_findings(digest->report, snapshot);
    digest->measures = measures ? gpss_sheet_ref(measures) : NULL;
    return digest;
}

GpssRunReport *gpss_run_report_new_for_report(GpssReport *report)
{
    GpssRunReport *digest = g_atomic_rc_box_new0(GpssRunReport);
    digest->report = gpss_report_ref(report);
    digest->classic = gpss_report_ref(report);
    digest->findings = gpss_report_list_findings(report, NULL);
    return digest;
}

typedef struct {
    GpssSim *sim;
    const GArray *measures;
    int32_t wanted;
    GpssSnapshot *snapshot;
    GpssSheet *values;
} Catcher;

static void catch_report(GpssSnapshot *snapshot, gpointer data)
{
    Catcher *self = data;
    if (self->wanted && snapshot->report_number > self->wanted)
        return;
    g_clear_pointer(&self->snapshot, gpss_snapshot_unref);
    g_clear_pointer(&self->values, gpss_sheet_unref);
    self->snapshot = gpss_snapshot_ref(snapshot);
    self->values = gpss_user_measures_evaluate(self->measures, self->sim);
}

GpssRunReport *gpss_run_report_replay(GpssRecipe *recipe, int32_t report_number,
                                      const GArray *measures, GCancellable *cancellable,
                                      GError **error)
{
    g_autoptr(GpssReplay) replay = gpss_replay_new(recipe, error);
    if (!replay)
        return NULL;
    Catcher catcher = {replay->sim, measures, report_number};
    gpss_sim_set_host(
        replay->sim,
        &(GpssSimHost){.report = catch_report, .cancellable = cancellable, .data = &catcher});
    GpssSimStatus status = gpss_replay_finish(replay);
    if (!catcher.snapshot || (report_number == 0 && status == GPSS_SIM_PAUSED)) {
        g_autoptr(GpssSnapshot) end = gpss_sim_snapshot(replay->sim, GPSS_SNAPSHOT_REPORT);
        catch_report(end, &catcher);
    }
    g_autoptr(GpssSnapshot) snapshot = catcher.snapshot;
    g_autoptr(GpssSheet) values = catcher.values;
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    if (status == GPSS_SIM_ERROR_STOP && snapshot->report_number == 0) {
        g_set_error_literal(error, GPSS_ERROR, GPSS_ERROR_STOP,
                            gpss_sim_get_stop(replay->sim)->diagnostic.message);
        return NULL;
    }
    return gpss_run_report_new(snapshot, values);
}

GpssRunReport *gpss_run_report_ref(GpssRunReport *digest)
{
    return g_atomic_rc_box_acquire(digest);
}

void gpss_run_report_unref(GpssRunReport *digest)
{
    g_atomic_rc_box_release_full(digest, clear_digest);
}
