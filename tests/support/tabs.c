#include "support/tabs.h"

#include "app/application.h"
#include "app/document/analysis.h"
#include "app/document/run.h"
#include "app/editor/editor.h"
#include "base/language.h"

static const char model[] = "Waits   QTABLE    Line,0,5,20\n"
                            "        GENERATE  18,6\n"
                            "        QUEUE     Line\n"
                            "        SEIZE     Barber\n"
                            "        DEPART    Line\n"
                            "        ADVANCE   16,4\n"
                            "        RELEASE   Barber\n"
                            "        TERMINATE 1\n"
                            "        START     1000\n";

WbWindow *test_start_window(GFile *file)
{
    gpss_language_init("en");
    GApplication *application = G_APPLICATION(wb_application_new());
    g_application_register(application, NULL, NULL);
    g_application_open(application, &file, 1, "");
    WbWindow *window = WB_WINDOW(gtk_application_get_active_window(GTK_APPLICATION(application)));
    test_await_frame(window);
    return window;
}

GFile *test_new_model_file(const char *folder)
{
    GFile *file = g_file_new_build_filename(folder, "barber.gps", NULL);
    if (!g_file_set_contents(g_file_peek_path(file), model, -1, NULL))
        g_error("cannot write %s", g_file_peek_path(file));
    return file;
}

static void raise_flag(bool *flag)
{
    *flag = true;
}

void test_await_frame(WbWindow *window)
{
    bool painted = false;
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
    gulong handler =
        g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(raise_flag), &painted);
    gtk_widget_queue_draw(GTK_WIDGET(window));
    while (!painted)
        g_main_context_iteration(NULL, TRUE);
    g_signal_handler_disconnect(clock, handler);
}

void test_activate(WbWindow *window, const char *detailed_action)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(detailed_action, &name, &target, NULL);
    g_action_group_activate_action(G_ACTION_GROUP(window), name, target);
    test_await_frame(window);
}

GtkSourceView *test_get_view(WbWindow *window)
{
    return wb_editor_get_view(WB_EDITOR(wb_window_get_editor(window)));
}

void test_run_model(WbWindow *window)
{
    WbRun *run = wb_document_get_run(wb_window_get_document(window));
    test_activate(window, "run");
    while (wb_run_get_state(run) != WB_RUN_FINISHED)
        g_main_context_iteration(NULL, TRUE);
}

static bool shows_popover(GtkWidget *view)
{
    for (GtkWidget *child = gtk_widget_get_first_child(view); child;
         child = gtk_widget_get_next_sibling(child))
        if (GTK_IS_POPOVER(child) && gtk_widget_get_mapped(child))
            return true;
    return false;
}

void test_type_half_a_word(WbWindow *window)
{
    GtkWidget *view = GTK_WIDGET(test_get_view(window));
    WbAnalysis *analysis = wb_document_get_analysis(wb_window_get_document(window));
    g_signal_emit_by_name(view, "move-cursor", GTK_MOVEMENT_BUFFER_ENDS, 1, FALSE);
    gtk_widget_grab_focus(view);
    while (!gtk_widget_has_focus(view))
        g_main_context_iteration(NULL, TRUE);
    for (const char *key = " SEI"; *key; key++)
        g_signal_emit_by_name(view, "insert-at-cursor", (char[]){*key, '\0'});
    while (!shows_popover(view) || !wb_analysis_is_current(analysis))
        g_main_context_iteration(NULL, TRUE);
    test_await_frame(window);
}

void test_close_tab(WbWindow *window)
{
    WbDocument *document = wb_window_get_document(window);
    gtk_text_buffer_set_modified(GTK_TEXT_BUFFER(wb_document_get_buffer(document)), FALSE);
    g_object_add_weak_pointer(G_OBJECT(document), (gpointer *)&document);
    test_activate(window, "close-tab");
    gint64 deadline = g_get_monotonic_time() + G_TIME_SPAN_MINUTE;
    while (document) {
        if (g_get_monotonic_time() > deadline)
            g_error("the document of a closed tab is not freed");
        test_await_frame(window);
    }
}

void test_use_tab(WbWindow *window, GFile *file, int turn)
{
    static const char *const panels[] = {"diagram", "report", "charts", "study", "debug"};

    wb_window_open(window, file);
    test_run_model(window);
    wb_window_show_panel(window, panels[turn % G_N_ELEMENTS(panels)]);
    test_await_frame(window);
    test_type_half_a_word(window);
    test_close_tab(window);
}
