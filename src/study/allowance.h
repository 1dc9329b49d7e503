/* The memory that the runs of all studies share, however many cores there are. While it is used up,
 * one run goes on, as far as its own limit, and the others wait. Waiting changes no result. */
#pragma once

#include "engine/sim.h"

/* One run's part. It starts as zero, and is cleared once the simulation has been freed. */
typedef struct {
    size_t bytes;
} GpssAllowance;

/* As gpss_sim_finish(). */
GpssSimStatus gpss_allowance_finish(GpssAllowance *allowance, GpssSim *sim,
                                    GCancellable *cancellable);
void gpss_allowance_clear(GpssAllowance *allowance);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GpssAllowance, gpss_allowance_clear)
