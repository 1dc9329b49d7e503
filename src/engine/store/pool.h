/* Records of one size that refer to one another by place, so that copying a pool is copying its
 * bytes. */
#pragma once

#include "engine/hints.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Where a record begins, counted in words and not in records: a processor turns that into an
 * address at no cost. 0 is none, and has a blank record. */
typedef int32_t Id;

/* A free record keeps the next free one in its first four bytes. */
typedef struct {
    uint64_t *words;
    Id first_free, end, capacity;
    int32_t record_words;
} Pool;

#define POOL_OF(type) pool_new(sizeof(type))

/* Goes through the free records too. */
#define FOR_EACH_RECORD(id, pool)                                                                  \
    for (Id id = (pool)->record_words; id < (pool)->end; id += (pool)->record_words)

Pool pool_new(size_t record_size);
void pool_grow(Pool *pool);
Pool pool_copy(const Pool *pool);
/* Frees every record; the pool can be used again. */
void pool_clear(Pool *pool);

static inline void *pool_at(const Pool *pool, Id id)
{
    return pool->words + id;
}

static inline Id pool_id(const Pool *pool, const void *record)
{
    return (Id)((const uint64_t *)record - pool->words);
}

static inline size_t pool_size(const Pool *pool)
{
    return (size_t)pool->end * sizeof *pool->words;
}

static inline bool pool_has_room(const Pool *pool)
{
    return USUALLY(pool->first_free) || USUALLY(pool->end < pool->capacity);
}

/* The record is not initialised. The pool must have room, and does not move. */
static inline Id pool_take_in_room(Pool *pool)
{
    Id id = pool->first_free;
    if (USUALLY(id)) {
        pool->first_free = *(Id *)pool_at(pool, id);
        return id;
    }
    pool->end += pool->record_words;
    return pool->end - pool->record_words;
}

/* Pointers into the pool are stale afterwards. */
static inline Id pool_take(Pool *pool)
{
    if (!pool_has_room(pool))
        pool_grow(pool);
    return pool_take_in_room(pool);
}

static inline void pool_give(Pool *pool, Id id)
{
    *(Id *)pool_at(pool, id) = pool->first_free;
    pool->first_free = id;
}

/* How many records ahead of their use it pays to fetch. */
enum {
    POOL_LOOKAHEAD = 12
};

/* Starts fetching the first so many bytes of a record into the processor's cache. */
static ALWAYS_INLINE void pool_prefetch_bytes(const Pool *pool, Id id, size_t size)
{
    const char *record = pool_at(pool, id);
#pragma GCC unroll 8
    for (size_t offset = 0; offset < size - 1; offset += 64)
        __builtin_prefetch(record + offset, 1);
    __builtin_prefetch(record + size - 1, 1);
}

/* As much of it as a plain block reads of a transaction. */
static ALWAYS_INLINE void pool_prefetch(const Pool *pool, Id id)
{
    pool_prefetch_bytes(pool, id, 96);
}
