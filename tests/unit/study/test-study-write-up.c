/* Verdicts, working, analyses and charts. */
#include "figure/chart/study/study-chart.h"
#include "fixture.h"
#include "report/measure.h"
#include "study/suggestions.h"

/* Takes the section over. */
static void assert_says(GpssStudySection *section, const char *part)
{
    g_autofree char *text = join_lines(section->paragraphs);
    gpss_study_section_free(section);
    assert_contains(text, part);
}

static void set_goal(GpssStudy *study, GpssGoal goal, const char *objective)
{
    study->goal = goal;
    gpss_study_set_text(&study->objective, objective);
}

static void test_the_fewest_servers_that_meet_the_limit(void **state)
{
    /* At an offered load of 1.8 the mean waits are 7.67 for 2 servers, 0.53 for 3, 0.11 for 4. */
    g_autoptr(GpssStudy) study = study_of("QT$Line", 10);
    gpss_study_add_input(study, "Service", "1.8");
    gpss_study_add_input(study, "Booths", "1:4");
    first_measure(study)->at_most = 1.5;
    set_goal(study, GPSS_GOAL_MINIMISE, "Booths");
    g_autoptr(GpssStudyResults) results = run_study(study, BOOTHS);
    assert_int_equal(results->points[1].feasibility, GPSS_FEASIBLE_NO);
    assert_int_equal(results->points[3].feasibility, GPSS_FEASIBLE_YES);
    assert_int_equal(results->best, 2);
    assert_says(gpss_study_write_answer(results),
                "The best point is Service = 1.8, Booths = 3, with the least Booths.\n"
                "At that point Y = 0.");
    assert_says(gpss_study_write_answer(results), "Points that meet the limits (Y ≤ 1.5): 2 of 4.");

    first_measure(study)->at_most = -1;
    g_autoptr(GpssStudyPlan) stricter = make_plan(study, BOOTHS);
    g_autoptr(GpssStudyResults) revised = gpss_study_results_revise(results, stricter);
    assert_near(mean_at(revised, 2), mean_at(results, 2), 0);
    assert_int_equal(revised->best, -1);
    assert_says(gpss_study_write_answer(revised), "No point meets the limits");

    g_autoptr(GpssStudyPlan) edited = make_plan(study, BOOTHS " START 1\n");
    assert_null(gpss_study_results_revise(results, edited));
    study->seed++;
    g_autoptr(GpssStudyPlan) reseeded = make_plan(study, BOOTHS);
    assert_null(gpss_study_results_revise(results, reseeded));
}

static void test_no_detectable_difference(void **state)
{
    g_autoptr(GpssStudy) study = study_of("X$Luck + Alpha", 10);
    gpss_study_add_input(study, "Alpha", "1,4");
    gpss_study_add_input(study, "Beta", "1,2");
    set_goal(study, GPSS_GOAL_MAXIMISE, "Y");
    g_autoptr(GpssStudyResults) results = run_study(study, LOTTERY);
    assert_int_equal(results->best, 2);
    assert_false(results->points[0].is_tied);
    assert_says(gpss_study_write_answer(results),
                "no detectable difference between it and: Alpha = 4, Beta = 2.");
    assert_says(gpss_study_write_comparison(results, 0, 1), "Y: no detectable difference");
    assert_says(gpss_study_write_comparison(results, 0, 2), "Y is less at A than at B, by 3.0");
}

static void test_working_has_its_numbers_put_in(void **state)
{
    g_autoptr(GpssStudy) study = study_of("X$Luck", 3);
    g_autoptr(GpssStudyResults) drawn = run_study(study, LOTTERY);
    memcpy(drawn->points[0].values->data, (double[]){2, 4, 6}, 3 * sizeof(double));
    g_autoptr(GpssStudyResults) results = gpss_study_results_revise(drawn, drawn->plan);
    assert_says(gpss_study_write_working(results, 0),
                "Mean: m = Σx / n = (2.000 + 4.000 + 6.000) / 3 = 4.000\n"
                "Deviation: s = √(Σ(x − m)² / (n − 1)) = √(((2.000 − 4.000)² + (4.000 − 4.000)² + "
                "(6.000 − 4.000)²) / 2) = 2.000\n"
                "Student's quantile for 95% and 2 degrees of freedom: t = 4.303\n"
                "Half-width: ε = t · s / √n = 4.303 · 2.000 / √3 = 4.968\n"
                "Confidence interval: m ± ε = 4.000 ± 4.968, or from -0.968 to 8.968\n"
                "A relative precision of 5%: δ = 0.05 · 4.000 = 0.2\n"
                "Runs needed, rounded up: N = (t · s / δ)² = (4.303 · 2.000 / 0.2)² ≈ 1852\n");
}

