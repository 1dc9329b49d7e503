#include "engine/random/stream.h"

#include <math.h>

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
    for (int32_t i = stream->n_ready; i < RANDOM_BATCH; i++)
        generator_below(&stream->generator, RANDOM_GRAIN);
    stream->n_ready = 0;
}

static double log_of_millionths(uint32_t millionths)
{
    return log(MAX(millionths, 1) / (double)RANDOM_GRAIN);
}

/* The same values as generator_below(generator, RANDOM_GRAIN) gives, with no branch for the
 * processor to guess wrong at each rejected try. A try is three bytes, and so is a state. */
static void draw_batch(Generator *generator, uint32_t millionths[RANDOM_BATCH])
{
    Generator local = *generator;
    uint32_t kept_bits = 8 * local.n_bytes;
    for (size_t count = 0; count < RANDOM_BATCH; local.n_states++) {
        local.state = generator_step(local.state);
        local.bytes |= (uint64_t)(local.state & 0xffffff) << kept_bits;
        uint32_t value = local.bytes & 0xfffff;
        local.bytes >>= 24;
        millionths[count] = value;
        count += value < RANDOM_GRAIN;
    }
    *generator = local;
}

double random_log_unready(RandomStream *stream)
{
    if (stream->run_of_logs < RANDOM_BATCH) {
        stream->run_of_logs++;
        return log_of_millionths(generator_below(&stream->generator, RANDOM_GRAIN));
    }
    uint32_t millionths[RANDOM_BATCH];
    stream->before_batch = stream->generator;
    draw_batch(&stream->generator, millionths);
    for (int32_t i = 0; i < RANDOM_BATCH; i++)
        stream->ready[RANDOM_BATCH - 1 - i] = log_of_millionths(millionths[i]);
    stream->n_ready = RANDOM_BATCH - 1;
    return stream->ready[stream->n_ready];
}
