/* Makes a plot from what the host of a run hears, so that the plot needs no run of its own. */
#pragma once

#include "replay/probe/probe.h"

typedef struct GpssPlotter GpssPlotter;

/* For a simulation that has not run yet. It takes the bits that it needs from `unused`, and fails
 * if too few are left or an expression is wrong. It borrows the simulation. */
GpssPlotter *gpss_plotter_new(GpssSim *sim, const GpssPlotRequest *request, GpssChanges *unused,
                              GError **error);
void gpss_plotter_free(GpssPlotter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssPlotter, gpss_plotter_free)

/* What the host hears. */
void gpss_plotter_hear_changes(GpssPlotter *self, GpssChanges changes, double clock);
void gpss_plotter_hear_reset(GpssPlotter *self, bool cleared);

/* Once the run has ended. Fails if an expression never had a value. */
GpssPlot *gpss_plotter_finish(GpssPlotter *self, GError **error);
