#include "marked.h"

#include "lang/editing/complete.h"
#include "lang/editing/hint.h"
#include "lang/editing/snippets.h"

#define SHOP                                                                                       \
    "Tills STORAGE 2\nPace EQU 3\nDelay FUNCTION RN1,C2\n0,0/1,2\n"                                \
    "GENERATE 5\nQUEUE Line\nBack SEIZE Clerk\nASSIGN Items,1\nDone TERMINATE 1\n"

static void expect_proposals(const char *text, const char *expected)
{
    g_auto(Marked) m = marked(text);
    GpssPlace place = gpss_place_find(m.text, m.line, m.column);
    g_autoptr(GArray) proposals = gpss_complete(m.model, m.names, &place);
    g_autoptr(GString) all = g_string_new(NULL);

    for (guint i = 0; i < proposals->len; i++)
        g_string_append_printf(all, "%s%s", i ? " " : "",
                               g_array_index(proposals, GpssProposal, i).text);
    assert_string_equal(all->str, expected);
}

static void test_verbs(void **state)
{
    expect_proposals("  ad|", "ADOPT ADVANCE");
    expect_proposals("10 Top se|", "SEEK SEIZE SELECT");
    expect_proposals("sto|", "STOP");
    expect_proposals("Tills sto|", "STORAGE");
    expect_proposals("lim|", "limited");
}

static void test_operators_and_words(void **state)
{
    expect_proposals("TEST |", "E NE G GE L LE");
    expect_proposals("GATE sn|", "SNE SNF SNV");
    expect_proposals("LINK Pile,|", "FIFO LIFO");
    expect_proposals("UNLINK g|", "G GE");
    expect_proposals("SELECT MIN 1,1,4,,QT|", "QT");
}

static void test_names_of_the_right_kind(void **state)
{
    expect_proposals(SHOP "ENTER |", "Tills");
    expect_proposals(SHOP "RELEASE |", "Clerk");
    expect_proposals(SHOP "RELEASE Cl|", "Clerk");
    expect_proposals(SHOP "DEPART |", "Line");
    expect_proposals(SHOP "TRANSFER ,|", "Back Done");
    expect_proposals(SHOP "TRANSFER .5 Back D|", "Done");
    expect_proposals(SHOP "TRANSFER FN,|", "Delay");
    expect_proposals(SHOP "GATE SNF |", "Tills");
    expect_proposals(SHOP "GATE NU |", "Clerk");
    expect_proposals(SHOP "TEST L Q$Line,(1+2),|", "Back Done");
    expect_proposals(SHOP "ENTER Tills |", "");
}

static void test_values(void **state)
{
    expect_proposals(SHOP "TEST L Q$|", "Line");
    expect_proposals(SHOP "ADVANCE 2,FN$|", "Delay");
    expect_proposals(SHOP "ADVANCE (2#Q*|", "Items");
    expect_proposals(SHOP "ADVANCE pa|", "Pace Pareto(");
    expect_proposals(SHOP "ADVANCE (expo|", "Exponential(");
    expect_proposals(SHOP "SHOW 1 + qm|", "QM$");
}

static void test_nothing_in_comments_and_strings(void **state)
{
    expect_proposals("* ad|", "");
    expect_proposals("ADVANCE 1 ; черга ad|", "");
    expect_proposals("WRITE \"qm|\"", "");
    expect_proposals("PROCEDURE F_() /* one\n wh| */ RETURN;", "");
}

static void test_plus(void **state)
{
    expect_proposals("PROCEDURE F_(Whole) BEGIN\nRETURN 1; wh|=2;\nEND;", "Whole WHILE");
    expect_proposals("PROCEDURE F_() BEGIN\nRETURN 1;\nEND;\nadv|", "ADVANCE");
    expect_proposals("PROCEDURE F_() IF (1) THEN RETURN 1;\nELSE RETURN 2;\nADVANCE (f_|", "F_(");
}

