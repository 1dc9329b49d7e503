#include "marked.h"

#include "lang/editing/constants.h"

static void expect_named(const char *text, const char *expected)
{
    g_auto(Marked) m = marked(text);
    g_autoptr(GpssEdits) edits =
        gpss_name_literal(m.model, marked_position(&m), "Mean", NULL, NULL);
    assert_non_null(edits);
    g_autofree char *named = gpss_edits_apply(edits, 0);
    assert_string_equal(named, expected);
}

static void expect_refused(const char *text, const char *name, const char *reason)
{
    g_auto(Marked) m = marked(text);
    g_autoptr(GError) error = NULL;
    assert_null(gpss_name_literal(m.model, marked_position(&m), name, NULL, &error));
    assert_contains(error->message, reason);
}

static void the_definition_goes_above_the_first_statement(void **state)
{
    expect_named("* Їдальня\n        GENERATE  1|8,6 ; 18\n",
                 "* Їдальня\nMean    EQU       18\n        GENERATE  Mean,6 ; 18\n");
    expect_named("\tGENERATE\t5\n\tADVANCE\t(Exponential(1,0,2.50|))",
                 "Mean\tEQU\t2.50\n\tGENERATE\t5\n\tADVANCE\t(Exponential(1,0,Mean))");
    expect_named("Low EQU 1\nHigh EQU 2\n\nASSIGN 1,|-3",
                 "Low EQU 1\nHigh EQU 2\nMean EQU -3\n\nASSIGN 1,Mean");
    expect_named("Low EQU 1\nHigh EQU (Low+|2)", "Low EQU 1\nMean EQU 2\nHigh EQU (Low+Mean)");
    expect_named("ADVANCE (|7)", "Mean EQU     7\nADVANCE (Mean)");
    expect_named("PROCEDURE F_()\nRETURN |4;", "Mean EQU 4\nPROCEDURE F_()\nRETURN Mean;");
}

static void refusals_say_why(void **state)
{
    expect_refused("ADVANCE P|1", "Mean", "Put the cursor on a number");
    expect_refused("Low EQU |1", "Mean", "Put the cursor on a number");
    expect_refused("QUEUE Line\nADVANCE |1", "line", "already has the name");
    expect_refused("ADVANCE |1", "N", "already means something");
}

static void suggested_names_are_free(void **state)
{
    g_auto(Marked) m = marked("Service EQU 1\nADVANCE Service\nADVANCE |2");
    g_autoptr(GArray) literals = gpss_literals_list(m.model);
    assert_int_equal(literals->len, 1);
    g_autofree char *name =
        gpss_literal_suggest_name(m.model, gpss_literals_find(literals, marked_position(&m)));
    assert_string_equal(name, "Service_2");
    /* With nothing in its way, a name needs no number. */
    g_auto(Marked) plain = marked("SAVEVALUE Sum,|2");
    g_autoptr(GArray) numbers = gpss_literals_list(plain.model);
    g_autofree char *plain_name = gpss_literal_suggest_name(
        plain.model, gpss_literals_find(numbers, marked_position(&plain)));
    assert_string_equal(plain_name, "Constant");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_definition_goes_above_the_first_statement),
        cmocka_unit_test(refusals_say_why),
        cmocka_unit_test(suggested_names_are_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
