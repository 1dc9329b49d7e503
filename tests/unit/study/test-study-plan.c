/* What a study takes, and what it refuses. */
#include "fixture.h"
#include "project/studies.h"

static void test_lists_and_ranges(void **state)
{
    static const struct {
        const char *text;
        guint count;
        double values[6];
    } cases[] = {
        {"1,2,5", 3, {1, 2, 5}},
        {"1, 2, 5", 3, {1, 2, 5}},
        {"1 2 5", 3, {1, 2, 5}},
        {"0,5; 0,7", 2, {0.5, 0.7}},
        {"0,5 0,7", 2, {0.5, 0.7}},
        {"0.5,0.7", 2, {0.5, 0.7}},
        {"1:4", 4, {1, 2, 3, 4}},
        {"0.1:0.5:0.1", 5, {0.1, 0.2, 0.3, 0.4, 0.5}},
        {"0,1:0,3:0,1", 3, {0.1, 0.2, 0.3}},
        {"10:1:-4", 3, {10, 6, 2}},
        {"1:3,8", 4, {1, 2, 3, 8}},
        {"1:3,5:7", 6, {1, 2, 3, 5, 6, 7}},
        {"100:300:100,500", 4, {100, 200, 300, 500}},
        {"10,20:40:10", 4, {10, 20, 30, 40}},
        {"100,200", 2, {100, 200}},
        {"0,1", 2, {0, 1}},
        {"0,5;", 1, {0.5}},
        {"0,05", 1, {0.05}},
        {"0,5, 0,7", 2, {0.5, 0.7}},
        {"1, 2 ,3", 3, {1, 2, 3}},
        {"1 : 3  7", 4, {1, 2, 3, 7}},
        {"1:2:0,5", 3, {1, 1.5, 2}},
        {"0,5:2,5", 3, {0.5, 1.5, 2.5}},
        {"10 000, 20 000", 2, {10000, 20000}},
        {"1 200; 1 500", 2, {1200, 1500}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GArray) values = gpss_study_parse_values(cases[i].text, NULL);
        if (!values || values->len != cases[i].count ||
            memcmp(values->data, cases[i].values, values->len * sizeof(double)) != 0)
            fail_msg("%s is misread", cases[i].text);
    }
}

static void assert_refused(const GpssStudy *study, const char *text, const char *part)
{
    g_autoptr(GError) error = NULL;
    assert_null(try_plan(study, text, &error));
    assert_contains(error->message, part);
}

static void test_bad_inputs(void **state)
{
    static const char *const cases[][3] = {
        {"Gapp", "1", "Gapp cannot be varied"}, {"Gap", "", "no values"},
        {"", "1", "An input has no name"},      {"Gap", "1,x", "“x” is not a number"},
        {"Gap", "nan", "not a number"},         {"Gap", "5:1", "never reaches"},
        {"Gap", "1:5:0", "never reaches"},      {"Gap", "0,5,0,7", "comes twice"},
        {"Gap", "1:1e300:1e-300", "at most"},   {"Booths", "0:2", "cannot be 0"},
        {"Booths", "1.5", "cannot be 1.5"},     {"Gap", "100,000", "ambiguous"},
        {"Gap", "0:10:2,5", "ambiguous"},       {"Gap", "1,2, 5", "ambiguous"},
        {"Gap", "1,500; 2", "ambiguous"},       {"Gap", "1:3:7", "never reaches"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GpssStudy) study = study_of("QT$Line", 2);
        gpss_study_add_input(study, cases[i][0], cases[i][1]);
        assert_refused(study, BOOTHS, cases[i][2]);
    }
}

static void test_bad_studies(void **state)
{
    g_autoptr(GpssStudy) study = study_of("QT$Lien", 2);
    assert_refused(study, BOOTHS, "Measure Y: The model has no name Lien");
    gpss_study_set_text(&first_measure(study)->expression, "AC1");
    assert_refused(study, " GENERATE 1\n TERMINATE 1\n", "no START");
    study->system = GPSS_SYSTEM_MG1;
    assert_refused(study, BOOTHS, "M/G/1 need a value");
    study->system = GPSS_SYSTEM_NONE;
    study->goal = GPSS_GOAL_MINIMISE;
    assert_refused(study, BOOTHS, "neither a measure nor an input");
    gpss_study_add_measure(study, "y", "1");
    assert_refused(study, BOOTHS, "Two measures");
    gpss_study_add_input(study, "Gap", "1:1000");
    study->runs = 1001;
    assert_refused(study, BOOTHS, "runs in all");
    gpss_study_add_input(study, "Service", "1:11");
    assert_refused(study, BOOTHS, "points");
}

