#include "engine/store/future.h"

enum {
    CHUNK_EVENTS = 64,
    SORT_MOST = 192, /* a larger bucket is split first */
    MOST_BINS = 512,
};

typedef struct {
    Id next;
    Event events[CHUNK_EVENTS];
} Chunk;

static Chunk *chunk_at(const Future *future, Id id)
{
    return pool_at(&future->chunks, id);
}

static void allocate_near(Future *future, const Event *never, int32_t count)
{
    future->near_capacity = MAX(FUTURE_NEAR_MOST, count);
    future->never = g_new(Event, future->near_capacity + 1);
    future->first = future->never + count;
    future->full = future->never + FUTURE_NEAR_MOST;
    memcpy(future->never, never, (count + 1) * sizeof(Event));
}

void future_init(Future *future)
{
    *future = (Future){.horizon = UINT64_MAX, .chunks = POOL_OF(Chunk)};
    allocate_near(future, &(Event){UINT64_MAX}, 0);
}

void future_clear(Future *future)
{
    g_clear_pointer(&future->never, g_free);
    pool_clear(&future->chunks);
}

void future_detach(Future *future)
{
    allocate_near(future, future->never, future_count_near(future));
    future->chunks = pool_copy(&future->chunks);
}

size_t future_size(const Future *future)
{
    return future->near_capacity * sizeof(Event) + pool_size(&future->chunks);
}

static void reserve_near(Future *future, int32_t wanted)
{
    if (wanted > future->near_capacity) {
        int32_t count = future_count_near(future);
        future->near_capacity = MAX(wanted, future->near_capacity + future->near_capacity / 2);
        future->never = g_renew(Event, future->never, future->near_capacity + 1);
        future->first = future->never + count;
        future->full = future->never + FUTURE_NEAR_MOST;
    }
}

static G_GNUC_NO_INLINE void extend(Future *future, Bucket *bucket)
{
    Id id = pool_take(&future->chunks);
    pool_prefetch_bytes(&future->chunks, future->chunks.first_free, sizeof(Chunk));
    *(bucket->last ? &chunk_at(future, bucket->last)->next : &bucket->first) = id;
    bucket->last = id;
}

static ALWAYS_INLINE void file_far(Future *future, Event event)
{
    int level = (63 - __builtin_clzll((event.key ^ future->base) | 1)) / FUTURE_DIGIT_BITS;
    int slot = (int)(event.key >> level * FUTURE_DIGIT_BITS) & (FUTURE_SLOTS - 1);
    Bucket *bucket = &future->buckets[level][slot];
    uint32_t place = (uint32_t)bucket->count++ % CHUNK_EVENTS;
    if (!place) {
        future->occupied[level] |= UINT64_C(1) << slot;
        extend(future, bucket);
    }
    chunk_at(future, bucket->last)->events[place] = event;
}

static G_GNUC_NO_INLINE void file_batch(Future *future)
{
    for (int32_t i = 0; i < future->n_unfiled; i++)
        file_far(future, future->unfiled[i]);
    future->n_unfiled = 0;
}

static inline void add_far(Future *future, Event event)
{
    future->n_far++;
    future->unfiled[future->n_unfiled++] = event;
    if (RARELY(future->n_unfiled == FUTURE_BATCH))
        file_batch(future);
}

/* Events before the base have no bucket, and stay. They arise only when the clock stopped short
 * of an event that had been looked at. */
static void spill_near(Future *future)
{
    Event *near = future->never + 1;
    int32_t count = future_count_near(future), spilt = 0;
    while (spilt < count && near[spilt].key >= future->base)
        spilt++;
    for (int32_t i = spilt - 1; i >= 0; i--)
        file_far(future, near[i]);
    future->n_far += spilt;
    future->first -= spilt;
    memmove(near, near + spilt, (count - spilt) * sizeof(Event));
    future->horizon = future->base;
}

static G_GNUC_NO_INLINE void add_when_full(Future *future, Event event)
{
    if (future->horizon > future->base)
        spill_near(future);
    if (event.key < future->horizon) {
        reserve_near(future, future_count_near(future) + 1);
        future_add_near(future, event);
    } else {
        add_far(future, event);
    }
}

void future_add_with_care(Future *future, Event event)
{
    if (RARELY(event.key < future->horizon))
        add_when_full(future, event);
    else
        add_far(future, event);
}

/* The events of a bucket's first chunk. They move if the pool grows. */
static inline const Event *peek(const Future *future, Bucket bucket, int32_t *count)
{
    *count = MIN(bucket.count, CHUNK_EVENTS);
    return chunk_at(future, bucket.first)->events;
}

static inline Bucket rest(const Future *future, Bucket bucket)
{
    if (bucket.count <= CHUNK_EVENTS)
        return (Bucket){0};
    return (Bucket){chunk_at(future, bucket.first)->next, bucket.last, bucket.count - CHUNK_EVENTS};
}

