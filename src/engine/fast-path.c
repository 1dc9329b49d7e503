#include "engine/fast-path.h"

#include "engine/blocks/attributes.h"
#include "engine/blocks/routing.h"
#include "engine/blocks/statistics.h"
#include "engine/blocks/time.h"

/* No more blocks are entered between two looks at the position. */
enum {
    REACH = 8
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

/* Of the block that the transaction is to try, and of the one that it is in. */
static inline GpssChanges find_count_readers(const Stretch *stretch)
{
    const Block *next = stretch->block;
    bool is_settled = next->fast.number == stretch->xact->next;
    return next->readers |
           (is_settled ? &stretch->sim->blocks[stretch->xact->current] : next - 1)->readers;
}

typedef Outcome FastCase(Stretch *stretch);

static ALWAYS_INLINE Outcome try_case(Stretch *stretch, FastCase *fast_case, bool changes_entity)
{
    const Block *tried = stretch->block;
    int64_t position = stretch->position;
    GpssChanges of_counts = stretch_follows_counts(stretch) ? find_count_readers(stretch) : 0;
    Outcome outcome = fast_case(stretch);
    if (stretch->is_heard && stretch->position != position) {
        note_change(stretch->sim, of_counts | stretch->sim->subject_readers |
                                      (changes_entity ? tried->fast.entity->readers : 0));
        tell_changes(stretch);
    }
    return outcome;
}

/* The commonest kinds go straight on to those that usually follow them, which a processor does
 * faster than a jump through the table. */
static inline Outcome attempt(Stretch *stretch)
{
    Outcome outcome;
    switch (stretch->block->fast.kind) {
#define CASE(verb, changes_entity)                                                                 \
    case FAST_##verb:                                                                              \
        return try_case(stretch, fast_##verb, changes_entity)
#define CASE_BEFORE(verb, changes_entity, likeliest, other)                                        \
    case FAST_##verb:                                                                              \
        outcome = try_case(stretch, fast_##verb, changes_entity);                                  \
        if (outcome != PASSED)                                                                     \
            return outcome;                                                                        \
        if (__builtin_expect(stretch->block->fast.kind == FAST_##likeliest, true))                 \
            goto likeliest;                                                                        \
        if (stretch->block->fast.kind == FAST_##other)                                             \
            goto other;                                                                            \
        return PASSED
        CASE_BEFORE(GENERATE, false, QUEUE, ENTER);
        CASE_BEFORE(RELEASE, true, TERMINATE, QUEUE);
        CASE_BEFORE(LEAVE, true, TERMINATE, QUEUE);
    TERMINATE:
        CASE(TERMINATE, false);
    QUEUE:
        CASE_BEFORE(QUEUE, true, SEIZE, ENTER);
    SEIZE:
        CASE_BEFORE(SEIZE, true, DEPART, ADVANCE);
    ENTER:
        CASE_BEFORE(ENTER, true, DEPART, ADVANCE);
    DEPART:
        CASE_BEFORE(DEPART, true, ADVANCE, TERMINATE);
    ADVANCE:
        CASE(ADVANCE, false);
        CASE(JUMP, false);
        CASE(CHANCE, false);
        CASE(CHOICE, false);
        CASE(TEST, false);
        CASE(GATE, false);
        CASE(ASSIGN, false);
        CASE(SAVEVALUE, true);
        CASE(MARK, false);
        CASE(TABULATE, true);
#undef CASE_BEFORE
#undef CASE
    case FAST_NONE:
        return DECLINED;
    }
    __builtin_unreachable();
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
    while (outcome == PASSED && USUALLY(stretch->position < stretch->last_start));
    if (RARELY(outcome != AT_REST))
        stretch_settle(stretch);
    return outcome == AT_REST;
}

/* Takes the clock to the next event, and returns who moves first then. One that is alone at its
 * time needs no turn on the CEC. Returns NULL if the scheduler must decide. */
static inline Xact *take_event(GpssSim *sim, const Xact *last_moved, bool is_heard)
{
    Future *future = &sim->future;
    if (RARELY(!future_is_short(future))) {
        if (!future_is_ready(future, &sim->xacts))
            return NULL;
        future_look_ahead(future, &sim->xacts);
    }
    if (RARELY(!event_is_valid(sim, future_first(future))))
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
    future_drop_first(future);
    return xact_at(sim, event->xact);
}

static inline Xact *take_next(GpssSim *sim, const Xact *last_moved, bool clock_is_free,
                              bool is_heard)
{
    if (USUALLY(!(sim->current_chain.head | !clock_is_free)))
        return take_event(sim, last_moved, is_heard);
    return sim->current_chain.head ? chain_take_first(sim, &sim->current_chain) : NULL;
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

__attribute__((flatten, aligned(64))) void fast_path_run(GpssSim *sim, bool clock_is_free)
{
    if (sim->host.changed || sim->follows_counts)
        run_heard(sim, clock_is_free);
    else
        run(sim, clock_is_free, false);
}
