/* The answer of a study with many points: its sentence, its chart, its filter, and keeping it. */
#include "fixture.h"

#include "figure/chart/frame.h"
#include "figure/chart/study/study-chart.h"
#include "project/kept-results.h"
#include "study/baseline.h"
#include "study/filter.h"
#include "study/json.h"

#include <math.h>

/* The clock ends at 1 + 100 / (Alpha * Beta * Gamma)^2. */
#define WORKS(alpha)                                                                               \
    "Alpha EQU " alpha "\nBeta EQU 1\nGamma EQU 1\n GENERATE 1,,,1\n"                              \
    " ADVANCE (100/(Alpha#Beta#Gamma)^2)\n TERMINATE 1\n START 1\n"

/* A wait of at most 1.6 needs a product of 8, which 4, 2, 1 buys cheapest, for 14. */
static GpssStudy *new_staffing(bool searches)
{
    GpssStudy *study = study_of("AC1-1", 1);
    first_measure(study)->at_most = 1.6;
    gpss_study_add_measure(study, "Cost", "Alpha+2.5#Beta+5#Gamma");
    gpss_study_add_input(study, "Alpha", "1:5");
    gpss_study_add_input(study, "Beta", "4,1,3,2");
    gpss_study_add_input(study, "Gamma", "1:3");
    study->goal = GPSS_GOAL_MINIMISE;
    gpss_study_set_text(&study->objective, "Cost");
    study->searches = searches;
    return study;
}

static char *dup_answer(const GpssStudyResults *results)
{
    g_autoptr(GpssStudySection) answer = gpss_study_write_answer(results);
    return join_lines(answer->paragraphs);
}

static GpssRange find_scale(const GpssChart *chart)
{
    GpssChartView view = gpss_chart_view_whole();
    return gpss_chart_lay_out(chart, &view, GPSS_CHART_WIDTH, GPSS_CHART_HEIGHT).y.range;
}

static void test_a_grid_and_a_search_open_on_the_same_answer(void **state)
{
    for (int searches = 0; searches < 2; searches++) {
        g_autoptr(GpssStudy) study = new_staffing(searches);
        g_autoptr(GpssStudyResults) results = run_study(study, WORKS("1"));
        g_autofree char *answer = dup_answer(results);
        assert_contains(answer, "is Alpha = 4, Beta = 2, Gamma = 1, with the least Cost: 14");
        assert_contains(answer, "At that point Y = 1.56");

        g_autoptr(GpssChart) chart =
            gpss_study_chart_new(results, gpss_study_chart_choose(results));
        assert_string_equal(chart->title, "Y against Cost");
        assert_true(find_scale(chart).to < 10);
        assert_contains(chart->note, "reach 100");
        const GpssSeries *frontier = gpss_chart_get_series(chart, 1);
        int n_stars = 0;
        for (guint i = 0; i < frontier->points->len; i++) {
            const GpssChartPoint *point = gpss_series_get_point(frontier, i);
            assert_true(i == 0 || (point->x > point[-1].x && point->y < point[-1].y));
            assert_int_equal(point->flagged, point->x < 14);
            n_stars += point->starred && point->x == 14;
        }
        assert_int_equal(n_stars, 1);
    }
}

static void test_slices_and_curves_pass_through_the_best_point(void **state)
{
    g_autoptr(GpssStudy) study = new_staffing(false);
    g_autoptr(GpssStudyResults) results = run_study(study, WORKS("1"));
    g_autoptr(GpssChart) slices = gpss_study_chart_slices(results, 0);
    const GpssSeries *beta = gpss_chart_get_series(slices, 1);
    assert_string_equal(beta->name, "Beta (2)");
    assert_int_equal(beta->points->len, 4);
    for (guint i = 0; i < 4; i++) {
        assert_near(gpss_series_get_point(beta, i)->x, i - 1.0, 0);
        assert_near(gpss_series_get_point(beta, i)->y, 100 / pow(4 * (i + 1), 2), 1e-9);
    }
    g_autoptr(GpssChart) curves = gpss_study_chart_curves(results, 0, 0);
    assert_string_equal(gpss_chart_get_series(curves, 0)->name, "Beta = 2, Gamma = 1");
}

