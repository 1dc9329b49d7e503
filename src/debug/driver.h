/* The debugger without its thread: it takes a timeline towards a goal, a short slice at a time,
 * and gathers the updates. worker.h puts it on a thread. */
#pragma once

#include "debug/breakpoints.h"
#include "debug/run-update.h"
#include "debug/step.h"

typedef struct GpssDriver GpssDriver;

/* Takes `start` over, and is paused before it. `stop` is borrowed, and cuts the run itself short.
 */
GpssDriver *gpss_driver_new(GpssReplay *start, bool writes_files, GCancellable *stop);
void gpss_driver_free(GpssDriver *driver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssDriver, gpss_driver_free)

const GpssTimeline *gpss_driver_get_timeline(const GpssDriver *driver);

/* These two set a goal for gpss_driver_work(), and send CONTINUE to a run that has halted. A step
 * backwards is made at once. */
void gpss_driver_run(GpssDriver *driver, int64_t until);
void gpss_driver_step(GpssDriver *driver, const GpssStep *step, GCancellable *cancellable);
void gpss_driver_seek(GpssDriver *driver, int64_t position, GCancellable *cancellable);
void gpss_driver_pause(GpssDriver *driver);
void gpss_driver_stop(GpssDriver *driver);
/* A command sent to a paused run halts it first, so that it acts at once, as in GPSS World. */
void gpss_driver_send(GpssDriver *driver, const char *text);

/* Both take their argument over, which may be NULL. */
void gpss_driver_set_breakpoints(GpssDriver *driver, GArray *breakpoints);
void gpss_driver_set_expressions(GpssDriver *driver, char **expressions);
/* Blocks a second; 0 is flat out. Up to `animated`, an update has each move. */
void gpss_driver_set_speed(GpssDriver *driver, double speed, double animated);

/* Works for a few milliseconds at most, unless one block takes longer. Returns the monotonic time
 * at which there will be more to do, or G_MAXINT64 if it has no goal. */
int64_t gpss_driver_work(GpssDriver *driver);

/* NULL if there is nothing new, or a running simulation gave an update under a frame ago. A crowded
 * one that comes to rest gives two: at once with a LIGHT snapshot, and then in full. */
GpssRunUpdate *gpss_driver_take_update(GpssDriver *driver);
