/* That closed tabs, dialogs and windows leave nothing behind. */
#include "app/document/run.h"
#include "app/editor/editor.h"
#include "app/shell/session.h"
#include "support/support.h"
#include "support/tabs.h"

static WbWindow *window;
static TestFolder *folder;
static GFile *file;

/* The widgets that should be freed and so far are not. */
static GPtrArray *doomed;

static void cross_out(gpointer unused, GObject *widget)
{
    g_ptr_array_remove_fast(doomed, widget);
}

/* All widgets share one tooltip. */
static void expect_freed(GtkWidget *widget)
{
    if (g_str_equal(G_OBJECT_TYPE_NAME(widget), "GtkTooltipWindow"))
        return;
    g_ptr_array_add(doomed, widget);
    g_object_weak_ref(G_OBJECT(widget), cross_out, NULL);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        expect_freed(child);
}

static void assert_all_freed(void)
{
    for (int frame = 0; frame < 100 && doomed->len > 0; frame++)
        test_await_frame(window);
    guint left = doomed->len;
    for (guint i = 0; i < left; i++)
        print_error("not freed: %s\n", G_OBJECT_TYPE_NAME(doomed->pdata[i]));
    g_ptr_array_set_size(doomed, 0);
    assert_int_equal(left, 0);
}

static GtkWindow *find_other_window(WbWindow *parent)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (GList *other = windows; other; other = other->next)
        if (other->data != window && other->data != parent && gtk_widget_get_visible(other->data))
            return other->data;
    return NULL;
}

static GtkWindow *open_window(WbWindow *parent, const char *action)
{
    test_activate(parent, action);
    while (!find_other_window(parent))
        g_main_context_iteration(NULL, TRUE);
    return find_other_window(parent);
}

static GtkTextBuffer *get_buffer(void)
{
    return gtk_text_view_get_buffer(GTK_TEXT_VIEW(test_get_view(window)));
}

static void a_tab_closed_with_its_outline_open_frees_its_widgets(void **state)
{
    wb_window_open(window, file);
    test_run_model(window);
    test_activate(window, "find");
    test_activate(window, "outline");
    expect_freed(gtk_widget_get_parent(wb_window_get_editor(window)));
    test_close_tab(window);
    assert_all_freed();
}

static void a_tab_closed_with_its_context_menu_open_frees_the_menu(void **state)
{
    wb_window_open(window, file);
    test_await_frame(window);
    gtk_widget_activate_action(GTK_WIDGET(test_get_view(window)), "menu.popup", NULL);
    test_await_frame(window);
    GtkWidget *menu =
        gtk_widget_get_ancestor(gtk_window_get_focus(GTK_WINDOW(window)), GTK_TYPE_POPOVER_MENU);
    assert_non_null(menu);
    expect_freed(menu);
    test_close_tab(window);
    assert_all_freed();
}

static void a_closed_tab_leaves_no_handler_on_the_settings(void **state)
{
    wb_window_open(window, file);
    test_await_frame(window);
    GtkWidget *scroller = gtk_widget_get_parent(GTK_WIDGET(test_get_view(window)));
    test_close_tab(window);
    assert_int_equal(g_signal_handler_find(gtk_settings_get_default(), G_SIGNAL_MATCH_DATA, 0, 0,
                                           NULL, NULL, scroller),
                     0);
}

static void a_closed_tab_frees_its_buffer_and_view(void **state)
{
    wb_window_open(window, file);
    test_run_model(window);
    wb_run_toggle_breakpoint(wb_document_get_run(wb_window_get_document(window)),
                             (WbLine){NULL, 3});
    test_type_half_a_word(window);
    gpointer view = test_get_view(window), buffer = get_buffer();
    g_object_add_weak_pointer(view, &view);
    g_object_add_weak_pointer(buffer, &buffer);
    test_close_tab(window);
    for (int frame = 0; frame < 100 && (view || buffer); frame++)
        test_await_frame(window);
    assert_null(view);
    assert_null(buffer);
}

/* A snippet selects its first field, after which GTK itself may keep the buffer. */
static void a_tab_closed_in_a_snippet_frees_its_view_and_text(void **state)
{
    wb_window_open(window, file);
    test_activate(window, "go-to-editor");
    test_activate(window, "insert-snippet::server");
    test_await_frame(window);
    g_autoptr(GtkTextBuffer) buffer = g_object_ref(get_buffer());
    expect_freed(GTK_WIDGET(test_get_view(window)));
    test_close_tab(window);
    assert_all_freed();
    assert_int_equal(gtk_text_buffer_get_char_count(buffer), 0);
    assert_false(gtk_text_buffer_get_can_undo(buffer));
}

static void closed_dialogs_and_windows_free_their_widgets(void **state)
{
    static const char *const actions[] = {
        "model-settings",  "go-to-line", "reopen-with-encoding",
        "export-document", "about",      "new-window",
    };
    wb_window_open(window, file);
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        GtkWindow *other = open_window(window, actions[i]);
        expect_freed(GTK_WIDGET(other));
        gtk_window_close(other);
        assert_all_freed();
    }
    test_close_tab(window);
}

static void lasting_windows_are_made_once_and_outlive_their_parent(void **state)
{
    static const char *const actions[] = {"preferences", "shortcuts"};
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        WbWindow *parent = WB_WINDOW(open_window(window, "new-window"));
        g_autoptr(GtkWindow) lasting = g_object_ref(open_window(parent, actions[i]));
        gtk_window_close(lasting);
        expect_freed(GTK_WIDGET(parent));
        gtk_window_close(GTK_WINDOW(parent));
        assert_all_freed();

        assert_ptr_equal(open_window(window, actions[i]), lasting);
        assert_ptr_equal(gtk_window_get_transient_for(lasting), window);
        assert_ptr_equal(gtk_window_get_group(lasting), gtk_window_get_group(GTK_WINDOW(window)));
        gtk_window_close(lasting);
    }
}

static int start(void **state)
{
    folder = test_folder_new();
    file = test_new_model_file(folder->path);
    doomed = g_ptr_array_new();
    g_autofree char *path = test_folder_write(folder, "first.gps", "* This tab stays open.\n");
    g_autoptr(GFile) first = g_file_new_for_path(path);
    window = test_start_window(first);
    return 0;
}

static int finish(void **state)
{
    wb_session_end();
    g_object_unref(file);
    test_folder_free(folder);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tab_closed_with_its_outline_open_frees_its_widgets),
        cmocka_unit_test(a_tab_closed_with_its_context_menu_open_frees_the_menu),
        cmocka_unit_test(a_closed_tab_leaves_no_handler_on_the_settings),
        cmocka_unit_test(a_tab_closed_in_a_snippet_frees_its_view_and_text),
        cmocka_unit_test(a_closed_tab_frees_its_buffer_and_view),
        cmocka_unit_test(closed_dialogs_and_windows_free_their_widgets),
        cmocka_unit_test(lasting_windows_are_made_once_and_outlive_their_parent),
    };
    return cmocka_run_group_tests(tests, start, finish);
}
