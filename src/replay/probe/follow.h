/* What the probes share. */
#pragma once

#include "replay/probe/probe.h"

/* Runs the replay under that host, to its end or until a pause finds `done` set. `done` may be
 * NULL. False if it was cancelled. */
bool gpss_probe_follow(GpssReplay *replay, const GpssSimHost *host, const bool *done,
                       GError **error);
