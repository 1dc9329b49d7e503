#include "support/support.h"

#include "lang/editing/listing.h"

enum {
    COLUMNS = 50
};

static char *wrap(const char *text)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "model.gps", NULL, NULL);
    return gpss_listing_new(model, 0, COLUMNS);
}

static void a_comment_goes_on_as_a_comment(void **state)
{
    g_autofree char *listing =
        wrap("\tADVANCE 5 ; клієнт чекає, доки майстер зробить SEIZE Barber\n"
             "* a long heading that does not end before TERMINATE 1\n");
    assert_string_equal(listing, "        ADVANCE 5 ; клієнт чекає, доки майстер\n"
                                 "                  ; зробить SEIZE Barber\n"
                                 "* a long heading that does not end before\n"
                                 "* TERMINATE 1\n");
}

static void a_statement_goes_on_after_an_arrow(void **state)
{
    g_autofree char *listing = wrap("F FUNCTION RN1,C6\n"
                                    "0,10000/.2,20000/.4,30000/.6,40000/.8,50000/1,6000000\n");
    assert_string_equal(listing, "F FUNCTION RN1,C6\n"
                                 "0,10000/.2,20000/.4,30000/.6,40000/.8,50000/\n"
                                 "                  → 1,6000000\n");
}

/* Whatever the length of the statement, with or without a semicolon. */
static void wrapping_comments_leaves_the_same_model(void **state)
{
    for (int indent = 0; indent <= 2 * 36; indent++) {
        g_autofree char *text = g_strdup_printf(
            "%*sGENERATE 10,5  %s Прихід і TERMINATE 1 ADVANCE 2 ADVANCE 3 ADVANCE 4 ADVANCE 5\n",
            indent / 2, "", indent % 2 ? ";" : "");
        g_autofree char *listing = wrap(text);
        g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
        for (GStrv line = lines; *line; line++)
            assert_true(g_utf8_strlen(*line, -1) <= COLUMNS);
        g_autoptr(GpssModel) model = gpss_model_new(listing, "model.gps", NULL, NULL);
        assert_int_equal(model->n_errors, 0);
        assert_int_equal(model->n_blocks, 1);
        assert_contains(listing, " 5\n");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_comment_goes_on_as_a_comment),
        cmocka_unit_test(a_statement_goes_on_after_an_arrow),
        cmocka_unit_test(wrapping_comments_leaves_the_same_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
