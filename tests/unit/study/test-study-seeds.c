/* Runs are independent, alternatives share random numbers, and so the intervals hold. */
#include "engine/random/stream.h"
#include "fixture.h"
#include "study/seeds.h"

#include <gsl/gsl_statistics_double.h>

enum {
    N_DRAWS = 10000
};

static double *draw_from(int32_t seed)
{
    RandomStream stream = {0};
    random_seed(&stream, seed);
    double *draws = g_new(double, N_DRAWS);
    for (int i = 0; i < N_DRAWS; i++)
        draws[i] = random_unit(&stream);
    return draws;
}

/* Of the generator's states, which the draws' rejections cannot put out of step. */
static double correlate_states(uint32_t a, uint32_t b)
{
    g_autofree double *states = g_new(double, 2 * (gsize)N_DRAWS);
    for (gsize i = 0; i < N_DRAWS; i++) {
        states[2 * i] = (a = generator_step(a)) & 0xfffff;
        states[2 * i + 1] = (b = generator_step(b)) & 0xfffff;
    }
    return gsl_stats_correlation(states, 2, states + 1, 2, N_DRAWS);
}

static void test_streams_do_not_correlate(void **state)
{
    /* The default seeds do: stream 2 is stream 1 doubled. */
    assert_true(correlate_states(1, 2) > 0.4);

    g_autoptr(GpssStudy) study = study_of("QT$Line", 8);
    g_autoptr(GpssStudyPlan) plan = make_plan(study, BOOTHS);
    double chance = 4.5 / sqrt(N_DRAWS);
    for (int32_t i = 0; i < 16; i++) {
        int32_t first = gpss_seeds_get_seed(plan, i / 2, i % 2 + 1);
        g_autofree double *first_draws = draw_from(first);
        for (int32_t j = 0; j < i; j++) {
            int32_t second = gpss_seeds_get_seed(plan, j / 2, j % 2 + 1);
            g_autofree double *second_draws = draw_from(second);
            assert_near(correlate_states((uint32_t)first, (uint32_t)second), 0, chance);
            assert_near(gsl_stats_correlation(first_draws, 1, second_draws, 1, N_DRAWS), 0, chance);
        }
    }
}

static void test_a_seed_is_a_jump_ahead(void **state)
{
    g_autoptr(GpssStudy) study = study_of("X$Luck", 2);
    g_autoptr(GpssStudyPlan) plan = make_plan(study, LOTTERY);
    int32_t run = 0;
    while (gpss_seeds_get_place(plan, run, 1) > 1000000)
        run++;
    uint32_t walked = 1;
    for (int64_t i = gpss_seeds_get_place(plan, run, 1); i > 0; i--)
        walked = generator_step(walked);
    assert_int_equal(gpss_seeds_get_seed(plan, run, 1), walked);
}

static int64_t count_shared(const GpssStudyPlan *plan, int32_t n_runs, int64_t states)
{
    g_autoptr(GArray) draws = g_array_new(FALSE, FALSE, sizeof(GpssStudyDraw));
    for (int32_t i = 0; i < 2 * n_runs; i++)
        g_array_append_vals(draws, &(GpssStudyDraw){i / 2, i % 2 + 1, states}, 1);
    return gpss_seeds_count_shared(plan, draws);
}

static void test_stretches_are_disjoint_up_to_a_third_of_the_circle(void **state)
{
    g_autoptr(GpssStudy) study = study_of("QT$Line", 2);
    g_autoptr(GpssStudyPlan) plan = make_plan(study, BOOTHS);
    for (int32_t n_runs = 1; n_runs <= 10000; n_runs += n_runs / 3 + 1)
        assert_int_equal(count_shared(plan, n_runs, GPSS_SEEDS_CIRCLE / 3 / (2 * n_runs)), 0);
    /* Twenty stretches that each go right round. */
    assert_true(count_shared(plan, 10, GPSS_SEEDS_CIRCLE) == 19 * (int64_t)GPSS_SEEDS_CIRCLE);
}

static void test_outgrowing_the_generator_is_told(void **state)
{
    g_autoptr(GpssStudy) study = study_of("X$Luck", 3);
    g_autoptr(GpssStudyResults) results = run_study(study, LOTTERY);
    assert_int_equal(results->warnings->len, 0);
    for (guint i = 0; i < results->draws->len; i++)
        g_array_index(results->draws, GpssStudyDraw, i).states = 400000000;
    g_autoptr(GpssStudyResults) longer = gpss_study_results_revise(results, results->plan);
    assert_warns(longer, "outgrown the random number generator");
}

