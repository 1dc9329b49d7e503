#include "engine/store/rank-index.h"

#include <string.h>

enum {
    LEAF_RANKS = 64
};

typedef struct {
    guint count;
    double ranks[LEAF_RANKS];
    Id ids[LEAF_RANKS];
} Leaf;

/* Any two neighbours together are more than half full. */
struct RankIndex {
    GPtrArray *leaves;
    GArray *fences; /* between the leaves: no rank is above the fence that follows it */
};

RankIndex *rank_index_new(void)
{
    RankIndex *index = g_new(RankIndex, 1);
    index->leaves = g_ptr_array_new_with_free_func(g_free);
    index->fences = g_array_new(FALSE, FALSE, sizeof(double));
    g_ptr_array_add(index->leaves, g_new0(Leaf, 1));
    return index;
}

void rank_index_free(RankIndex *index)
{
    g_ptr_array_unref(index->leaves);
    g_array_unref(index->fences);
    g_free(index);
}

/* A binary search with no branch for the processor to guess wrong. */
static guint count_below(const double *ranks, guint count, double rank)
{
    guint below = 0;
    for (; count > 1; count -= count / 2)
        below += ranks[below + count / 2 - 1] < rank ? count / 2 : 0;
    return below + (count && ranks[below] < rank);
}

static guint find_leaf(const RankIndex *index, double rank)
{
    return count_below((const double *)index->fences->data, index->fences->len, rank);
}

/* Moves the ranks from `first` on to `place`, where they end that leaf. It may be the same one. */
static void move_tail(Leaf *from, guint first, Leaf *to, guint place)
{
    guint count = from->count - first;
    memmove(to->ranks + place, from->ranks + first, count * sizeof *to->ranks);
    memmove(to->ids + place, from->ids + first, count * sizeof *to->ids);
    from->count = first;
    to->count = place + count;
}

static void split(RankIndex *index, guint number)
{
    Leaf *lower = index->leaves->pdata[number], *upper = g_new(Leaf, 1);
    move_tail(lower, LEAF_RANKS / 2, upper, 0);
    g_ptr_array_insert(index->leaves, (gint)number + 1, upper);
    g_array_insert_val(index->fences, number, lower->ranks[lower->count - 1]);
}

static void merge_if_sparse(RankIndex *index, guint fence)
{
    Leaf *lower = index->leaves->pdata[fence], *upper = index->leaves->pdata[fence + 1];
    if (lower->count + upper->count > LEAF_RANKS / 2)
        return;
    move_tail(upper, 0, lower, lower->count);
    g_ptr_array_remove_index(index->leaves, fence + 1);
    g_array_remove_index(index->fences, fence);
}

void rank_index_set(RankIndex *index, double rank, Id id)
{
    guint number = find_leaf(index, rank);
    Leaf *leaf = index->leaves->pdata[number];
    guint place = count_below(leaf->ranks, leaf->count, rank);
    if (place == leaf->count || leaf->ranks[place] != rank)
        move_tail(leaf, place, leaf, place + 1);
    leaf->ranks[place] = rank;
    leaf->ids[place] = id;
    if (leaf->count == LEAF_RANKS)
        split(index, number);
}

void rank_index_remove(RankIndex *index, double rank)
{
    guint number = find_leaf(index, rank);
    Leaf *leaf = index->leaves->pdata[number];
    guint place = count_below(leaf->ranks, leaf->count, rank);
    move_tail(leaf, place + 1, leaf, place);
    if (number < index->fences->len)
        merge_if_sparse(index, number);
    if (number > 0)
        merge_if_sparse(index, number - 1);
}

Id rank_index_find_from(const RankIndex *index, double rank)
{
    for (guint number = find_leaf(index, rank); number < index->leaves->len; number++) {
        const Leaf *leaf = index->leaves->pdata[number];
        guint place = count_below(leaf->ranks, leaf->count, rank);
        if (place < leaf->count)
            return leaf->ids[place];
    }
    return 0;
}
