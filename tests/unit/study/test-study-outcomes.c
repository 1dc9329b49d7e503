/* The share lost and the throughput. Expected values are worked out on paper. */
#include "fixture.h"
#include "lang/outcomes.h"
#include "report/run-results.h"

static void assert_formulas(const char *text, const char *expected)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "m.gps", NULL, NULL);
    assert_int_equal(model->n_errors, 0);
    g_autoptr(GArray) outcomes = gpss_model_list_outcomes(model);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < outcomes->len; i++) {
        const GpssOutcome *outcome = &g_array_index(outcomes, GpssOutcome, i);
        g_string_append_printf(found, "%s%s=%s", i ? " " : "", outcome->call, outcome->formula);
    }
    assert_string_equal(found->str, expected);
}

#define SERVE(name) " SEIZE " name "\n ADVANCE 25\n RELEASE " name "\n"

static void test_a_way_out_of_its_own(void **state)
{
    assert_formulas(
        " GENERATE 10\n GATE NU Desk,Away\n" SERVE("Desk") " TERMINATE\nAway TERMINATE\n",
        "Lost(1)=N$Away/N2 Throughput(1)=N6/C1");
    assert_formulas(
        " GENERATE 10\n TEST GE F$Desk,1,In\n TERMINATE\nIn" SERVE("Desk") " TERMINATE\n",
        "Lost(1)=N3/N2 Throughput(1)=N7/C1");
    assert_formulas(
        " GENERATE 10\n SELECT NU 1,1,3,,,Away\n" SERVE("P1") " TERMINATE\nAway TERMINATE\n",
        "Lost(1)=N$Away/N2 Throughput(1)=N6/C1");
}

static void test_the_lost_and_the_served_leave_together(void **state)
{
    assert_formulas(" GENERATE 10\n GATE NU Desk,Out\n" SERVE("Desk") "Out TERMINATE\n",
                    "Lost(1)=(N$Out-N5)/N2 Throughput(1)=N5/C1");
}

static void test_overflow_is_a_share_of_the_first_try(void **state)
{
    assert_formulas(
        " GENERATE 10\n TRANSFER BOTH,,Next\n" SERVE(
            "One") " TERMINATE\n"
                   "Next GATE NU Two,Away\n" SERVE("Two") " TERMINATE\nAway TERMINATE\n",
        "Lost(1)=N$Away/N2 Throughput(1)=(N6+N11)/C1");
}

static void test_two_refusals(void **state)
{
    assert_formulas(" GENERATE 10\n GATE NU One,Early\n" SERVE("One") " GATE NU Two,Late\n" SERVE(
                        "Two") " TERMINATE\nEarly TERMINATE\nLate TERMINATE\n",
                    "Lost(Early)=N$Early/N2 Lost(Late)=N$Late/N6 Throughput(1)=N10/C1");
    assert_formulas(" GENERATE 10\n GATE NU One,Away\n" SERVE("One") " GATE NU Two,Away\n" SERVE(
                        "Two") " TERMINATE\nAway TERMINATE\n",
                    "Lost(1)=(N2-N3-W2)/N2 Lost(2)=(N6-N7-W6)/N6 Throughput(1)=N10/C1");
}

static void test_what_is_no_refusal_and_no_service(void **state)
{
    assert_formulas(" GENERATE 10,2\n TEST E P1,0,Away\n" SERVE(
                        "Desk") " TERMINATE\nAway TERMINATE\n"
                                " GENERATE 480\n" SERVE("Desk") " TERMINATE 1\n",
                    "Throughput(1)=N6/C1");
    assert_formulas(" GENERATE 10\n ADVANCE 5\n TERMINATE 1\n", "");
    assert_formulas(
        " GENERATE 10\n TEST L RN1,X$Rate,Thin\n" SERVE("Desk") " TERMINATE\nThin TERMINATE\n",
        "Throughput(1)=N6/C1");
    assert_formulas("", "");
}

/* Of every three that come, the first is served and the other two find the desk taken. */
#define THIRDS                                                                                     \
    " GENERATE 10\n GATE NU Desk,Out\n" SERVE(                                                     \
        "Desk") "Out TERMINATE\n GENERATE 307\n TERMINATE 1\n START 1\n"

static void test_a_study_and_the_report_agree(void **state)
{
    g_autoptr(GpssStudy) study = study_of("100#lost(out)", 1);
    gpss_study_add_measure(study, "Rate", "(Throughput(1))");
    g_autoptr(GpssStudyResults) results = run_study(study, THIRDS);
    assert_near(mean_at(results, 0), 200.0 / 3, 1e-9);
    assert_near(results->points[0].figures[1].estimate.mean, 10.0 / 307, 1e-12);

    g_autoptr(GpssRecipe) recipe = gpss_study_results_dup_recipe(results, 0, 0);
    g_autoptr(GpssRunReport) report = gpss_run_results_make_report(recipe, 0, NULL, NULL, NULL);
    assert_near(gpss_sheet_get_cell(report->outcomes, 0, 2)->number, 2.0 / 3, 1e-12);
    assert_near(gpss_sheet_get_cell(report->outcomes, 1, 2)->number, 10.0 / 307, 1e-12);

    g_autoptr(GpssStudy) wrong = study_of("Lost(2)", 1);
    g_autoptr(GError) error = NULL;
    assert_null(gpss_study_plan_new(wrong, recipe->model, NULL, NULL, &error));
    assert_contains(error->message, "that the model has: Lost(1).");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_way_out_of_its_own),
        cmocka_unit_test(test_the_lost_and_the_served_leave_together),
        cmocka_unit_test(test_overflow_is_a_share_of_the_first_try),
        cmocka_unit_test(test_two_refusals),
        cmocka_unit_test(test_what_is_no_refusal_and_no_service),
        cmocka_unit_test(test_a_study_and_the_report_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
