/* The inner loop, for as long as nobody watches the blocks.
 *
 * Most entries are into a few kinds of block, with constant operands and nothing unusual going on.
 * A stretch of those is passed in one go, with no call, no failure to check for, and the
 * transaction's place settled once at its end. Anything else is left untouched to the block's own
 * action, which is the definition. blocks/fast-case.h tells how the two are kept alike. */
#pragma once

#include "engine/state.h"

/* The most blocks in a stretch. */
enum {
    FAST_PATH_REACH = 16
};

/* Notes which of the run's blocks are plain enough. */
void fast_path_plan(GpssSim *sim);
/* A block joins the fast path once its own action has found its entity or stream. All leave it when
 * a name may have come to mean another entity. */
void fast_path_bind(const GpssSim *sim, FastBlock *fast);
void fast_path_unbind_all(GpssSim *sim);

/* Moves transactions until the position reaches `pause_at` or the clock needs the scheduler. With
 * `clock_is_free` it takes the clock to each event that is alone at its time. */
void fast_path_run(GpssSim *sim, bool clock_is_free);
