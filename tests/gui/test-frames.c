/* That a frame shows all of the window. A GTK warning ends the test. */
#include "app/shell/session.h"
#include "support/support.h"
#include "support/tabs.h"

static gboolean ask_for_layout(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                               gpointer view)
{
    gtk_widget_queue_allocate(view);
    return FALSE;
}

/* As the list of completions and the context menu do, at moments that a test cannot choose. */
static void an_editor_that_asks_for_a_layout_too_late_is_still_drawn(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autoptr(GFile) file = test_new_model_file(folder->path);
    WbWindow *window = test_start_window(file);

    g_signal_add_emission_hook(g_signal_lookup("paint", GDK_TYPE_FRAME_CLOCK), 0, ask_for_layout,
                               test_get_view(window), NULL);
    gtk_widget_queue_draw(GTK_WIDGET(test_get_view(window)));
    test_await_frame(window);
    wb_session_end();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_editor_that_asks_for_a_layout_too_late_is_still_drawn),
    };
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
