/* What a warm-up does to savevalues, matrices and user variables. */
#include "fixture.h"
#include "lang/warm-up.h"

/* A transaction comes at 1, 2 ... 10, and six of them after the warm-up. */
#define WARMUP 4.5
#define TICKS(before, blocks) before "\nCame GENERATE 1\n" blocks "\n TERMINATE 1\n START 10\n"
#define ADD_IN_PLUS                                                                                \
    "Total EQU 0\nGrid MATRIX ,1,1\nPROCEDURE Add(Much) BEGIN Total = Total + Much;\n"             \
    " Grid[1,1] = Much + Grid[1,1]; RETURN 0; END;"

static const struct {
    const char *model, *measure;
    double value;
} counted[] = {
    {TICKS("", " SAVEVALUE Sum+,2"), "X$Sum", 12},
    {TICKS("", " SAVEVALUE Sum+,2"), "X$Sum/N$Came", 2},
    {TICKS("", " SAVEVALUE Sum+,11"), "X$Sum/C1", 12},
    {TICKS("", " SAVEVALUE Sum+,11"), "X$Sum/(AC1-4.5)", 12},
    {TICKS("", " SAVEVALUE Sum,(X$Sum+2)"), "X$Sum", 12},
    {TICKS("Next VARIABLE 2+X$Sum", " SAVEVALUE Sum,V$Next"), "X$Sum", 12},
    {TICKS(" INITIAL X$Sum,100", " SAVEVALUE Sum-,2"), "X$Sum", 88},
    {TICKS("Sum EQU 3", " SAVEVALUE Sum+,2"), "X3", 12},
    {TICKS("", " ASSIGN 1,7\n SAVEVALUE P1+,2"), "X7", 12},
    {TICKS("", " ASSIGN 1,Sum\n SAVEVALUE P1+,2"), "X$Sum", 12},
    {TICKS("", " SAVEVALUE Sum+,2\n SAVEVALUE Mean,(X$Sum/N$Came)"), "X$Mean", 2},
    {TICKS("Grid MATRIX ,2,2\n INITIAL MX$Grid(2,2),5", " MSAVEVALUE Grid+,1,1,2"),
     "MX$Grid(1,1)+MX$Grid(2,2)", 17},
    {TICKS(ADD_IN_PLUS, " PLUS (Add(2))"), "Total+MX$Grid(1,1)", 24},
    /* These are no counters, and keep their values. */
    {TICKS(" INITIAL X$Price,3", ""), "X$Price#N$Came", 18},
    {TICKS("", " SAVEVALUE Level+,1\n TEST G AC1,3,Out\n SAVEVALUE Level-,1\nOut ADVANCE 0"),
     "X$Level", 3},
    {TICKS("", " SAVEVALUE Serial+,1\n TEST G X$Serial,8,Out\nLate ADVANCE 0\nOut ADVANCE 0"),
     "N$Late", 2},
    {TICKS("", ""), "AC1", 10},
};

static void counters_count_from_the_end_of_the_warm_up(void **state)
{
    for (size_t i = 0; i < G_N_ELEMENTS(counted); i++) {
        g_autoptr(GpssStudy) study = study_of(counted[i].measure, 1);
        study->warmup = WARMUP;
        g_autoptr(GpssStudyResults) results = run_study(study, counted[i].model);
        if (mean_at(results, 0) != counted[i].value)
            fail_msg("%s is %g in:\n%s", counted[i].measure, mean_at(results, 0), counted[i].model);
    }
}

/* The timer ends the first START at the same moment. */
static void written_commands_do_the_same(void **state)
{
    for (size_t i = 0; i < G_N_ELEMENTS(counted); i++) {
        g_autoptr(GpssModel) model = gpss_model_new(counted[i].model, "model.gps", NULL, NULL);
        g_autofree char *restart =
            gpss_warm_up_write_restart(model, (const char *[]){"7", "SUM", NULL});
        g_autofree char *statements = g_strconcat(
            "GENERATE ,,4.5,1\nTERMINATE 1\nSTART 5,NP\nRESET\n", restart, "START 6", NULL);
        g_autoptr(GString) text = g_string_new(counted[i].model);
        g_string_replace(text, "START 10", statements, 1);
        g_autoptr(GpssStudy) study = study_of(counted[i].measure, 1);
        g_autoptr(GpssStudyResults) results = run_study(study, text->str);
        if (mean_at(results, 0) != counted[i].value)
            fail_msg("%s is %g in:\n%s", counted[i].measure, mean_at(results, 0), text->str);
    }
}

static void measures_of_two_periods_are_refused(void **state)
{
    static const char *const cases[][3] = {
        {TICKS("", ""), "N$Came/AC1", "Write C1"},
        {TICKS("Rate FVARIABLE N$Came/AC1", ""), "V$Rate", "Write C1"},
        {TICKS("", " SAVEVALUE Sum+,1\n SAVEVALUE Rate,(X$Sum/AC1)"), "X$Rate", "Write C1"},
        {TICKS("", " SAVEVALUE Serial+,1\n ASSIGN 1,X$Serial"), "X$Serial", "the model reads it"},
        {TICKS("", " SAVEVALUE Profit+,5\n SAVEVALUE Profit-,2"), "X$Profit", "more than add"},
        {TICKS("", " SAVEVALUE Sum+,5\n TEST E AC1,1,Out\n SAVEVALUE Sum,0\nOut ADVANCE 0"),
         "X$Sum/N$Came", "more than add"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GpssStudy) study = study_of(cases[i][1], 1);
        g_autoptr(GpssStudyPlan) whole_run = make_plan(study, cases[i][0]);
        study->warmup = WARMUP;
        g_autoptr(GError) error = NULL;
        assert_null(try_plan(study, cases[i][0], &error));
        assert_contains(error->message, cases[i][2]);
    }
}

static void the_models_own_reset_is_a_warm_up_too(void **state)
{
    g_autoptr(GpssStudy) study = study_of("X$Sum/N$Came", 1);
    g_autoptr(GError) error = NULL;
    assert_null(try_plan(study, TICKS("", " SAVEVALUE Sum+,1") " RESET\n START 5\n", &error));
    assert_contains(error->message, "Add “INITIAL X$SUM,0” after the RESET");
    g_autoptr(GpssStudyPlan) closing =
        make_plan(study, TICKS("", " SAVEVALUE Sum+,1") " RESET\n CLEAR\n START 5\n");
}

static void a_model_that_divides_by_the_clock_is_told(void **state)
{
    g_autoptr(GpssModel) model = gpss_model_new(
        TICKS("", " SAVEVALUE Sum+,1\n SAVEVALUE Rate,(X$Sum/AC1)"), "model.gps", NULL, NULL);
    g_autofree char *message = gpss_warm_up_check_model(model);
    assert_contains(message, "X$RATE: AC1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counters_count_from_the_end_of_the_warm_up),
        cmocka_unit_test(written_commands_do_the_same),
        cmocka_unit_test(measures_of_two_periods_are_refused),
        cmocka_unit_test(the_models_own_reset_is_a_warm_up_too),
        cmocka_unit_test(a_model_that_divides_by_the_clock_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
