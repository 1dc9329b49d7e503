#include "support/support.h"

#include "lang/building/draws.h"

static const double values[] = {1, 1, 1, 1, 1, 2, 2, 2, 5, 5};

/* Puts an exponential distribution with the mean 7, or else the FUNCTION, at the statement that
 * has that place among those offered. */
static char *put(const char *text, guint place, const char *heading)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "model.gps", NULL, NULL);
    g_autoptr(GPtrArray) places = gpss_model_list_draws(model, NULL);
    g_autoptr(GpssRanking) ranking = gpss_ranking_new(values, G_N_ELEMENTS(values), NULL);
    GpssCandidate candidate = {.estimate = {heading ? NULL : gpss_candidate_families, {0, 7}}};
    assert_true(place < places->len);
    GpssDraw draw = {places->pdata[place], ranking->data, &candidate, heading};
    g_autofree char *operand = NULL;
    g_autoptr(GpssEdits) edits = gpss_draw_write(model, &draw, &operand, NULL);
    char *result = gpss_edits_apply(edits, 0);
    g_autoptr(GpssModel) changed = gpss_model_new(result, "model.gps", NULL, NULL);
    assert_int_equal(changed->n_errors, 0);
    assert_true(gpss_model_draws_from(changed, operand));
    assert_int_equal(gpss_model_draws_from(model, operand), strstr(text, operand) != NULL);
    return result;
}

static void assert_put(const char *text, guint place, const char *heading, const char *expected)
{
    g_autofree char *result = put(text, place, heading);
    assert_string_equal(result, expected);
}

static void only_the_time_changes(void **state)
{
    assert_put(" GENERATE 18,6,5,,2\n ADVANCE 3\n", 0, NULL,
               " GENERATE (Exponential(1,0,7)),,5,,2\n ADVANCE 3\n");
    assert_put("Cut\tADVANCE\t16,4\t\t\t; стрижка\n", 0, NULL,
               "Cut\tADVANCE\t(Exponential(1,0,7))\t; стрижка\n");
    assert_put(" ADVANCE 16,4 the haircut", 0, NULL, " ADVANCE (Exponential(1,0,7)) ; the haircut");
    assert_put(" ASSIGN 1,5\n ASSIGN Size+,RN4\n", 0, NULL,
               " ASSIGN 1,5\n ASSIGN Size+,(Exponential(4,0,7))\n");
}

static void it_gets_a_stream_of_its_own(void **state)
{
    assert_put(" GENERATE 18,6\n ADVANCE 16,4\n ADVANCE (Uniform(101,1,2))\n", 1, NULL,
               " GENERATE 18,6\n ADVANCE (Exponential(102,0,7))\n ADVANCE (Uniform(101,1,2))\n");
    const char *text = "Cut FVARIABLE Uniform(3,1,2)\n GENERATE 18,6\n ADVANCE V$Cut\n";
    assert_put(text, 2, NULL,
               "Cut FVARIABLE Uniform(3,1,2)\n GENERATE 18,6\n ADVANCE (Exponential(3,0,7))\n");
    assert_put(text, 0, NULL, "Cut FVARIABLE Exponential(3,0,7)\n GENERATE 18,6\n ADVANCE V$Cut\n");
}

static void a_function_stands_above_the_blocks(void **state)
{
    assert_put("* Shop\nCut    EQU       1\n* Customers\n       GENERATE  5\n       ADVANCE   2\n",
               1, "cut, min",
               "* Shop\nCut    EQU       1\nCut2   FUNCTION  RN1,D3 ; cut, min\n0.5,1/0.8,2/1,5\n"
               "* Customers\n       GENERATE  5\n       ADVANCE   FN$Cut2\n");
    assert_put("* Shop\n ADVANCE 2\n", 0, "Час",
               "* Shop\nMeasured FUNCTION RN1,D3 ; Час\n0.5,1/0.8,2/1,5\n ADVANCE FN$Measured\n");
    assert_put(" ADVANCE 2\n", 0, "queue",
               "Queue2 FUNCTION RN1,D3 ; queue\n0.5,1/0.8,2/1,5\n ADVANCE FN$Queue2\n");
}

