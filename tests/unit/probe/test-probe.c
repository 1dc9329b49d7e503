#include "engine/watch.h"
#include "replay/probe/probe.h"
#include "report/run-results.h"
#include "support/support.h"

/* Customer k comes at 10k and is served from 15k - 5, so waits 5(k - 1). */
#define OVERLOADED                                                                                 \
    "GENERATE 10\nQUEUE Line\nSEIZE Clerk\nDEPART Line\nADVANCE 15\nRELEASE Clerk\nTERMINATE 1\n"

#define RANDOM                                                                                     \
    "Transit TABLE M1,5,5,10\n"                                                                    \
    "Pick FUNCTION RN1,C2\n0,0/1,10\n"                                                             \
    "GENERATE (EXPONENTIAL(1,0,10))\nQUEUE Line\nSEIZE Clerk\nDEPART Line\nADVANCE 8,3\n"          \
    "RELEASE Clerk\nTABULATE Transit\n"

static GpssRecipe *new_recipe(const char *text)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "test.gps", NULL, NULL);
    assert_true(gpss_model_check(model, NULL));
    return gpss_recipe_new(model, NULL, NULL);
}

static GpssPlot *plot_of(const char *text, const char *expression, GError **error)
{
    g_autoptr(GpssRecipe) recipe = new_recipe(text);
    return gpss_probe_plot(recipe, (const char *[]){expression, NULL}, false, NULL, error);
}

static GpssSnapshot *result_of(GpssRecipe *recipe)
{
    g_autoptr(GpssRunResults) results = gpss_run_results_new(recipe, NULL, NULL, NULL);
    return gpss_snapshot_ref(results->snapshot);
}

static GpssSnapshot *end_of(const char *text)
{
    g_autoptr(GpssRecipe) recipe = new_recipe(text);
    return result_of(recipe);
}

static void plot_follows_the_queue(void **state)
{
    g_autoptr(GpssPlot) plot = plot_of(OVERLOADED "START 4", "Q$Line", NULL);
    const GpssTrace *trace = g_ptr_array_index(plot->traces, 0);
    assert_near(trace->start, 0, 0);
    assert_near(trace->end, 70, 0);
    assert_near(gpss_trace_value_at(trace, 22), 1, 0);
    assert_near(gpss_trace_value_at(trace, 27), 0, 0);
    assert_near(gpss_trace_value_at(trace, 52), 2, 0);
    /* Customers 2 to 6 have waited 5, 10, 15, 20 and 10. */
    assert_near(gpss_trace_mean(trace, 0, 70), 60.0 / 70, 1e-12);
}

static void sample_has_the_waits_since_the_reset(void **state)
{
    g_autoptr(GpssRecipe) recipe = new_recipe(OVERLOADED "START 2,NP\nRESET\nSTART 3\nCLEAR");
    g_autoptr(GpssSnapshot) end = result_of(recipe);
    g_autoptr(GpssSample) sample = gpss_probe_sample(recipe, end->position, GPSS_ENTITY_QUEUE,
                                                     end->queues[0].entity.number, NULL, NULL);
    GpssMoments moments = gpss_sample_get_moments(sample);
    assert_near(moments.total, 3, 0);
    assert_near(moments.minimum, 10, 0);
    assert_near(moments.maximum, 20, 0);
}

static double count_kept_waits(const char *text, const char *label)
{
    g_autoptr(GpssRecipe) recipe = new_recipe(text);
    g_autoptr(GpssRunResults) results =
        gpss_run_results_new(recipe, &(GpssRunRequest){.sampled = label}, NULL, NULL);
    const GpssSample *sample = gpss_samples_find(results->samples, GPSS_ENTITY_QUEUE,
                                                 results->snapshot->queues[0].entity.number);
    return sample ? gpss_sample_get_moments(sample).total : -1;
}

static void one_pass_keeps_the_waits_of_the_result(void **state)
{
    const char *warmed = OVERLOADED "START 2,NP\nRESET\nSTART 3\nCLEAR\nSTART 7,NP";
    assert_near(count_kept_waits(warmed, "LINE"), 3, 0);
    assert_near(count_kept_waits(warmed, GPSS_SAMPLE_ALL), 3, 0);
    assert_near(count_kept_waits(warmed, "OTHER"), -1, 0);
    assert_near(count_kept_waits("T QTABLE Line,0,1,5\n" OVERLOADED "START 4,NP", "T"), 4, 0);
    /* Waits that came after the report are not passed off as its own. */
    assert_near(count_kept_waits(OVERLOADED "START 2\nSTART 3,NP", "LINE"), -1, 0);
}

