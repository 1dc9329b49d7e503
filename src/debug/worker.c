#include "debug/worker.h"

typedef enum {
    ORDER_RUN,
    ORDER_STEP,
    ORDER_SEEK,
    ORDER_PAUSE,
    ORDER_STOP,
    ORDER_SEND,
    ORDER_BREAKPOINTS,
    ORDER_EXPRESSIONS,
    ORDER_SPEED,
    ORDER_ASK,
} OrderKind;

typedef struct {
    OrderKind kind;
    int64_t position;
    GpssStep step;
    double speed, animated;
    char *text;
    char **expressions;
    GArray *breakpoints;
    GpssQuestion question;
    gpointer data;
} Order;

struct GpssWorker {
    GThread *thread;
    GpssDriver *driver;      /* the thread's alone */
    GCancellable *stop;      /* cuts the run short */
    GCancellable *interrupt; /* cuts short what is done on copies of it */
    void (*notify)(gpointer data);
    gpointer data;

    GMutex lock; /* over the rest */
    GCond ordered;
    GQueue orders;
    GpssRunUpdate *update;
    bool quitting;
};

static void order_free(Order *order)
{
    g_free(order->text);
    g_strfreev(order->expressions);
    g_clear_pointer(&order->breakpoints, g_array_unref);
    g_free(order);
}

static void obey(GpssWorker *worker, Order *order)
{
    GpssDriver *driver = worker->driver;

    switch (order->kind) {
    case ORDER_RUN:
        gpss_driver_run(driver, order->position);
        break;
    case ORDER_STEP:
        gpss_driver_step(driver, &order->step, worker->interrupt);
        break;
    case ORDER_SEEK:
        gpss_driver_seek(driver, order->position, worker->interrupt);
        break;
    case ORDER_PAUSE:
        gpss_driver_pause(driver);
        break;
    case ORDER_STOP:
        gpss_driver_stop(driver);
        break;
    case ORDER_SEND:
        gpss_driver_send(driver, order->text);
        break;
    case ORDER_BREAKPOINTS:
        gpss_driver_set_breakpoints(driver, g_steal_pointer(&order->breakpoints));
        break;
    case ORDER_EXPRESSIONS:
        gpss_driver_set_expressions(driver, g_steal_pointer(&order->expressions));
        break;
    case ORDER_SPEED:
        gpss_driver_set_speed(driver, order->speed, order->animated);
        break;
    case ORDER_ASK:
        order->question(gpss_driver_get_timeline(driver), worker->interrupt, order->data);
        break;
    }
}

static bool is_ordered(const GpssWorker *worker, OrderKind kind)
{
    for (const GList *link = worker->orders.head; link; link = link->next) {
        if (((const Order *)link->data)->kind == kind)
            return true;
    }
    return false;
}

/* Waits until there is an order, or until `deadline`. False when it is time to quit. */
static bool take_order(GpssWorker *worker, int64_t deadline, Order **order)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);

    while (!worker->quitting && worker->orders.length == 0 && g_get_monotonic_time() < deadline) {
        if (deadline == G_MAXINT64)
            g_cond_wait(&worker->ordered, &worker->lock);
        else
            g_cond_wait_until(&worker->ordered, &worker->lock, deadline);
    }
    if (worker->quitting)
        return false;

    *order = g_queue_pop_head(&worker->orders);
    /* A cancellation lasts until the last order that made it comes up. */
    if (*order && !is_ordered(worker, ORDER_STOP)) {
        if ((*order)->kind == ORDER_STOP)
            g_cancellable_reset(worker->stop);
        if (!is_ordered(worker, ORDER_PAUSE))
            g_cancellable_reset(worker->interrupt);
    }
    return true;
}

static void deliver(GpssWorker *worker, GpssRunUpdate *update)
{
    g_mutex_lock(&worker->lock);
    bool first = !worker->update;
    if (first)
        worker->update = update;
    else
        gpss_run_update_absorb(worker->update, update);
    g_mutex_unlock(&worker->lock);
    if (first)
        worker->notify(worker->data);
}

static void publish(GpssWorker *worker)
{
    for (GpssRunUpdate *update; (update = gpss_driver_take_update(worker->driver));)
        deliver(worker, update);
}

