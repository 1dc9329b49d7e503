#include "debug/skip-idle.h"

#include "debug/inspect/xact-location.h"

static GpssSnapshot *snapshot_at(const GpssTimeline *timeline, int64_t position)
{
    return gpss_sim_snapshot(gpss_timeline_find_checkpoint(timeline, position),
                             GPSS_SNAPSHOT_CHAINS);
}

static bool is_future(GpssXactLocation at)
{
    return at.chain && at.chain->kind == GPSS_CHAIN_FUTURE;
}

static bool stood_still(const GpssSnapshot *before, const GpssSnapshot *after, int64_t xact)
{
    GpssXactLocation was = gpss_find_xact(before, xact), is = gpss_find_xact(after, xact);

    if (gpss_xact_is_gone(before, xact) || gpss_xact_is_unborn(after, xact))
        return true;
    return is_future(was) && is_future(is) && was.xact->current == is.xact->current &&
           was.xact->departure_time == is.xact->departure_time;
}

int64_t gpss_skip_idle(const GpssTimeline *timeline, int64_t end, int64_t xact)
{
    int64_t moving = gpss_timeline_get_last_clear(timeline), still = end;
    if (still <= moving)
        return end;

    /* Most often it moved in the very next stretch back, so that one is tried first. */
    g_autoptr(GpssSnapshot) after = snapshot_at(timeline, end);
    for (int64_t tried = end - 1; tried > moving; tried = moving + (still - moving) / 2) {
        g_autoptr(GpssSnapshot) before = snapshot_at(timeline, tried);

        if (before->position > moving && stood_still(before, after, xact))
            still = before->position;
        else
            moving = tried;
    }
    return still;
}