static void test_a_sum_too_wide_for_a_page_loses_its_middle(void **state)
{
    g_autoptr(GpssStudy) study = study_of("X$Luck", 5);
    g_autoptr(GpssStudyResults) drawn = run_study(study, LOTTERY);
    memcpy(drawn->points[0].values->data, (double[]){12, 13, 14, 15, 16}, 5 * sizeof(double));
    g_autoptr(GpssStudyResults) results = gpss_study_results_revise(drawn, drawn->plan);
    assert_says(gpss_study_write_working(results, 0), "13.00 + 14.00 + 15.00");
    assert_says(gpss_study_write_working(results, 0), "(13.00 − 14.00)² + … + (16.00 − 14.00)²");
}

static void test_working_of_a_steady_measure_names_the_unsteady_one(void **state)
{
    g_autoptr(GpssStudy) study = study_of("X$Luck", 3);
    gpss_study_add_measure(study, "Wild", "X$Luck");
    g_autoptr(GpssStudyResults) drawn = run_study(study, LOTTERY);
    memcpy(drawn->points[0].values->data, (double[]){99, 2, 100, 4, 101, 6}, 6 * sizeof(double));
    g_autoptr(GpssStudyResults) results = gpss_study_results_revise(drawn, drawn->plan);
    assert_says(gpss_study_write_working_of(results, 0, 0),
                "(4.303 · 1.0 / 5)² ≈ 1\n"
                "Of all the measures, Wild needs the most runs: N ≈ 1852, with 3 made.\n");
    g_autoptr(GpssStudySection) wild = gpss_study_write_working_of(results, 0, 1);
    g_autofree char *text = join_lines(wild->paragraphs);
    /* 4.968 / 4 */
    assert_true(g_str_has_suffix(
        text, "≈ 1852\nFewer runs were made (n = 3), so the relative precision is 124.2%.\n"));
}

static void test_one_point_has_a_row_for_each_measure(void **state)
{
    g_autoptr(GpssStudy) study = study_of("X$Luck", 3);
    gpss_study_add_measure(study, "Seven", "7");
    g_autoptr(GpssStudyResults) results = run_study(study, LOTTERY);
    g_autoptr(GpssStudySection) section = gpss_study_write_results(results, GPSS_REMARKS_IN_WORDS);
    g_autofree char *csv = gpss_sheet_to_csv(section->sheet);
    assert_contains(csv, "measure,runs,mean,sd,half_width,low,high\nY,3,");
    assert_contains(csv, "\nSeven,3,7,0,0,7,7\n");
}

static void keep_journal(const char *line, gpointer journal)
{
    g_string_append_printf(journal, "%s\n", line);
}

/* The classic route: the results in a matrix, and SHOW ANOVA. */
static char *run_plus_anova(const GpssStudyResults *results)
{
    g_autoptr(GString) text = g_string_new("Res MATRIX ,2,3,4\n GENERATE 1\n TERMINATE 1\n"
                                           "PROCEDURE Fill() BEGIN\n");
    for (guint point = 0; point < 6; point++) {
        for (guint run = 0; run < 4; run++)
            g_string_append_printf(text, " Res[%u,%u,%u] = %.12f;\n", point / 3 + 1, point % 3 + 1,
                                   run + 1, gpss_study_results_get_value(results, point, run, 0));
    }
    g_string_append(text, " RETURN 0;\nEND;\n");
    g_autoptr(GpssModel) model = gpss_model_new(text->str, "anova.gps", NULL, NULL);
    g_autoptr(GpssSim) sim = gpss_sim_new(model, NULL, NULL, NULL);
    assert_non_null(sim);
    GString *journal = g_string_new(NULL);
    gpss_sim_set_host(sim, &(GpssSimHost){.journal = keep_journal, .data = journal});
    assert_int_equal(gpss_sim_finish(sim), GPSS_SIM_FINISHED);
    assert_true(gpss_sim_send(sim, "SHOW Fill()\nSHOW ANOVA(Res,3,2)", NULL));
    return g_string_free(journal, FALSE);
}