static void test_runs_that_are_alike_are_explained(void **state)
{
    g_autoptr(GpssStudy) study = study_of("AC1", 3);
    g_autoptr(GpssStudyResults) plain = run_study(study, " GENERATE 5\n TERMINATE 1\n START 4\n");
    assert_warns(plain, "draws no random numbers");
    /* Random numbers only put the simultaneous arrivals in order. */
    g_autoptr(GpssStudyResults) tied =
        run_study(study, " GENERATE 5\n TERMINATE\n GENERATE 5\n TERMINATE 1\n START 4\n");
    assert_warns(tied, "all runs gave the same values");
    g_autoptr(GpssStudyResults) varied =
        run_study(study, " GENERATE 5,1\n TERMINATE 1\n START 4\n");
    assert_int_equal(varied->warnings->len, 0);
}

static void assert_runs_differ(const GpssStudyResults *results)
{
    for (guint i = 0; i < results->points[0].n_runs; i++) {
        for (guint j = 0; j < i; j++)
            assert_true(gpss_study_results_get_value(results, 0, i, 0) !=
                        gpss_study_results_get_value(results, 0, j, 0));
    }
}

static void test_rmult_cannot_make_runs_alike(void **state)
{
    g_autoptr(GpssStudy) study = study_of("QT$Line", 5);
    g_autoptr(GpssStudyResults) results = run_study(study, BOOTHS " CLEAR\n RMULT 5,6\n START 1\n");
    assert_int_equal(results->points[0].n_runs, 5);
    assert_runs_differ(results);
}

static void test_computed_streams_get_seeds_too(void **state)
{
    g_autoptr(GpssStudy) study = study_of("X$Luck", 5);
    g_autoptr(GpssStudyResults) results =
        run_study(study, " GENERATE 1\n ASSIGN 1,40\n SAVEVALUE Luck,(Uniform(P1,0,1))\n"
                         " TERMINATE 1\n START 1\n");
    assert_int_equal(results->points[0].n_runs, 5);
    assert_runs_differ(results);
}

static void test_alternatives_share_random_numbers(void **state)
{
    g_autoptr(GpssStudy) study = study_of("QC$Line", 6);
    gpss_study_add_input(study, "Booths", "1,3");
    g_autoptr(GpssStudyResults) results = run_study(study, BOOTHS);
    GpssEstimate arrivals = gpss_study_results_compare(results, 0, 1, 0);
    assert_true(results->points[0].figures[0].estimate.deviation > 0);
    assert_near(arrivals.mean, 0, 0);
    assert_near(arrivals.deviation, 0, 0);
}

static void test_intervals_cover_the_true_mean(void **state)
{
    /* M/M/1 at a load of 1/2 with a mean service of 1/2: the mean wait is 1/2. */
    g_autoptr(GpssStudy) study = study_of("QT$Line", 10);
    gpss_study_add_input(study, "Length", "550");
    study->warmup = 50;
    int n_covering = 0;
    for (study->seed = 1; study->seed <= 400; study->seed++) {
        g_autoptr(GpssStudyResults) results = run_study(study, BOOTHS);
        const GpssEstimate *wait = &results->points[0].figures[0].estimate;
        n_covering += fabs(wait->mean - 0.5) <= wait->half_width;
    }
    print_message("%d of 400 intervals cover the mean\n", n_covering);
    assert_in_range(n_covering, 368, 392);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_streams_do_not_correlate),
        cmocka_unit_test(test_a_seed_is_a_jump_ahead),
        cmocka_unit_test(test_stretches_are_disjoint_up_to_a_third_of_the_circle),
        cmocka_unit_test(test_outgrowing_the_generator_is_told),
        cmocka_unit_test(test_runs_that_are_alike_are_explained),
        cmocka_unit_test(test_rmult_cannot_make_runs_alike),
        cmocka_unit_test(test_computed_streams_get_seeds_too),
        cmocka_unit_test(test_alternatives_share_random_numbers),
        cmocka_unit_test(test_intervals_cover_the_true_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
