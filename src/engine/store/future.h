/* The order of the future events chain: by time, and in order of scheduling among equals.
 *
 * The next events stand in a short sorted array, which is all that a small model ever uses.
 * The rest lie unsorted in a radix heap, whose buckets are split only when their turn comes. That
 * costs a few moves for each event, whatever the number and the spread of the times. */
#pragma once

#include "engine/store/pool.h"

#include <string.h>

typedef struct {
    uint64_t key; /* the bits of a time, which sort as the time does */
    Id xact;
    uint32_t ticket; /* lets the owner cancel an event without finding it */
} Event;

enum {
    FUTURE_DIGIT_BITS = 6,
    FUTURE_SLOTS = 1 << FUTURE_DIGIT_BITS,
    FUTURE_LEVELS = 11,
    FUTURE_NEAR_MOST = 256,
    FUTURE_BATCH = 64,
};

/* A list of chunks, all full but the last. */
typedef struct {
    Id first, last;
    int32_t count;
} Bucket;

typedef struct {
    /* The events before `horizon`, latest to earliest. `never` comes later than any, and is no
     * event; `first` is `never` when there is none. */
    Event *never, *first;
    const Event *full; /* where `first` stands when there are FUTURE_NEAR_MOST */
    int32_t near_capacity;
    uint64_t horizon;
    /* A key's level is its highest digit that differs from this; its slot is that digit. */
    uint64_t base;
    int32_t n_far;
    uint64_t occupied[FUTURE_LEVELS];
    Bucket buckets[FUTURE_LEVELS][FUTURE_SLOTS];
    Pool chunks;
    /* Far events wait here to be filed in a batch, where the processor overlaps the work. */
    int32_t n_unfiled;
    Event unfiled[FUTURE_BATCH];
} Future;

/* The time must not be negative. */
static inline uint64_t future_key(double time)
{
    uint64_t key;
    memcpy(&key, &time, sizeof key);
    return key;
}

static inline double future_time(uint64_t key)
{
    double time;
    memcpy(&time, &key, sizeof time);
    return time;
}

void future_init(Future *future);
void future_clear(Future *future);
/* Turns a bytewise copy into an independent one. */
void future_detach(Future *future);
size_t future_size(const Future *future);

/* Every event, in no particular order but that of scheduling among equal times. */
GArray *future_list(const Future *future);

/* The slow halves of future_add() and future_is_ready(). */
void future_add_with_care(Future *future, Event event);
void future_refill(Future *future, const Pool *xacts);

static inline int32_t future_count_near(const Future *future)
{
    return (int32_t)(future->first - future->never);
}

static inline void future_add_near(Future *future, Event event)
{
    Event *hole = ++future->first;
    for (; hole[-1].key <= event.key; hole--) {
        /* Field by field: a wider read of what was just written would stall the processor. */
        *hole = (Event){hole[-1].key, hole[-1].xact, hole[-1].ticket};
    }
    *hole = event;
}

static inline void future_add(Future *future, Event event)
{
    if (USUALLY(event.key < future->horizon) && USUALLY(future->first < future->full))
        future_add_near(future, event);
    else
        future_add_with_care(future, event);
}

/* Whether there is an event, having brought the earliest ones near. The records in `xacts` of
 * the first few are fetched into the processor's cache on the way. */
static inline bool future_is_ready(Future *future, const Pool *xacts)
{
    if (USUALLY(future->first != future->never))
        return true;
    if (!future->n_far)
        return false;
    future_refill(future, xacts);
    return true;
}

/* Whether some events are near, but too few for future_look_ahead(). */
static inline bool future_is_short(const Future *future)
{
    return (size_t)((char *)future->first - (char *)future->never) - 1 <
           POOL_LOOKAHEAD * sizeof(Event);
}

/* The earliest event. future_is_ready() must have returned true. */
static inline const Event *future_first(const Future *future)
{
    return future->first;
}

/* In a long chain, starts fetching the record in `xacts` of an event that is a few turns away. */
static ALWAYS_INLINE void future_look_ahead(const Future *future, const Pool *xacts)
{
    if (RARELY(future->first > future->never + POOL_LOOKAHEAD))
        pool_prefetch(xacts, future->first[-POOL_LOOKAHEAD].xact);
}

static inline bool future_first_is_tied(const Future *future)
{
    return future->first[-1].key == future->first->key;
}

static inline void future_drop_first(Future *future)
{
    future->first--;
}

/* Whether more events are due at the time of the one just dropped. */
static inline bool future_has_tie(const Future *future, uint64_t key)
{
    return future->first->key == key;
}