static gpointer serve(gpointer data)
{
    GpssWorker *worker = data;
    int64_t next_work = G_MAXINT64;
    Order *order = NULL;

    while (take_order(worker, next_work, &order)) {
        if (order) {
            obey(worker, order);
            order_free(order);
        }
        /* A slice follows each order, so that quick steps in a row are all taken. */
        publish(worker);
        next_work = gpss_driver_work(worker->driver);
        publish(worker);
    }

    while ((order = g_queue_pop_head(&worker->orders))) {
        if (order->kind == ORDER_ASK)
            obey(worker, order);
        order_free(order);
    }
    return NULL;
}

GpssWorker *gpss_worker_new(GpssReplay *start, bool writes_files, void (*notify)(gpointer data),
                            gpointer data)
{
    GpssWorker *worker = g_new0(GpssWorker, 1);

    worker->stop = g_cancellable_new();
    worker->interrupt = g_cancellable_new();
    worker->driver = gpss_driver_new(start, writes_files, worker->stop);
    worker->notify = notify;
    worker->data = data;
    g_mutex_init(&worker->lock);
    g_cond_init(&worker->ordered);
    worker->thread = g_thread_new("gpss-run", serve, worker);
    return worker;
}

void gpss_worker_free(GpssWorker *worker)
{
    g_mutex_lock(&worker->lock);
    worker->quitting = true;
    g_cancellable_cancel(worker->stop);
    g_cancellable_cancel(worker->interrupt);
    g_cond_signal(&worker->ordered);
    g_mutex_unlock(&worker->lock);
    g_thread_join(worker->thread);

    gpss_driver_free(worker->driver);
    g_clear_pointer(&worker->update, gpss_run_update_free);
    g_object_unref(worker->stop);
    g_object_unref(worker->interrupt);
    g_cond_clear(&worker->ordered);
    g_mutex_clear(&worker->lock);
    g_free(worker);
}

GpssRunUpdate *gpss_worker_take_update(GpssWorker *worker)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);

    return g_steal_pointer(&worker->update);
}

static void post(GpssWorker *worker, Order order)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);
    Order *last = g_queue_peek_tail(&worker->orders);

    if (order.kind == ORDER_SEEK && last && last->kind == ORDER_SEEK)
        order_free(g_queue_pop_tail(&worker->orders));
    if (order.kind == ORDER_STOP)
        g_cancellable_cancel(worker->stop);
    if (order.kind == ORDER_STOP || order.kind == ORDER_PAUSE)
        g_cancellable_cancel(worker->interrupt);
    g_queue_push_tail(&worker->orders, g_memdup2(&order, sizeof order));
    g_cond_signal(&worker->ordered);
}

void gpss_worker_run(GpssWorker *worker, int64_t until)
{
    post(worker, (Order){ORDER_RUN, .position = until});
}

void gpss_worker_step(GpssWorker *worker, const GpssStep *step)
{
    post(worker, (Order){ORDER_STEP, .step = *step});
}

void gpss_worker_seek(GpssWorker *worker, int64_t position)
{
    post(worker, (Order){ORDER_SEEK, .position = position});
}

void gpss_worker_pause(GpssWorker *worker)
{
    post(worker, (Order){ORDER_PAUSE});
}

void gpss_worker_stop(GpssWorker *worker)
{
    post(worker, (Order){ORDER_STOP});
}

void gpss_worker_send(GpssWorker *worker, const char *text)
{
    post(worker, (Order){ORDER_SEND, .text = g_strdup(text)});
}

void gpss_worker_set_breakpoints(GpssWorker *worker, GArray *breakpoints)
{
    post(worker, (Order){ORDER_BREAKPOINTS, .breakpoints = breakpoints});
}

void gpss_worker_set_expressions(GpssWorker *worker, const char *const *expressions)
{
    post(worker, (Order){ORDER_EXPRESSIONS, .expressions = g_strdupv((char **)expressions)});
}

void gpss_worker_set_speed(GpssWorker *worker, double speed, double animated)
{
    post(worker, (Order){ORDER_SPEED, .speed = speed, .animated = animated});
}

void gpss_worker_ask(GpssWorker *worker, GpssQuestion question, gpointer data)
{
    post(worker, (Order){ORDER_ASK, .question = question, .data = data});
}
