/* Comparing two runs that must be alike. */
#pragma once

#include "unit/engine/sims.h"

/* Compares every figure of the report unrounded, the event chains, the traffic between blocks and
 * any error stop. `title` names the model in a failure. */
void assert_same(const GpssSim *sim, const GpssSim *other, const char *title);

/* Runs copies of a new simulation by the fast path, whole and with pauses, and by the blocks' own
 * actions alone. All must end alike, with the same journal. */
void assert_fast_path_changes_nothing(const GpssSim *start, const char *title);

/* A host's `moved`, which keeps the run off the fast path. */
bool ignore_move(GpssSim *sim, const GpssMove *move, gpointer data);
