#include "figure/chart/run/run-chart.h"
#include "project/runs.h"
#include "support/support.h"

/* Customer k waits 5(k - 1), and so spends 5k + 10 in the model: 15, 20 ... 210. */
#define MODEL(service)                                                                             \
    "Transit TABLE M1,10,10,3\nWaits QTABLE Line,0,50,6\n"                                         \
    "GENERATE 10\nQUEUE Line\nSEIZE Clerk\nDEPART Line\nADVANCE " #service "\nRELEASE Clerk\n"     \
    "TABULATE Transit\nTERMINATE 1\nSTART 40"

static GpssRecipe *new_recipe(const char *text)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "test.gps", NULL, NULL);
    return gpss_recipe_new(model, NULL, NULL);
}

static GpssRunChart *draw(const GpssChartSpec *spec, const GpssProject *project, GError **error)
{
    g_autoptr(GpssRecipe) recipe = new_recipe(MODEL(15));
    return gpss_run_chart_new(spec, project, recipe, NULL, NULL, error);
}

static double cell(const GpssSheet *sheet, guint row, const char *key)
{
    for (guint column = 0; column < sheet->columns->len; column++) {
        if (g_str_equal(gpss_sheet_get_column(sheet, column)->key, key))
            return gpss_sheet_get_cell(sheet, row, column)->number;
    }
    fail_msg("no column %s", key);
    return NAN;
}

static void badly_chosen_table_is_flagged_and_can_be_rebinned(void **state)
{
    g_autoptr(GpssChartSpec) spec = gpss_chart_spec_new(GPSS_CHART_TABLE, "transit");
    spec->limit = 160;
    g_autoptr(GpssRunChart) declared = draw(spec, NULL, NULL);
    assert_true(declared->overflows);
    assert_contains(declared->warning, "95 %");
    assert_near(cell(declared->table, 2, "frequency"), 38, 0);
    assert_near(cell(declared->statistics, 0, "median"), 110, 0);
    assert_near(cell(declared->statistics, 0, "percent_above"), 25, 1e-9);

    spec->binning = GPSS_BINNING_CHOSEN;
    spec->classes = (GpssClasses){10, 50, 6};
    spec->show = GPSS_SHOW_CUMULATIVE;
    g_autoptr(GpssRunChart) rebinned = draw(spec, NULL, NULL);
    assert_null(rebinned->warning);
    assert_string_equal(rebinned->statements, "Transit TABLE M1,10,50,6");
    assert_string_equal(gpss_edits_get(rebinned->edit, 0)->text, "10,50,6");
    assert_memory_equal(&gpss_edits_get(rebinned->edit, 0)->start, (&(GpssTextPoint){1, 18}),
                        sizeof(GpssTextPoint));
    assert_memory_equal(&gpss_edits_get(rebinned->edit, 0)->end, (&(GpssTextPoint){1, 25}),
                        sizeof(GpssTextPoint));
    for (guint row = 1; row <= 4; row++) {
        assert_near(cell(rebinned->table, row, "frequency"), 10, 0);
        assert_near(gpss_series_get_point(gpss_chart_get_series(rebinned->chart, 0), row)->y,
                    25 * row, 1e-9);
    }
}

static void queue_needs_no_qtable(void **state)
{
    g_autoptr(GpssChartSpec) table = gpss_chart_spec_new(GPSS_CHART_TABLE, "Waits");
    g_autoptr(GpssChartSpec) queue = gpss_chart_spec_new(GPSS_CHART_WAITS, "Line");
    queue->binning = GPSS_BINNING_CHOSEN;
    queue->classes = (GpssClasses){0, 50, 6};
    g_autoptr(GpssRunChart) declared = draw(table, NULL, NULL);
    g_autoptr(GpssRunChart) collected = draw(queue, NULL, NULL);
    g_autofree char *expected = gpss_sheet_to_csv(declared->table);
    g_autofree char *actual = gpss_sheet_to_csv(collected->table);
    assert_string_equal(actual, expected);
    assert_near(cell(collected->table, 0, "frequency"), 1, 0);
    assert_near(cell(collected->statistics, 0, "mean"), 97.5, 1e-9);
    assert_string_equal(gpss_edits_get(collected->edit, 0)->text, "Wait_Line QTABLE Line,0,50,6\n");
    assert_memory_equal(&gpss_edits_get(collected->edit, 0)->start, (&(GpssTextPoint){3, 1}),
                        sizeof(GpssTextPoint));
    assert_memory_equal(&gpss_edits_get(collected->edit, 0)->end, (&(GpssTextPoint){3, 1}),
                        sizeof(GpssTextPoint));
}

