/* How soon the window is up with a model, and whether using and closing tabs grows memory. */
#include "app/shell/session.h"
#include "support/support.h"
#include "support/tabs.h"

#include <gsl/gsl_statistics_double.h>
#include <malloc.h>
#include <time.h>

enum {
    CYCLES_PER_LAP = 100,
    LAPS = 7, /* after one that fills the caches */
    /* GtkSourceView 5.6 loses about 3 KB with each buffer and view. */
    ALLOWED_BYTES_PER_CYCLE = 8000,
    /* GLib keeps an idle thread, and what it last worked on, for 15 seconds. */
    SETTLING_SECONDS = 16
};

static void raise_flag(gpointer flag)
{
    *(bool *)flag = true;
}

static double settled_heap_bytes(void)
{
    bool late = false;
    g_timeout_add_once(SETTLING_SECONDS * 1000, raise_flag, &late);
    while (!late)
        g_main_context_iteration(NULL, TRUE);
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

static double heap_after_lap(WbWindow *window, GFile *file)
{
    static int cycle;
    for (int i = 0; i < CYCLES_PER_LAP; i++)
        test_use_tab(window, file, cycle++);
    double bytes = settled_heap_bytes();
    g_print("heap after %d cycles of open, run, type and close: %.1f KiB\n", cycle, bytes / 1024);
    return bytes;
}

/* The median lap's. A leak shows in every lap, while GObject's table of signal handlers now and
 * then doubles or halves, by 160 KiB. */
static double growth_per_cycle(WbWindow *window, GFile *file)
{
    double growths[LAPS], before = heap_after_lap(window, file);
    for (int lap = 0; lap < LAPS; lap++) {
        double after = heap_after_lap(window, file);
        growths[lap] = (after - before) / CYCLES_PER_LAP;
        before = after;
    }
    return gsl_stats_median(growths, 1, LAPS);
}

int main(void)
{
    gint64 start = g_get_monotonic_time();
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autoptr(GFile) file = test_new_model_file(folder->path);
    WbWindow *window = test_start_window(file);
    g_print("window up with a model: %.2f s, %.2f s of CPU (target: under 1 s)\n",
            (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC,
            (double)clock() / CLOCKS_PER_SEC);

    double growth = growth_per_cycle(window, file);
    g_print("growth: %.1f bytes a cycle (target: under %d)\n", growth, ALLOWED_BYTES_PER_CYCLE);
    wb_session_end();
    return growth < ALLOWED_BYTES_PER_CYCLE ? EXIT_SUCCESS : EXIT_FAILURE;
}
