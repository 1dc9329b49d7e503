#include "lang/edit.h"
#include "support/support.h"

static void edits_cross_lines_and_come_in_any_order(void **state)
{
    g_autoptr(GpssModel) model =
        gpss_model_new("* черга\nQUEUE A\nSEIZE B\nDEPART A", "test.gps", NULL, NULL);
    g_autoptr(GpssEdits) edits = gpss_edits_new(model);
    gpss_edits_replace(edits, (GpssSpan){0, 9, 1, 0}, "\nTERMINATE");
    gpss_edits_add(edits, 0, (GpssTextPoint){2, 7}, (GpssTextPoint){4, 8}, "");
    gpss_edits_replace(edits, (GpssSpan){0, 1, 6, 99}, "вона");
    gpss_edits_replace(edits, (GpssSpan){0, 2, 1, 0}, "X");
    gpss_edits_replace(edits, (GpssSpan){0, 2, 1, 0}, "Y ");
    gpss_edits_replace(edits, (GpssSpan){1, 1, 1, 3}, "of another file");
    g_autofree char *text = gpss_edits_apply(edits, 0);
    assert_string_equal(text, "* червона\nXY QUEUE A\nTERMINATE");
}

static void a_difference_leaves_common_lines_alone(void **state)
{
    g_autoptr(GpssEdits) edits = gpss_edits_new_difference(
        "SEIZE A\nADVANCE 16,4\nRELEASE A\n", "S EQU 16\nSEIZE A\nADVANCE S,4\nRELEASE A\n");
    assert_int_equal(edits->list->len, 2);
    assert_string_equal(gpss_edits_get(edits, 0)->text, "S EQU 16\n");
    assert_string_equal(gpss_edits_get(edits, 1)->text, "S");
}

static char *random_text(GRand *dice)
{
    static const char *const pieces[] = {"\n", "\n", "a", "b", "і", "ї"};
    GString *text = g_string_new(NULL);
    for (int left = g_rand_int_range(dice, 0, 14); left > 0; left--)
        g_string_append(text, pieces[g_rand_int_range(dice, 0, G_N_ELEMENTS(pieces))]);
    return g_string_free(text, FALSE);
}

static void a_difference_turns_any_text_into_any_other(void **state)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        g_autofree char *before = random_text(dice), *after = random_text(dice);
        g_autoptr(GpssEdits) edits = gpss_edits_new_difference(before, after);
        g_autofree char *edited = gpss_edits_apply(edits, 0);
        assert_string_equal(edited, after);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_cross_lines_and_come_in_any_order),
        cmocka_unit_test(a_difference_leaves_common_lines_alone),
        cmocka_unit_test(a_difference_turns_any_text_into_any_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
