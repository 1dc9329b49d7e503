/* How soon the window is up with a model, and whether using and closing tabs grows memory. */
#include "app/session.h"
#include "support/support.h"
#include "support/tabs.h"

#include <malloc.h>
#include <time.h>

enum {
    FEW_CYCLES = 200,
    MANY_CYCLES = 800,
    /* Half of malloc's smallest block, so that one block lost in each cycle cannot pass. */
    NOISE_BYTES_PER_CYCLE = 16,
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

static double heap_after(int last_cycle, WbWindow *window, GFile *file)
{
    static int cycle;
    while (cycle < last_cycle)
        test_use_tab(window, file, cycle++);
    double bytes = settled_heap_bytes();
    g_print("heap after %d cycles of open, run, type and close: %.1f KiB\n", cycle, bytes / 1024);
    return bytes;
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

    double few = heap_after(FEW_CYCLES, window, file);
    double many = heap_after(MANY_CYCLES, window, file);
    double growth = (many - few) / (MANY_CYCLES - FEW_CYCLES);
    g_print("growth: %.1f bytes a cycle (target: none, to within %d)\n", growth,
            NOISE_BYTES_PER_CYCLE);
    wb_session_end();
    return growth < NOISE_BYTES_PER_CYCLE ? EXIT_SUCCESS : EXIT_FAILURE;
}
