/* Threads, cancelling, failures and precision. */
#include "engine/watch.h"
#include "fixture.h"
#include "study/json.h"

/* Stops with an error where Alpha is 2 and the luck is bad, and never ends where Alpha is 3. */
#define RISKY                                                                                      \
    "Alpha EQU 1\n"                                                                                \
    " GENERATE 1\n"                                                                                \
    " SAVEVALUE Luck,RN1\n"                                                                        \
    "Again TEST NE Alpha,3,Spin\n"                                                                 \
    " TEST E (Alpha=2 & X$Luck<500),0,Wrong\n"                                                     \
    " TERMINATE 1\n"                                                                               \
    "Wrong RELEASE Desk\n"                                                                         \
    "Spin TRANSFER ,Again\n"                                                                       \
    " START 1\n"

static char *describe_on_threads(const GpssStudy *study, const char *text, guint jobs)
{
    g_autoptr(GpssStudyPlan) plan = make_plan(study, text);
    g_autoptr(GpssStudyResults) results = gpss_study_run(plan, jobs);
    assert_true(results->is_complete);
    return gpss_study_results_to_json(results);
}

static void assert_same_on_any_threads(const GpssStudy *study, const char *text)
{
    g_autofree char *alone = describe_on_threads(study, text, 1);
    for (guint jobs = 2; jobs <= 17; jobs = 2 * jobs - 1) {
        g_autofree char *together = describe_on_threads(study, text, jobs);
        assert_string_equal(together, alone);
    }
}

static void test_results_do_not_depend_on_threads(void **state)
{
    g_autoptr(GpssStudy) study = study_of("QT$Line", 4);
    gpss_study_add_input(study, "Booths", "1:2");
    gpss_study_add_input(study, "Service", "0.6,0.7");
    gpss_study_set_text(&first_measure(study)->formula, "Service/Gap");
    assert_true(gpss_study_parse_precision(study, "20%", NULL));
    study->wants_key = true;
    assert_same_on_any_threads(study, BOOTHS);

    g_autoptr(GpssStudy) risky = study_of("X$Luck", 30);
    gpss_study_add_input(risky, "Alpha", "1,2");
    assert_same_on_any_threads(risky, RISKY);
}

static void test_a_failing_run_does_not_stop_the_others(void **state)
{
    g_autoptr(GpssStudy) study = study_of("X$Luck", 20);
    gpss_study_add_input(study, "Alpha", "1:3");
    g_autoptr(GpssModel) model = gpss_model_new(RISKY, "model.gps", NULL, NULL);
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();
    options->max_blocks = 100;
    g_autoptr(GpssStudyPlan) plan = gpss_study_plan_new(study, model, options, NULL, NULL);
    g_autoptr(GpssStudyResults) results = gpss_study_run(plan, 3);

    guint n_unlucky = 0;
    for (guint run = 0; run < 20; run++)
        n_unlucky += gpss_study_results_get_value(results, 0, run, 0) < 500;
    assert_in_range(n_unlucky, 1, 19);
    assert_int_equal(results->points[0].n_runs, 20);
    assert_int_equal(results->points[1].n_runs, 20 - n_unlucky);
    assert_int_equal(results->points[2].n_failed, 20);
    assert_int_equal(results->failures->len, n_unlucky + 20);
    const GpssStudyFailure *failures = &g_array_index(results->failures, GpssStudyFailure, 0);
    assert_int_equal(failures[0].span.line, 7);
    assert_false(failures[0].is_limit);
    assert_true(failures[n_unlucky].is_limit);
    assert_warns(results, "Runs that failed");
}

static void test_cancel_keeps_what_is_finished(void **state)
{
    g_autoptr(GpssStudy) study = study_of("X$Luck", 2);
    gpss_study_add_input(study, "Alpha", "1,3");
    g_autoptr(GpssStudyPlan) plan = make_plan(study, RISKY);
    g_autoptr(GpssStudyRunner) runner = gpss_study_runner_new(plan, 3);
    while (gpss_study_runner_get_progress(runner).done < 2) {
        g_autoptr(GpssStudyResults) so_far = gpss_study_runner_dup_results(runner);
        g_autoptr(GPtrArray) sections = gpss_study_write_up(so_far);
        assert_false(gpss_study_runner_wait(runner, 0.001));
    }
    gpss_study_runner_cancel(runner);
    assert_true(gpss_study_runner_wait(runner, 200));
    g_autoptr(GpssStudyResults) results = gpss_study_runner_dup_results(runner);
    assert_false(results->is_complete);
    assert_int_equal(results->points[0].n_runs, 2);
    assert_int_equal(results->points[1].n_runs, 0);
    assert_int_equal(results->failures->len, 0);
    assert_int_equal(gpss_study_runner_get_progress(runner).total, 4);
}

