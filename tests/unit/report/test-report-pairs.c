/* Verifies the reports that GPSS World printed against their models, where those are at hand. */
#include "engine/sim.h"
#include "report/verify.h"
#include "support/support.h"

enum {
    /* Each report is altered in about so many places, spread evenly over its figures. */
    ALTERATIONS = 150
};

static void keep_snapshot(GpssSnapshot *snapshot, gpointer snapshots)
{
    g_ptr_array_add(snapshots, gpss_snapshot_ref(snapshot));
}

static char *read_text(const char *folder, const char *pair, const char *name)
{
    g_autofree char *path = g_build_filename(folder, "pairs", pair, name, NULL);
    char *text;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static GPtrArray *run_model(const char *text)
{
    GPtrArray *snapshots = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_snapshot_unref);
    g_autoptr(GpssModel) model = gpss_model_new(text, "model.gps", NULL, NULL);
    assert_int_equal(model->n_errors, 0);
    g_autoptr(GpssSim) sim = gpss_sim_new(model, NULL, NULL, NULL);
    gpss_sim_set_host(sim, &(GpssSimHost){.report = keep_snapshot, .data = snapshots});
    gpss_sim_finish(sim);
    assert_true(snapshots->len > 0);
    return snapshots;
}

static GpssVerdict *verify(const char *text, const GPtrArray *snapshots)
{
    g_autoptr(GpssVerifier) verifier = gpss_verifier_new(text, "report.txt", NULL);
    for (guint i = 0; i < snapshots->len; i++)
        gpss_verifier_offer(verifier, snapshots->pdata[i]);
    return gpss_verifier_conclude(verifier);
}

/* The offset of the last digit of each figure. */
static GArray *find_figures(const char *text)
{
    GArray *offsets = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GRegex) figure = g_regex_new("(?<!\\S)-?[0-9.]*[0-9](?!\\S)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(figure, text, -1, (int)(strstr(text, "START TIME") - text), 0, &match, NULL);
    for (int end; g_match_info_fetch_pos(match, 0, NULL, &end) && g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_array_append_vals(offsets, &(int){end - 1}, 1);
    return offsets;
}

static void check_pair(const char *folder, const char *pair)
{
    g_autofree char *model = read_text(folder, pair, "model.gps");
    g_autofree char *text = read_text(folder, pair, "report.txt");
    g_autoptr(GPtrArray) snapshots = run_model(model);
    g_autoptr(GpssVerdict) genuine = verify(text, snapshots);
    if (genuine->differing > 0 || genuine->results < genuine->results_needed)
        fail_msg("%s is not accepted: %s", pair, genuine->first_difference);

    g_autoptr(GArray) figures = find_figures(text);
    assert_true(figures->len >= genuine->agreed);
    for (guint i = 0; i < figures->len; i += figures->len / ALTERATIONS + 1) {
        /* By two, since a value halfway between two figures may be printed as either. */
        char *digit = &text[g_array_index(figures, int, i)], original = *digit;
        *digit = (char)(original < '8' ? original + 2 : original - 2);
        g_autoptr(GpssVerdict) forged = verify(text, snapshots);
        if (forged->differing == 0)
            fail_msg("%s passes with the figure at byte %d altered", pair, (int)(digit - text));
        *digit = original;
    }
}

static void exact_pairs_pass_until_a_figure_is_altered(void **state)
{
    g_autofree char *folder = test_source_path("../shared/conformance");
    g_autofree char *path = g_build_filename(folder, "pairs.tsv", NULL), *table = NULL;
    if (!g_file_get_contents(path, &table, NULL, NULL)) {
        g_clear_pointer(&folder, g_free);
        g_clear_pointer(&path, g_free);
        skip();
    }
    guint checked = 0;
    g_auto(GStrv) rows = g_strsplit(table, "\n", -1);
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) fields = g_strsplit(*row, "\t", 3);
        if (g_strv_length(fields) == 3 && g_str_equal(fields[1], "exact")) {
            check_pair(folder, fields[0]);
            checked++;
        }
    }
    assert_true(checked > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_pairs_pass_until_a_figure_is_altered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
