#include "engine/random/stream.h"

#include <math.h>

enum {
    STRIDE = 8
};

int64_t random_count_states(const RandomStream *stream)
{
    RandomStream copy = *stream;
    if (copy.n_ready)
        random_wind_back(&copy);
    return copy.generator.n_states;
}

void random_seed(RandomStream *stream, int32_t seed)
{
    /* The modulus itself would be the state 0, which never changes. */
    uint32_t state = seed == RANDOM_MODULUS ? 1 : (uint32_t)seed;
    *stream =
        (RandomStream){.generator = {state, .n_states = random_count_states(stream)}, .seed = seed};
}

void random_wind_back(RandomStream *stream)
{
    stream->generator = stream->before_batch;
    for (size_t i = stream->n_ready; i < stream->n_batched; i++)
        generator_below(&stream->generator, RANDOM_GRAIN);
    stream->n_ready = 0;
}

static double fraction_above_zero(int32_t millionths)
{
    return (millionths + (millionths == 0)) / (double)RANDOM_GRAIN;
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

/* The tries that generator_below(generator, RANDOM_GRAIN) would make, and their number. A try is
 * three bytes, and so is a state, so each try straddles two states in the same way. */
static int try_batch(Generator *generator, int32_t tries[RANDOM_BATCH])
{
    uint32_t kept_bits = 8 * generator->n_bytes, used_bits = 24 - kept_bits;
    uint32_t states[1 + RANDOM_BATCH];
    states[0] = (uint32_t)generator->bytes << used_bits;
    step_batch(generator->state, states + 1);
    for (int i = 0; i < RANDOM_BATCH; i++)
        tries[i] =
            (int32_t)((states[i] & 0xffffff) >> used_bits | states[i + 1] << kept_bits) & 0xfffff;

    /* Bytes after the last success belong to the next draw, which may be of another kind. */
    int count = RANDOM_BATCH;
    while (count > 1 && tries[count - 1] >= RANDOM_GRAIN)
        count--;
    generator->state = states[count];
    generator->bytes = (states[count] & 0xffffff) >> used_bits;
    generator->n_states += count;
    return count;
}

static void prepare_logs(RandomStream *stream)
{
    int32_t tries[RANDOM_BATCH];
    double fractions[RANDOM_BATCH], *ready = stream->ready;
    stream->before_batch = stream->generator;
    int count = try_batch(&stream->generator, tries);
    for (int i = 0; i < RANDOM_BATCH; i++)
        fractions[i] = fraction_above_zero(tries[i]);
    for (int i = count - 1; i >= 0; i--) {
        if (USUALLY(tries[i] < RANDOM_GRAIN))
            *++ready = log(fractions[i]);
    }
    stream->n_ready = stream->n_batched = ready - stream->ready;
    stream->next_log = *ready;
}

double random_log_unready(RandomStream *stream)
{
    if (stream->run_of_logs < RANDOM_BATCH) {
        stream->run_of_logs++;
        return log(fraction_above_zero((int32_t)generator_below(&stream->generator, RANDOM_GRAIN)));
    }
    while (!stream->n_ready)
        prepare_logs(stream);
    return random_take_ready(stream);
}
