/* The clocks are those that release 0.1 gives for the same texts. */
#include "support/support.h"

#include "project/runs.h"
#include "report/run-results.h"

#define QUEUE " GENERATE (Exponential(1,0,10))\\n ADVANCE (Exponential(2,0,9))\\n"

static const char first_release[] =
    "{\"version\": 1, \"runs\": ["
    "{\"name\": \"Streams\", \"text\": \"" QUEUE " TERMINATE 1\\n START 100\\n\"},"
    "{\"name\": \"All that has changed\", \"text\": \""
    "PROCEDURE Pace() RETURN Abs(Normal(3,1,0.2))+Abs(Normal(4,1,0.2));\\n" QUEUE
    " ADVANCE (Pace()+ExtValA(5,20,1)+2#ExtValB(5,20,1)+InvWeibull(6,0,2,5))\\n"
    " TRANSFER 0,Next,Done\\nNext TRANSFER 0.0004,Done,Rare\\nRare ADVANCE 5,2\\n"
    "Done TERMINATE 1\\n START 3000\\n CLEAR\\n RMULT 77\\n START 3000\\n\"}]}";

static double clock_of(const GpssKeptRun *run, int32_t report)
{
    g_autoptr(GpssRecipe) recipe = gpss_kept_run_to_recipe(run, "m.gps", NULL, NULL);
    g_autoptr(GpssRunReport) made = gpss_run_results_make_report(recipe, report, NULL, NULL, NULL);
    assert_non_null(made);
    return made->snapshot->clock;
}

static GPtrArray *read_runs(const char *json)
{
    g_autoptr(GpssProject) project = gpss_project_parse(json, strlen(json), "m.workbench", NULL);
    assert_non_null(project);
    return gpss_project_dup_runs(project);
}

static void old_runs_keep_their_figures_beside_new_ones(void **state)
{
    g_autoptr(GPtrArray) runs = read_runs(first_release);
    g_autoptr(GpssKeptRun) again = gpss_kept_run_new("New", ((GpssKeptRun *)runs->pdata[0])->text);
    gpss_kept_run_unref(gpss_history_add(runs, again));
    g_autoptr(GpssProject) project = gpss_project_new();
    gpss_project_set_runs(project, runs);
    g_autofree char *saved = gpss_project_to_json(project);

    g_autoptr(GPtrArray) reread = read_runs(saved);
    assert_int_equal(reread->len, 3);
    assert_near(clock_of(reread->pdata[0], 1), 1048.1568825254778, 1e-9);
    assert_near(clock_of(reread->pdata[1], 1), 31547.568071948757, 1e-9);
    assert_near(clock_of(reread->pdata[1], 2), 30488.03613151252, 1e-9);
    assert_true(fabs(clock_of(reread->pdata[2], 1) - 1048.157) > 0.001);
}

/* Ten come, four of them before the warm-up ends; the last is gone when it is asked for. */
static void old_runs_keep_their_counters_and_typed_blocks(void **state)
{
    g_autoptr(GPtrArray) runs =
        read_runs("{\"version\": 1, \"runs\": [{\"name\": \"Old\", \"warmup\": 45, \"text\": "
                  "\" GENERATE 10\\n SAVEVALUE 1+,1\\n TERMINATE 1\\n START 10\\n\", "
                  "\"commands\": [\"SAVEVALUE 2,XN1\", \"REPORT\"]}]}");
    g_autoptr(GpssRecipe) recipe = gpss_kept_run_to_recipe(runs->pdata[0], "m.gps", NULL, NULL);
    g_autoptr(GpssRunReport) made = gpss_run_results_make_report(recipe, 0, NULL, NULL, NULL);
    assert_int_equal(made->snapshot->n_savevalues, 2);
    assert_near(made->snapshot->savevalues[0].value.number, 10, 0);
    assert_near(made->snapshot->savevalues[1].value.number, 10, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(old_runs_keep_their_figures_beside_new_ones),
        cmocka_unit_test(old_runs_keep_their_counters_and_typed_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