static void offered_plots_keep_the_authors_case(void **state)
{
    g_autoptr(GpssModel) model = gpss_model_new(MODEL(5), "test.gps", NULL, NULL);
    g_autoptr(GpssSim) sim = gpss_sim_new(model, NULL, NULL, NULL);
    gpss_sim_finish(sim);
    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_LIGHT);
    g_autoptr(GpssChartSpec) waits = gpss_chart_spec_new(GPSS_CHART_WAITS, "LINE");
    g_autofree char *title = gpss_chart_spec_dup_title(waits, model);
    g_autofree char *named = gpss_chart_write_sna("Q", &snapshot->queues[0].entity);
    g_autofree char *numbered = gpss_chart_write_sna("Q", &(GpssEntityInfo){.title = "3"});
    assert_string_equal(title, "Waits in queue Line");
    assert_string_equal(named, "Q$Line");
    assert_string_equal(numbered, "Q3");
}

static void kept_run_is_overlaid(void **state)
{
    g_autoptr(GpssProject) project = gpss_project_new();
    g_autoptr(GPtrArray) runs = gpss_history_new();
    g_ptr_array_add(runs, gpss_kept_run_new("Quick", MODEL(5)));
    gpss_project_set_runs(project, runs);

    g_autoptr(GpssChartSpec) spec = gpss_chart_spec_new(GPSS_CHART_TABLE, "Transit");
    spec->compare = g_strdup("Quick");
    g_autoptr(GpssRunChart) histogram = draw(spec, project, NULL);
    assert_near(cell(histogram->table, 0, "compared_frequency"), 40, 0);
    assert_string_equal(gpss_chart_get_series(histogram->chart, 1)->name, "Quick");

    spec->kind = GPSS_CHART_UTILISATION;
    g_autoptr(GpssRunChart) bars = draw(spec, project, NULL);
    assert_near(cell(bars->table, 0, "utilisation"), 600.0 / 610, 1e-9);
    assert_near(cell(bars->table, 0, "compared_utilisation"), 200.0 / 405, 1e-9);
    assert_string_equal(bars->chart->x.categories->pdata[0], "Clerk");

    g_autoptr(GError) error = NULL;
    assert_null(draw(spec, NULL, &error));
    assert_contains(error->message, "“Quick” is no longer kept");
}

static void growing_queue_is_pointed_out(void **state)
{
    g_autoptr(GpssChartSpec) spec = gpss_chart_spec_new(GPSS_CHART_PLOT, NULL);
    spec->expressions = g_strsplit("F$Clerk Q$Line", " ", -1);
    spec->from = 100;
    g_autoptr(GpssRunChart) plot = draw(spec, NULL, NULL);
    assert_true(g_str_has_prefix(plot->warning, "Q$Line keeps growing"));
    assert_near(cell(plot->statistics, 0, "mean"), 1, 1e-12);
    assert_near(cell(plot->statistics, 1, "slope"), 1 / 10.0 - 1 / 15.0, 1e-3);

    /* Growth between the markers says nothing of the rest of the run. */
    spec->to = 550;
    g_autoptr(GpssRunChart) part = draw(spec, NULL, NULL);
    assert_null(part->warning);
}

static void runs_differ_in_a_stream_whose_number_is_computed(void **state)
{
    g_autoptr(GpssRecipe) recipe =
        new_recipe("GENERATE ,,,1\nASSIGN 1,9\nSAVEVALUE Luck,(UNIFORM(P1,0,1)<0.5)\n"
                   "ADVANCE 10\nTERMINATE 1\nSTART 1");
    g_autoptr(GpssChartSpec) spec = gpss_chart_spec_new(GPSS_CHART_PLOT, NULL);
    spec->expressions = g_strsplit("X$Luck", " ", -1);
    spec->runs = 100;
    g_autoptr(GpssRunChart) plot = gpss_run_chart_new(spec, NULL, recipe, NULL, NULL, NULL);
    assert_near(cell(plot->statistics, 0, "mean"), 0.5, 0.2);
}

/* Of 100 runs of M/M/1 with 500 customers. */
static int count_growing(double load)
{
    g_autoptr(GpssChartSpec) spec = gpss_chart_spec_new(GPSS_CHART_PLOT, NULL);
    spec->expressions = g_strsplit("Q$Line", " ", -1);
    int count = 0;
    for (int seed = 1; seed <= 100; seed++) {
        g_autofree char *text = g_strdup_printf(
            "RMULT %d\nGENERATE (EXPONENTIAL(1,0,1))\nQUEUE Line\nSEIZE Clerk\nDEPART Line\n"
            "ADVANCE (EXPONENTIAL(1,0,%g))\nRELEASE Clerk\nTERMINATE 1\nSTART 500",
            seed * 7654321, load);
        g_autoptr(GpssRecipe) recipe = new_recipe(text);
        g_autoptr(GpssRunChart) plot = gpss_run_chart_new(spec, NULL, recipe, NULL, NULL, NULL);
        count += plot->warning && strstr(plot->warning, "keeps growing");
    }
    return count;
}

