/* What must hold of a simulation between any two blocks, also after an error stop. */
#pragma once

#include "engine/sim.h"

/* Returns the first condition that does not hold, as C text, or NULL. It looks at every
 * transaction and entity, so it is for tests and the fuzzer. */
const char *sim_check_invariants(const GpssSim *sim);