static void expect_hint(const char *text, const char *term, const char *part)
{
    g_auto(Marked) m = marked(text);
    GpssPlace place = gpss_place_find(m.text, m.line, m.column);
    g_auto(GpssHint) hint = {0};

    assert_true(gpss_hint_for_word(&place, &hint) || gpss_hint_for_slot(&place, &hint));
    assert_string_equal(hint.term, term);
    assert_contains(hint.text, part);
}

static void test_hints(void **state)
{
    expect_hint("ADVANCE 16,|", "B", "uniform");
    expect_hint("ADVANCE 1|6,4", "A", "mean");
    expect_hint("GENERATE ,,,|8", "D", "How many");
    expect_hint("ADVANCE (Exponential(1,(1+2),|", "Scale", "not a rate");
    expect_hint("ADVANCE (Exponential(1,0,5)),|", "B", "uniform");
    expect_hint("WRITE (1+|", "A", "value to write");
    expect_hint("UNLINK L Pile,|", "B", "Where");
    expect_hint("GATE S|E Tills", "SE", "empty");
    expect_hint("LOGIC I| Green", "I", "Invert");
    expect_hint("COUNT M|IN 1,1,4,,Q", "MIN", "share the smallest");
    expect_hint("SELECT M|IN 1,1,4,,Q", "MIN", "The one with");
    expect_hint("UNLINK Pile,Next,A|LL", "ALL", "No limit");
    expect_hint("CLEAR O|FF", "OFF", "Keep");
    expect_hint("TEST E S|E$Tills,1", "SE$Name", "1 if");
    expect_hint("QUEUE Q|1", "Q$Name", "length");
    expect_hint("Top ADV|ANCE 1", "ADVANCE A,[B]", "Delays");
}

static void test_any_position_of_any_text(void **state)
{
    const char *text =
        "* ї\n$*,,)) \"x\nADVANCE ((((,,,,,,,,,,,,1 2 3\nSEIZE ,,,,,,,,,,,ї\nEND END;\n"
        "GATE ZZ a\nSHOW Normal(1,2,3,4,5,6,7,8,9,0,1,2\nPROCEDURE /* open";
    g_autoptr(GpssModel) model = gpss_model_new(text, "test.gps", NULL, NULL);
    g_autoptr(GpssNames) names = gpss_names_new(model);

    for (int line = 1; line <= 9; line++) {
        for (int column = 1; column <= 40; column++) {
            GpssPlace place = gpss_place_find(text, line, column);
            g_auto(GpssHint) slot = {0}, word = {0};

            assert_in_range(place.typed, 0, strlen(place.word));
            assert_true(!gpss_hint_for_slot(&place, &slot) || slot.text);
            assert_true(!gpss_hint_for_word(&place, &word) || word.text);
            g_array_unref(gpss_complete(model, names, &place));
        }
    }
}

static void test_snippets_translate(void **state)
{
    g_autoptr(GRegex) field = g_regex_new("\\{(\\d):([^}]*)\\}", 0, 0, NULL);

    for (const GpssSnippet *snippet = gpss_snippets; snippet->id; snippet++) {
        g_autoptr(GString) text = g_string_new(snippet->body);
        g_autoptr(GMatchInfo) match = NULL;

        for (g_regex_match(field, snippet->body, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *whole = g_match_info_fetch(match, 0);
            g_autofree char *repeat = g_match_info_expand_references(match, "{\\1}", NULL);
            g_autofree char *value = g_match_info_fetch(match, 2);

            g_string_replace(text, whole, value, 0);
            g_string_replace(text, repeat, value, 0);
        }
        g_autoptr(GpssModel) model = gpss_model_new(text->str, snippet->id, NULL, NULL);
        assert_int_equal(model->n_diagnostics, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_verbs),
        cmocka_unit_test(test_operators_and_words),
        cmocka_unit_test(test_names_of_the_right_kind),
        cmocka_unit_test(test_values),
        cmocka_unit_test(test_nothing_in_comments_and_strings),
        cmocka_unit_test(test_plus),
        cmocka_unit_test(test_hints),
        cmocka_unit_test(test_any_position_of_any_text),
        cmocka_unit_test(test_snippets_translate),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
