/* bench-engine [NAME]: how the cost of the models in growth/ rises from a tenth of their Size to
 * the whole. Each figure is the least processor time of nine. bench-engine NAME SIZE: the seconds
 * of one run of one of them. */
#include "engine/sim.h"
#include "scatter.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define CONTROL "control"

enum {
    ROUNDS = 9
};

static GpssModel *load(const char *name)
{
    g_autofree char *path = g_strdup_printf("%s/growth/%s.gps", MODELS, name);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_error("cannot read %s", path);
    return gpss_model_new(text, name, NULL, NULL);
}

static double seconds_of(GpssModel *model, const GpssRunOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssSim) sim = gpss_sim_new(model, options, NULL, &error);
    if (!sim)
        g_error("%s", error->message);
    clock_t began = clock();
    gpss_sim_finish(sim);
    if (gpss_sim_get_stop(sim))
        g_error("%s", gpss_sim_get_stop(sim)->diagnostic.message);
    return (double)(clock() - began) / CLOCKS_PER_SEC;
}

static double seconds_at_size(const char *name, int32_t size)
{
    if (g_str_equal(name, CONTROL))
        return scatter_seconds(size);
    g_autoptr(GpssModel) model = load(name);
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();
    gpss_run_options_override(options, "Size", size);
    return seconds_of(model, options);
}

/* In one process the small job would get used memory from malloc(), and only the large one would
 * wait for new pages. */
static double seconds_in_new_process(const char *program, const char *name, int32_t size)
{
    g_autofree char *digits = g_strdup_printf("%d", size);
    const char *arguments[] = {program, name, digits, NULL};
    g_autofree char *output = NULL;
    g_autoptr(GError) error = NULL;
    int status;
    if (!g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL,
                      &status, &error) ||
        !g_spawn_check_wait_status(status, &error))
        g_error("%s", error->message);
    return g_ascii_strtod(output, NULL);
}

static void print_growth(const char *program, const char *name, int32_t size)
{
    double whole = INFINITY, tenth = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        whole = fmin(whole, seconds_in_new_process(program, name, size));
        tenth = fmin(tenth, seconds_in_new_process(program, name, size / 10));
    }
    printf("%-26s %8d in %6.1f ms, %4.1f times a tenth\n", name, size, 1000 * whole, whole / tenth);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        int32_t size;
    } growths[] = {
        {"facility-one-priority", 1000000},
        {"facility-many-priorities", 1000000},
        {"storage-one-priority", 1000000},
        {"storage-many-priorities", 1000000},
        {"storage-mixed-demands", 1000000},
        {"equal-times", 1000000},
        {CONTROL, 1000000},
        {"ordered-user-chain", 100000},
        {"assembly-sets", 100000},
        {"one-family", 100000},
        {"one-test", 100000},
        {"overloaded-gate", 100000},
        {"overloaded-test", 100000},
        {"overloaded-both", 100000},
        {"overloaded-all", 100000},
        {CONTROL, 100000},
    };
    if (argc == 3) {
        printf("%.6f\n", seconds_at_size(argv[1], (int32_t)g_ascii_strtoll(argv[2], NULL, 10)));
        return EXIT_SUCCESS;
    }
    const char *prefix = argc > 1 ? argv[1] : "";
    for (size_t i = 0; i < G_N_ELEMENTS(growths); i++) {
        if (g_str_has_prefix(growths[i].name, prefix))
            print_growth(argv[0], growths[i].name, growths[i].size);
    }
    return EXIT_SUCCESS;
}
