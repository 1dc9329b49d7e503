#include "engine/random/stream.h"

#include <math.h>

enum {
    STRIDE = 8
};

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
    *stream = (RandomStream){.state = state, .n_states = random_count_states(stream), .seed = seed};
}

void random_wind_back(RandomStream *stream)
{
    stream->next = find_unused(stream);
    stream->n_ready = 0;
}

/* A state follows from the one a stride before it, so the compiler can work out several at once. */
static void step_batch(uint32_t state, uint32_t states[RANDOM_BATCH])
{
    uint32_t leap = RANDOM_MULTIPLIER;
    for (int steps = 1; steps < STRIDE; steps *= 2)
        leap = modular_product(leap, leap);
    for (int i = 0; i < STRIDE; i++)
        states[i] = state = generator_step(state);
    for (int i = STRIDE; i < RANDOM_BATCH; i++)
        states[i] = modular_product(states[i - STRIDE], leap);
}

void random_refill(RandomStream *stream)
{
    uint32_t states[RANDOM_BATCH], n_left = stream->end - stream->next;
    memmove(stream->bytes, stream->bytes + stream->next, n_left);
    step_batch(stream->state, states);
    uint8_t *fresh = stream->bytes + n_left;
#pragma GCC unroll 4
    for (size_t i = 0; i < RANDOM_BATCH; i++) {
        /* Its highest byte is overwritten by the next state. */
        uint32_t word = GUINT32_TO_LE(states[i]);
        memcpy(fresh + i * RANDOM_STATE_BYTES, &word, sizeof word);
    }
    stream->next = 0;
    stream->end = n_left + RANDOM_STATE_BYTES * RANDOM_BATCH;
    stream->state = states[RANDOM_BATCH - 1];
    stream->n_states += RANDOM_BATCH;
}

static double fraction_above_zero(int32_t millionths)
{
    return (millionths + (millionths == 0)) / (double)RANDOM_GRAIN;
}

/* A try at a fraction is as long as a state, so a batch of states makes a batch of tries. */
static void prepare_logs(RandomStream *stream)
{
    if (stream->end - stream->next < RANDOM_STATE_BYTES * RANDOM_BATCH)
        random_refill(stream);
    int32_t tries[RANDOM_BATCH];
    const uint8_t *bytes = stream->bytes + stream->next;
#pragma GCC unroll 8
    for (uint32_t i = 0; i < RANDOM_BATCH; i++)
        tries[i] = (int32_t)random_try(bytes, &(uint32_t){i * RANDOM_STATE_BYTES}, RANDOM_GRAIN);
    /* Bytes after the last success belong to the next draw, which may be of another kind. */
    int count = RANDOM_BATCH;
    while (count > 1 && tries[count - 1] >= RANDOM_GRAIN)
        count--;
    stream->before_logs = stream->next;
    stream->next += count * RANDOM_STATE_BYTES;

    double fractions[RANDOM_BATCH], *ready = stream->ready;
    for (int i = 0; i < RANDOM_BATCH; i++)
        fractions[i] = fraction_above_zero(tries[i]);
    /* A failed try is overwritten. One in twenty fails, and a branch on that would cost more. */
    for (int i = count - 1; i >= 0; i--) {
        ready[1] = log(fractions[i]);
        ready += tries[i] < RANDOM_GRAIN;
    }
    stream->n_ready = stream->n_batched = ready - stream->ready;
    stream->next_log = *ready;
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
