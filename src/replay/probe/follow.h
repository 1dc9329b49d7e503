/* What the probes share. */
#pragma once

#include "replay/probe/probe.h"

/* Runs the replay to its end under that host. False if it was cancelled. */
bool gpss_probe_follow(GpssReplay *replay, const GpssSimHost *host, GError **error);
