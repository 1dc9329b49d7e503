#include "debug/step.h"

#include "debug/skip-idle.h"

#include <math.h>

bool gpss_step_ends_at(const GpssStep *step, double clock, const GpssMove *move)
{
    switch (step->kind) {
    case GPSS_STEP_EVENT:
        return move->clock != clock || move->position == 1;
    case GPSS_STEP_XACT:
        return move->xact == step->xact;
    default:
        return true;
    }
}

typedef struct {
    const GpssStep *step;
    int64_t found; /* the last position in the stretch that ends a step, or -1 */
    double first_clock, last_clock;
} Search;

static bool visit(GpssSim *sim, const GpssMove *move, gpointer data)
{
    Search *search = data;

    if (isnan(search->first_clock))
        search->first_clock = search->last_clock = move->clock;
    if (gpss_step_ends_at(search->step, search->last_clock, move))
        search->found = move->position;
    search->last_clock = move->clock;
    return false;
}

static int64_t find_move(const GpssStep *step, const GpssTimeline *timeline, int64_t end,
                         GCancellable *cancellable)
{
    int64_t clear = gpss_timeline_get_last_clear(timeline);

    while (end > clear) {
        Search search = {step, -1, NAN, NAN};
        int64_t start = gpss_timeline_review(timeline, end, visit, &search, cancellable);

        if (start >= 0 && search.found > clear)
            return search.found;
        end = gpss_skip_idle(timeline, start, step->xact);
    }
    return -1;
}

static int64_t find_event(const GpssStep *step, const GpssTimeline *timeline, int64_t end,
                          GCancellable *cancellable)
{
    double later_clock = NAN;

    while (end > 0) {
        Search search = {step, -1, NAN, NAN};
        int64_t start = gpss_timeline_review(timeline, end, visit, &search, cancellable);

        if (start < 0)
            return -1;
        /* The clock may have changed just where two stretches meet. */
        if (!isnan(later_clock) && later_clock != search.last_clock)
            return end + 1;
        if (search.found >= 0)
            return search.found;
        later_clock = search.first_clock;
        end = start;
    }
    return 0;
}

int64_t gpss_step_find_previous(const GpssStep *step, const GpssTimeline *timeline,
                                GCancellable *cancellable)
{
    int64_t end = gpss_timeline_get_position(timeline) - 1;

    if (step->kind == GPSS_STEP_BLOCK || end < 0)
        return end;
    if (step->kind == GPSS_STEP_XACT)
        return find_move(step, timeline, end, cancellable);
    return find_event(step, timeline, end, cancellable);
}
