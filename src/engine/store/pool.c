#include "engine/store/pool.h"

#include "base/platform.h"

#include <string.h>

enum {
    LARGE_BYTES = 1 << 20
};

Pool pool_new(size_t record_size)
{
    int32_t record_words = (int32_t)((record_size + sizeof(uint64_t) - 1) / sizeof(uint64_t));
    return (Pool){.end = record_words, .record_words = record_words};
}

void pool_grow(Pool *pool)
{
    bool first = !pool->words;
    int32_t n_records = pool->capacity / pool->record_words;
    /* Moving breaks large pages up, so a large pool moves seldom. Room costs nothing until used. */
    bool is_large = pool_size(pool) >= LARGE_BYTES;
    n_records += is_large ? MIN(15 * n_records, MAX(n_records / 2, 1 << 20)) : n_records / 2;
    pool->capacity = MAX(16, n_records) * pool->record_words;
    pool->words = g_renew(uint64_t, pool->words, pool->capacity);
    if (is_large)
        gpss_platform_prefer_large_pages(pool->words, pool->capacity * sizeof *pool->words);
    if (first)
        memset(pool->words, 0, pool_size(pool));
}

Pool pool_copy(const Pool *pool)
{
    Pool copy = *pool;
    if (pool->words) {
        copy.words = g_memdup2(pool->words, pool_size(pool));
        copy.capacity = pool->end;
    }
    return copy;
}

void pool_clear(Pool *pool)
{
    g_free(pool->words);
    *pool = (Pool){.end = pool->record_words, .record_words = pool->record_words};
}