static void test_anova_has_the_sums_of_squares_of_plus(void **state)
{
    g_autoptr(GpssStudy) study = study_of("100#QT$Line", 4);
    gpss_study_add_input(study, "Booths", "1,2");
    gpss_study_add_input(study, "Gap", "1");
    gpss_study_add_input(study, "Service", "0.3,0.5,0.7");
    g_autoptr(GpssStudyResults) results = run_study(study, BOOTHS);
    g_autofree char *journal = run_plus_anova(results);
    g_autoptr(GpssStudySection) section = gpss_study_write_anova(results, 0);
    static const char *const terms[][2] = {
        {"A", "Booths"}, {"B", "Service"}, {"AB", "Booths × Service"}};
    for (guint row = 0; row < 3; row++) {
        const GpssCell *cells = gpss_sheet_get_cell(section->sheet, 2 * row, 0);
        assert_string_equal(cells[0].text, terms[row][1]);
        g_autofree char *pattern =
            g_strdup_printf("^%s +%.3f +%.0f +%.3f ", terms[row][0], cells[1].number,
                            cells[2].number, cells[3].number);
        if (!g_regex_match_simple(pattern, journal, G_REGEX_MULTILINE, 0))
            fail_msg("%s is not in:\n%s", pattern, journal);
    }
    assert_says(g_steal_pointer(&section), "Booths affects Y");
}

static void test_anova_and_regression_in_words(void **state)
{
    g_autoptr(GpssStudy) study = study_of("X$Luck/1000 + 2#Alpha#Alpha - 3#Alpha", 5);
    gpss_study_add_input(study, "Alpha", "1:4");
    gpss_study_add_input(study, "Beta", "1,2");
    g_autoptr(GpssStudyResults) results = run_study(study, LOTTERY);
    assert_says(gpss_study_write_anova(results, 0), "Beta has no detectable effect on Y");
    assert_says(gpss_study_write_regression(results, 0, 0, 2),
                " − 3 · Alpha + 0 · Beta + 2 · Alpha² + 0 · Alpha · Beta\nR² = 1.0000");
    assert_says(gpss_study_write_regression(results, 0, 0, 1), "No formula is offered");
    study->runs = 1;
    g_autoptr(GpssStudyResults) single = run_study(study, LOTTERY);
    assert_says(gpss_study_write_anova(single, 0), "at least two finished runs");
}

static GpssStudyResults *run_against_theory(void)
{
    g_autoptr(GpssStudy) study = study_of("QT$Line", 5);
    gpss_study_add_input(study, "Booths", "1,2");
    gpss_study_add_input(study, "Service", "0.5,1.25,0.8");
    study->system = GPSS_SYSTEM_MMN;
    gpss_study_set_text(&study->parameters[GPSS_PARAMETER_INTERVAL], "Gap");
    gpss_study_set_text(&study->parameters[GPSS_PARAMETER_SERVICE], "Service");
    gpss_study_set_text(&study->parameters[GPSS_PARAMETER_SERVERS], "Booths");
    first_measure(study)->quantity = gpss_study_guess_quantity("QT$Line");
    set_goal(study, GPSS_GOAL_MINIMISE, "Y");
    return run_study(study, BOOTHS);
}