static void test_runs_go_on_until_the_precision(void **state)
{
    /* The deviation is 288.7, so a half-width of 25 takes about (1.96 * 288.7 / 25)^2 = 512 runs;
     * and 25 is 5% of the mean. */
    for (const char *const *text = (const char *[]){"25", "5 %", NULL}; *text; text++) {
        g_autoptr(GpssStudy) study = study_of("X$Luck", 5);
        assert_true(gpss_study_parse_precision(study, *text, NULL));
        g_autoptr(GpssStudyResults) results = run_study(study, LOTTERY);
        const GpssEstimate *luck = &results->points[0].figures[0].estimate;
        assert_true(luck->half_width <= (study->is_relative ? 0.05 * luck->mean : 25));
        assert_in_range(luck->count, 400, 800);
        assert_false(results->points[0].lacks_precision);
    }
}

static void test_a_precision_out_of_reach(void **state)
{
    g_autoptr(GpssStudy) study = study_of("X$Luck", 5);
    study->precision = 1e-300;
    study->max_runs = 30;
    g_autoptr(GpssStudyResults) results = run_study(study, LOTTERY);
    assert_int_equal(results->points[0].n_runs, 30);
    assert_warns(results, "did not reach the precision");
}

static void test_warmup_discards_the_beginning(void **state)
{
    static const char ticks[] = " GENERATE 1\nTick TERMINATE 1\n START 10\n";
    g_autoptr(GpssStudy) study = study_of("N$Tick", 1);
    study->warmup = 3.5;
    g_autoptr(GpssStudyResults) results = run_study(study, ticks);
    assert_near(mean_at(results, 0), 7, 0);
    study->warmup = 11;
    g_autoptr(GpssStudyResults) too_short = run_study(study, ticks);
    assert_int_equal(too_short->points[0].n_runs, 0);
    assert_contains(g_array_index(too_short->failures, GpssStudyFailure, 0).message,
                    "ended before the warm-up");
}

static void test_a_run_opens_as_an_ordinary_one(void **state)
{
    g_autoptr(GpssStudy) study = study_of("QT$Line", 3);
    gpss_study_add_input(study, "Service", "0.5,0.8");
    study->warmup = 20;
    g_autoptr(GpssStudyResults) results = run_study(study, BOOTHS);
    g_autoptr(GpssRecipe) recipe = gpss_study_results_dup_recipe(results, 1, 2);
    g_autoptr(GpssReplay) replay = gpss_replay_new(recipe, NULL);
    assert_int_equal(gpss_replay_finish(replay), GPSS_SIM_FINISHED);
    g_autoptr(GpssWatch) watch = gpss_watch_new(replay->sim, "QT$Line", NULL);
    GpssValue wait;
    assert_true(gpss_watch_evaluate(watch, replay->sim, 0, &wait, NULL));
    assert_near(wait.number, gpss_study_results_get_value(results, 1, 2, 0), 0);
}

static void test_progress_in_words(void **state)
{
    g_autofree char *text = gpss_study_progress_to_prose(&(GpssStudyProgress){37, 80, 11.2});
    assert_string_equal(text, "37 of 80 runs, about 12 s left");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_results_do_not_depend_on_threads),
        cmocka_unit_test(test_a_failing_run_does_not_stop_the_others),
        cmocka_unit_test(test_cancel_keeps_what_is_finished),
        cmocka_unit_test(test_runs_go_on_until_the_precision),
        cmocka_unit_test(test_a_precision_out_of_reach),
        cmocka_unit_test(test_warmup_discards_the_beginning),
        cmocka_unit_test(test_a_run_opens_as_an_ordinary_one),
        cmocka_unit_test(test_progress_in_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