static void test_the_last_input_changes_fastest(void **state)
{
    g_autoptr(GpssStudy) study = study_of("10#Alpha + Beta", 1);
    gpss_study_add_input(study, "alpha", "1,2");
    gpss_study_add_input(study, "Beta", "3:5");
    g_autoptr(GpssStudyResults) results = run_study(study, LOTTERY);
    const double expected[] = {13, 14, 15, 23, 24, 25};
    assert_int_equal(results->plan->n_points, 6);
    for (guint i = 0; i < 6; i++)
        assert_near(mean_at(results, i), expected[i], 0);
    g_autofree char *name = gpss_study_plan_name_point(results->plan, 4);
    assert_string_equal(name, "alpha = 2, Beta = 4");
}

static void test_measures_use_capacities_and_earlier_measures(void **state)
{
    g_autoptr(GpssStudy) study = study_of("Booths + 1", 1);
    gpss_study_add_measure(study, "Cost", "100#Y + S$Booths#0");
    gpss_study_add_input(study, "Booths", "3");
    g_autoptr(GpssStudyResults) results = run_study(study, BOOTHS);
    assert_near(gpss_study_results_get_value(results, 0, 0, 1), 400, 0);
}

static GPtrArray *read_studies(const char *member)
{
    g_autofree char *json = g_strdup_printf("{\"version\": 1, \"studies\": %s}", member);
    g_autoptr(GpssProject) project =
        gpss_project_parse(g_strdelimit(json, "'", '"'), strlen(json), "model.workbench", NULL);
    return gpss_project_dup_studies(project);
}

static void test_a_project_keeps_every_field(void **state)
{
    g_autofree char *text = g_strdup(
        "[{'name': 'Каси', 'variants': {'label': '№', 'names': ['Gap'], 'rows': [['a', 1.5]]},"
        "'inputs': [{'name': 'Booths', 'values': '1:4'}],"
        "'measures': [{'name': 'Wait', 'expression': 'QT$Line', 'at_least': 0, 'at_most': 4.5,"
        "'quantity': 'wait', 'formula': 'Gap/2'}],"
        "'runs': 7, 'precision': 0.05, 'relative': true, 'max_runs': 50, 'confidence': 0.9,"
        "'warmup': 20, 'start': 3, 'seed': 8, 'maximise': 'Wait',"
        "'theory': {'system': 'M/M/n/m', 'interval': 'Gap', 'service': 'Service', 'places': '2'},"
        "'anova': true, 'regression': 2, 'key': true, 'compare': [1, 3]}]");
    g_autoptr(GPtrArray) studies = read_studies(text);
    g_autoptr(GpssStudy) study = gpss_study_copy(studies->pdata[0]);
    assert_int_equal(study->system, GPSS_SYSTEM_MMNM);
    assert_int_equal(study->goal, GPSS_GOAL_MAXIMISE);
    assert_near(first_measure(study)->at_most, 4.5, 0);
    g_autoptr(GpssStudyPlan) plan = make_plan(study, BOOTHS);
    assert_near(gpss_study_plan_get_values(plan, 3)[0], 1.5, 0);

    g_autoptr(GpssProject) project = gpss_project_new();
    gpss_project_set_studies(project, studies);
    g_autoptr(json_t) expected = json_loads(g_strdelimit(text, "'", '"'), 0, NULL);
    assert_true(json_equal(gpss_project_get_member(project, "studies"), expected));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_lists_and_ranges),
        cmocka_unit_test(test_bad_inputs),
        cmocka_unit_test(test_bad_studies),
        cmocka_unit_test(test_the_last_input_changes_fastest),
        cmocka_unit_test(test_measures_use_capacities_and_earlier_measures),
        cmocka_unit_test(test_a_project_keeps_every_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
