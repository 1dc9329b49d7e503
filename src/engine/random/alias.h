/* Walker's alias method, by which GPSS World draws from a FUNCTION whose argument is RNj. */
#pragma once

#include "engine/random/stream.h"

typedef struct {
    int64_t cut;
    int32_t alias;
} AliasColumn;

/* The weights are in millionths, and add up to a million. */
void alias_build(AliasColumn *columns, const int32_t *weights, int32_t count);

static inline int32_t alias_draw(const AliasColumn *columns, int32_t count, RandomStream *stream)
{
    uint32_t height = random_below(stream, RANDOM_GRAIN);
    int32_t column = (int32_t)random_below(stream, (uint32_t)count);
    /* With no branch for the processor to guess wrong. */
    return column + (height >= columns[column].cut) * (columns[column].alias - column);
}
