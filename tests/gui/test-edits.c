/* That edits leave breakpoints on their lines, are one step to undo, and suit only their own text.
 */
#include "app/document/buffer.h"
#include "app/document/run.h"
#include "app/shell/session.h"
#include "lang/editing/constants.h"
#include "support/support.h"
#include "support/tabs.h"

#define BARBER                                                                                     \
    "GENERATE 18,6\nQUEUE Line\nSEIZE Barber\nDEPART Line\nADVANCE 16,4\nRELEASE "                 \
    "Barber\nTERMINATE 1\n"

static WbDocument *new_document_with_breakpoints(void)
{
    WbDocument *document = wb_document_new("barber.gps", BARBER, NULL);
    wb_run_toggle_breakpoint(wb_document_get_run(document), (WbLine){NULL, 2});
    wb_run_toggle_breakpoint(wb_document_get_run(document), (WbLine){NULL, 3});
    wb_run_toggle_breakpoint(wb_document_get_run(document), (WbLine){NULL, 6});
    return document;
}

static void assert_breakpoints_are_a_line_lower(WbDocument *document)
{
    assert_int_equal(wb_document_translate(document)->n_errors, 0);
    for (int line = 1; line <= 8; line++)
        assert_int_equal(wb_run_has_breakpoint(wb_document_get_run(document), (WbLine){NULL, line}),
                         line == 3 || line == 4 || line == 7);
}

static void breakpoints_survive_naming_a_number(void **state)
{
    g_autoptr(WbDocument) document = new_document_with_breakpoints();
    g_autoptr(GpssEdits) edits = gpss_name_literal(wb_document_translate(document),
                                                   (GpssSpan){0, 5, 9}, "Service", NULL, NULL);
    assert_true(wb_document_apply_edits(document, edits));
    assert_breakpoints_are_a_line_lower(document);

    assert_false(wb_document_apply_edits(document, edits));
    gtk_text_buffer_undo(GTK_TEXT_BUFFER(wb_document_get_buffer(document)));
    g_autofree char *text = wb_document_dup_text(document);
    assert_string_equal(text, BARBER);
}

static void breakpoints_survive_a_new_text(void **state)
{
    g_autoptr(WbDocument) document = new_document_with_breakpoints();
    wb_document_replace_text(document, "* A barber\n" BARBER "START 100\n");
    assert_breakpoints_are_a_line_lower(document);
}

static void assert_text_and_breakpoints(WbDocument *document, const char *expected)
{
    g_autofree char *text = wb_document_dup_text(document);
    assert_string_equal(text, expected);
    for (int line = 1; line <= 200; line++)
        assert_int_equal(wb_run_has_breakpoint(wb_document_get_run(document), (WbLine){NULL, line}),
                         line == 70 || line == 150);
}

static void a_change_of_every_line_keeps_the_cursor_and_breakpoints(void **state)
{
    g_autoptr(GString) before = g_string_new(NULL), after = g_string_new(NULL);
    for (int i = 1; i <= 200; i++) {
        g_string_append_printf(before, "ADVANCE %d\n", i);
        g_string_append_printf(after, "    ADVANCE %d\n", i);
    }
    g_autoptr(WbDocument) document = wb_document_new("long.gps", before->str, NULL);
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(wb_document_get_buffer(document));
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_line_offset(buffer, &cursor, 99, 3);
    gtk_text_buffer_place_cursor(buffer, &cursor);
    wb_run_toggle_breakpoint(wb_document_get_run(document), (WbLine){NULL, 70});
    wb_document_replace_text(document, after->str);
    cursor = wb_buffer_get_cursor(buffer);
    assert_int_equal(wb_iter_get_line(&cursor), 100);
    assert_int_equal(wb_iter_get_column(&cursor), 4 + 4);

    wb_document_translate(document);
    wb_run_toggle_breakpoint(wb_document_get_run(document), (WbLine){NULL, 150});
    assert_text_and_breakpoints(document, after->str);
    gtk_text_buffer_undo(buffer);
    assert_text_and_breakpoints(document, before->str);
    gtk_text_buffer_redo(buffer);
    assert_text_and_breakpoints(document, after->str);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(breakpoints_survive_naming_a_number),
        cmocka_unit_test(breakpoints_survive_a_new_text),
        cmocka_unit_test(a_change_of_every_line_keeps_the_cursor_and_breakpoints),
    };
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autoptr(GFile) file = test_new_model_file(folder->path);
    test_start_window(file);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wb_session_end();
    return failures;
}
