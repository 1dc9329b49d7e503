#include "marked.h"

#include "lang/editing/command-files.h"
#include "lang/editing/comment.h"
#include "lang/editing/indent.h"
#include "lang/editing/outline.h"
#include "lang/editing/uses.h"
#include "support/support.h"

/* 0 if there is none. */
static int definition_line(const char *text)
{
    g_auto(Marked) m = marked(text);
    g_autoptr(GArray) uses = gpss_uses_find(m.model, marked_position(&m));
    const GpssNameUse *definition = gpss_uses_find_definition(uses, marked_position(&m));

    return definition ? definition->span.line : 0;
}

static void test_definitions(void **state)
{
    assert_int_equal(definition_line("TRANSFER ,Do|ne\nBUFFER\nDone TERMINATE"), 3);
    assert_int_equal(definition_line("Tills EQU 1\nTills STORAGE 2\nTEST E S$Tills|,0"), 2);
    assert_int_equal(definition_line("QUEUE Desk\nSEIZE Desk\nRELEASE |Desk"), 2);
    assert_int_equal(definition_line("Low EQU 1\nPROCEDURE F_(Low)\nRETURN L|ow;"), 2);
    assert_int_equal(definition_line("ADVANCE (F|_())\nPROCEDURE F_() RETURN 1;"), 2);
    assert_int_equal(definition_line("ENTER Ti|lls"), 0);
}

static void expect_renamed(const char *text, const char *name, const char *expected)
{
    g_auto(Marked) m = marked(text);
    g_autoptr(GpssEdits) edits = gpss_rename(m.model, marked_position(&m), name, NULL);

    assert_non_null(edits);
    g_autofree char *renamed = gpss_edits_apply(edits, 0);
    assert_string_equal(renamed, expected);
}

static void test_renaming(void **state)
{
    expect_renamed("* Line ї\nQUEUE Li|ne ; Line\nTEST L q$LINE,Lines\nWRITE \"Line\"", "Hall",
                   "* Line ї\nQUEUE Hall ; Line\nTEST L q$Hall,Lines\nWRITE \"Line\"");
    expect_renamed("Do|ne TERMINATE\nWay FUNCTION P1,D1\n1,Done", "Out",
                   "Out TERMINATE\nWay FUNCTION P1,D1\n1,Out");
    expect_renamed(
        "L|ow EQU 1\nPROCEDURE F_(Low) RETURN Low;\nPROCEDURE G_() BEGIN Top=1; Low=2; END;",
        "Least",
        "Least EQU 1\nPROCEDURE F_(Low) RETURN Low;\nPROCEDURE G_() BEGIN Top=1; Least=2; END;");
    expect_renamed("Ti|lls STORAGE 1\nEXPERIMENT Try() DoCommand(Catenate(\"Tills STORAGE \",2));",
                   "Desks",
                   "Desks STORAGE 1\nEXPERIMENT Try() DoCommand(Catenate(\"Desks STORAGE \",2));");
    expect_renamed("SEIZE cle|rk", "Clerk", "SEIZE Clerk");
}

static void test_renaming_keeps_columns(void **state)
{
    expect_renamed("Do|ne    TERMINATE 1     ; out\n        TRANSFER  ,Done ; back", "Finish",
                   "Finish  TERMINATE 1     ; out\n        TRANSFER  ,Finish ; back");
    expect_renamed("Wait|ing  TRANSFER  .5,Waiting,Waiting   ; loop", "Hold",
                   "Hold     TRANSFER  .5,Hold,Hold         ; loop");
    expect_renamed("Do|ne  BUFFER     ; too long", "Finished", "Finished BUFFER  ; too long");
    expect_renamed("Do|ne WRITE \"a   b\"  ", "Finish", "Finish WRITE \"a   b\"  ");
}

static void expect_refusal(const char *text, const char *name, const char *reason)
{
    g_auto(Marked) m = marked(text);
    g_autoptr(GError) error = NULL;

    assert_null(gpss_rename(m.model, marked_position(&m), name, &error));
    assert_contains(error->message, reason);
}

static void test_refusals(void **state)
{
    expect_refusal("QUEUE Li|ne", "Q1", "already means");
    expect_refusal("QUEUE Li|ne", "seize", "already means");
    expect_refusal("QUEUE Li|ne", "Черга", "Latin letter");
    expect_refusal("QUEUE Li|ne", "", "Latin letter");
    expect_refusal("QUEUE Li|ne\nQUEUE Hall", "hall", "on line 2");
    expect_refusal("PROCEDURE F_(L|ow) RETURN Low+High;", "High", "already has");
    expect_refusal("QUEUE Li|ne\nDEPART Line,(", "Hall", "line with an error");
    expect_refusal("QUE|UE Line", "Hall", "cursor on a name");
}

