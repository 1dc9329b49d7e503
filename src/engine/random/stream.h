/* GPSS World's random streams. A stream is a source of bytes, and one byte too many or too few
 * changes all that follows, so the number and order of draws matter as much as the formulas. */
#pragma once

#include "base/generator.h"
#include "engine/hints.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    RANDOM_GRAIN = 1000000, /* a fraction is drawn in millionths */
    RANDOM_BATCH = 128,
};

typedef struct {
    uint32_t state;
    uint32_t n_bytes;
    uint64_t bytes; /* not used yet, the next one lowest */
    int64_t n_states;
} Generator;

/* Normal values come in pairs. As in GPSS World, the second waits for the next call, whichever
 * stream that names. */
typedef struct {
    bool is_held;
    double value;
} SpareNormal;

typedef struct {
    Generator generator;
    /* A stream that gives nothing but exponential times takes their logarithms a batch ahead,
     * where the processor overlaps them. Any other draw winds it back first. */
    size_t n_ready, n_batched, run_of_logs;
    double next_log; /* ready[n_ready], where no other read need come first */
    Generator before_batch;
    double ready[1 + RANDOM_BATCH]; /* from 1, the next one last */
    int32_t seed;
    bool has_default_seed;        /* until random_seed() gives it another */
    SpareNormal old_spare_normal; /* by the old rules, each stream has its own */
} RandomStream;

void random_seed(RandomStream *stream, int32_t seed);
/* How many states of the generator the draws so far have used. */
int64_t random_count_states(const RandomStream *stream);

/* The slow halves of the draws below. */
void random_wind_back(RandomStream *stream);
double random_log_unready(RandomStream *stream);

/* Each try takes as many whole bytes as n - 1 needs, and masks them to its length. */
static inline uint32_t generator_below(Generator *generator, uint32_t n)
{
    if (n <= 1)
        return 0;
    uint32_t n_bits = 32 - (uint32_t)__builtin_clz(n - 1);
    uint32_t n_bytes = (n_bits + 7) / 8;
    for (;;) {
        while (generator->n_bytes < n_bytes) {
            generator->state = generator_step(generator->state);
            generator->n_states++;
            generator->bytes |= (uint64_t)(generator->state & 0xffffff) << 8 * generator->n_bytes;
            generator->n_bytes += 3;
        }
        uint32_t value = (uint32_t)(generator->bytes & ((UINT64_C(1) << n_bits) - 1));
        generator->bytes >>= 8 * n_bytes;
        generator->n_bytes -= n_bytes;
        if (value < n)
            return value;
    }
}

/* An integer from 0 to n - 1. */
static inline uint32_t random_below(RandomStream *stream, uint32_t n)
{
    if (RARELY(stream->n_ready))
        random_wind_back(stream);
    stream->run_of_logs = 0;
    return generator_below(&stream->generator, n);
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