static void test_a_far_cheap_point_does_not_squeeze_the_frontier(void **state)
{
    /* The waits are 100 and then 1.56, 1.23, 1 and 0.83. */
    g_autoptr(GpssStudy) study = study_of("AC1-1", 1);
    first_measure(study)->at_most = 1.1;
    gpss_study_add_measure(study, "Cost", "Alpha^0.01#1000");
    gpss_study_add_input(study, "Alpha", "1,8,9,10,11");
    study->goal = GPSS_GOAL_MINIMISE;
    gpss_study_set_text(&study->objective, "Cost");
    g_autoptr(GpssStudyResults) results = run_study(study, WORKS("1"));
    g_autoptr(GpssChart) chart = gpss_study_chart_frontier(results);
    assert_near(chart->x.from, pow(8, 0.01) * 1000, 1e-6);
    assert_contains(chart->note, "Points shown: 4 of 5.");
    assert_null(strstr(chart->note, "off the scale"));
}

static void test_the_panel_shows_the_deciding_measures_first(void **state)
{
    g_autoptr(GpssStudy) study = new_staffing(false);
    first_measure(study)->at_most = NAN;
    g_autoptr(GpssStudyResults) results = run_study(study, WORKS("1"));
    g_autoptr(GpssStudySection) table = gpss_study_write_results(results, GPSS_REMARKS_IN_SIGNS);
    /* After the signs, the number, three inputs and the runs. */
    assert_string_equal(gpss_sheet_get_column(table->sheet, 6)->heading, "Cost");
    assert_near(gpss_sheet_get_cell(table->sheet, 0, 6)->number, 1 + 2.5 * 4 + 5, 1e-9);
}

static void test_the_nearest_miss_is_named(void **state)
{
    for (int searches = 0; searches < 2; searches++) {
        g_autoptr(GpssStudy) study = new_staffing(searches);
        first_measure(study)->at_most = 0.01;
        g_autoptr(GpssStudyResults) results = run_study(study, WORKS("1"));
        g_autofree char *answer = dup_answer(results);
        assert_true(g_str_has_prefix(answer, "No point"));
        assert_contains(answer, "Alpha = 5, Beta = 4, Gamma = 3");
        assert_int_equal(results->best, -1);
    }
}

static void test_only_a_far_point_is_left_off_the_scale(void **state)
{
    static const struct {
        const char *measure, *values;
        double least, most; /* that the scale must reach, and then may not pass by much */
    } cases[] = {
        {"AC1-1", "0.1,2,3,4", 6.25, 25},
        {"1-AC1", "0.1,2,3,4", -25, -6.25},
        {"AC1-1", "2,3,4,5", 4, 25},
        {"AC1-1", "0.1,2", 25, 10000},
        {"Alpha", "1000,1001,2000", 1000, 2000},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GpssStudy) study = study_of(cases[i].measure, 1);
        gpss_study_add_input(study, "Alpha", cases[i].values);
        g_autoptr(GpssStudyResults) results = run_study(study, WORKS("1"));
        g_autoptr(GpssChart) chart = gpss_study_chart_curves(results, 0, 0);
        GpssRange scale = find_scale(chart);
        assert_true(scale.from <= cases[i].least + 1e-6 && scale.to >= cases[i].most - 1e-6);
        assert_true(scale.to - scale.from < 3 * (cases[i].most - cases[i].least));
    }
}

static void test_a_sound_curve_is_not_left_off_the_scale(void **state)
{
    /* One curve is 1, 2, 3, and the other 101, 102, 103; or both are below zero. */
    for (int sign = -1; sign <= 1; sign += 2) {
        g_autoptr(GpssStudy) study =
            study_of(sign > 0 ? "Alpha+100#(Beta-1)" : "100#(1-Beta)-Alpha", 1);
        gpss_study_add_input(study, "Alpha", "1:3");
        gpss_study_add_input(study, "Beta", "1,2");
        g_autoptr(GpssStudyResults) results = run_study(study, WORKS("1"));
        g_autoptr(GpssChart) chart = gpss_study_chart_curves(results, 0, 0);
        GpssRange scale = find_scale(chart);
        assert_true(scale.to - scale.from >= 102);
    }
}

static void test_gradual_overload_does_not_hide_the_trough(void **state)
{
    /* The costs are 516, 72, 31, 24, 24.1, 26.4, and on up to 40.5. */
    g_autoptr(GpssStudy) study = study_of("4#Alpha+512/Alpha^3", 1);
    gpss_study_add_input(study, "Alpha", "1:10");
    study->goal = GPSS_GOAL_MINIMISE;
    gpss_study_set_text(&study->objective, "Y");
    g_autoptr(GpssStudyResults) results = run_study(study, WORKS("1"));
    g_autoptr(GpssChart) chart = gpss_study_chart_new(results, gpss_study_chart_choose(results));
    assert_in_range(find_scale(chart).to, 41, 100);
}

