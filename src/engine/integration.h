/* Continuous simulation: user variables that INTEGRATE carries from one event to the next. */
#pragma once

#include "engine/state.h"

void integration_define(GpssSim *sim, const Statement *command);
void integration_switch(GpssSim *sim, Slot variable, bool on);

/* Whether a threshold could still make a transaction. */
bool integration_awaits_threshold(const GpssSim *sim);

/* Moves the clock toward `goal`: all the way if nothing is integrated, or else by one step, which
 * ends early where a threshold is crossed. */
void integration_advance(GpssSim *sim, double goal);
