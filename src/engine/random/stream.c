#include "engine/random/stream.h"

#include <math.h>

/* The first byte that no draw has used, whatever logarithms are ready. */
static uint32_t find_unused(const RandomStream *stream)
{
    if (!stream->n_ready)
        return stream->next;
    uint32_t next = stream->before_logs;
    for (size_t n_drawn = stream->n_batched - stream->n_ready; n_drawn;)
        n_drawn -= random_try(stream->bytes, &next, RANDOM_GRAIN) < RANDOM_GRAIN;
    return next;
}

int64_t random_count_states(const RandomStream *stream)
{
    return stream->n_states - (stream->end - find_unused(stream)) / RANDOM_STATE_BYTES;
}

void random_seed(RandomStream *stream, int32_t seed)
{
    /* The modulus itself would be the state 0, which never changes. */
    uint32_t state = seed == RANDOM_MODULUS ? 1 : (uint32_t)seed;
    *stream = (RandomStream){
        .states[RANDOM_BATCH - 1] = state, .n_states = random_count_states(stream), .seed = seed};
}

void random_wind_back(RandomStream *stream)
{
    stream->next = find_unused(stream);
    stream->n_ready = 0;
}

/* After the first batch, each state follows from its like in the batch before, so the compiler can
 * work out several at once. */
static void step_batch(uint32_t states[RANDOM_BATCH])
{
    if (states[0]) {
        uint32_t leap = RANDOM_MULTIPLIER;
#pragma GCC unroll 8
        for (int steps = 1; steps < RANDOM_BATCH; steps *= 2)
            leap = modular_product(leap, leap);
        for (int i = 0; i < RANDOM_BATCH; i++)
            states[i] = modular_product(states[i], leap);
        return;
    }
    for (int i = 0; i < RANDOM_BATCH; i++)
        states[i] = generator_step(states[(i + RANDOM_BATCH - 1) % RANDOM_BATCH]);
}

void random_refill(RandomStream *stream)
{
    uint32_t n_left = stream->end - stream->next;
    memmove(stream->bytes, stream->bytes + stream->next, n_left);
    step_batch(stream->states);
    uint8_t *fresh = stream->bytes + n_left;
#pragma GCC unroll 8
    for (size_t i = 0; i < RANDOM_BATCH; i++) {
        /* Its highest byte is overwritten by the next state. */
        uint32_t word = GUINT32_TO_LE(stream->states[i]);
        memcpy(fresh + i * RANDOM_STATE_BYTES, &word, sizeof word);
    }
    stream->next = 0;
    stream->end = n_left + RANDOM_STATE_BYTES * RANDOM_BATCH;
    stream->n_states += RANDOM_BATCH;
}

static double fraction_above_zero(int32_t millionths)
{
    return (millionths + (millionths == 0)) / (double)RANDOM_GRAIN;
}

/* A try at a fraction is as long as a state, so a batch of states makes a batch of tries. */
static inline uint32_t try_fraction(const uint8_t *bytes, size_t index)
{
    return random_try(bytes + index * RANDOM_STATE_BYTES, &(uint32_t){0}, RANDOM_GRAIN);
}

static void prepare_logs(RandomStream *stream)
{
    if (stream->end - stream->next < RANDOM_STATE_BYTES * RANDOM_BATCH)
        random_refill(stream);
    /* Bytes after the last success belong to the next draw, which may be of another kind. */
    const uint8_t *bytes = stream->bytes + stream->next;
    uint32_t count = RANDOM_BATCH;
    while (count > 1 && try_fraction(bytes, count - 1) >= RANDOM_GRAIN)
        count--;
    stream->before_logs = stream->next;
    stream->next += count * RANDOM_STATE_BYTES;

    /* A failed try is overwritten. One in twenty fails, and a branch on that would cost more. */
    uint32_t drawn[RANDOM_BATCH] = {0};
    size_t n_drawn = 0;
#pragma GCC unroll 8
    for (size_t i = RANDOM_BATCH; i > 0; i--) {
        uint32_t value = drawn[n_drawn] = try_fraction(bytes, i - 1);
        n_drawn += value < RANDOM_GRAIN;
    }
    double *ready = stream->ready + 1;
    for (int i = 0; i < RANDOM_BATCH; i++)
        ready[i] = fraction_above_zero((int32_t)drawn[i]);
#pragma GCC unroll 4
    for (size_t i = 0; i < n_drawn; i++)
        ready[i] = log(ready[i]);
    stream->n_ready = stream->n_batched = n_drawn;
    stream->next_log = stream->ready[n_drawn];
}

double random_log_unready(RandomStream *stream)
{
    if (stream->run_of_logs < RANDOM_BATCH) {
        stream->run_of_logs++;
        return log(fraction_above_zero((int32_t)random_try_until_below(stream, RANDOM_GRAIN)));
    }
    while (!stream->n_ready)
        prepare_logs(stream);
    return random_take_ready(stream);
}
