/* A thread that owns a run. The functions here belong to one other thread, and return at once;
 * the worker does what they ask in order. driver.h says what each order means. */
#pragma once

#include "debug/driver.h"

typedef struct GpssWorker GpssWorker;

/* Takes `start` over. `notify` is called on the worker's thread when an update begins to wait. */
GpssWorker *gpss_worker_new(GpssReplay *start, bool writes_files, void (*notify)(gpointer data),
                            gpointer data);
/* Stops the run wherever it is, and waits for the thread. */
void gpss_worker_free(GpssWorker *worker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssWorker, gpss_worker_free)

/* NULL if there is none. An update always has a moment. */
GpssRunUpdate *gpss_worker_take_update(GpssWorker *worker);

void gpss_worker_run(GpssWorker *worker, int64_t until);
void gpss_worker_step(GpssWorker *worker, const GpssStep *step);
/* Replaces a seek that has not begun. */
void gpss_worker_seek(GpssWorker *worker, int64_t position);
/* Also cuts short a seek, a step backwards and a question. */
void gpss_worker_pause(GpssWorker *worker);
/* Cuts short all that pausing does, and any loop in the model as well. */
void gpss_worker_stop(GpssWorker *worker);
void gpss_worker_send(GpssWorker *worker, const char *text);
/* Takes the array over. */
void gpss_worker_set_breakpoints(GpssWorker *worker, GArray *breakpoints);
void gpss_worker_set_expressions(GpssWorker *worker, const char *const *expressions);
void gpss_worker_set_speed(GpssWorker *worker, double speed, double animated);

/* Called exactly once, on the worker's thread; if the worker is going, already cancelled. */
typedef void (*GpssQuestion)(const GpssTimeline *timeline, GCancellable *cancellable,
                             gpointer data);

void gpss_worker_ask(GpssWorker *worker, GpssQuestion question, gpointer data);
