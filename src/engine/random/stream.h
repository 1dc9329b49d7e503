/* GPSS World's random streams. A stream is a source of bytes, and one byte too many or too few
 * changes all that follows, so the number and order of draws matter as much as the formulas. */
#pragma once

#include "base/generator.h"
#include "engine/hints.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    RANDOM_GRAIN = 1000000, /* a fraction is drawn in millionths */
    RANDOM_BATCH = 128,
    RANDOM_STATE_BYTES = 3, /* the lowest of each state */
};

/* Normal values come in pairs. As in GPSS World, the second waits for the next call, whichever
 * stream that names. */
typedef struct {
    bool is_held;
    double value;
} SpareNormal;

typedef struct {
    /* The generator works a batch ahead. The bytes from `next` to `end` are not used yet. */
    uint32_t next, end;
    /* A stream that gives nothing but exponential times takes their logarithms a batch ahead too,
     * where the processor overlaps them. Any other draw winds it back first. */
    size_t n_ready, n_batched, run_of_logs;
    double next_log;      /* ready[n_ready], where no other read need come first */
    uint32_t before_logs; /* where `next` stood */
    int64_t n_states;
    uint8_t bytes[2 * RANDOM_STATE_BYTES * RANDOM_BATCH + sizeof(uint32_t)];
    double ready[1 + RANDOM_BATCH]; /* from 1, the next one last */
    uint32_t states[RANDOM_BATCH];  /* the latest batch; before the first, zeros and the seed */
    int32_t seed;
    bool has_default_seed;        /* until random_seed() gives it another */
    SpareNormal old_spare_normal; /* by the old rules, each stream has its own */
} RandomStream;

void random_seed(RandomStream *stream, int32_t seed);
/* How many states of the generator the draws so far have used. */
int64_t random_count_states(const RandomStream *stream);

/* The slow halves of the draws below. */
void random_refill(RandomStream *stream);
void random_wind_back(RandomStream *stream);
double random_log_unready(RandomStream *stream);

/* A try at a number below n takes as many whole bytes as n - 1 needs, the first one lowest, and
 * masks them to its length. */
static inline uint32_t random_try(const uint8_t *bytes, uint32_t *next, uint32_t n)
{
    uint32_t n_bits = 32 - (uint32_t)__builtin_clz(n - 1), word;
    memcpy(&word, bytes + *next, sizeof word);
    *next += (n_bits + 7) / 8;
    return GUINT32_FROM_LE(word) & UINT32_MAX >> (32 - n_bits);
}

static inline uint32_t random_try_until_below(RandomStream *stream, uint32_t n)
{
    uint32_t value;
    do {
        if (RARELY(stream->end - stream->next < sizeof value))
            random_refill(stream);
        value = random_try(stream->bytes, &stream->next, n);
    } while (value >= n);
    return value;
}

/* An integer from 0 to n - 1. */
static inline uint32_t random_below(RandomStream *stream, uint32_t n)
{
    if (RARELY(stream->n_ready))
        random_wind_back(stream);
    stream->run_of_logs = 0;
    return n > 1 ? random_try_until_below(stream, n) : 0;
}

/* From 0 to 0.999999. */
static inline double random_unit(RandomStream *stream)
{
    return random_below(stream, RANDOM_GRAIN) / (double)RANDOM_GRAIN;
}

static inline double random_take_ready(RandomStream *stream)
{
    double taken = stream->next_log;
    stream->next_log = stream->ready[--stream->n_ready];
    return taken;
}

/* The logarithm of random_unit(), where 0 counts as one millionth. */
static inline double random_log(RandomStream *stream)
{
    return USUALLY(stream->n_ready) ? random_take_ready(stream) : random_log_unready(stream);
}
