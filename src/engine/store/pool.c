#include "engine/store/pool.h"

#include <string.h>

void pool_grow(Pool *pool)
{
    bool first = !pool->items;
    pool->capacity = MAX(16, pool->capacity + pool->capacity / 2);
    pool->items = g_realloc_n(pool->items, pool->capacity, pool->item_size);
    if (first)
        memset(pool->items, 0, pool->item_size);
}

Pool pool_copy(const Pool *pool)
{
    Pool copy = *pool;
    if (pool->items) {
        copy.items = g_memdup2(pool->items, pool_size(pool));
        copy.capacity = pool->used;
    }
    return copy;
}

void pool_clear(Pool *pool)
{
    g_free(pool->items);
    *pool = (Pool){.item_size = pool->item_size, .used = 1};
}