static inline Bucket release_first(Future *future, Bucket bucket)
{
    Bucket others = rest(future, bucket);
    pool_give(&future->chunks, bucket.first);
    return others;
}

typedef struct {
    uint64_t least, greatest;
} Range;

static Range survey(const Future *future, Bucket bucket)
{
    Range range = {UINT64_MAX, 0};
    for (int32_t count; bucket.count; bucket = rest(future, bucket)) {
        const Event *events = peek(future, bucket, &count);
        pool_prefetch_bytes(&future->chunks, rest(future, bucket).first, sizeof(Chunk));
        for (int32_t i = 0; i < count; i++) {
            range.least = MIN(range.least, events[i].key);
            range.greatest = MAX(range.greatest, events[i].key);
        }
    }
    return range;
}

static void split(Future *future, Bucket bucket)
{
    for (; bucket.count; bucket = release_first(future, bucket)) {
        for (int32_t i = 0; i < MIN(bucket.count, CHUNK_EVENTS); i++)
            file_far(future, chunk_at(future, bucket.first)->events[i]);
    }
}

/* Deals the events into bins by time, about two bins to an event. That leaves them nearly sorted,
 * with no branch for the processor to guess wrong. */
static void deal(Future *future, Bucket bucket, Range range, Event *dealt)
{
    uint32_t n_bins = MIN(MOST_BINS, 2U << g_bit_storage((gulong)bucket.count - 1));
    int shift =
        64 - __builtin_clzll((range.greatest - range.least) | (n_bins - 1)) - __builtin_ctz(n_bins);
    int32_t ends[MOST_BINS], count;
    memset(ends, 0, n_bins * sizeof *ends);
    for (Bucket left = bucket; left.count; left = rest(future, left)) {
        const Event *events = peek(future, left, &count);
        for (int32_t i = 0; i < count; i++)
            ends[(range.greatest - events[i].key) >> shift]++;
    }
    for (int32_t bin = 0, total = 0; bin < (int32_t)n_bins; bin++)
        ends[bin] = total += ends[bin];
    for (; bucket.count; bucket = release_first(future, bucket)) {
        const Event *events = peek(future, bucket, &count);
        for (int32_t i = 0; i < count; i++)
            dealt[--ends[(range.greatest - events[i].key) >> shift]] = events[i];
    }
}

static void take_sorted(Future *future, Bucket bucket, Range range, const Pool *xacts)
{
    reserve_near(future, bucket.count);
    future->first = future->never + bucket.count;
    Event *near = future->never + 1;
    deal(future, bucket, range, near);
    for (int32_t i = 1; i <= MIN(bucket.count, POOL_LOOKAHEAD + 2); i++)
        pool_prefetch(xacts, near[bucket.count - i].xact);
    for (int32_t i = 1; i < bucket.count; i++) {
        Event event = near[i], *hole = near + i;
        for (; hole[-1].key < event.key; hole--)
            *hole = hole[-1];
        *hole = event;
    }
}

void future_refill(Future *future, const Pool *xacts)
{
    file_batch(future);
    while (future->first == future->never) {
        int level = 0;
        while (!future->occupied[level])
            level++;
        int slot = __builtin_ctzll(future->occupied[level]);
        Bucket bucket = future->buckets[level][slot];
        future->buckets[level][slot] = (Bucket){0};
        future->occupied[level] &= ~(UINT64_C(1) << slot);

        Range found = survey(future, bucket);
        future->base = found.least;
        if (bucket.count <= SORT_MOST || found.least == found.greatest)
            take_sorted(future, bucket, found, xacts);
        else
            split(future, bucket);
        future->horizon = (found.least | ((UINT64_C(1) << level * FUTURE_DIGIT_BITS) - 1)) + 1;
    }
    future->n_far -= future_count_near(future);
    if (!future->n_far)
        future->horizon = UINT64_MAX;
}

GArray *future_list(const Future *future)
{
    GArray *events =
        g_array_sized_new(FALSE, FALSE, sizeof(Event), future_count_near(future) + future->n_far);
    for (const Event *event = future->first; event > future->never; event--)
        g_array_append_vals(events, event, 1);
    for (int level = 0; level < FUTURE_LEVELS; level++) {
        for (int slot = 0; slot < FUTURE_SLOTS; slot++) {
            for (Bucket bucket = future->buckets[level][slot]; bucket.count;
                 bucket = rest(future, bucket)) {
                int32_t count;
                const Event *chunk = peek(future, bucket, &count);
                g_array_append_vals(events, chunk, count);
            }
        }
    }
    return g_array_append_vals(events, future->unfiled, future->n_unfiled);
}