static void one_pass_makes_several_plots(void **state)
{
    g_autoptr(GpssRecipe) recipe = new_recipe(OVERLOADED "START 4");
    const GpssRunRequest request = {.plots = {{(const char *[]){"Q$Line", NULL}},
                                              {(const char *[]){"Q$Lien", NULL}},
                                              {(const char *[]){"F$Clerk", "W5", NULL}, true}},
                                    .n_plots = 3};
    const GpssPlotRequest *wanted = request.plots;
    g_autoptr(GpssRunResults) results = gpss_run_results_new(recipe, &request, NULL, NULL);
    const GpssPlot *line = gpss_run_results_find_plot(results, &wanted[0]);
    assert_near(gpss_trace_mean(line->traces->pdata[0], 0, 70), 60.0 / 70, 1e-12);
    assert_null(gpss_run_results_find_plot(results, &wanted[1]));
    assert_null(gpss_run_results_find_plot(results, &(GpssPlotRequest){wanted[2].expressions}));
    /* The clerk works from 10 on. */
    const GpssPlot *clerk = gpss_run_results_find_plot(results, &wanted[2]);
    for (guint i = 0; i < 2; i++)
        assert_near(gpss_trace_mean(clerk->traces->pdata[i], 0, 70), 60.0 / 70, 1e-12);
}

static void plot_is_of_the_last_part_that_ran(void **state)
{
    g_autoptr(GpssPlot) plot = plot_of(OVERLOADED "START 9\nCLEAR\nSTART 2\nCLEAR", "Q$Line", NULL);
    assert_near(plot->end, 40, 0);
}

static void plot_agrees_with_the_report(void **state)
{
    g_autoptr(GpssPlot) plot = plot_of(RANDOM "TERMINATE 1\nSTART 500", "Q$Line", NULL);
    g_autoptr(GpssSnapshot) end = end_of(RANDOM "TERMINATE 1\nSTART 500");
    GpssTraceSummary summary =
        gpss_trace_summarise(g_ptr_array_index(plot->traces, 0), 0, INFINITY);
    assert_near(summary.mean, end->queues[0].average_content, 1e-9);
    assert_near(summary.maximum, (double)end->queues[0].maximum, 0);
}

static void close_up_has_every_change_of_a_long_run(void **state)
{
    g_autoptr(GpssRecipe) recipe =
        new_recipe("GENERATE 1\nSAVEVALUE Saw,(AC1@100)\nTERMINATE 1\nSTART 9\nCLEAR\nSTART 70000");
    const char *const expressions[] = {"X$Saw", NULL};
    g_autoptr(GpssPlot) whole = gpss_probe_plot(recipe, expressions, false, NULL, NULL);
    assert_true(((GpssTrace *)whole->traces->pdata[0])->resolution > 1);
    g_autoptr(GpssPlot) near =
        gpss_probe_close_up(recipe, expressions, whole, 5.5, 300.25, NULL, NULL);
    const GpssTrace *trace = g_ptr_array_index(near->traces, 0);
    assert_near(trace->start, 5.5, 0);
    assert_near(trace->end, 300.25, 0);
    for (int time = 5; time < 300; time++)
        assert_near(gpss_trace_value_at(trace, time + 0.75), time % 100, 0);
}

static void average_ends_with_the_shortest_run(void **state)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_recipe_unref);
    g_ptr_array_add(runs, new_recipe("GENERATE 100\nSAVEVALUE 1+,3\nTERMINATE 1\nSTART 10"));
    g_ptr_array_add(runs, new_recipe("GENERATE 200\nSAVEVALUE 1+,9\nTERMINATE 1\nSTART 3"));
    g_ptr_array_add(runs, new_recipe("GENERATE 1\nTERMINATE\nSTART 1"));
    g_autoptr(GpssPlot) plot = gpss_probe_average(runs, (const char *[]){"X1", NULL}, NULL, NULL);
    assert_near(plot->end, 600, 0);
    assert_near(gpss_trace_value_at(plot->traces->pdata[0], 150), 1, 1e-9);
    assert_near(gpss_trace_value_at(plot->traces->pdata[0], 550), (15 + 18) / 3.0, 1e-9);
}

static void integral_moves_between_its_steps(void **state)
{
    g_autoptr(GpssPlot) plot = plot_of(
        "Level EQU 0\nLevel INTEGRATE (2)\nGENERATE 100\nTERMINATE 1\nSTART 1", "Level", NULL);
    const GpssTrace *trace = g_ptr_array_index(plot->traces, 0);
    assert_near(gpss_trace_mean(trace, 0, 100), 100, 1e-6);
    for (int time = 0; time <= 100; time++)
        assert_near(gpss_trace_value_at(trace, time), 2 * time, 4);
}

static bool read_watches_cb(GpssSim *sim, const GpssMove *move, gpointer data)
{
    const GPtrArray *watches = data;
    GpssValue value;
    for (guint i = 0; i < watches->len; i++)
        gpss_watch_evaluate(g_ptr_array_index(watches, i), sim, 0, &value, NULL);
    gpss_snapshot_unref(gpss_sim_snapshot(sim, GPSS_SNAPSHOT_LIGHT));
    return false;
}

