/* How long it takes to go back in 100 million block entries, up to having all that the Debug panel
 * shows, and how much memory the checkpoints take. */
#include "debug/driver.h"
#include "debug/inspect/inspection.h"
#include "timing.h"

enum {
    BLOCKS = 100000000,
    SAMPLES = 200,
};

static const char *const step_names[] = {
    [GPSS_STEP_BLOCK] = "back one block",
    [GPSS_STEP_EVENT] = "back one event",
    [GPSS_STEP_XACT] = "back with a transaction",
};

/* Gives the transaction that moved last. */
static int64_t show_moment(GpssDriver *driver)
{
    g_autoptr(GpssRunUpdate) news = gpss_driver_take_update(driver);
    g_autoptr(GpssInspection) inspection = gpss_inspect(gpss_driver_get_timeline(driver), 0, NULL);

    return inspection->xact;
}

static void print_worst(const char *name, Times worst)
{
    g_print("  %-24s %6.1f ms, %6.1f ms of CPU\n", name, worst.wall, worst.cpu);
}

static void go_back_anywhere(GpssDriver *driver)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    Times worst_seek = {0}, worst_steps[G_N_ELEMENTS(step_names)] = {0};

    for (int i = 0; i < SAMPLES; i++) {
        Times start = times_now();

        gpss_driver_seek(driver, g_rand_int_range(dice, 1, BLOCKS), NULL);
        int64_t xact = show_moment(driver);
        worst_seek = times_worst(worst_seek, times_since(start));

        GpssStepKind kind = i % G_N_ELEMENTS(step_names);
        /* Every other time, a transaction that left the model long ago. */
        if (i % 2)
            xact = g_rand_int_range(dice, 1, (gint32)xact + 1);
        start = times_now();
        gpss_driver_step(driver, &(GpssStep){kind, xact, true}, NULL);
        show_moment(driver);
        worst_steps[kind] = times_worst(worst_steps[kind], times_since(start));
    }

    g_print("the slowest at %d random moments (target: under 200 ms)\n", SAMPLES);
    print_worst("to any moment", worst_seek);
    for (gsize kind = 0; kind < G_N_ELEMENTS(step_names); kind++)
        print_worst(step_names[kind], worst_steps[kind]);
}

int main(void)
{
    g_autoptr(GpssDriver) driver =
        gpss_driver_new(replay_of(MM1_BLOCKS "START 100000000,NP\n"), false, NULL);
    const GpssTimeline *timeline = gpss_driver_get_timeline(driver);
    Times start = times_now();
    size_t most = 0;

    gpss_driver_run(driver, BLOCKS);
    while (gpss_driver_work(driver) != G_MAXINT64)
        most = MAX(most, gpss_timeline_get_checkpoint_size(timeline));
    g_print("mm1, %" G_GINT64_FORMAT " block entries in %.2f s of CPU\n",
            gpss_timeline_get_extent(timeline), times_since(start).cpu / 1e3);
    g_print("checkpoints: at most %.1f MiB (target: 256 MiB)\n", (double)most / (1 << 20));
    go_back_anywhere(driver);
    return 0;
}
