#include "app/support/job-queue.h"

static void work(GTask *task, gpointer source, gpointer job, GCancellable *cancellable)
{
    const WbJobKind *kind = g_object_get_data(G_OBJECT(task), "kind");
    kind->work(job);
    g_task_return_boolean(task, TRUE);
}

static void done_cb(GObject *source, GAsyncResult *result, gpointer data)
{
    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return; /* cancelled, so the owner may be gone */
    WbJobQueue *errand = data;
    g_clear_object(&errand->under_way);
    if (errand->waiting)
        wb_job_queue_send(errand, g_steal_pointer(&errand->waiting));
    errand->kind->show(errand->owner, g_task_get_task_data(G_TASK(result)));
}

void wb_job_queue_send(WbJobQueue *errand, gpointer job)
{
    if (errand->under_way) {
        g_clear_pointer(&errand->waiting, errand->kind->free);
        errand->waiting = job;
        return;
    }
    errand->under_way = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, errand->under_way, done_cb, errand);
    g_object_set_data(G_OBJECT(task), "kind", (gpointer)errand->kind);
    g_task_set_task_data(task, job, errand->kind->free);
    g_task_run_in_thread(task, work);
}

void wb_job_queue_cancel(WbJobQueue *errand)
{
    g_cancellable_cancel(errand->under_way);
    g_clear_object(&errand->under_way);
    g_clear_pointer(&errand->waiting, errand->kind->free);
}

bool wb_job_queue_is_busy(const WbJobQueue *errand)
{
    return errand->under_way != NULL;
}