static int count_rows(const GpssStudyResults *results, GpssPointSet set, const char *conditions)
{
    g_autoptr(GArray) points = gpss_study_filter_points(results, set, conditions, NULL);
    return points ? (int)points->len : -1;
}

static void test_rows_are_filtered(void **state)
{
    g_autoptr(GpssStudy) study = new_staffing(false);
    g_autoptr(GpssStudyResults) results = run_study(study, WORKS("1"));
    static const struct {
        const char *conditions;
        int count;
    } cases[] = {{"", 60},
                 {" alpha = 2 ", 12},
                 {"Alpha≥4 Beta<3", 12},
                 {"Alpha!=1, Gamma=1; Beta=2", 4},
                 {"Cost<=9.5", 2},
                 {"Cost<9,5", 1},
                 {"Alpha", -1},
                 {"Alpha=1 Beta", -1},
                 {"Delta=1", -1}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_int_equal(count_rows(results, GPSS_POINTS_ALL, cases[i].conditions), cases[i].count);
    assert_int_equal(count_rows(results, GPSS_POINTS_LEADING, ""), GPSS_STUDY_LEADERS);
    /* With one of each of the others, no Alpha reaches a product of 8. */
    assert_int_equal(count_rows(results, GPSS_POINTS_ADMITTED, "Beta=1 Gamma=1"), 0);
    assert_int_equal(count_rows(results, GPSS_POINTS_ADMITTED, "Beta=2 Gamma=1"), 2);
    assert_int_equal(count_rows(results, GPSS_POINTS_FRONTIER, "Cost=14"), 1);
}

static GpssStudyResults *load(const char *path, const char *text)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "model.gps", NULL, NULL);
    return gpss_kept_results_load(path, model, NULL, NULL);
}

static void test_the_saving_outlasts_applying_the_best(void **state)
{
#define APPLIED(alpha)                                                                             \
    "Alpha EQU " alpha "\nBeta EQU 2\nGamma EQU 1\n GENERATE 1,,,1\n"                              \
    " ADVANCE (100/(Alpha#Beta#Gamma)^2)\n TERMINATE 1\n START 1\n"
    for (int searches = 0; searches < 2; searches++) {
        g_autoptr(GpssStudy) study = new_staffing(searches);
        g_autoptr(GpssStudyResults) first = run_study(study, WORKS("1"));
        gpss_study_note_applied(study, first->plan->models[0].model, first->plan,
                                (guint)first->best);
        /* The second time, the best has been applied twice. */
        for (int i = 0; i < 2; i++) {
            g_autoptr(GpssStudyResults) again = run_study(study, APPLIED("4"));
            g_autofree char *answer = dup_answer(again);
            assert_contains(answer, "With its earlier values (Alpha = 1, Beta = 1)");
            assert_contains(answer, "Cost is greater by 5.500, or 64.7%.");
            gpss_study_note_applied(study, again->plan->models[0].model, again->plan,
                                    (guint)again->best);
        }
        g_autoptr(GpssStudyResults) edited = run_study(study, APPLIED("5"));
        g_autofree char *answer = dup_answer(edited);
        assert_contains(answer, "The model as written (Alpha = 5)");
    }
}

static void test_only_unused_usual_measures_are_removed(void **state)
{
    g_autoptr(GpssStudy) usual = gpss_study_new(NULL);
    for (const char *name = "ABCDEF"; *name; name++)
        gpss_study_add_measure(usual, (char[]){*name, 0}, "AC1");
    g_autoptr(GpssStudy) study = gpss_study_copy(usual);
    first_measure(study)->at_most = 1;
    gpss_study_set_text(&((GpssStudyMeasure *)study->measures->pdata[1])->expression, "C1");
    study->goal = GPSS_GOAL_MINIMISE;
    gpss_study_set_text(&study->objective, "C");
    gpss_study_add_measure(study, "Cost", "2#d+QT$E+FR1");
    assert_true(gpss_study_remove_unused_measures(study, usual));
    assert_int_equal(gpss_study_find_measure(study, "D"), 3);
    assert_int_equal(gpss_study_find_measure(study, "Cost"), 4);
    assert_false(gpss_study_remove_unused_measures(study, usual));
}