static void test_theory_beside_simulation(void **state)
{
    g_autoptr(GpssStudyResults) results = run_against_theory();
    assert_near(results->points[2].figures[0].theory, 3.2, 1e-9);
    assert_near(results->points[3].figures[0].theory, 1.0 / 30, 1e-9);
    assert_true(results->points[1].is_unstable);
    assert_false(results->points[4].is_unstable);
    assert_warns(results, "unstable load: 1.");
    g_autoptr(GpssStudySection) section = gpss_study_write_theory(results, GPSS_REMARKS_IN_WORDS);
    assert_near(gpss_sheet_get_cell(section->sheet, 2, 7)->number,
                (mean_at(results, 2) / 3.2 - 1) * 100, 1e-6);
    assert_string_equal(gpss_sheet_get_cell(section->sheet, 1, 8)->text, "unstable load");
}

static void test_an_input_named_load_is_told_from_the_load(void **state)
{
    g_autoptr(GpssStudy) study = study_of("AC1", 2);
    gpss_study_add_input(study, "Load", "0.5");
    study->system = GPSS_SYSTEM_MMN;
    gpss_study_set_text(&study->parameters[GPSS_PARAMETER_INTERVAL], "1/Load");
    gpss_study_set_text(&study->parameters[GPSS_PARAMETER_SERVICE], "1");
    first_measure(study)->quantity = gpss_study_guess_quantity("QT$Line");
    g_autoptr(GpssStudyResults) results =
        run_study(study, "Load EQU 1\nGENERATE 1\nTERMINATE 1\nSTART 1\n");
    g_autoptr(GpssStudySection) section = gpss_study_write_theory(results, GPSS_REMARKS_IN_WORDS);
    assert_string_equal(gpss_sheet_get_column(section->sheet, 1)->heading, "Load");
    assert_string_equal(gpss_sheet_get_column(section->sheet, 2)->heading, "Load ρ");
    assert_string_equal(gpss_sheet_get_column(section->sheet, 2)->key, "load");
}

static GPtrArray *make_charts(const GpssStudyResults *results)
{
    GPtrArray *charts = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_chart_unref);
    g_ptr_array_add(charts, gpss_study_chart_new(results, gpss_study_chart_choose(results)));
    if (gpss_study_can_chart_heat_map(results->plan))
        g_ptr_array_add(charts, gpss_study_chart_heat_map(results, 0));
    return charts;
}

static void test_curves_and_heat_map(void **state)
{
    g_autoptr(GpssStudyResults) results = run_against_theory();
    g_autoptr(GPtrArray) charts = make_charts(results);
    assert_int_equal(charts->len, 2);
    const GpssSeries *one_booth = gpss_chart_get_series(charts->pdata[0], 0);
    assert_string_equal(one_booth->name, "Booths = 1");
    const GpssChartPoint *middle = gpss_series_get_point(one_booth, 1);
    assert_near(middle->x, 0.8, 0);
    assert_near(middle->high - middle->y, results->points[2].figures[0].estimate.half_width, 1e-12);
    assert_true(gpss_series_get_point(one_booth, 2)->flagged);

    const GpssSeries *theory = gpss_chart_get_series(charts->pdata[0], 1);
    assert_true(theory->points->len > 20);
    for (guint i = 0; i < theory->points->len; i++) {
        const GpssChartPoint *point = gpss_series_get_point(theory, i);
        if (point->x < 0.999)
            assert_near(point->y, point->x * point->x / (1 - point->x), 1e-9);
        else
            assert_true(isnan(point->y));
    }

    const GpssSeries *cells = gpss_chart_get_series(charts->pdata[1], 0);
    assert_int_equal(cells->points->len, 6);
    for (guint i = 0; i < 6; i++) {
        const GpssChartPoint *cell = gpss_series_get_point(cells, i);
        guint point = (guint)(3 * cell->y + cell->x);
        assert_near(cell->value, mean_at(results, point), 0);
        assert_int_equal(cell->starred, point == 3);
    }
}

