/* Why a TEST or GATE block refuses a transaction, in words. */
#pragma once

#include "engine/sim.h"

/* One or more sentences. */
char *gpss_explain_condition(GpssSim *sim, const GpssStatement *block, int64_t xact);
