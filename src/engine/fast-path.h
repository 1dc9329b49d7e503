/* The inner loop, for as long as nobody watches the blocks.
 *
 * Most entries are into a few kinds of block, with constant operands and nothing unusual going on.
 * A stretch of those is passed in one go, with no call, no failure to check for, and the
 * transaction's place settled once at its end. Anything else is left untouched to the block's own
 * action, which is the definition: a property test holds the two to the same result. */
#pragma once

#include "engine/state.h"

/* The most blocks in a stretch. */
enum {
    FAST_PATH_REACH = 16
};

/* Notes which of the run's blocks are plain enough. */
void fast_path_plan(GpssSim *sim);
/* A block becomes express once its own action has found its entity or stream, and stops being so
 * when a name may have come to mean another. */
void fast_path_bind(const GpssSim *sim, FastBlock *fast);
void fast_path_unbind_all(GpssSim *sim);

/* Moves transactions until the position reaches `pause_at` or the clock needs the scheduler. With
 * `clock_is_free` it takes the clock to each event that is alone at its time. */
void fast_path_run(GpssSim *sim, bool clock_is_free);
