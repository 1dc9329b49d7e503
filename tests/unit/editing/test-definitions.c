#include "support/support.h"

#include "lang/editing/definitions.h"
#include "lang/editing/fragments.h"

static const char shop[] = "; The shop\n"
                           "; Q$Desk - those who wait\n"
                           "        INITIAL   X$Stock,5    ; goods on the shelf\n"
                           "        INITIAL   X10,1        ; the tenth\n"
                           "        INITIAL   X2,1\n"
                           "* places to stand\n"
                           "Room    STORAGE   4\n"
                           "Desk    EQU       1            ; the counter\n"
                           "\n"
                           ";--- Customers ---\n"
                           "        GENERATE  10\n"
                           "        QUEUE     Desk\n"
                           "*       ADVANCE   1\n"
                           "****************\n"
                           "* Buying\n"
                           "****************\n"
                           "        SEIZE     Desk\n"
                           "        SAVEVALUE Stock-,1     ; one is sold\n"
                           "        SAVEVALUE Cash+,1      ; the takings\n"
                           "        TERMINATE 1\n";

/* Each as "name=meaning", parted by bars. */
static char *list_meanings(const char *text)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "shop.gps", NULL, NULL);
    assert_int_equal(model->n_errors, 0);
    g_autoptr(GPtrArray) definitions = gpss_definitions_new(model);
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < definitions->len; i++) {
        const GpssDefinition *row = definitions->pdata[i];
        assert_non_null(row->reading);
        g_string_append_printf(list, "%s%s=%s", i ? "|" : "", row->name,
                               row->meaning ? row->meaning : "");
    }
    return g_string_free(list, FALSE);
}

static void meanings_come_from_every_kind_of_comment_in_order(void **state)
{
    g_autofree char *list = list_meanings(shop);
    assert_string_equal(list, "Segment 1=Customers|Desk=the counter|Desk=those who wait|"
                              "Room=places to stand|2=|10=the tenth|Cash=the takings|"
                              "Stock=goods on the shelf|Desk=the counter");
}

/* With NULL, each gets its number. */
static char *rewrite(const char *text, const char *meaning)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "shop.gps", NULL, NULL);
    g_autoptr(GPtrArray) definitions = gpss_definitions_new(model);
    g_autoptr(GpssEdits) edits = gpss_edits_new(model);
    for (guint i = 0; i < definitions->len; i++) {
        g_autofree char *number = g_strdup_printf("№ %u", i);
        gpss_definition_set_meaning(definitions->pdata[i], meaning ? meaning : number, edits);
    }
    return gpss_edits_apply(edits, 0);
}

static void every_meaning_can_be_rewritten_and_is_read_back(void **state)
{
    g_autofree char *once = rewrite(shop, NULL), *twice = rewrite(once, NULL);
    g_autofree char *list = list_meanings(once);
    assert_string_equal(list, "Segment 1=№ 0|Desk=№ 1|Desk=№ 2|Room=№ 3|2=№ 4|10=№ 5|Cash=№ 6|"
                              "Stock=№ 7|Desk=№ 8");
    assert_string_equal(twice, once);
    assert_contains(once, "X$Stock,5    ; № 7\n");
    assert_contains(once, "Cash+,1      ; the takings\n");

    g_autofree char *cleared = rewrite(once, "");
    assert_null(strstr(cleared, "№"));
    assert_null(strstr(cleared, "; Cash"));
}

static void a_comment_with_no_semicolon_gets_one(void **state)
{
    g_autofree char *text = rewrite("GENERATE 10,5   Arrivals come\nTERMINATE\n", "3\nof them");
    assert_string_equal(text, "GENERATE 10,5   ; 3 of them\nTERMINATE\n");
}

static void assert_fragments(const char *text, const char *expected)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "shop.gps", NULL, NULL);
    g_autoptr(GArray) fragments = gpss_fragments_new(model);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < fragments->len; i++) {
        const GpssFragment *fragment = &g_array_index(fragments, GpssFragment, i);
        g_string_append_printf(list, "%d-%d %s|", fragment->first, fragment->last,
                               fragment->title ? fragment->title : "");
    }
    assert_string_equal(list->str, expected);
}

static void headings_divide_the_blocks(void **state)
{
    assert_fragments(shop, "1-2 Customers|3-6 Buying|");
    assert_fragments("* Cars\n* in detail\nGENERATE 1\n* wait\nADVANCE 1\nTERMINATE\n"
                     "* Cars\nGENERATE 9\nTERMINATE\n* SEIZE Old\nGENERATE 9\nTERMINATE 1\n",
                     "1-3 Cars|4-7 Cars (2)|");
    assert_fragments("GENERATE 1\nTERMINATE\n", "1-2 |");
    assert_fragments("*=== In\nA EQU 1\nGENERATE A\n*=== Out\nB EQU 2\nADVANCE B\nTERMINATE\n",
                     "1-1 In|2-3 Out|");
    assert_fragments("*=== Shop\nA EQU 1\nGENERATE A\n*=== Out\nADVANCE 2\nTERMINATE\n",
                     "1-1 |2-3 Out|");
    assert_fragments("GENERATE 1\nTERMINATE\n*=== Helper\nPROCEDURE One() BEGIN\nRETURN 1;\nEND;\n"
                     "GENERATE 9\nTERMINATE\n*=== Timer\nGENERATE 99\nTERMINATE 1\n",
                     "1-4 |5-6 Timer|");
    assert_fragments("", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meanings_come_from_every_kind_of_comment_in_order),
        cmocka_unit_test(every_meaning_can_be_rewritten_and_is_read_back),
        cmocka_unit_test(a_comment_with_no_semicolon_gets_one),
        cmocka_unit_test(headings_divide_the_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
