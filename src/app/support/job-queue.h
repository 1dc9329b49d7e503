/* Work that would hold up the window, done on another thread one job at a time. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* A job holds what the work needs, and shares nothing mutable with its owner. */
typedef struct {
    /* Runs on another thread. It may give a result or an error, or fill in the job. */
    gpointer (*work)(gpointer job, GCancellable *cancellable, GError **error);
    /* Runs on the main thread afterwards, unless the job was cancelled. Takes `result` over. */
    void (*done)(gpointer owner, gpointer job, gpointer result, const GError *error);
    /* These may run on either thread. A queue that is sent only one job need not free it. */
    GDestroyNotify free_job, free_result;
} WbJobKind;

/* A member of its owner, which fills in the first two. It holds no reference to the owner. */
typedef struct {
    const WbJobKind *kind;
    gpointer owner;
    GCancellable *under_way;
    gpointer waiting;
} WbJobQueue;

/* Takes the job over. It waits for the one under way, in place of any that was waiting. */
void wb_job_queue_send(WbJobQueue *queue, gpointer job);
/* Takes the job over, and starts it at once, cancelling those sent before. */
void wb_job_queue_replace(WbJobQueue *queue, gpointer job);
/* The owner hears of no job sent so far. It must call this before it goes. */
void wb_job_queue_cancel(WbJobQueue *queue);
/* Whether the owner is yet to hear of a job. */
bool wb_job_queue_is_busy(const WbJobQueue *queue);
