/* A flat-out run in the window, with each panel open in turn: how long the main loop stalls, and
 * how much slower the run is than with no window. */
#define _POSIX_C_SOURCE 200809L

#include "app/application.h"
#include "app/document/run.h"
#include "app/shell/session.h"
#include "base/language.h"
#include "support/support.h"
#include "timing.h"

#include <gsl/gsl_statistics_double.h>

enum {
    ROUNDS = 15,
    SETTLING_MS = 500,
};

#define MM1 "Waits   QTABLE    Line,0,2,30\n" MM1_BLOCKS "        START     8000000\n"
#define TRACE "GENERATE 1\nTRACE\nADVANCE 3\nTERMINATE 1\nSTART 1000000\n"

static const char *const panels[] = {"diagram", "report", "charts", "study", "debug"};

/* The main loop is at work from the end of one poll to the start of the next. */
static struct {
    Times woke, longest, busy;
} loop;

static Times thread_times(void)
{
    struct timespec cpu;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &cpu);
    return (Times){times_now().wall, (double)cpu.tv_sec * 1e3 + (double)cpu.tv_nsec / 1e6};
}

static int timed_poll(GPollFD *fds, guint count, int timeout)
{
    Times now = thread_times();
    Times turn = {now.wall - loop.woke.wall, now.cpu - loop.woke.cpu};

    loop.longest = times_worst(loop.longest, turn);
    loop.busy.cpu += turn.cpu;
    int ready = g_poll(fds, count, timeout);
    loop.woke = thread_times();
    return ready;
}

static void raise_flag(gpointer flag)
{
    *(bool *)flag = true;
}

/* A chart replays the finished run on a thread of its own, which must not count in the next. */
static void let_window_settle(void)
{
    Times start;

    do {
        bool over = false;

        start = times_now();
        g_timeout_add_once(SETTLING_MS, raise_flag, &over);
        while (!over)
            g_main_context_iteration(NULL, TRUE);
    } while (times_since(start).cpu > SETTLING_MS / 25.0);
}

static Times run_alone(const char *text)
{
    g_autoptr(GpssReplay) replay = replay_of(text);
    Times start = times_now();

    gpss_replay_finish(replay);
    return times_since(start);
}

/* The stalls include the drawing of the final results. */
static Times run_in_window(WbWindow *window)
{
    WbRun *run = wb_document_get_run(wb_window_get_document(window));
    Times start = times_now();

    loop.woke = thread_times();
    loop.longest = loop.busy = (Times){0};
    g_action_group_activate_action(G_ACTION_GROUP(window), "restart", NULL);
    while (wb_run_get_state(run) == WB_RUN_RUNNING)
        g_main_context_iteration(NULL, TRUE);

    Times spent = times_since(start);
    let_window_settle();
    return spent;
}

/* Runs with and without the window take turns, so that both meet the same machine. */
static void measure(WbWindow *window, const char *text, const char *panel, bool compare)
{
    Times stall = {0};
    double busy = 0, slowdowns[ROUNDS];

    wb_window_show_panel(window, panel);
    let_window_settle();
    for (int round = 0; round < ROUNDS; round++) {
        Times alone = run_alone(text);
        slowdowns[round] = run_in_window(window).wall / alone.wall - 1;
        stall = times_worst(stall, loop.longest);
        busy += loop.busy.cpu / ROUNDS;
    }
    g_print("%-8s stalls %5.1f ms (CPU %5.1f), draws for %4.0f ms of CPU", panel, stall.wall,
            stall.cpu, busy);
    if (compare)
        g_print("; the run is %+5.1f%% slower", 100 * gsl_stats_median(slowdowns, 1, ROUNDS));
    g_print("\n");
}

static GFile *write_model(const TestFolder *folder, const char *name, const char *text)
{
    g_autofree char *path = test_folder_write(folder, name, text);

    return g_file_new_for_path(path);
}

int main(void)
{
    gpss_language_init("en");
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autoptr(GFile) mm1 = write_model(folder, "mm1.gps", MM1);
    g_autoptr(GFile) trace = write_model(folder, "trace.gps", TRACE);
    g_autoptr(WbApplication) application = wb_application_new();

    g_application_register(G_APPLICATION(application), NULL, NULL);
    g_application_open(G_APPLICATION(application), &mm1, 1, "");
    g_main_context_set_poll_func(NULL, timed_poll);
    WbWindow *window = WB_WINDOW(gtk_application_get_active_window(GTK_APPLICATION(application)));

    g_print("mm1 with a QTABLE (targets: no stall over 50 ms, under 10%% slower than alone)\n");
    for (gsize i = 0; i < G_N_ELEMENTS(panels); i++)
        measure(window, MM1, panels[i], true);

    g_print("a trace of every block\n");
    wb_window_open(window, trace);
    measure(window, TRACE, "journal", false);
    wb_session_end();
    return EXIT_SUCCESS;
}
