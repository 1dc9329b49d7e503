#include "study/allowance.h"

#define SHARED_BYTES ((size_t)256 << 20)
#define UNCOUNTED_BYTES ((size_t)2 << 20) /* so that ordinary runs never take the lock */
#define CANCEL_POLL (20 * G_TIME_SPAN_MILLISECOND)

enum {
    BLOCKS_BETWEEN_LOOKS = 1 << 14
};

static GMutex lock;
static GCond freed;
static size_t total;                /* of all but the leader */
static const GpssAllowance *leader; /* the run that goes on regardless, or NULL */

static void claim(GpssAllowance *self, size_t bytes, GCancellable *cancellable)
{
    if (bytes <= MAX(self->bytes, UNCOUNTED_BYTES))
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (leader != self)
        total += bytes - self->bytes;
    self->bytes = bytes;
    while (leader != self && total > SHARED_BYTES && !g_cancellable_is_cancelled(cancellable)) {
        if (leader) {
            g_cond_wait_until(&freed, &lock, g_get_monotonic_time() + CANCEL_POLL);
        } else {
            leader = self;
            total -= bytes;
        }
    }
}

GpssSimStatus gpss_allowance_finish(GpssAllowance *allowance, GpssSim *sim,
                                    GCancellable *cancellable)
{
    GpssSimStatus status;
    do {
        claim(allowance, gpss_sim_get_size(sim), cancellable);
        status = gpss_sim_run(sim, gpss_sim_get_position(sim) + BLOCKS_BETWEEN_LOOKS);
    } while (status == GPSS_SIM_PAUSED);
    return status;
}

void gpss_allowance_clear(GpssAllowance *allowance)
{
    if (allowance->bytes == 0)
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (leader == allowance)
        leader = NULL;
    else
        total -= allowance->bytes;
    allowance->bytes = 0;
    g_cond_broadcast(&freed);
}
