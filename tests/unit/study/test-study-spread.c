/* Percentiles and shares. Expected values are worked out on paper, or are those of M/M/1. */
#include "fixture.h"
#include "study/suggestions.h"

#include <math.h>

/* Ten arrive at times 1 to 10 and are served for 3 each, so they wait 0, 2, ... 18 and stay 3, 5,
 * ... 21. */
#define TEN(declarations, commands)                                                                \
    "Target EQU 9\nStay TABLE M1,100,100,2\n" declarations " GENERATE 1,,,10\n QUEUE Line\n"       \
    " SEIZE Desk\n DEPART Line\n ADVANCE 3\n RELEASE Desk\n TABULATE Stay\n TERMINATE "            \
    "1\n" commands
#define PLAIN TEN("", " START 10\n")

static double measure(const char *text, const char *expression)
{
    g_autoptr(GpssStudy) study = study_of(expression, 2);
    g_autoptr(GpssStudyResults) results = run_study(study, text);
    return mean_at(results, 0);
}

static void assert_measures(const char *text, const char *expression, double expected)
{
    assert_near(measure(text, expression), expected, 1e-12);
}

static void assert_refused(const char *text, const char *expression, const char *part)
{
    g_autoptr(GpssStudy) study = study_of(expression, 2);
    g_autoptr(GError) error = NULL;
    assert_null(try_plan(study, text, &error));
    assert_contains(error->message, part);
}

static void assert_has_no_value(const char *text, const char *expression, const char *part)
{
    g_autoptr(GpssStudy) study = study_of(expression, 1);
    g_autoptr(GpssStudyResults) results = run_study(study, text);
    assert_int_equal(results->failures->len, 1);
    assert_contains(g_array_index(results->failures, GpssStudyFailure, 0).message, part);
}

static void test_they_read_the_values_and_not_the_classes(void **state)
{
    assert_measures(PLAIN, "Percentile(Line,90)", 16);
    assert_measures(PLAIN, "percentile(line,91)", 18);
    assert_measures(PLAIN, "Percentile(Stay,0)", 3);
    assert_measures(PLAIN, "Percentile(Stay,100)-Percentile(Line,50)", 21 - 8);
    assert_measures(PLAIN, "Within(Line,0)", 0.1);
    assert_measures(PLAIN, "100#(1-Within(Stay,Target))", 60);
    assert_measures(PLAIN, "Within(Stay,Percentile(Line,50))", 0.3);
    assert_measures(PLAIN, "Within(Stay,-1)", 0);
    assert_measures(TEN("Line QTABLE Line,0,100,2\n", " START 10\n"), "Percentile(Line,50)", 8);
    assert_measures(
        "T TABLE (0.00001-AC1),0,1,2\n GENERATE 1\n TABULATE T,AC1\n TERMINATE 1\n START 4\n",
        "Percentile(T,70)", -2.99999);
}

static void test_a_later_measure_may_use_one(void **state)
{
    g_autoptr(GpssStudy) study = study_of("Percentile(Line,90)", 2);
    gpss_study_add_measure(study, "Cost", "2#Y+QT$Line");
    g_autoptr(GpssStudyResults) results = run_study(study, PLAIN);
    assert_near(results->points[0].figures[1].estimate.mean, 2 * 16 + 9, 1e-12);
}

static void test_they_start_again_at_a_reset(void **state)
{
    assert_measures(TEN("", " START 6\n RESET\n START 4\n"), "Percentile(Stay,0)", 15);
    g_autoptr(GpssStudy) study = study_of("Within(Line,14)", 2);
    study->warmup = 17;
    g_autoptr(GpssStudyResults) results = run_study(study, PLAIN);
    assert_near(mean_at(results, 0), 0.5, 1e-12); /* of 12, 14, 16 and 18 */
}