static void the_old_function_goes(void **state)
{
    const char *text = "Cut FUNCTION RN3,D2 ; cut\n0.5,8\n1,9\n ADVANCE FN$Cut\n";
    assert_put(text, 0, "cut", "Cut FUNCTION RN3,D3 ; cut\n0.5,1/0.8,2/1,5\n ADVANCE FN$Cut\n");
    assert_put(text, 0, "wash", "Wash FUNCTION RN3,D3 ; wash\n0.5,1/0.8,2/1,5\n ADVANCE FN$Wash\n");
    assert_put(text, 0, NULL, " ADVANCE (Exponential(3,0,7))\n");
    g_autofree char *shared = g_strconcat(text, " ADVANCE FN$Cut\n", NULL);
    g_autofree char *result = put(shared, 0, "cut");
    assert_contains(result, "0.5,8\n1,9\n");
    assert_contains(result, " ADVANCE FN$Cut2\n ADVANCE FN$Cut\n");
}

static void the_likely_place_is_guessed(void **state)
{
    g_autoptr(GpssModel) model = gpss_model_new(
        "TXray FVARIABLE Uniform(2,1,2)\nTDoc FVARIABLE Uniform(3,1,2)\n"
        "Any FVARIABLE Uniform(4,1,2)\n ADVANCE (Uniform(5,1,2))\n ADVANCE V$TDoc ; consultation\n"
        " ADVANCE V$TXray\n ADVANCE V$TXray\n ADVANCE V$Any ; check-in\n ADVANCE V$Any\n",
        "m", NULL, NULL);
    g_autoptr(GPtrArray) places = gpss_model_list_draws(model, NULL);
    char *first[] = {"(Uniform(5,1,2))", NULL};
    const struct {
        GpssDrawHints hints;
        guint place;
    } cases[] = {
        {{"x-ray, min", model->blocks[0]}, 0},
        {{"consult"}, 1},
        {{"checkin"}, 7},
        {{"t2", model->blocks[5]}, 8},
        /* The cursor is still where the column before was put. */
        {{"t2", model->blocks[0], .others = first}, 1},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_int_equal(gpss_draw_guess_place(model, places, &cases[i].hints), cases[i].place);
}

static void the_timer_is_not_offered(void **state)
{
    g_autoptr(GpssModel) model = gpss_model_new(
        " GENERATE ,,,1\n ADVANCE 3\n TERMINATE\n GENERATE 480\n TERMINATE 1\n", "m", NULL, NULL);
    g_autoptr(GPtrArray) places = gpss_model_list_draws(model, NULL);
    assert_int_equal(places->len, 1);
    assert_ptr_equal(places->pdata[0], model->blocks[1]);
}

static void a_negative_time_is_refused(void **state)
{
    g_autoptr(GpssModel) model = gpss_model_new(" ADVANCE 3\n", "m", NULL, NULL);
    g_autoptr(GpssRanking) ranking =
        gpss_ranking_new((const double[]){3, 1, 4, 1, 5, 9, -2, 6, 5, 3}, 10, NULL);
    GpssDraw draw = {model->blocks[0], ranking->data, (GpssCandidate *)ranking->candidates->data,
                     ""};
    g_autoptr(GError) error = NULL;
    assert_null(gpss_draw_write(model, &draw, &(char *){NULL}, &error));
    assert_contains(error->message, "-2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_time_changes),
        cmocka_unit_test(it_gets_a_stream_of_its_own),
        cmocka_unit_test(a_function_stands_above_the_blocks),
        cmocka_unit_test(the_old_function_goes),
        cmocka_unit_test(the_likely_place_is_guessed),
        cmocka_unit_test(the_timer_is_not_offered),
        cmocka_unit_test(a_negative_time_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
