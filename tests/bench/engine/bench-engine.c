/* bench-engine [NAME]: the speed of the models in speed/, and how the cost of those in growth/
 * rises from a tenth of their Size to the whole. Each figure is the least processor time of five.
 * The smaller run fits the processor's cache, so even a linear cost grows more than tenfold. */
#include "engine/sim.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    ROUNDS = 5,
    BLOCKS = 20000000
};

static GpssModel *load(const char *folder, const char *name)
{
    g_autofree char *path = g_strdup_printf("%s/%s/%s.gps", MODELS, folder, name);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_error("cannot read %s", path);
    return gpss_model_new(text, name, NULL, NULL);
}

static double seconds_of(GpssModel *model, const GpssRunOptions *options, int64_t blocks)
{
    double least = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GpssSim) sim = gpss_sim_new(model, options, NULL, &error);
        if (!sim)
            g_error("%s", error->message);
        clock_t began = clock();
        while (gpss_sim_run(sim, blocks) == GPSS_SIM_PAUSED && gpss_sim_get_position(sim) < blocks)
            continue;
        least = fmin(least, (double)(clock() - began) / CLOCKS_PER_SEC);
        if (gpss_sim_get_stop(sim))
            g_error("%s", gpss_sim_get_stop(sim)->diagnostic.message);
    }
    return least;
}

static double seconds_per_block(const char *name)
{
    g_autoptr(GpssModel) model = load("speed", name);
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();
    options->start_count = BLOCKS;
    return seconds_of(model, options, BLOCKS) / BLOCKS;
}

static void print_growth(const char *name)
{
    g_autoptr(GpssModel) model = load("growth", name);
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();
    double size = model->commands[0]->operands[0]->number;
    double whole = seconds_of(model, options, INT64_MAX);
    gpss_run_options_override(options, "Size", size / 10);
    double tenth = seconds_of(model, options, INT64_MAX);
    printf("%-26s %8.0f in %6.1f ms, %4.1f times a tenth\n", name, size, 1000 * whole,
           whole / tenth);
}

int main(int argc, char **argv)
{
    static const char *const speeds[] = {"mm1",   "uniform",    "functions", "expressions",
                                         "retry", "user-chain", "assembly",  "plus"};
    static const char *const growths[] = {"facility-one-priority", "facility-many-priorities",
                                          "storage-one-priority",  "storage-many-priorities",
                                          "equal-times",           "ordered-user-chain",
                                          "assembly-sets",         "one-test"};
    const char *prefix = argc > 1 ? argv[1] : "";
    double measure = NAN;
    for (size_t i = 0; i < G_N_ELEMENTS(speeds); i++) {
        if (!g_str_has_prefix(speeds[i], prefix))
            continue;
        double time = seconds_per_block(speeds[i]);
        measure = i ? measure : time;
        printf("%-26s %5.0f million blocks a second, %3.1f times mm1's cost\n", speeds[i],
               1e-6 / time, time / measure);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(growths); i++) {
        if (g_str_has_prefix(growths[i], prefix))
            print_growth(growths[i]);
    }
    return EXIT_SUCCESS;
}
