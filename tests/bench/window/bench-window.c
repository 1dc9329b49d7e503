/* How soon the window is up with a model, and whether opening, running and closing grows memory. */
#include "app/application.h"
#include "app/editor/editor.h"
#include "app/run/run.h"
#include "app/session.h"
#include "base/language.h"
#include "support/support.h"

#include <malloc.h>
#include <time.h>

enum {
    WARM_UP_CYCLES = 30,
    CYCLES = 200
};

static const char model[] = "Waits   QTABLE    Line,0,5,20\n"
                            "        GENERATE  18,6\n"
                            "        QUEUE     Line\n"
                            "        SEIZE     Barber\n"
                            "        DEPART    Line\n"
                            "        ADVANCE   16,4\n"
                            "        RELEASE   Barber\n"
                            "        TERMINATE 1\n"
                            "        START     1000\n";

static const char *const panels[] = {"diagram", "report", "charts", "study", "debug"};

static int live_objects;

static void raise_flag(bool *flag)
{
    *flag = true;
}

static void await_frame(WbWindow *window)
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

static void count_freed(gpointer data, GObject *object)
{
    live_objects--;
}

static void count_until_freed(gpointer object)
{
    live_objects++;
    g_object_weak_ref(object, count_freed, NULL);
}

static void open_run_and_close(WbWindow *window, GFile *file, int cycle)
{
    WbDocument *document = wb_window_open(window, file);
    count_until_freed(document);
    count_until_freed(wb_document_get_buffer(document));
    count_until_freed(wb_editor_get_view(WB_EDITOR(wb_window_get_editor(window))));
    g_action_group_activate_action(G_ACTION_GROUP(window), "run", NULL);
    while (wb_run_get_state(wb_document_get_run(document)) != WB_RUN_FINISHED)
        g_main_context_iteration(NULL, TRUE);
    wb_window_show_panel(window, panels[cycle % G_N_ELEMENTS(panels)]);
    await_frame(window);
    g_action_group_activate_action(G_ACTION_GROUP(window), "close-tab", NULL);
    await_frame(window);
}

/* Timers and workers let go of a closed document a moment later. */
static double settled_heap_kib(void)
{
    bool late = false;
    g_timeout_add_once(1000, (GSourceOnceFunc)raise_flag, &late);
    while (!late)
        g_main_context_iteration(NULL, TRUE);
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1024;
}

int main(void)
{
    gint64 start = g_get_monotonic_time();
    gpss_language_init("en");
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autofree char *path = test_folder_write(folder, "barber.gps", model);
    g_autoptr(GFile) file = g_file_new_for_path(path);

    g_autoptr(WbApplication) application = wb_application_new();
    g_application_register(G_APPLICATION(application), NULL, NULL);
    g_application_open(G_APPLICATION(application), &file, 1, "");
    WbWindow *window = WB_WINDOW(gtk_application_get_active_window(GTK_APPLICATION(application)));
    await_frame(window);
    g_print("window up with a model: %.2f s, %.2f s of CPU (target: under 1 s)\n",
            (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC,
            (double)clock() / CLOCKS_PER_SEC);

    for (int cycle = 0; cycle < WARM_UP_CYCLES; cycle++)
        open_run_and_close(window, file, cycle);
    double before = settled_heap_kib();
    for (int cycle = 0; cycle < CYCLES; cycle++)
        open_run_and_close(window, file, cycle);
    double after = settled_heap_kib();
    g_print("%d cycles of open, run and close: heap %.0f -> %.0f KiB, %d objects left "
            "(target: no growth, 0)\n",
            CYCLES, before, after, live_objects);
    wb_session_end();
    return live_objects == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