static void test_entities_of_one_name_or_computed(void **state)
{
    const char *twins = "Line TABLE 7,0,1,2\n GENERATE 1\n QUEUE Line\n ADVANCE 2\n DEPART Line\n"
                        " TABULATE Line\n TERMINATE 1\n START 3\n";
    assert_refused(twins, "Percentile(Line,50)", "TB$Line for the table, or QT$Line");
    assert_measures(twins, "Percentile(TB$Line,50)", 7);
    assert_measures(twins, "Percentile(QT$Line,50)", 2);
    const char *computed =
        " GENERATE 1\n QUEUE 3\n ADVANCE 4\n DEPART 3\n ASSIGN 1,Late\n QUEUE P1\n"
        " ADVANCE 5\n DEPART P1\n TERMINATE 1\n START 3\n";
    assert_measures(computed, "10#Percentile(3,50)+Percentile(Late,50)", 45);

    g_autoptr(GpssModel) model = gpss_model_new(twins, "m.gps", NULL, NULL);
    g_autoptr(GArray) entities = gpss_study_list_entities(model, NULL);
    GpssSuggestedMeasure suggested = gpss_suggest_spread(entities, 0, GPSS_SPREAD_WITHIN, 2.5);
    assert_string_equal(suggested.expression, "Within(QT$Line,2.5)");
    gpss_suggested_measure_clear(&suggested);
}

static void test_mistakes_are_named(void **state)
{
    assert_refused(PLAIN, "Percentile(Desk,90)", "no table or queue Desk");
    assert_refused(PLAIN, "Percentile(Line,0.9)", "in per cent");
    assert_refused(PLAIN, "Within(Line,7,5)", "one number");
    assert_refused(PLAIN, "Within(Q$Line,7)", "name of a table or a queue");
    assert_refused(PLAIN, "Within(Line,Targte)", "Targte");
    assert_has_no_value(PLAIN, "Percentile(Line,20#Target)", "in per cent");
    assert_has_no_value(TEN("Spare TABLE M1,1,1,2\n", " START 10\n"), "Within(Spare,1)",
                        "no value");
    assert_has_no_value(TEN("", " START 6\nStay TABLE M1,1,1,2\n START 4\n"), "Within(Stay,1)",
                        "declared anew");
    assert_has_no_value(" GENERATE 1\n QUEUE Line\n TERMINATE\n GENERATE 2.5\n DEPART Line\n"
                        " TERMINATE 1\n START 3\n",
                        "Within(Line,1)", "not known one by one");

    g_autoptr(GpssStudy) study = study_of("QT$Line", 2);
    gpss_study_set_text(&first_measure(study)->formula, "Percentile(Line,50)");
    g_autoptr(GError) error = NULL;
    assert_null(try_plan(study, PLAIN, &error));
    assert_contains(error->message, "need a run");
}

/* With arrivals at the rate 1 and service at 2, P(wait > t) = exp(-t) / 2. */
static void test_against_m_m_1(void **state)
{
    g_autoptr(GpssStudy) study = study_of("Percentile(Line,90)", 20);
    gpss_study_add_measure(study, "Quick", "Within(Line,1)");
    gpss_study_add_measure(study, "At once", "Within(Line,0)");
    gpss_study_add_input(study, "Length", "5000");
    study->confidence = 0.999;
    g_autoptr(GpssStudyResults) results = run_study(study, BOOTHS);
    const double expected[] = {log(5), 1 - exp(-1) / 2, 0.5};
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++) {
        const GpssEstimate *estimate = &results->points[0].figures[i].estimate;
        assert_true(estimate->half_width < 0.06 * expected[i]);
        assert_near(estimate->mean, expected[i], estimate->half_width);
    }
}

static void test_the_answer_names_the_measure_that_needs_the_runs(void **state)
{
    g_autoptr(GpssStudy) study = study_of("SR$Booths", 10);
    gpss_study_add_measure(study, "Long", "Percentile(Line,90)");
    assert_true(gpss_study_parse_precision(study, "5%", NULL));
    g_autoptr(GpssStudyResults) results = run_study(study, BOOTHS);
    GpssStudySection *answer = gpss_study_write_answer(results);
    g_autofree char *text = join_lines(answer->paragraphs);
    assert_contains(text, "Long needs the most runs");
    gpss_study_section_free(answer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_they_read_the_values_and_not_the_classes),
        cmocka_unit_test(test_a_later_measure_may_use_one),
        cmocka_unit_test(test_they_start_again_at_a_reset),
        cmocka_unit_test(test_entities_of_one_name_or_computed),
        cmocka_unit_test(test_mistakes_are_named),
        cmocka_unit_test(test_against_m_m_1),
        cmocka_unit_test(test_the_answer_names_the_measure_that_needs_the_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
