/* The inner loop, for as long as the host hears of no moves.
 *
 * Most entries are into a few kinds of block, with plain operands and nothing unusual going on.
 * A stretch of those is passed in one go, with no failure to check for, and the transaction's place
 * settled once at its end. Anything else is left untouched to the block's own action, which is the
 * definition. blocks/fast-case.h tells how the two are kept alike. */
#pragma once

#include "engine/state.h"

/* A block joins the fast path, if it is plain enough, once its own action has found its entities.
 * All leave it when a name or a definition that they rely on may have changed. */
void fast_path_bind(GpssSim *sim, Block *block);
void fast_path_unbind_all(GpssSim *sim);

static inline void fast_path_unbind(Block *block)
{
    block->fast.kind = FAST_NONE;
    block->is_planned = false;
}

/* Moves transactions until the position reaches `pause_at` or the clock needs the scheduler. With
 * `clock_is_free` it takes the clock from event to event. */
void fast_path_run(GpssSim *sim, bool clock_is_free);
