#include "app/support/job-queue.h"

static void work(GTask *task, gpointer source, gpointer job, GCancellable *cancellable)
{
    const WbJobKind *kind = g_object_get_data(G_OBJECT(task), "kind");
    GError *error = NULL;
    gpointer result = kind->work(job, cancellable, &error);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_pointer(task, result, kind->free_result);
}

static void done_cb(GObject *source, GAsyncResult *result, gpointer data)
{
    GTask *task = G_TASK(result);
    if (g_cancellable_is_cancelled(g_task_get_cancellable(task)))
        return; /* the owner may be gone */
    WbJobQueue *queue = data;
    g_clear_object(&queue->under_way);
    if (queue->waiting)
        wb_job_queue_send(queue, g_steal_pointer(&queue->waiting));
    g_autoptr(GError) error = NULL;
    gpointer outcome = g_task_propagate_pointer(task, &error);
    queue->kind->done(queue->owner, g_task_get_task_data(task), outcome, error);
}

void wb_job_queue_send(WbJobQueue *queue, gpointer job)
{
    if (queue->under_way) {
        g_clear_pointer(&queue->waiting, queue->kind->free_job);
        queue->waiting = job;
        return;
    }
    queue->under_way = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, queue->under_way, done_cb, queue);
    g_object_set_data(G_OBJECT(task), "kind", (gpointer)queue->kind);
    g_task_set_task_data(task, job, queue->kind->free_job);
    g_task_run_in_thread(task, work);
}

void wb_job_queue_replace(WbJobQueue *queue, gpointer job)
{
    wb_job_queue_cancel(queue);
    wb_job_queue_send(queue, job);
}

void wb_job_queue_cancel(WbJobQueue *queue)
{
    g_cancellable_cancel(queue->under_way);
    g_clear_object(&queue->under_way);
    g_clear_pointer(&queue->waiting, queue->kind->free_job);
}

bool wb_job_queue_is_busy(const WbJobQueue *queue)
{
    return queue->under_way != NULL;
}
