#include "engine/fast-path.h"

#include "engine/blocks/equipment.h"

/* What became of an attempt. Whatever DECLINED has changed nothing. */
typedef enum {
    DECLINED,
    PASSED,
    AT_REST, /* the transaction waits, or is gone */
} Outcome;

#define REQUIRE(condition)                                                                         \
    if (!USUALLY(condition))                                                                       \
    return DECLINED

/* What the compiler keeps in registers while stretch follows stretch. The run's own record of its
 * position and its active transaction is brought up to date afterwards. */
typedef struct {
    GpssSim *sim;
    int64_t position;
    Xact *xact;
    Block *block;
    /* One that was handed a facility while the CEC was empty. It moves next, so it is put on the
     * CEC only if the stretch ends in some other way. */
    Xact *heir;
} Lane;

static inline bool is_ordinary(const Xact *xact)
{
    return USUALLY(!(xact->flags & (XACT_RESIDENT | XACT_TRACED))) &&
           USUALLY(!xact->retries && !xact->n_preemptions) && USUALLY(xact_goes_straight_on(xact));
}

static inline double draw_time(const FastBlock *plan)
{
    if (USUALLY(plan->distribution == TIME_EXPONENTIAL))
        return distribution_exponential(plan->stream, plan->least, plan->scale);
    return plan->distribution == TIME_FIXED ? plan->least
                                            : plan->least + plan->scale * random_unit(plan->stream);
}

static inline Outcome count(Lane *lane)
{
    lane->block++->entries++;
    lane->position++;
    return PASSED;
}

/* The transaction is in the last block that was counted. */
static inline void settle(const Lane *lane)
{
    lane->xact->next = lane->block->fast.number;
    lane->xact->current = lane->block->fast.number - 1;
}

static inline Outcome generate(Lane *lane)
{
    GpssSim *sim = lane->sim;
    const FastBlock *plan = &lane->block->fast;
    REQUIRE(lane->xact->flags == XACT_UNBORN);
    REQUIRE(sim->xacts.first_free); /* or else the pool might move, and the transaction with it */
    REQUIRE(!sim->xacts_are_indexed);
    lane->xact->flags = 0;
    lane->block[-1].balance++;
    double time = draw_time(plan) + sim->clock;
    Xact *successor = xact_new_in(sim, pool_take_free(&sim->xacts), plan->number, plan->units);
    successor->flags = XACT_UNBORN;
    successor->mark_time = time;
    schedule_at(sim, successor, time);
    return count(lane);
}

static inline Outcome advance(Lane *lane)
{
    double time = draw_time(&lane->block->fast) + lane->sim->clock;
    schedule_at(lane->sim, lane->xact, time);
    count(lane);
    settle(lane);
    return AT_REST;
}

static inline Outcome terminate(Lane *lane)
{
    GpssSim *sim = lane->sim;
    int64_t left = sim->termination_count - lane->block->fast.units;
    REQUIRE(left > 0);
    REQUIRE(!(lane->xact->memberships | lane->xact->n_owned));
    REQUIRE(!sim->xacts_are_indexed);
    sim->termination_count = left;
    lane->block->balance--;
    count(lane);
    settle(lane);
    xact_retire(sim, lane->xact);
    return AT_REST;
}

static inline Outcome queue(Lane *lane)
{
    Xact *xact = lane->xact;
    Entity *queue = lane->block->fast.entity;
    double clock = lane->sim->clock;
    REQUIRE(!(queue->retry.length | xact->queue | xact->memberships));
    level_raise(&queue->level, clock, lane->block->fast.units);
    xact->queue = queue->id;
    xact->queue_time = clock;
    return count(lane);
}

static inline Outcome depart(Lane *lane)
{
    Xact *xact = lane->xact;
    Entity *queue = lane->block->fast.entity;
    int32_t units = lane->block->fast.units;
    double clock = lane->sim->clock;
    REQUIRE(!(queue->retry.length | queue->queue.first_table));
    REQUIRE(xact->queue == queue->id);
    REQUIRE(units <= queue->level.content);
    REQUIRE(!lane->sim->host.observed);
    xact->queue = 0;
    if (xact->queue_time >= clock)
        queue->queue.zero_entries += units;
    level_lower(&queue->level, clock, units);
    return count(lane);
}

static inline bool owns(const Lane *lane, const Entity *facility)
{
    return xact_at(lane->sim, facility->facility.owner) == lane->xact;
}

