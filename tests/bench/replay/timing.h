/* What the debugger's benchmarks share. Processor time stands beside each figure, because it says
 * nearly the same on a busy machine as on an idle one. */
#pragma once

#include "replay/recipe.h"

#include <time.h>

/* Seven block entries for each customer, at a utilisation of 0.9. */
#define MM1_BLOCKS                                                                                 \
    "        GENERATE  (Exponential(1,0,1))\n"                                                     \
    "        QUEUE     Line\n"                                                                     \
    "        SEIZE     Server\n"                                                                   \
    "        DEPART    Line\n"                                                                     \
    "        ADVANCE   (Exponential(2,0,0.9))\n"                                                   \
    "        RELEASE   Server\n"                                                                   \
    "        TERMINATE 1\n"

/* Milliseconds. */
typedef struct {
    double wall, cpu;
} Times;

static inline Times times_now(void)
{
    return (Times){(double)g_get_monotonic_time() / 1e3, (double)clock() * 1e3 / CLOCKS_PER_SEC};
}

static inline Times times_since(Times start)
{
    Times now = times_now();

    return (Times){now.wall - start.wall, now.cpu - start.cpu};
}

static inline Times times_worst(Times a, Times b)
{
    return (Times){MAX(a.wall, b.wall), MAX(a.cpu, b.cpu)};
}

static inline GpssReplay *replay_of(const char *text)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "bench.gps", NULL, NULL);
    g_autoptr(GError) error = NULL;

    if (!gpss_model_check(model, &error))
        g_error("%s", error->message);

    g_autoptr(GpssRecipe) recipe = gpss_recipe_new(model, NULL, NULL);
    return gpss_replay_new(recipe, NULL);
}
