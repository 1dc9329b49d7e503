#include "engine/fast-path.h"

#include "engine/blocks/facility.h"
#include "engine/blocks/statistics.h"
#include "engine/blocks/storage.h"
#include "engine/blocks/time.h"

/* The kinds stand in the order in which models have them, so that one call takes most stretches to
 * their end. A processor foresees these tests better than a jump through a table. */
static inline Outcome attempt(Stretch *stretch)
{
    Outcome outcome;
#define TRY(verb)                                                                                  \
    if (stretch->block->fast.kind == FAST_##verb && (outcome = fast_##verb(stretch)) != PASSED)    \
    return outcome
    TRY(GENERATE);
    TRY(RELEASE);
    TRY(LEAVE);
    TRY(TERMINATE);
    TRY(QUEUE);
    TRY(SEIZE);
    TRY(ENTER);
    TRY(DEPART);
    TRY(ADVANCE);
#undef TRY
    return stretch->block->fast.kind == FAST_NONE ? DECLINED : PASSED;
}

/* Returns whether the transaction came to rest. If not, its next block is one that was declined. */
static inline bool pass(Stretch *stretch)
{
    stretch->block = &stretch->sim->blocks[stretch->xact->next];
    Outcome outcome;
    do
        outcome = attempt(stretch);
    while (outcome == PASSED);
    if (RARELY(outcome == DECLINED) && stretch->block->fast.number != stretch->xact->next)
        stretch_settle(stretch);
    return outcome == AT_REST;
}

/* An event that is alone at its time needs no turn on the CEC. Returns NULL for any other, which
 * is left to the scheduler. */
static inline Xact *take_lone_event(GpssSim *sim)
{
    Future *future = &sim->future;
    if (!future_is_ready(future, &sim->xacts))
        return NULL;
    const Event *event = future_first(future);
    if (RARELY(!event_is_valid(sim, event) || future_first_is_tied(future)))
        return NULL;
    future_drop_first(future);
    sim->clock = future_time(event->key);
    return xact_at(sim, event->xact);
}

/* Moves the transaction, and then each heir in turn. Returns whether all came to rest. */
static inline bool pass_with_heirs(Stretch *stretch, int64_t last_start)
{
    if (stretch->xact->flags != XACT_UNBORN && !xact_is_ordinary(stretch->xact))
        return false;
    while (USUALLY(pass(stretch))) {
        if (!stretch->heir)
            return true;
        stretch->xact = stretch->heir;
        stretch->heir = NULL;
        if (RARELY(stretch->position >= last_start))
            break;
    }
    return false;
}

/* Goes on from event to event for as long as all is plain. Returns the transaction that is then to
 * be moved by the blocks' own actions, if any. */
static inline Xact *move_plainly(GpssSim *sim, Xact *xact, bool clock_is_free)
{
    int64_t last_start = sim->pause_at - FAST_PATH_REACH;
    if (RARELY(sim->position >= last_start || sim->follows_moves))
        return activate(sim, xact);
    int64_t last_event = clock_is_free && !sim->current_chain.head ? last_start : 0;
    Stretch stretch = {sim, sim->position, xact};
    while (USUALLY(pass_with_heirs(&stretch, last_start))) {
        Xact *next = USUALLY(stretch.position < last_event) ? take_lone_event(sim) : NULL;
        if (RARELY(!next)) {
            sim->position = stretch.position;
            sim->active = sim->subject = xact_id(sim, stretch.xact);
            return NULL;
        }
        stretch.xact = next;
    }
    sim->position = stretch.position;
    activate(sim, stretch.xact);
    if (stretch.heir)
        schedule_now(sim, stretch.heir);
    return stretch.xact;
}

/* Takes the active transaction through the blocks' own actions, for as long as the fast path would
 * only hand it back. */
static G_GNUC_NO_INLINE Xact *move_by_actions(GpssSim *sim, Xact *xact)
{
    for (;;) {
        int32_t attempted = xact->next;
        Block *block = &sim->blocks[attempted];
        block->action(sim, xact, block->code);
        if (RARELY(block->fast.kind != block->fast.planned))
            fast_path_bind(sim, &block->fast);
        xact = xact_at(sim, sim->active);
        if (RARELY(sim->position >= sim->pause_at)) {
            end_move(sim, xact, attempted);
            return NULL;
        }
        if (xact->place != PLACE_MOVING)
            return NULL;
        if (sim->blocks[xact->next].fast.kind && xact_is_ordinary(xact))
            return xact;
    }
}

__attribute__((flatten)) void fast_path_run(GpssSim *sim, bool clock_is_free)
{
    while (sim->position < sim->pause_at) {
        Xact *xact = sim->current_chain.head ? chain_take_first(sim, &sim->current_chain)
                     : clock_is_free         ? take_lone_event(sim)
                                             : NULL;
        if (!xact)
            return;
        while (xact && (xact = move_plainly(sim, xact, clock_is_free)))
            xact = move_by_actions(sim, xact);
    }
}