static inline Outcome seize(Lane *lane)
{
    Entity *facility = lane->block->fast.entity;
    REQUIRE(!facility->retry.length);
    if (!facility_is_free(facility)) {
        REQUIRE(!owns(lane, facility));
        facility_refuse(lane->sim, facility, lane->xact);
        settle(lane);
        return AT_REST;
    }
    facility_own(lane->sim, facility, lane->xact, false);
    return count(lane);
}

static inline Outcome release(Lane *lane)
{
    GpssSim *sim = lane->sim;
    Entity *facility = lane->block->fast.entity;
    REQUIRE(!(facility->retry.length | facility->facility.pending.head | facility->members.head));
    REQUIRE(facility->available);
    REQUIRE(owns(lane, facility));
    Xact *heir = chain_first(sim, &facility->waiting);
    if (!heir) {
        facility_disown(sim, facility, lane->xact);
        return count(lane);
    }
    REQUIRE(!lane->heir);
    REQUIRE(!sim->current_chain.head);
    REQUIRE(is_ordinary(heir));
    REQUIRE(heir->priority <= lane->xact->priority);
    lane->heir = chain_take_first(sim, &facility->waiting);
    facility_hand_on(sim, facility, lane->xact, heir);
    count_straight_entry(sim, heir);
    return count(lane);
}

static inline Outcome enter(Lane *lane)
{
    Entity *storage = lane->block->fast.entity;
    int32_t units = lane->block->fast.units;
    REQUIRE(!storage->retry.length);
    REQUIRE(storage_has_room(storage, units));
    level_raise(&storage->level, lane->sim->clock, units);
    return count(lane);
}

static inline Outcome leave(Lane *lane)
{
    Entity *storage = lane->block->fast.entity;
    int32_t units = lane->block->fast.units;
    REQUIRE(!(storage->retry.length | storage->waiting.head));
    REQUIRE(units <= storage->level.content);
    storage_lower(lane->sim, storage, units);
    return count(lane);
}

/* The kinds stand in the order in which models have them, so that one call takes most stretches to
 * their end. A processor foresees these tests better than a jump through a table. */
static inline Outcome attempt(Lane *lane)
{
    Outcome outcome;
#define TRY(block_kind, step)                                                                      \
    if (lane->block->fast.kind == (block_kind) && (outcome = step(lane)) != PASSED)                \
    return outcome
    TRY(FAST_GENERATE, generate);
    TRY(FAST_RELEASE, release);
    TRY(FAST_LEAVE, leave);
    TRY(FAST_TERMINATE, terminate);
    TRY(FAST_QUEUE, queue);
    TRY(FAST_SEIZE, seize);
    TRY(FAST_ENTER, enter);
    TRY(FAST_DEPART, depart);
    TRY(FAST_ADVANCE, advance);
#undef TRY
    return lane->block->fast.kind == FAST_NONE ? DECLINED : PASSED;
}

/* Whether the transaction came to rest. If not, its next block is one that was declined. */
static inline bool pass(Lane *lane)
{
    lane->block = &lane->sim->blocks[lane->xact->next];
    Outcome outcome;
    do
        outcome = attempt(lane);
    while (outcome == PASSED);
    if (RARELY(outcome == DECLINED) && lane->block->fast.number != lane->xact->next)
        settle(lane);
    return outcome == AT_REST;
}

/* A lone event needs no turn on the CEC. NULL leaves anything else to the scheduler. */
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

/* Moves the transaction, and then each heir in turn. Whether all came to rest. */
static inline bool pass_with_heirs(Lane *lane, int64_t last_start)
{
    if (lane->xact->flags != XACT_UNBORN && !is_ordinary(lane->xact))
        return false;
    while (USUALLY(pass(lane))) {
        if (!lane->heir)
            return true;
        lane->xact = lane->heir;
        lane->heir = NULL;
        if (RARELY(lane->position >= last_start))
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
    Lane lane = {sim, sim->position, xact};
    while (USUALLY(pass_with_heirs(&lane, last_start))) {
        Xact *next = USUALLY(lane.position < last_event) ? take_lone_event(sim) : NULL;
        if (RARELY(!next)) {
            sim->position = lane.position;
            sim->active = sim->subject = xact_id(sim, lane.xact);
            return NULL;
        }
        lane.xact = next;
    }
    sim->position = lane.position;
    activate(sim, lane.xact);
    if (lane.heir)
        schedule_now(sim, lane.heir);
    return lane.xact;
}

/* Takes the active transaction through the blocks' own actions, to the next plain block. */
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
        if (sim->blocks[xact->next].fast.kind && is_ordinary(xact))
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
