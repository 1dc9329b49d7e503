/* How often a study's verdicts are right. Its books are fed made-up runs, so nothing is simulated.
 */
#include "fixture.h"
#include "study/tally.h"
#include "support/chance.h"

enum {
    TRIALS = 1000
};

/* Every point has the same population, whose mean is also the theory's value. */
static GpssStudyResults *make_up(GpssStudyPlan *plan, const gsl_rng *chance, Population population)
{
    GpssTally *tally = gpss_tally_new(plan);
    g_autoptr(GpssTrial) trial = gpss_trial_new();
    while (gpss_tally_take(tally, trial)) {
        if (trial->run == 0) {
            GpssStudyTheory theory = {NAN, false, {populations[population].mean}};
            gpss_tally_record_theory(tally, trial->point, &theory, NULL);
            tally->rows[trial->point].point.is_random = true;
        }
        trial->values[0] = draw(chance, population);
        gpss_tally_record(tally, trial);
    }
    GpssStudyResults *results = gpss_study_results_new(tally);
    gpss_tally_free(tally);
    gpss_study_results_judge(results);
    return results;
}

static void intervals_at_a_precision_cover(void **state)
{
    static const struct {
        Population population;
        const char *precision;
    } cases[] = {{NORMAL, "10%"}, {NORMAL, "5%"},      {NORMAL, "0.5"},     {NORMAL, "1%"},
                 {SKEWED, "30%"}, {SKEWED, "2"},       {SKEWED, "10%"},     {DIE, "0.5"},
                 {DIE, "10%"},    {FEW, "0.2"},        {RARE, "0.005"},     {RARE, "0.05"},
                 {RARE, "50%"},   {RARE_LOSSES, "30"}, {RARE_LOSSES, "50%"}};
    g_autoptr(gsl_rng) chance = chance_new();
    bool holds = true;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GpssStudy) study = study_of("X$Luck", 10);
        assert_true(gpss_study_parse_precision(study, cases[i].precision, NULL));
        g_autoptr(GpssStudyPlan) plan = make_plan(study, LOTTERY);
        int covered = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            g_autoptr(GpssStudyResults) results = make_up(plan, chance, cases[i].population);
            const GpssEstimate *estimate = &results->points[0].figures[0].estimate;
            covered += fabs(estimate->mean - populations[cases[i].population].mean) <=
                       estimate->half_width;
            assert_false(results->points[0].lacks_precision);
        }
        holds &= rate_is_within(covered, TRIALS, 92, 100, "precision %s: %s", cases[i].precision,
                                populations[cases[i].population].name);
    }
    assert_true(holds);
}

static const struct {
    Population population;
    int32_t runs;
} samples[] = {{NORMAL, 10}, {DIE, 10}, {RARE, 10}, {RARE, 100}, {NORMAL, 100}};

/* The hardest case is a best point that leads by next to nothing: here, the last. */
static void the_truly_best_point_is_among_those_starred(void **state)
{
    g_autoptr(gsl_rng) chance = chance_new();
    bool holds = true;
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(GpssStudy) study = study_of("X$Luck", samples[i].runs);
        gpss_study_add_input(study, "Alpha", "1:10");
        study->goal = GPSS_GOAL_MINIMISE;
        gpss_study_set_text(&study->objective, "Y");
        g_autoptr(GpssStudyPlan) plan = make_plan(study, LOTTERY);
        int kept = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            g_autoptr(GpssStudyResults) results = make_up(plan, chance, samples[i].population);
            kept += results->best == 9 || results->points[9].is_tied;
        }
        holds &= rate_is_within(kept, TRIALS, 95, 100, "best of 10: %s, %d runs",
                                populations[samples[i].population].name, samples[i].runs);
    }
    assert_true(holds);
}

static void a_true_theory_is_seldom_refuted(void **state)
{
    g_autoptr(gsl_rng) chance = chance_new();
    bool holds = true;
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(GpssStudy) study = study_of("X$Luck/Alpha", samples[i].runs);
        gpss_study_set_text(&first_measure(study)->formula, "Alpha");
        g_autoptr(GpssStudyPlan) plan = make_plan(study, LOTTERY);
        int refuted = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            g_autoptr(GpssStudyResults) results = make_up(plan, chance, samples[i].population);
            g_autoptr(GpssStudySection) section =
                gpss_study_write_theory(results, GPSS_REMARKS_IN_SIGNS);
            refuted += g_strcmp0(gpss_sheet_get_cell(section->sheet, 0, 0)->text, "✗") == 0;
        }
        holds &= rate_is_within(refuted, TRIALS, samples[i].population == RARE ? 0 : 3, 7,
                                "theory: %s, %d runs", populations[samples[i].population].name,
                                samples[i].runs);
    }
    assert_true(holds);
}

static void only_what_chance_can_change_needs_many_equal_runs(void **state)
{
    static const struct {
        const char *expression;
        guint runs;
    } cases[] = {{"50#Alpha", 10}, {"X$Luck\\1000", 300}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GpssStudy) study = study_of(cases[i].expression, 10);
        assert_true(gpss_study_parse_precision(study, "5%", NULL));
        g_autoptr(GpssStudyResults) results = run_study(study, LOTTERY);
        assert_int_equal(results->points[0].n_runs, cases[i].runs);
        assert_false(results->points[0].lacks_precision);
    }
}

static void a_share_gets_no_formula_that_passes_one(void **state)
{
    /* The parabola through 0, 1 and 1 reaches 1.125. */
    g_autoptr(GpssStudy) study = study_of("Alpha>0", 2);
    gpss_study_add_input(study, "Alpha", "0:2");
    g_autoptr(GpssStudyResults) results = run_study(study, LOTTERY);
    g_autoptr(GpssStudySection) section = gpss_study_write_regression(results, 0, 0, 2);
    assert_null(section->sheet);
    assert_contains(section->paragraphs->pdata[0], "reaches 1.125");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_at_a_precision_cover),
        cmocka_unit_test(the_truly_best_point_is_among_those_starred),
        cmocka_unit_test(a_true_theory_is_seldom_refuted),
        cmocka_unit_test(only_what_chance_can_change_needs_many_equal_runs),
        cmocka_unit_test(a_share_gets_no_formula_that_passes_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