static void test_a_growing_queue_is_told_of_and_kept(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autofree char *path = g_build_filename(folder->path, "results", NULL);
    g_autoptr(GpssStudy) study = study_of("QT$Line", 3);
    gpss_study_add_input(study, "Service", "0.5,3");
    g_autoptr(GpssStudyResults) fresh = run_study(study, BOOTHS);
    assert_true(gpss_kept_results_save(path, fresh, NULL));
    g_autoptr(GpssStudyResults) results = load(path, BOOTHS);
    g_autofree char *answer = dup_answer(results), *remark = gpss_study_write_remark(results, 1);
    assert_contains(answer, "how long a run is, at: Service = 3.");
    assert_string_equal(remark, "a queue keeps growing");
    assert_int_equal(results->points[0].n_growing, 0);
    assert_warns(results, "keeps growing: 1.");

    gpss_study_set_text(&((GpssStudyInput *)study->inputs->pdata[0])->values, "3");
    g_autoptr(GpssStudyResults) single = run_study(study, BOOTHS);
    g_autoptr(GpssStudySection) table = gpss_study_write_results(single, GPSS_REMARKS_IN_WORDS);
    g_autofree char *text = gpss_sheet_to_text(table->sheet);
    assert_contains(text, "a queue keeps growing");
}

static void test_kept_results_come_back_whole_or_not_at_all(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autofree char *model_path = g_build_filename(folder->path, "model.gps", NULL);
    g_autofree char *path = gpss_kept_results_path_for(model_path, "../Test");
    for (int searches = 0; searches < 2; searches++) {
        g_autoptr(GpssStudy) study = new_staffing(searches);
        /* Its runs fail. */
        gpss_study_set_text(&((GpssStudyInput *)study->inputs->pdata[2])->values, "0:2");
        study->wants_key = true;
        g_autoptr(GpssStudyResults) results = run_study(study, WORKS("1"));
        assert_true(results->failures->len > 0);
        assert_true(gpss_kept_results_save(path, results, NULL));

        g_autoptr(GpssStudyResults) applied = load(path, WORKS("10"));
        assert_false(applied->plan->is_outdated);
        g_autofree char *before = gpss_study_results_to_json(results),
                        *answer = dup_answer(results);
        g_autofree char *after = gpss_study_results_to_json(applied), *again = dup_answer(applied);
        assert_string_equal(before, after);
        /* Only the first text has its values among the points. */
        assert_contains(answer, "The model as written (Alpha = 1, Beta = 1) gives");
        assert_contains(answer, "At the best point Cost is greater by 5.500, or 64.7%.");
        assert_null(strstr(again, "as written"));
        assert_memory_equal(answer, again, strstr(answer, "The model as written") - answer);

        g_autoptr(GpssStudyResults) edited = load(path, WORKS("1") "Delta EQU 2\n");
        assert_true(edited->plan->is_outdated);
        assert_true(gpss_study_plans_make_same_runs(edited->plan, results->plan));
        assert_null(load(path, " GENERATE 1\n TERMINATE 1\n START 1\n"));

        g_autofree char *bytes = NULL;
        gsize size;
        assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        for (gsize at = 0; at < size; at += size / 5) {
            bytes[at] ^= 1;
            assert_true(g_file_set_contents_full(path, bytes, (gssize)size, 0, 0666, NULL));
            assert_null(load(path, WORKS("1")));
            bytes[at] ^= 1;
            assert_true(g_file_set_contents_full(path, bytes, (gssize)at, 0, 0666, NULL));
            assert_null(load(path, WORKS("1")));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_grid_and_a_search_open_on_the_same_answer),
        cmocka_unit_test(test_slices_and_curves_pass_through_the_best_point),
        cmocka_unit_test(test_a_far_cheap_point_does_not_squeeze_the_frontier),
        cmocka_unit_test(test_the_panel_shows_the_deciding_measures_first),
        cmocka_unit_test(test_the_nearest_miss_is_named),
        cmocka_unit_test(test_only_a_far_point_is_left_off_the_scale),
        cmocka_unit_test(test_a_sound_curve_is_not_left_off_the_scale),
        cmocka_unit_test(test_gradual_overload_does_not_hide_the_trough),
        cmocka_unit_test(test_rows_are_filtered),
        cmocka_unit_test(test_the_saving_outlasts_applying_the_best),
        cmocka_unit_test(test_only_unused_usual_measures_are_removed),
        cmocka_unit_test(test_a_growing_queue_is_told_of_and_kept),
        cmocka_unit_test(test_kept_results_come_back_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
