#include "engine/fast-path.h"

#include "engine/blocks/attributes.h"
#include "engine/blocks/routing.h"
#include "engine/blocks/statistics.h"
#include "engine/blocks/time.h"

/* No more blocks are entered between two looks at the position. */
enum {
    REACH = 16
};

/* A watch may read the transaction and the counts of blocks, so they are brought up to date. */
static inline void tell_changes(const Stretch *stretch)
{
    GpssSim *sim = stretch->sim;
    if (!sim->changes || !sim->host.changed)
        return;
    stretch_settle(stretch);
    sim->active = sim->subject = xact_id(sim, stretch->xact);
    changes_tell(sim);
}

typedef Outcome FastCase(Stretch *stretch);

static ALWAYS_INLINE Outcome try_case(Stretch *stretch, FastCase *fast_case, bool changes_entity)
{
    const Block *tried = stretch->block;
    int64_t position = stretch->position;
    Outcome outcome = fast_case(stretch);
    if (stretch->is_heard && stretch->position != position) {
        note_change(stretch->sim, stretch->sim->subject_readers |
                                      (changes_entity ? tried->fast.entity->readers : 0));
        tell_changes(stretch);
    }
    return outcome;
}

static inline Outcome attempt_other(Stretch *stretch)
{
    switch (stretch->block->fast.kind) {
#define CASE(kind, changes_entity)                                                                 \
    case FAST_##kind:                                                                              \
        return try_case(stretch, fast_##kind, changes_entity)
        CASE(JUMP, false);
        CASE(CHANCE, false);
        CASE(CHOICE, false);
        CASE(TEST, false);
        CASE(GATE, false);
        CASE(ASSIGN, false);
        CASE(SAVEVALUE, true);
        CASE(MARK, false);
        CASE(TABULATE, true);
#undef CASE
    default:
        return DECLINED;
    }
}

/* The kinds stand in the order in which models have them, so that one call takes most stretches to
 * their end. A processor foresees these tests better than a jump through a table. */
static inline Outcome attempt(Stretch *stretch)
{
    Outcome outcome;
#define TRY(verb, changes_entity)                                                                  \
    if (stretch->block->fast.kind == FAST_##verb &&                                                \
        (outcome = try_case(stretch, fast_##verb, changes_entity)) != PASSED)                      \
    return outcome
    TRY(GENERATE, false);
    TRY(RELEASE, true);
    TRY(LEAVE, true);
    while (stretch->block->fast.kind >= FAST_JUMP) {
        if (RARELY(stretch->position >= stretch->last_start || attempt_other(stretch) != PASSED))
            return DECLINED;
    }
    TRY(TERMINATE, false);
    TRY(QUEUE, true);
    TRY(SEIZE, true);
    TRY(ENTER, true);
    TRY(DEPART, true);
    TRY(ADVANCE, false);
#undef TRY
    return stretch->block->fast.kind != FAST_NONE && stretch->position < stretch->last_start
               ? PASSED
               : DECLINED;
}

/* Returns whether the transaction came to rest. If not, its next block is one that was declined. */
static inline bool pass(Stretch *stretch)
{
    if (!xact_is_ordinary(stretch->sim, stretch->xact, stretch->is_heard))
        return false;
    stretch->block = &stretch->sim->blocks[stretch->xact->next];
    Outcome outcome;
    do
        outcome = attempt(stretch);
    while (outcome == PASSED);
    if (RARELY(outcome == DECLINED))
        stretch_settle(stretch);
    return outcome == AT_REST;
}

/* Takes the clock to the next event, and returns who moves first then. One that is alone at its
 * time needs no turn on the CEC. Returns NULL if the scheduler must decide. */
static inline Xact *take_event(GpssSim *sim, const Xact *last_moved, bool is_heard)
{
    Future *future = &sim->future;
    if (!future_is_ready(future, &sim->xacts) || RARELY(!event_is_valid(sim, future_first(future))))
        return NULL;
    const Event *event = future_first(future);
    sim->clock = future_time(event->key);
    if (is_heard && sim->host.changed && (sim->changes |= sim->clock_readers)) {
        sim->active = sim->subject = xact_id(sim, last_moved);
        changes_tell(sim);
    }
    if (RARELY(future_first_is_tied(future))) {
        scheduler_admit_due_events(sim);
        return sim->pause_at ? chain_take_first(sim, &sim->current_chain) : NULL;
    }
    future_look_ahead(future, &sim->xacts);
    future_drop_first(future);
    return xact_at(sim, event->xact);
}

static inline Xact *take_next(GpssSim *sim, const Xact *last_moved, bool clock_is_free,
                              bool is_heard)
{
    if (RARELY(sim->current_chain.head))
        return chain_take_first(sim, &sim->current_chain);
    return USUALLY(clock_is_free) ? take_event(sim, last_moved, is_heard) : NULL;
}

/* Goes on from one transaction to the next for as long as all is plain. Returns the one that is
 * then to be moved by the blocks' own actions, if any. */
static inline Xact *move_plainly(GpssSim *sim, Xact *xact, bool clock_is_free, bool is_heard)
{
    Stretch stretch = {sim, sim->position, xact, .last_start = sim->pause_at - REACH,
                       .is_heard = is_heard};
    while (USUALLY(stretch.position < stretch.last_start) && USUALLY(pass(&stretch))) {
        Xact *next = stretch.heir;
        stretch.heir = NULL;
        if (!next)
            next = take_next(sim, stretch.xact, clock_is_free, is_heard);
        if (RARELY(!next)) {
            sim->position = stretch.position;
            sim->active = sim->subject = xact_id(sim, stretch.xact);
            return NULL;
        }
        stretch.xact = next;
    }
    sim->position = stretch.position;
    stretch_queue_heir(&stretch);
    return activate(sim, stretch.xact);
}

/* Takes the active transaction through the blocks' own actions, for as long as the fast path would
 * only hand it back. */
static inline Xact *move_by_actions(GpssSim *sim, Xact *xact, bool is_heard)
{
    for (;;) {
        int32_t attempted = xact->next;
        int64_t position = sim->position;
        Block *block = &sim->blocks[attempted];
        block->action(sim, xact, block->code);
        if (RARELY(!block->is_planned))
            fast_path_bind(sim, block);
        if (is_heard)
            changes_tell_after_action(sim, position);
        xact = xact_at(sim, sim->active);
        if (RARELY(sim->position >= sim->pause_at)) {
            end_move(sim, xact, attempted);
            return NULL;
        }
        if (xact->place != PLACE_MOVING)
            return NULL;
        if (sim->blocks[xact->next].fast.kind)
            return xact;
    }
}

static inline void run(GpssSim *sim, bool clock_is_free, bool is_heard)
{
    while (sim->position < sim->pause_at) {
        Xact *xact = take_next(sim, xact_at(sim, sim->active), clock_is_free, is_heard);
        if (!xact)
            return;
        while (xact && (xact = move_plainly(sim, xact, clock_is_free, is_heard)))
            xact = move_by_actions(sim, xact, is_heard);
    }
}

static G_GNUC_NO_INLINE __attribute__((flatten)) void run_heard(GpssSim *sim, bool clock_is_free)
{
    run(sim, clock_is_free, true);
}

__attribute__((flatten)) void fast_path_run(GpssSim *sim, bool clock_is_free)
{
    if (sim->host.changed || sim->any_block_watched)
        run_heard(sim, clock_is_free);
    else
        run(sim, clock_is_free, false);
}