static void test_a_study_with_no_results_can_be_shown(void **state)
{
    for (int n_inputs = 0; n_inputs <= 2; n_inputs++) {
        g_autoptr(GpssStudy) study = study_of("1/0", 2);
        for (int i = 0; i < n_inputs; i++)
            gpss_study_add_input(study, i ? "Beta" : "Alpha", "1,2");
        study->wants_anova = study->wants_key = true;
        study->regression_degree = 1;
        set_goal(study, GPSS_GOAL_MINIMISE, "Y");
        g_autoptr(GpssStudyResults) results = run_study(study, LOTTERY);
        assert_int_equal(results->best, -1);
        g_autoptr(GPtrArray) sections = gpss_study_write_up(results);
        assert_int_equal(sections->len, 7);
        g_autoptr(GpssStudySection) runs = gpss_study_write_runs(results, 0);
        assert_contains(gpss_sheet_get_cell(runs->sheet, 1, 3)->text, "Y: Division by zero");
        g_autoptr(GPtrArray) charts = make_charts(results);
        for (guint i = 0; i < charts->len; i++) {
            GpssFigure figure = gpss_chart_figure(charts->pdata[i], 640, 400);
            g_autoptr(GBytes) svg =
                gpss_figure_render(&figure, GPSS_STYLE_MONO, GPSS_FIGURE_SVG, NULL);
            assert_non_null(svg);
        }
    }
}

static void test_a_measure_of_the_wrong_entity_is_told(void **state)
{
    g_autoptr(GpssStudy) study = study_of("QT$Booths", 2);
    g_autoptr(GpssStudyResults) results = run_study(study, BOOTHS);
    assert_warns(results, "Y is 0 in every run");
}

static void test_a_true_zero_draws_no_warning(void **state)
{
    g_autoptr(GpssStudy) study = study_of("QT$Line", 2);
    gpss_study_add_measure(study, "Refused", "Lost(1)");
    g_autoptr(GpssStudyResults) results =
        run_study(study, " GENERATE 10,1\n TEST L Q$Line,3,Away\n QUEUE Line\n SEIZE Desk\n"
                         " DEPART Line\n ADVANCE 1\n RELEASE Desk\n TERMINATE 1\n"
                         "Away TERMINATE\n START 5\n");
    assert_near(mean_at(results, 0), 0, 0);
    assert_int_equal(results->warnings->len, 0);
}

static void test_the_answer_opens_with_what_the_input_changes(void **state)
{
    g_autoptr(GpssStudy) study = study_of("X$Luck + Alpha", 5);
    gpss_study_add_measure(study, "Doubled", "(X$Luck + 9000) # Alpha");
    gpss_study_add_input(study, "Alpha", "1,2");
    g_autoptr(GpssStudyResults) results = run_study(study, LOTTERY);
    assert_int_equal(gpss_study_choose_measure(results), 1);
    g_autoptr(GpssStudySection) answer = gpss_study_write_answer(results);
    assert_int_equal(answer->paragraphs->len, 1);
    assert_contains(answer->paragraphs->pdata[0], "Doubled ranges from");
}

static void test_many_servers_leave_room_for_throughput_and_tables(void **state)
{
    g_autoptr(GString) text =
        g_string_new("Stay TABLE M1,1,1,9\nWaits QTABLE Line,1,1,9\n GENERATE 9,1\n");
    for (int i = 0; i < GPSS_STUDY_MAX_MEASURES; i++)
        g_string_append_printf(text, " SEIZE Desk%d\n ADVANCE 1\n RELEASE Desk%d\n", i, i);
    g_string_append(text, " QUEUE Long\n ADVANCE 30\n DEPART Long\n TABULATE Stay\n TERMINATE 1\n");
    g_autoptr(GpssModel) model = gpss_model_new(text->str, "model.gps", NULL, NULL);
    g_autoptr(GArray) own = gpss_user_measures_new();
    g_autoptr(GArray) suggested = gpss_suggest_measures(model, NULL, own);
    g_autoptr(GpssStudy) study = gpss_study_new("Test");
    gpss_study_add_usual_measures(study, suggested);
    assert_int_equal(study->measures->len, GPSS_STUDY_MAX_MEASURES);
    assert_int_equal(gpss_study_find_measure(study, "Mean Stay"), 0);
    assert_int_equal(gpss_study_find_measure(study, "Throughput"), 1);
    assert_int_equal(gpss_study_find_measure(study, "Mean Waits"), -1);
    assert_true(gpss_study_find_measure(study, "Wait Long") >= 0);
}

