#include "study/seeds.h"

#include "lang/streams.h"

GArray *gpss_seeds_list_streams(const GpssModel *model)
{
    g_autoptr(GpssNames) names = gpss_names_new(model);
    const GpssSettings *settings = &model->settings;
    GpssStreamSearch search = {settings, names, g_array_new(FALSE, FALSE, sizeof(int32_t))};
    gpss_streams_add(search.numbers, settings->generate_stream);
    gpss_streams_add(search.numbers, settings->advance_stream);
    gpss_streams_add(search.numbers, settings->transfer_stream);
    gpss_streams_add(search.numbers, settings->tie_stream);
    gpss_streams_search_model(&search, model);
    return search.numbers;
}

/* A hash: near keys get unrelated places. */
static uint64_t scatter(uint64_t key)
{
    for (int round = 0; round < 3; round++)
        key = (key ^ key >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return (key >> 16) % GPSS_SEEDS_CIRCLE;
}

int64_t gpss_seeds_get_place(const GpssStudyPlan *plan, int32_t run, int32_t stream)
{
    guint slot = 0;
    while (slot < plan->streams->len && g_array_index(plan->streams, int32_t, slot) != stream)
        slot++;
    uint64_t steps = ((uint64_t)run * plan->streams->len + slot) % GPSS_SEEDS_CIRCLE;
    uint64_t offset = slot < plan->streams->len ? steps * RANDOM_GOLDEN_STEP
                                                : scatter((uint64_t)stream << 32 | (uint32_t)run);
    return (int64_t)((scatter((uint64_t)plan->study->seed) + offset) % GPSS_SEEDS_CIRCLE);
}

int32_t gpss_seeds_get_seed(const GpssStudyPlan *plan, int32_t run, int32_t stream)
{
    return (int32_t)generator_state_at(gpss_seeds_get_place(plan, run, stream));
}

bool gpss_seeds_pin(const GpssStudyPlan *plan, int32_t run, int32_t stream, GpssRunOptions *options)
{
    for (guint i = 0; i < options->seeds->len; i++) {
        if (g_array_index(options->seeds, GpssSeed, i).stream == stream)
            return false;
    }
    GpssSeed seed = {stream, gpss_seeds_get_seed(plan, run, stream)};
    g_array_append_val(options->seeds, seed);
    return true;
}

typedef struct {
    int64_t from, to;
} Stretch;

static gint compare_stretches(gconstpointer a, gconstpointer b)
{
    int64_t from_a = ((const Stretch *)a)->from, from_b = ((const Stretch *)b)->from;
    return (from_a > from_b) - (from_a < from_b);
}

int64_t gpss_seeds_count_shared(const GpssStudyPlan *plan, const GArray *draws)
{
    g_autoptr(GArray) stretches = g_array_sized_new(FALSE, FALSE, sizeof(Stretch), draws->len);
    int64_t shared = 0, reach = 0;
    for (guint i = 0; i < draws->len; i++) {
        const GpssStudyDraw *draw = &g_array_index(draws, GpssStudyDraw, i);
        int64_t from = gpss_seeds_get_place(plan, draw->run, draw->stream),
                to = from + draw->states;
        g_array_append_vals(stretches, &(Stretch){from, MIN(to, GPSS_SEEDS_CIRCLE)}, 1);
        if (to > GPSS_SEEDS_CIRCLE)
            g_array_append_vals(stretches,
                                &(Stretch){0, MIN(to - GPSS_SEEDS_CIRCLE, GPSS_SEEDS_CIRCLE)}, 1);
        shared += MAX(0, to - 2 * (int64_t)GPSS_SEEDS_CIRCLE);
    }
    g_array_sort(stretches, compare_stretches);
    for (guint i = 0; i < stretches->len; i++) {
        const Stretch *stretch = &g_array_index(stretches, Stretch, i);
        shared += MAX(0, MIN(reach, stretch->to) - stretch->from);
        reach = MAX(reach, stretch->to);
    }
    return shared;
}