static void test_included_files_are_renamed_once(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autofree char *path = test_folder_write(folder, "more.txt", "DEPART Line\n");
    g_autoptr(GpssFiles) files = gpss_files_new(folder->path, NULL);
    g_autoptr(GpssModel) model = gpss_model_new(
        "QUEUE Line\nINCLUDE \"more.txt\"\nINCLUDE \"more.txt\"", "test.gps", NULL, files);
    g_autoptr(GpssEdits) edits = gpss_rename(model, (GpssSpan){1, 1, 8}, "Hall", NULL);
    g_autofree char *own = gpss_edits_apply(edits, 0), *included = gpss_edits_apply(edits, 1);

    assert_int_equal(edits->list->len, 2);
    assert_contains(own, "QUEUE Hall\n");
    assert_string_equal(included, "DEPART Hall\n");

    g_autoptr(GpssModel) broken =
        gpss_model_new("QUEUE Line\nINCLUDE \"gone.txt\"", "test.gps", NULL, files);
    g_autoptr(GError) error = NULL;
    assert_null(gpss_rename(broken, (GpssSpan){0, 1, 8}, "Hall", &error));
    assert_contains(error->message, "included file cannot be read");
}

static void test_outline(void **state)
{
    g_auto(Marked) m = marked("|Tills STORAGE 2\nGENERATE   5 ; cars\nBUFFER\nDone  TERMINATE "
                              "1\nPROCEDURE F_() RETURN;\nSTART 1");
    g_autoptr(GArray) outline = gpss_outline_new(m.model, 0);
    g_autoptr(GString) all = g_string_new(NULL);

    for (guint i = 0; i < outline->len; i++) {
        const GpssLandmark *landmark = &g_array_index(outline, GpssLandmark, i);

        g_string_append_printf(all, "%d%s%s/%s\n", landmark->span.line,
                               landmark->nested ? ">" : " ", landmark->title,
                               landmark->detail ? landmark->detail : "");
    }
    assert_string_equal(
        all->str,
        "1 Tills/STORAGE 2\n2 GENERATE 5/cars\n4>Done/TERMINATE 1\n5 F_/PROCEDURE\n6 START 1/\n");
}

static void test_a_new_line_starts_under_the_verb(void **state)
{
    static const char *const cases[][2] = {
        {"Done  TERMINATE\n", "      "},
        {"Каса\tseize 1", "    \t"},
        {"  SEIZE Queue", "  "},
        {"* SEIZE A", ""},
        {" Wait = 1;", " "},
        {"\n", ""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *blanks = gpss_indent_after(cases[i][0], "");
        assert_string_equal(blanks, cases[i][1]);
    }
    g_autofree char *pushed = gpss_indent_after("Longer QUEUE A", " SEIZE A\n   ADVANCE 1\n ; a\n");
    assert_string_equal(pushed, "   ");
}

static void test_comments(void **state)
{
    g_autofree char *off = gpss_toggle_comment("  SEIZE A\n\n; note");
    g_autofree char *on = gpss_toggle_comment(off);
    g_autofree char *bare = gpss_toggle_comment("  ;SEIZE A");

    assert_string_equal(off, "*   SEIZE A\n\n* ; note");
    assert_string_equal(on, "  SEIZE A\n\n; note");
    assert_string_equal(bare, "  SEIZE A");
}

static char *list_command_files(const TestFolder *folder, const GpssModel *model, const char *name)
{
    g_autoptr(GpssFiles) files = gpss_files_new(folder->path, NULL);
    g_autoptr(GPtrArray) read = g_ptr_array_new();
    g_autoptr(GPtrArray) found = gpss_command_files_find(model, files, read, name);
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < found->len; i++) {
        const GpssCommandFile *file = found->pdata[i];
        g_string_append_printf(list, "%c%s", file->follows ? '+' : '-', file->name);
    }
    return g_string_free(list, FALSE);
}

static void command_files_are_told_from_data_and_other_models(void **state)
{
    static const char *const texts[][2] = {
        {"own.gps", "GENERATE 5\nQUEUE Line\nSEIZE Clerk\nTERMINATE\n"},
        {"other.gps", "GENERATE 5\nSEIZE Clerk\nTERMINATE\n"},
        {"broken.txt", "SHOW qt$LINE+\n"},
        {"comment.txt", "* Line\nSTART 1 ; Line\n"},
        {"data.txt", "Line Clerk\n5 7\n"},
        {"runs.txt", "SHOW QT$Line\nSHOW FR$Clerk\n"},
    };
    g_autoptr(TestFolder) folder = test_folder_new();
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(test_folder_write(folder, texts[i][0], texts[i][1]));
    g_autoptr(GpssModel) model = gpss_model_new(texts[0][1], texts[0][0], NULL, NULL);

    g_autofree char *of_line = list_command_files(folder, model, "Line");
    assert_string_equal(of_line, "+broken.txt+runs.txt");
    g_autofree char *of_clerk = list_command_files(folder, model, "Clerk");
    assert_string_equal(of_clerk, "-runs.txt");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(command_files_are_told_from_data_and_other_models),
        cmocka_unit_test(test_definitions),
        cmocka_unit_test(test_renaming),
        cmocka_unit_test(test_refusals),
        cmocka_unit_test(test_included_files_are_renamed_once),
        cmocka_unit_test(test_renaming_keeps_columns),
        cmocka_unit_test(test_outline),
        cmocka_unit_test(test_a_new_line_starts_under_the_verb),
        cmocka_unit_test(test_comments),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