static char *report_of(GpssRecipe *recipe, const char *const *watched)
{
    g_autoptr(GpssReplay) replay = gpss_replay_new(recipe, NULL);
    g_autoptr(GPtrArray) watches = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_watch_free);
    for (; *watched; watched++) {
        GpssWatch *watch = gpss_watch_new(replay->sim, *watched, NULL);
        assert_non_null(watch);
        g_ptr_array_add(watches, watch);
    }
    if (watches->len > 0)
        gpss_sim_set_host(replay->sim, &(GpssSimHost){.moved = read_watches_cb, .data = watches});
    assert_int_equal(gpss_replay_finish(replay), GPSS_SIM_FINISHED);
    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(replay->sim, GPSS_SNAPSHOT_REPORT);
    g_autoptr(GpssReport) report = gpss_report_new_full(snapshot);
    return gpss_report_to_text(report);
}

static void watching_and_plotting_leave_the_report_identical(void **state)
{
    /* In the model, each of these would draw a number, make an entity or stop the run. */
    const char *const watched[] = {"RN1",     "FN$Pick", "EXPONENTIAL(1,0,5)", "Q77", "X5",
                                   "F$Clerk", "P9",      "1/Q$Line",           NULL};
    g_autoptr(GpssRecipe) recipe = new_recipe(RANDOM "TERMINATE 1\nSTART 200");
    g_autofree char *plain = report_of(recipe, (const char *[]){NULL});
    g_autofree char *under_watch = report_of(recipe, watched);
    assert_contains(plain, "TRANSIT");
    assert_string_equal(under_watch, plain);

    g_autoptr(GpssPlot) plot = gpss_probe_plot(
        recipe, (const char *[]){"Q$Line", "1/Q$Line", "M1", NULL}, false, NULL, NULL);
    g_autoptr(GpssSnapshot) end = result_of(recipe);
    assert_near(plot->end, end->clock, 0);
    g_autofree char *afterwards = report_of(recipe, (const char *[]){NULL});
    assert_string_equal(afterwards, plain);
}

static void warmup_by_count_gives_the_same_run(void **state)
{
    g_autoptr(GpssPlot) plot = plot_of(OVERLOADED "START 100", "Q$Line", NULL);
    /* Customer k leaves at 15k + 10. */
    g_autofree char *statements = gpss_plot_warmup_statements(plot, 312);
    assert_string_equal(statements, "START 20,NP\nRESET\nSTART 80");
    assert_null(gpss_plot_warmup_statements(plot, 0));
}

static void warmup_by_timer_gives_the_markers_statistics(void **state)
{
    const char *blocks = RANDOM "TERMINATE\nGENERATE 4800\nTERMINATE 1\n";
    g_autofree char *whole = g_strconcat(blocks, "START 1", NULL);
    g_autoptr(GpssPlot) plot = plot_of(whole, "Q$Line", NULL);
    g_autofree char *statements = gpss_plot_warmup_statements(plot, 1200.5);
    g_autofree char *warmed = g_strconcat(blocks, statements, NULL);
    g_autoptr(GpssSnapshot) end = end_of(warmed);
    assert_near(end->start_time, 1200.5, 0);
    assert_near(end->clock, 4800, 0);
    assert_near(end->queues[0].average_content,
                gpss_trace_mean(g_ptr_array_index(plot->traces, 0), 1200.5, 4800), 1e-9);
}

static void wrong_expressions_are_explained(void **state)
{
    static const char *const cases[][2] = {
        {"Q$Line+", "“Q$Line+” cannot be plotted"},
        {"1/0", "“1/0” cannot be plotted"},
        {"2#Q$Lien", "no name Lien"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(plot_of(OVERLOADED "START 4", cases[i][0], &error));
        assert_contains(error->message, cases[i][1]);
    }
}

static void endless_replay_can_be_cancelled(void **state)
{
    g_autoptr(GpssRecipe) recipe = new_recipe("GENERATE 1\nTERMINATE\nSTART 1");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    g_autoptr(GError) error = NULL;
    assert_null(gpss_probe_plot(recipe, (const char *[]){"AC1", NULL}, false, cancellable, &error));
    assert_true(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plot_follows_the_queue),
        cmocka_unit_test(sample_has_the_waits_since_the_reset),
        cmocka_unit_test(one_pass_keeps_the_waits_of_the_result),
        cmocka_unit_test(one_pass_makes_several_plots),
        cmocka_unit_test(plot_is_of_the_last_part_that_ran),
        cmocka_unit_test(plot_agrees_with_the_report),
        cmocka_unit_test(close_up_has_every_change_of_a_long_run),
        cmocka_unit_test(average_ends_with_the_shortest_run),
        cmocka_unit_test(integral_moves_between_its_steps),
        cmocka_unit_test(watching_and_plotting_leave_the_report_identical),
        cmocka_unit_test(warmup_by_count_gives_the_same_run),
        cmocka_unit_test(warmup_by_timer_gives_the_markers_statistics),
        cmocka_unit_test(wrong_expressions_are_explained),
        cmocka_unit_test(endless_replay_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
