#include "debug/checkpoints.h"

enum {
    FIRST_SPACING = 1 << 15,
    MAX_COUNT = 1024,
    /* A copy bigger than this share of the budget would push out too many others. */
    BIGGEST_SHARE = 4,
};

struct GpssCheckpoints {
    GPtrArray *copies; /* GpssReplay, by position */
    size_t size, budget;
    int64_t spacing, due;
};

static const GpssReplay *copy_at(const GpssCheckpoints *checkpoints, guint index)
{
    return g_ptr_array_index(checkpoints->copies, index);
}

static int64_t position_at(const GpssCheckpoints *checkpoints, guint index)
{
    return gpss_sim_get_position(copy_at(checkpoints, index)->sim);
}

static void keep(GpssCheckpoints *checkpoints, const GpssReplay *replay)
{
    GpssReplay *copy = gpss_replay_copy(replay);

    checkpoints->size += gpss_sim_get_size(copy->sim);
    g_ptr_array_add(checkpoints->copies, copy);
}

static void drop(GpssCheckpoints *checkpoints, guint index)
{
    checkpoints->size -= gpss_sim_get_size(copy_at(checkpoints, index)->sim);
    g_ptr_array_remove_index(checkpoints->copies, index);
}

GpssCheckpoints *gpss_checkpoints_new(const GpssReplay *start, size_t budget)
{
    GpssCheckpoints *checkpoints = g_new0(GpssCheckpoints, 1);

    checkpoints->copies = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_replay_free);
    checkpoints->budget = budget;
    checkpoints->spacing = checkpoints->due = FIRST_SPACING;
    keep(checkpoints, start);
    return checkpoints;
}

void gpss_checkpoints_free(GpssCheckpoints *checkpoints)
{
    g_ptr_array_unref(checkpoints->copies);
    g_free(checkpoints);
}

int64_t gpss_checkpoints_get_due(const GpssCheckpoints *checkpoints)
{
    return checkpoints->due;
}

static void thin_out(GpssCheckpoints *checkpoints, int64_t position)
{
    for (guint i = 1; i < checkpoints->copies->len; i++)
        drop(checkpoints, i);
    checkpoints->spacing = MAX(checkpoints->spacing, position / checkpoints->copies->len);
}

void gpss_checkpoints_offer(GpssCheckpoints *checkpoints, const GpssReplay *replay)
{
    int64_t position = gpss_sim_get_position(replay->sim);
    size_t size = gpss_sim_get_size(replay->sim);

    if (size <= checkpoints->budget / BIGGEST_SHARE) {
        while (checkpoints->copies->len > 1 && (checkpoints->copies->len >= MAX_COUNT ||
                                                checkpoints->size + size > checkpoints->budget))
            thin_out(checkpoints, position);
        keep(checkpoints, replay);
    }
    /* A block for every byte copied keeps the cost of copying to a few percent of the run. */
    checkpoints->due = position + MAX(checkpoints->spacing, (int64_t)size);
}

void gpss_checkpoints_forget_after(GpssCheckpoints *checkpoints, int64_t position)
{
    while (position_at(checkpoints, checkpoints->copies->len - 1) > position)
        drop(checkpoints, checkpoints->copies->len - 1);
    checkpoints->due = MIN(checkpoints->due, position + checkpoints->spacing);
}

const GpssReplay *gpss_checkpoints_find(const GpssCheckpoints *checkpoints, int64_t position)
{
    guint index = checkpoints->copies->len - 1;

    while (index > 0 && position_at(checkpoints, index) > position)
        index--;
    return copy_at(checkpoints, index);
}

size_t gpss_checkpoints_get_size(const GpssCheckpoints *checkpoints)
{
    return checkpoints->size;
}