static void test_a_crowded_study_takes_the_largest_losses_and_the_servers_in_use(void **state)
{
    /* Nothing comes to the first 40 desks. Of the next nine, only the last is too slow. */
    g_autoptr(GString) text = g_string_new(" GENERATE 10\n TRANSFER ,In40\n");
    for (int i = 0; i < 49; i++)
        g_string_append_printf(
            text, "In%d GATE NU Desk%d,Off%d\n SEIZE Desk%d\n ADVANCE %d\n RELEASE Desk%d\n", i, i,
            i, i, i == 48 ? 15 : 1, i);
    g_string_append(text, " TERMINATE 1\n");
    for (int i = 0; i < 49; i++)
        g_string_append_printf(text, "Off%d TERMINATE\n", i);
    g_autoptr(GpssModel) model = gpss_model_new(text->str, "model.gps", NULL, NULL);
    g_autoptr(GArray) own = gpss_user_measures_new();
    g_autoptr(GArray) suggested = gpss_suggest_measures(model, NULL, own);
    g_autoptr(GpssStudy) study = gpss_study_new("Test");
    gpss_study_add_usual_measures(study, suggested);
    assert_true(gpss_study_find_measure(study, "Share lost Off48") >= 0);
    assert_int_equal(gpss_study_find_measure(study, "Share lost Off47"), -1);
    assert_int_equal(gpss_study_find_measure(study, "Share lost Off0"), -1);
    assert_true(gpss_study_find_measure(study, "Utilisation Desk48") >= 0);
}

static void test_a_server_with_shifts_is_measured_on_duty(void **state)
{
    g_autoptr(GpssModel) model = gpss_model_new(
        " GENERATE 9,1\n QUEUE Line\n SEIZE Desk\n DEPART Line\n ADVANCE 3,1\n RELEASE Desk\n "
        "SEIZE Till\n RELEASE Till\n TERMINATE 1\n"
        " GENERATE 480,,240,,9\n SEIZE Desk\n ADVANCE 60\n RELEASE Desk\n TERMINATE\n",
        "model.gps", NULL, NULL);
    g_autoptr(GArray) own = gpss_user_measures_new();
    g_autoptr(GArray) suggested = gpss_suggest_measures(model, NULL, own);
    g_autoptr(GpssStudy) study = gpss_study_new("Test");
    gpss_study_add_usual_measures(study, suggested);
    assert_int_equal(gpss_study_find_measure(study, "Utilisation Desk"), -1);
    assert_true(gpss_study_find_measure(study, "Utilisation on duty Desk") >= 0);
    assert_true(gpss_study_find_measure(study, "Utilisation Till") >= 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_fewest_servers_that_meet_the_limit),
        cmocka_unit_test(test_a_server_with_shifts_is_measured_on_duty),
        cmocka_unit_test(test_a_crowded_study_takes_the_largest_losses_and_the_servers_in_use),
        cmocka_unit_test(test_no_detectable_difference),
        cmocka_unit_test(test_working_has_its_numbers_put_in),
        cmocka_unit_test(test_a_sum_too_wide_for_a_page_loses_its_middle),
        cmocka_unit_test(test_working_of_a_steady_measure_names_the_unsteady_one),
        cmocka_unit_test(test_one_point_has_a_row_for_each_measure),
        cmocka_unit_test(test_anova_has_the_sums_of_squares_of_plus),
        cmocka_unit_test(test_anova_and_regression_in_words),
        cmocka_unit_test(test_theory_beside_simulation),
        cmocka_unit_test(test_an_input_named_load_is_told_from_the_load),
        cmocka_unit_test(test_curves_and_heat_map),
        cmocka_unit_test(test_a_study_with_no_results_can_be_shown),
        cmocka_unit_test(test_a_measure_of_the_wrong_entity_is_told),
        cmocka_unit_test(test_a_true_zero_draws_no_warning),
        cmocka_unit_test(test_the_answer_opens_with_what_the_input_changes),
        cmocka_unit_test(test_many_servers_leave_room_for_throughput_and_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
