/* A stream's default seed is its number, so stream 2 is stream 1 doubled. Two such streams bias a
 * run that draws from them in step. A short trial on a copy finds out, before the first draw. */
#pragma once

#include "engine/state.h"

/* To be called before each command until sim->seeds_are_settled. Fails only on Stop or a limit. */
void related_streams_settle(GpssSim *sim, const Statement *command);
