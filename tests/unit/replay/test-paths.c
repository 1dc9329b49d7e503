#include "support/support.h"

#include "debug/paths.h"

static GpssRecipe *new_recipe(const char *text)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "model.gps", NULL, NULL);
    return gpss_recipe_new(model, NULL, NULL);
}

static char *trace(const char *text, int64_t xact)
{
    g_autoptr(GpssRecipe) recipe = new_recipe(text);
    g_autoptr(GArray) xacts = g_array_new(FALSE, FALSE, sizeof xact);
    g_autoptr(GpssSheet) sheet =
        gpss_paths_trace(recipe, g_array_append_val(xacts, xact), NULL, NULL);
    g_autofree char *csv = gpss_sheet_to_csv(sheet);
    GString *rows = g_string_new(strchr(csv, '\n') + 1);
    g_string_replace(rows, "\r", "", 0);
    return g_string_free(rows, FALSE);
}

/* The second comes at 20, waits until 25, and is served until 40. */
static void a_path_runs_from_birth_to_the_end(void **state)
{
    g_autofree char *rows = trace("GENERATE 10\nSEIZE 1\nADVANCE 15\nRELEASE 1\nTERMINATE 1\n"
                                  "START 3\nCLEAR\nSTART 3\n",
                                  2);
    assert_string_equal(rows, "2,20,1,GENERATE 10,5\n2,25,2,SEIZE 1,\n2,25,3,ADVANCE 15,15\n"
                              "2,40,4,RELEASE 1,\n2,40,5,TERMINATE 1,\n");
}

/* Of its 1,000 laps, only the first and the way back into the second are new. */
static void the_laps_of_a_long_path_are_counted(void **state)
{
    g_autofree char *rows = trace("GENERATE ,,,1\nASSIGN 1,1000\nLap ADVANCE 2\nLOOP 1,Lap\n"
                                  "TERMINATE 1\nSTART 1\n",
                                  1);
    assert_contains(rows, "1,2,3,ADVANCE 2,2\n1,…,,1997 more moves along the same ways,\n"
                          "1,2000,5,TERMINATE 1,\n");
}

static void the_first_to_enter_a_block_stands_for_it(void **state)
{
    g_autoptr(GpssRecipe) recipe = new_recipe("GENERATE 1\nTEST E AC1,3,Out\nADVANCE 1\n"
                                              "Out TERMINATE 1\nSTART 9\n");
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(int32_t));
    g_autoptr(GArray) xacts = gpss_paths_find_first(
        recipe, g_array_append_vals(blocks, (int32_t[]){3, 1, 2}, 3), NULL, NULL);
    assert_int_equal(xacts->len, 2);
    assert_int_equal(g_array_index(xacts, int64_t, 0), 1);
    assert_int_equal(g_array_index(xacts, int64_t, 1), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_runs_from_birth_to_the_end),
        cmocka_unit_test(the_laps_of_a_long_path_are_counted),
        cmocka_unit_test(the_first_to_enter_a_block_stands_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
