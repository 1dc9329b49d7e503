#include "engine/store/future.h"

enum {
    CHUNK_EVENTS = 15,
    NEAR_CAPACITY = FUTURE_NEAR_MOST,
};

typedef struct {
    Id next;
    int32_t count;
    Event events[CHUNK_EVENTS];
} Chunk;

static Chunk *chunk_at(const Future *future, Id id)
{
    return (Chunk *)future->chunks.items + id;
}

void future_init(Future *future)
{
    *future = (Future){
        .near = g_new(Event, NEAR_CAPACITY),
        .near_capacity = NEAR_CAPACITY,
        .horizon = UINT64_MAX,
        .chunks = POOL_OF(Chunk),
    };
}

void future_clear(Future *future)
{
    g_clear_pointer(&future->near, g_free);
    pool_clear(&future->chunks);
}

void future_detach(Future *future)
{
    const Event *near = future->near;
    future->near_capacity = MAX(NEAR_CAPACITY, future->n_near);
    future->near = g_new(Event, future->near_capacity);
    memcpy(future->near, near, future->n_near * sizeof(Event));
    future->chunks = pool_copy(&future->chunks);
}

size_t future_size(const Future *future)
{
    return future->near_capacity * sizeof(Event) + pool_size(&future->chunks);
}

static void reserve_near(Future *future, int32_t count)
{
    if (count > future->near_capacity) {
        future->near_capacity = MAX(count, future->near_capacity + future->near_capacity / 2);
        future->near = g_renew(Event, future->near, future->near_capacity);
    }
}

static Chunk *extend(Future *future, Bucket *bucket)
{
    Id id = pool_take(&future->chunks);
    *(bucket->last ? &chunk_at(future, bucket->last)->next : &bucket->first) = id;
    bucket->last = id;
    Chunk *chunk = chunk_at(future, id);
    chunk->next = 0;
    chunk->count = 0;
    return chunk;
}

static inline void file_far(Future *future, Event event)
{
    int level = (63 - __builtin_clzll((event.key ^ future->base) | 1)) / FUTURE_DIGIT_BITS;
    int slot = (int)(event.key >> level * FUTURE_DIGIT_BITS) & (FUTURE_SLOTS - 1);
    Bucket *bucket = &future->buckets[level][slot];
    future->occupied[level] |= UINT64_C(1) << slot;
    Chunk *chunk = bucket->last ? chunk_at(future, bucket->last) : NULL;
    if (!chunk || chunk->count == CHUNK_EVENTS)
        chunk = extend(future, bucket);
    chunk->events[chunk->count++] = event;
}

/* Events before the base have no bucket, and stay. They arise only when the clock stopped short
 * of an event that had been looked at. */
static void spill_near(Future *future)
{
    int32_t spilt = 0;
    while (spilt < future->n_near && future->near[spilt].key >= future->base)
        spilt++;
    for (int32_t i = spilt - 1; i >= 0; i--)
        file_far(future, future->near[i]);
    future->n_far += spilt;
    future->n_near -= spilt;
    memmove(future->near, future->near + spilt, future->n_near * sizeof(Event));
    future->horizon = future->base;
}

void future_add_with_care(Future *future, Event event)
{
    if (event.key < future->horizon && future->horizon > future->base)
        spill_near(future);
    if (event.key < future->horizon) {
        reserve_near(future, future->n_near + 1);
        future_add_near(future, event);
    } else {
        file_far(future, event);
        future->n_far++;
    }
}

typedef struct {
    uint64_t least, greatest;
    int32_t count;
} Survey;

static Survey survey(const Future *future, Id first)
{
    Survey found = {UINT64_MAX, 0, 0};
    for (Id id = first; id; id = chunk_at(future, id)->next) {
        const Chunk *chunk = chunk_at(future, id);
        for (int32_t i = 0; i < chunk->count; i++) {
            found.least = MIN(found.least, chunk->events[i].key);
            found.greatest = MAX(found.greatest, chunk->events[i].key);
        }
        found.count += chunk->count;
    }
    return found;
}

static Id release_chunk(Future *future, Id id)
{
    Id next = chunk_at(future, id)->next;
    pool_give(&future->chunks, id);
    return next;
}

static void split(Future *future, Id first)
{
    for (Id id = first; id; id = release_chunk(future, id)) {
        for (int32_t i = 0; i < chunk_at(future, id)->count; i++)
            file_far(future, chunk_at(future, id)->events[i]);
    }
}

static void take_equal(Future *future, Id first, int32_t count)
{
    reserve_near(future, count);
    future->n_near = count;
    for (Id id = first; id; id = release_chunk(future, id)) {
        const Chunk *chunk = chunk_at(future, id);
        for (int32_t i = 0; i < chunk->count; i++)
            future->near[--count] = chunk->events[i];
    }
}

/* Counting each event's rank has no branch for the processor to guess wrong. */
static void take_sorted(Future *future, Id id)
{
    const Chunk *chunk = chunk_at(future, id);
    int32_t later[CHUNK_EVENTS] = {0};
    for (int32_t i = 1; i < chunk->count; i++) {
        for (int32_t j = 0; j < i; j++) {
            int32_t in_order = chunk->events[j].key <= chunk->events[i].key;
            later[j] += in_order;
            later[i] += 1 - in_order;
        }
    }
    for (int32_t i = 0; i < chunk->count; i++)
        future->near[later[i]] = chunk->events[i];
    future->n_near = chunk->count;
    release_chunk(future, id);
}

void future_refill(Future *future)
{
    while (!future->n_near) {
        int level = 0;
        while (!future->occupied[level])
            level++;
        int slot = __builtin_ctzll(future->occupied[level]);
        Bucket bucket = future->buckets[level][slot];
        future->buckets[level][slot] = (Bucket){0};
        future->occupied[level] &= ~(UINT64_C(1) << slot);

        Survey found = survey(future, bucket.first);
        future->base = found.least;
        if (bucket.first == bucket.last)
            take_sorted(future, bucket.first);
        else if (found.least == found.greatest)
            take_equal(future, bucket.first, found.count);
        else
            split(future, bucket.first);
        future->horizon = (found.least | ((UINT64_C(1) << level * FUTURE_DIGIT_BITS) - 1)) + 1;
    }
    future->n_far -= future->n_near;
    if (!future->n_far)
        future->horizon = UINT64_MAX;
}

GArray *future_list(const Future *future)
{
    GArray *events = g_array_sized_new(FALSE, FALSE, sizeof(Event), future->n_near + future->n_far);
    for (int32_t i = future->n_near - 1; i >= 0; i--)
        g_array_append_val(events, future->near[i]);
    for (int level = 0; level < FUTURE_LEVELS; level++) {
        for (int slot = 0; slot < FUTURE_SLOTS; slot++) {
            for (Id id = future->buckets[level][slot].first; id; id = chunk_at(future, id)->next)
                g_array_append_vals(events, chunk_at(future, id)->events,
                                    chunk_at(future, id)->count);
        }
    }
    return events;
}
