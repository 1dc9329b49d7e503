/* Models that run without an error stop: a few sources, each with a row of random stations. */
#pragma once

#include "engine/sim.h"

enum {
    GENERATED_COPIES = 2 /* that each SPLIT makes */
};

/* Every other seed asks for GPSS World's faults. */
GpssSettings generated_settings(guint32 seed);
/* The same seed gives the same text. It has no START. */
char *generated_model(guint32 seed);
/* The commands that run it. Those of every third seed make a run, CLEAR it and make another. */
const char *generated_commands(guint32 seed);
