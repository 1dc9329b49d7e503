#include "engine/store/pool.h"

#include <string.h>

Pool pool_new(size_t record_size)
{
    int32_t record_words = (int32_t)((record_size + sizeof(uint64_t) - 1) / sizeof(uint64_t));
    return (Pool){.end = record_words, .record_words = record_words};
}

void pool_grow(Pool *pool)
{
    bool first = !pool->words;
    int32_t n_records = pool->capacity / pool->record_words;
    pool->capacity = MAX(16, n_records + n_records / 2) * pool->record_words;
    pool->words = g_renew(uint64_t, pool->words, pool->capacity);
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
