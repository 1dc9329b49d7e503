/* Puts records in the order in which GPSS World draws them: each time it draws which of those that
 * remain comes next, and the others keep their order. */
#pragma once

#include "engine/random/stream.h"
#include "engine/store/pool.h"

/* Spoils `ids`. */
void lottery_draw(RandomStream *stream, Id *ids, int32_t count, Id *drawn);