static void growth_is_told_of_overloaded_queues_and_seldom_of_others(void **state)
{
    assert_in_range(count_growing(0.9), 0, 5);
    assert_in_range(count_growing(1.5), 95, 100);
}

static void plot_of_many_runs_follows_the_expected_value(void **state)
{
    g_autoptr(GpssRecipe) recipe =
        new_recipe("GENERATE (EXPONENTIAL(1,0,10))\nQUEUE Hall\nADVANCE (EXPONENTIAL(2,0,200))\n"
                   "DEPART Hall\nTERMINATE\nGENERATE 1000\nTERMINATE 1\nSTART 1");
    g_autoptr(GpssChartSpec) spec = gpss_chart_spec_new(GPSS_CHART_PLOT, NULL);
    spec->expressions = g_strsplit("Q$Hall", " ", -1);
    spec->runs = 100;
    g_autoptr(GpssRunChart) plot = gpss_run_chart_new(spec, NULL, recipe, NULL, NULL, NULL);
    /* With a server for everyone the number present is Poisson; this allows 4 standard errors. */
    for (int time = 50; time < 1000; time += 50) {
        double expected = 20 * (1 - exp(-time / 200.0));
        assert_near(gpss_series_value_at(gpss_chart_get_series(plot->chart, 0), time), expected,
                    4 * sqrt(expected / spec->runs));
    }
}

static GpssProject *parse(const char *json)
{
    GpssProject *project = gpss_project_parse(json, strlen(json), "test.workbench", NULL);
    assert_non_null(project);
    return project;
}

static void charts_come_back_from_the_project_file(void **state)
{
    g_autoptr(GpssProject) first =
        parse("{\"version\": 1, \"charts\": [{\"kind\": \"pie\"},"
              "{\"kind\": \"plot\", \"expressions\": [\"Q$Line\"], \"from\": 12.5,"
              " \"runs\": 100, \"running_mean\": true, \"title\": \"Черга\"},"
              "{\"kind\": \"waits\", \"name\": \"line\", \"show\": \"shares\", \"law\": \"erlang\","
              " \"limit\": 4, \"classes\": {\"first\": 0, \"width\": 0.5, \"count\": 9}},"
              "{\"kind\": \"table\", \"name\": \"T\", \"classes\": \"auto\"}]}");
    g_autoptr(GPtrArray) read = gpss_project_dup_charts(first);
    gpss_project_set_charts(first, read);
    g_autofree char *json = gpss_project_to_json(first);
    assert_contains(json, "pie");

    g_autoptr(GpssProject) second = parse(json);
    g_autoptr(GPtrArray) specs = gpss_project_dup_charts(second);
    assert_int_equal(specs->len, 3);
    const GpssChartSpec *plot = specs->pdata[0], *waits = specs->pdata[1], *table = specs->pdata[2];
    assert_int_equal(g_strv_length(plot->expressions), 1);
    assert_string_equal(plot->title, "Черга");
    assert_true(plot->running_mean && plot->from == 12.5 && isnan(plot->to));
    assert_int_equal(plot->runs, GPSS_PLOT_MAX_RUNS);
    assert_string_equal(waits->entity, "LINE");
    assert_true(waits->show == GPSS_SHOW_SHARES);
    assert_string_equal(gpss_chart_list_laws()[waits->distribution], "erlang");
    assert_true(waits->limit == 4 && waits->classes.width == 0.5 && waits->classes.count == 9);
    assert_int_equal(table->binning, GPSS_BINNING_AUTOMATIC);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(badly_chosen_table_is_flagged_and_can_be_rebinned),
        cmocka_unit_test(queue_needs_no_qtable),
        cmocka_unit_test(offered_plots_keep_the_authors_case),
        cmocka_unit_test(kept_run_is_overlaid),
        cmocka_unit_test(growing_queue_is_pointed_out),
        cmocka_unit_test(runs_differ_in_a_stream_whose_number_is_computed),
        cmocka_unit_test(growth_is_told_of_overloaded_queues_and_seldom_of_others),
        cmocka_unit_test(plot_of_many_runs_follows_the_expected_value),
        cmocka_unit_test(charts_come_back_from_the_project_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
