/* Records of one size, addressed by index, so that copying a pool is copying its bytes. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* An index into a pool. 0 is none. */
typedef int32_t Id;

/* A free record keeps the next free one in its first four bytes. */
typedef struct {
    void *items;
    size_t item_size;
    Id used, capacity, first_free;
} Pool;

#define POOL_OF(type) ((Pool){.item_size = sizeof(type), .used = 1})

void pool_grow(Pool *pool);
Pool pool_copy(const Pool *pool);
/* Frees every record; the pool can be used again. */
void pool_clear(Pool *pool);

static inline size_t pool_size(const Pool *pool)
{
    return (size_t)pool->used * pool->item_size;
}

/* When `first_free` says that there is one. */
static inline Id pool_take_free(Pool *pool)
{
    Id id = pool->first_free;
    pool->first_free = *(Id *)((char *)pool->items + (size_t)id * pool->item_size);
    return id;
}

/* The record is not initialised. Pointers into the pool are stale afterwards. */
static inline Id pool_take(Pool *pool)
{
    if (pool->first_free)
        return pool_take_free(pool);
    if (G_UNLIKELY(pool->used >= pool->capacity))
        pool_grow(pool);
    return pool->used++;
}

static inline void pool_give(Pool *pool, Id id)
{
    *(Id *)((char *)pool->items + (size_t)id * pool->item_size) = pool->first_free;
    pool->first_free = id;
}

/* Starts fetching the two cache lines that a record begins in. */
static inline void pool_prefetch(const Pool *pool, Id id)
{
    const char *record = (const char *)pool->items + (size_t)id * pool->item_size;
    __builtin_prefetch(record, 1);
    __builtin_prefetch(record + 64, 1);
}
