/* A treap: a tree in the chain's order, which random weights keep shallow. */
#include "engine/store/demand-index.h"

typedef struct {
    Id earlier, later;
    Id xact;
    int32_t priority, demand;
    int32_t least;   /* demand, here or below */
    uint32_t weight; /* no less than any below */
} Node;

struct DemandIndex {
    Pool nodes;
    Id root;
    GRand *weights;
};

DemandIndex *demand_index_new(void)
{
    DemandIndex *index = g_new(DemandIndex, 1);
    *index = (DemandIndex){POOL_OF(Node), 0, g_rand_new_with_seed(1)};
    return index;
}

void demand_index_free(DemandIndex *index)
{
    pool_clear(&index->nodes);
    g_rand_free(index->weights);
    g_free(index);
}

static Node *node_at(const DemandIndex *index, Id id)
{
    return pool_at(&index->nodes, id);
}

static int64_t least_in(const DemandIndex *index, Id tree)
{
    return tree ? node_at(index, tree)->least : INT64_MAX;
}

static Id settle(const DemandIndex *index, Id tree)
{
    Node *node = node_at(index, tree);
    int64_t below = MIN(least_in(index, node->earlier), least_in(index, node->later));
    node->least = (int32_t)MIN(node->demand, below);
    return tree;
}

static Id join(const DemandIndex *index, Id earlier, Id later)
{
    if (!earlier || !later)
        return earlier ? earlier : later;
    Node *first = node_at(index, earlier), *second = node_at(index, later);
    if (first->weight > second->weight) {
        first->later = join(index, first->later, later);
        return settle(index, earlier);
    }
    second->earlier = join(index, earlier, second->earlier);
    return settle(index, later);
}

static void split(const DemandIndex *index, Id tree, int32_t priority, Id *no_lower, Id *lower)
{
    if (!tree) {
        *no_lower = *lower = 0;
        return;
    }
    Node *node = node_at(index, tree);
    if (node->priority >= priority) {
        *no_lower = tree;
        split(index, node->later, priority, &node->later, lower);
    } else {
        *lower = tree;
        split(index, node->earlier, priority, no_lower, &node->earlier);
    }
    settle(index, tree);
}

void demand_index_add(DemandIndex *index, Id xact, int32_t priority, int32_t demand)
{
    Id id = pool_take(&index->nodes), *link = &index->root;
    Node *added = node_at(index, id);
    *added = (Node){0, 0, xact, priority, demand, demand, g_rand_int(index->weights)};
    while (*link && node_at(index, *link)->weight > added->weight) {
        Node *above = node_at(index, *link);
        above->least = MIN(above->least, demand);
        link = above->priority >= priority ? &above->later : &above->earlier;
    }
    split(index, *link, priority, &added->earlier, &added->later);
    *link = settle(index, id);
}

/* From a tree that has one. */
static Id take(DemandIndex *index, Id *tree, int64_t room)
{
    Id id = *tree;
    Node *node = node_at(index, id);
    bool is_earlier = least_in(index, node->earlier) <= room;
    if (is_earlier || node->demand > room) {
        Id xact = take(index, is_earlier ? &node->earlier : &node->later, room);
        settle(index, id);
        return xact;
    }
    Id xact = node->xact;
    *tree = join(index, node->earlier, node->later);
    pool_give(&index->nodes, id);
    return xact;
}

Id demand_index_take(DemandIndex *index, int64_t room)
{
    return index->root && least_in(index, index->root) <= room ? take(index, &index->root, room)
                                                               : 0;
}
