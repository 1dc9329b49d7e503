#include "unit/engine/compare.h"

#include "report/report.h"

enum {
    STRIDE = 97
};

static char *describe(const GpssSim *sim)
{
    assert_invariants(sim);
    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_REPORT);
    g_autoptr(GpssReport) report = gpss_report_new_full(snapshot);
    g_autofree char *json = gpss_report_to_json(report);
    GString *text = g_string_new(json);
    g_string_append_printf(text, " at %" G_GINT64_FORMAT, snapshot->position);
    for (const GpssFlowInfo *flow = snapshot->flows; flow < snapshot->flows + snapshot->n_flows;
         flow++)
        g_string_append_printf(text, " %d>%d:%d", flow->from, flow->to, (int)flow->count);
    if (gpss_sim_get_stop(sim))
        g_string_append(text, gpss_sim_get_stop(sim)->diagnostic.message);
    return g_string_free(text, FALSE);
}

static void assert_same_text(const char *found, const char *expected, const char *title)
{
    if (!g_str_equal(found, expected))
        fail_msg("%s\ndiffers:\n%s\n%s", title, found, expected);
}

void assert_same(const GpssSim *sim, const GpssSim *other, const char *title)
{
    g_autofree char *found = describe(sim), *expected = describe(other);
    assert_same_text(found, expected, title);
}

bool ignore_move(GpssSim *sim, const GpssMove *move, gpointer data)
{
    return false;
}

static void note_line(const char *line, gpointer journal)
{
    g_string_append(journal, line);
}

static char *describe_run(const GpssSim *start, bool is_watched, int64_t stride)
{
    g_autoptr(GpssSim) sim = gpss_sim_copy(start);
    g_autoptr(GString) journal = g_string_new(NULL);
    gpss_sim_set_host(sim, &(GpssSimHost){.journal = note_line,
                                          .moved = is_watched ? ignore_move : NULL,
                                          .data = journal});
    for (int64_t until = stride; gpss_sim_run(sim, until) == GPSS_SIM_PAUSED;) {
        assert_invariants(sim);
        assert_true(gpss_sim_get_position(sim) <= until);
        until = gpss_sim_get_position(sim) + stride;
    }
    g_autofree char *end = describe(sim);
    return g_strconcat(end, journal->str, NULL);
}

void assert_fast_path_changes_nothing(const GpssSim *start, const char *title)
{
    g_autofree char *expected = describe_run(start, true, INT32_MAX);
    g_autofree char *whole = describe_run(start, false, INT32_MAX);
    assert_same_text(whole, expected, title);
    g_autofree char *paused = describe_run(start, false, STRIDE);
    assert_same_text(paused, expected, title);
}
