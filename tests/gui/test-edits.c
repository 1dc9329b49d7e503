/* That edits leave breakpoints on their lines, are one step to undo, and suit only their own text.
 */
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(breakpoints_survive_naming_a_number),
        cmocka_unit_test(breakpoints_survive_a_new_text),
    };
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autoptr(GFile) file = test_new_model_file(folder->path);
    test_start_window(file);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wb_session_end();
    return failures;
}
