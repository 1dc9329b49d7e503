/* Work that would hold up the window, done on another thread one job at a time. Of the jobs that
 * come meanwhile, only the last is done. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* A job holds what the work needs and what it gives, and shares nothing mutable with its owner. */
typedef struct {
    void (*work)(gpointer job);                 /* on another thread */
    void (*show)(gpointer owner, gpointer job); /* then on the main one */
    GDestroyNotify free;                        /* on either */
} WbJobKind;

/* A member of its owner, which fills in the first two. */
typedef struct {
    const WbJobKind *kind;
    gpointer owner;
    GCancellable *under_way;
    gpointer waiting;
} WbJobQueue;

/* Takes the job over. */
void wb_job_queue_send(WbJobQueue *errand, gpointer job);
/* No job sent so far will be shown. The owner must call it before it goes. */
void wb_job_queue_cancel(WbJobQueue *errand);
/* Whether a job is yet to be shown. */
bool wb_job_queue_is_busy(const WbJobQueue *errand);
