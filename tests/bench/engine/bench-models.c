/* bench-models [--blocks N] PATH...: what a block of each model costs against one of mm1. A path is
 * a model, or a folder to search for them. Each is given a START that never ends in place of its
 * own runs; one that does not translate, or stops sooner, is left out. The checksum is that of its
 * report, which a change for speed must leave as it is. */
#include "engine/sim.h"
#include "project/model-file.h"
#include "report/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define MOST_SECONDS 5.0 /* a slower model is judged by the blocks that it got through */

enum {
    TURNS = 10,
    SKIPPED = 77 /* as Meson knows it */
};

typedef struct {
    double cost;
    char *line;
} Result;

static gint64 n_blocks = 10000000;

static GpssSim *start(const char *path)
{
    g_autoptr(GpssLoadedModel) loaded = gpss_loaded_model_new(path, &(GpssLoadOptions){0}, NULL);
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();
    options->skips_own_runs = true;
    g_ptr_array_add(options->commands, g_strdup("START 1e15,NP"));
    return loaded ? gpss_sim_new(loaded->model, options, loaded->files, NULL) : NULL;
}

/* The processor time that so many more blocks take; NAN if the run stops. */
static double run_on(GpssSim *sim, int64_t blocks, double most_seconds)
{
    int64_t until = gpss_sim_get_position(sim) + blocks;
    clock_t began = clock();
    double seconds = 0;
    while (gpss_sim_get_position(sim) < until && seconds < most_seconds) {
        if (gpss_sim_run(sim, until) != GPSS_SIM_PAUSED)
            return NAN;
        seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    }
    return seconds;
}

/* The two take turns, so that both meet the same moods of the machine. */
static double compare(GpssSim *sim, GpssSim *mm1)
{
    double seconds = 0, measure = 0;
    int64_t before = gpss_sim_get_position(mm1);
    for (int turn = 0; turn < TURNS && seconds < MOST_SECONDS; turn++) {
        measure += run_on(mm1, n_blocks / TURNS / 4, INFINITY);
        seconds += run_on(sim, n_blocks / TURNS, MOST_SECONDS);
    }
    return seconds / (double)gpss_sim_get_position(sim) /
           (measure / (double)(gpss_sim_get_position(mm1) - before));
}

static guint sum_report(const GpssSim *sim)
{
    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_LIGHT);
    g_autoptr(GpssReport) report = gpss_report_new_full(snapshot);
    g_autofree char *json = gpss_report_to_json(report);
    return g_str_hash(json);
}

static void measure_all(const char *path, GpssSim *mm1, GArray *results)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        measure_all(inner, mm1, results);
    }
    g_autoptr(GpssSim) sim = !folder && g_str_has_suffix(path, ".gps") ? start(path) : NULL;
    Result result = {sim ? compare(sim, mm1) : NAN};
    if (isnan(result.cost))
        return;
    result.line = g_strdup_printf("%6.2f  %08x  %s", result.cost, sum_report(sim), path);
    g_array_append_val(results, result);
}

static int compare_costs(gconstpointer a, gconstpointer b)
{
    double first = ((const Result *)a)->cost, second = ((const Result *)b)->cost;
    return (first > second) - (first < second);
}

static double cost_at(const GArray *results, guint index)
{
    return g_array_index(results, Result, index).cost;
}

int main(int argc, char **argv)
{
    const GOptionEntry entries[] = {
        {"blocks", 0, 0, G_OPTION_ARG_INT64, &n_blocks, "How many for each model", "N"}, {NULL}};
    g_autoptr(GOptionContext) context = g_option_context_new("PATH...");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, NULL) || argc < 2) {
        fputs("usage: bench-models [--blocks N] PATH...\n", stderr);
        return EXIT_FAILURE;
    }
    g_autoptr(GpssSim) mm1 = start(MODELS "/speed/mm1.gps");
    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(Result));
    for (int i = 1; i < argc; i++)
        measure_all(argv[i], mm1, results);
    guint count = results->len;
    if (!count) {
        puts("No model runs for so many blocks.");
        return SKIPPED;
    }

    g_array_sort(results, compare_costs);
    for (guint i = 0; i < count; i++) {
        g_autofree char *line = g_array_index(results, Result, i).line;
        puts(line);
    }
    printf("%u models: median %.2f, worst %.2f times mm1's cost\n", count,
           (cost_at(results, (count - 1) / 2) + cost_at(results, count / 2)) / 2,
           cost_at(results, count - 1));
    return EXIT_SUCCESS;
}
