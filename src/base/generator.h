/* The arithmetic of GPSS World's generator: each state is the last one times a constant. */
#pragma once

#include <stdint.h>

enum {
    RANDOM_MODULUS = 2147483647,
    RANDOM_MULTIPLIER = 397204094,
    /* The second half of the cycle is the first one negated, so only half is of use. */
    RANDOM_HALF_CYCLE = (RANDOM_MODULUS - 1) / 2,
    /* That half times 0.618..., to the nearest number that has no factor in common with it. */
    RANDOM_GOLDEN_STEP = 663608942,
};

static inline uint32_t modular_product(uint32_t a, uint32_t b)
{
    /* 2^31 is 1 modulo 2^31 - 1, so folding the high bits down reduces. */
    uint64_t product = (uint64_t)a * b;
    uint32_t folded = (uint32_t)((product & RANDOM_MODULUS) + (product >> 31));
    return (folded & RANDOM_MODULUS) + (folded >> 31);
}

static inline uint32_t generator_step(uint32_t state)
{
    return modular_product(state, RANDOM_MULTIPLIER);
}

/* The state so many steps after 1. */
static inline uint32_t generator_state_at(int64_t place)
{
    uint32_t state = 1;
    for (uint32_t power = RANDOM_MULTIPLIER; place; place >>= 1) {
        if (place & 1)
            state = modular_product(state, power);
        power = modular_product(power, power);
    }
    return state;
}
