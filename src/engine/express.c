#include "engine/express.h"

#include "engine/blocks/equipment.h"

/* What became of an attempt. Whatever DECLINED has changed nothing. */
typedef enum {
    DECLINED,
    PASSED,
    REFUSED,
    DEPARTED, /* passed, and moves no further */
} Outcome;

/* The state of a stretch, which the compiler keeps in registers. */
typedef struct {
    GpssSim *sim;
    Xact *xact;
    Block *block;
    /* One that was handed a facility while the CEC was empty. It moves next, so it is put on the
     * CEC only if the stretch ends in some other way. */
    Xact *heir;
} Stretch;

static inline bool is_awaited(const Entity *entity)
{
    return entity->retry.length;
}

static inline double draw_time(const Express *plan)
{
    if (plan->law == LAW_EXPONENTIAL)
        return distribution_exponential(plan->stream, plan->least, plan->scale);
    return plan->law == LAW_FIXED ? plan->least
                                  : plan->least + plan->scale * random_unit(plan->stream);
}

/* The transaction has entered every block from its next one to `last`. */
static inline void settle(GpssSim *sim, Xact *xact, Block *last)
{
    if (G_UNLIKELY(xact->next != xact->current + 1) && xact->current)
        count_jump(sim, xact->current, xact->next);
    int32_t number = last->express.number;
    sim->position += number + 1 - xact->next;
    sim->blocks[xact->current].current--;
    last->current++;
    xact->current = number;
    xact->next = number + 1;
}

static inline Outcome generate(GpssSim *sim, Xact *xact, Block *block)
{
    /* With no free record the pool might move, and `xact` with it. */
    if (G_UNLIKELY(xact->flags != XACT_UNBORN || !sim->xacts.first_free))
        return DECLINED;
    const Express *plan = &block->express;
    xact->flags = 0;
    block->generated++;
    double time = sim->clock + draw_time(plan);
    Xact *successor = xact_new_in(sim, pool_take_free(&sim->xacts), plan->number, plan->units);
    successor->flags = XACT_UNBORN;
    successor->mark_time = time;
    schedule_at(sim, successor, time);
    return PASSED;
}

static inline Outcome advance(GpssSim *sim, Xact *xact, Block *block)
{
    if (G_UNLIKELY(xact->n_preemptions))
        return DECLINED;
    schedule_at(sim, xact, sim->clock + draw_time(&block->express));
    settle(sim, xact, block);
    return DEPARTED;
}

static inline Outcome terminate(GpssSim *sim, Xact *xact, Block *block)
{
    if (G_UNLIKELY(xact_has_ties(sim, xact) || sim->termination_count <= block->express.units))
        return DECLINED;
    sim->termination_count -= block->express.units;
    settle(sim, xact, block);
    xact_retire(sim, xact);
    return DEPARTED;
}

static inline Outcome queue(GpssSim *sim, Xact *xact, Entity *queue, int32_t units)
{
    if (G_UNLIKELY(is_awaited(queue) | xact->queue | xact->memberships))
        return DECLINED;
    level_raise(&queue->level, sim->clock, units);
    xact->queue = queue->id;
    xact->queue_time = sim->clock;
    return PASSED;
}

static inline Outcome depart(GpssSim *sim, Xact *xact, Entity *queue, int32_t units)
{
    if (G_UNLIKELY(is_awaited(queue) || xact->queue != queue->id || units > queue->level.content ||
                   queue->queue.first_table || sim->host.observed))
        return DECLINED;
    xact->queue = 0;
    if (xact->queue_time >= sim->clock)
        queue->queue.zero_entries += units;
    level_lower(&queue->level, sim->clock, units);
    return PASSED;
}

static inline Outcome seize(GpssSim *sim, Xact *xact, Entity *facility)
{
    if (G_UNLIKELY(is_awaited(facility) || facility->facility.owner == sim->active ||
                   xact->n_preemptions))
        return DECLINED;
    if (!facility_is_free(facility)) {
        facility_refuse(sim, facility, xact);
        return REFUSED;
    }
    facility_own(sim, facility, xact, false);
    return PASSED;
}

static inline Outcome release(Stretch *stretch, Entity *facility)
{
    GpssSim *sim = stretch->sim;
    Xact *xact = stretch->xact;
    if (G_UNLIKELY(is_awaited(facility) || facility->facility.owner != sim->active ||
                   facility_is_contested(facility)))
        return DECLINED;
    if (!facility->waiting.head) {
        facility_disown(sim, facility, xact);
        return PASSED;
    }
    Xact *heir = xact_at(sim, facility->waiting.head);
    if (G_UNLIKELY(xact_needs_care(heir) || heir->priority > xact->priority || stretch->heir ||
                   sim->current_chain.head))
        return DECLINED;
    chain_remove(sim, &facility->waiting, heir);
    facility_disown(sim, facility, xact);
    facility_own(sim, facility, heir, heir->flags & XACT_PREEMPTS);
    count_entry(sim, heir);
    stretch->heir = heir;
    return PASSED;
}

static inline Outcome enter(GpssSim *sim, Entity *storage, int32_t units)
{
    if (G_UNLIKELY(is_awaited(storage) || !storage_has_room(storage, units)))
        return DECLINED;
    level_raise(&storage->level, sim->clock, units);
    return PASSED;
}

static inline Outcome leave(GpssSim *sim, Entity *storage, int32_t units)
{
    if (G_UNLIKELY(is_awaited(storage) || units > storage->level.content || storage->waiting.head))
        return DECLINED;
    storage_lower(sim, storage, units);
    return PASSED;
}

static inline Outcome attempt(Stretch *stretch)
{
    GpssSim *sim = stretch->sim;
    Xact *xact = stretch->xact;
    const Express *plan = &stretch->block->express;
    switch (plan->kind) {
    case EXPRESS_NONE:
        return DECLINED;
    case EXPRESS_GENERATE:
        return generate(sim, xact, stretch->block);
    case EXPRESS_ADVANCE:
        return advance(sim, xact, stretch->block);
    case EXPRESS_TERMINATE:
        return terminate(sim, xact, stretch->block);
    case EXPRESS_QUEUE:
        return queue(sim, xact, plan->entity, plan->units);
    case EXPRESS_DEPART:
        return depart(sim, xact, plan->entity, plan->units);
    case EXPRESS_SEIZE:
        return seize(sim, xact, plan->entity);
    case EXPRESS_RELEASE:
        return release(stretch, plan->entity);
    case EXPRESS_ENTER:
        return enter(sim, plan->entity, plan->units);
    case EXPRESS_LEAVE:
        return leave(sim, plan->entity, plan->units);
    }
    __builtin_unreachable();
}

/* Whether the transaction came to rest. If not, its next block is one that was declined. */
static inline bool pass(Stretch *stretch)
{
    Outcome outcome;
    for (; (outcome = attempt(stretch)) == PASSED; stretch->block++)
        stretch->block->entries++;
    if (outcome == DEPARTED)
        stretch->block->entries++;
    else if (stretch->block->express.number != stretch->xact->next)
        settle(stretch->sim, stretch->xact, stretch->block - 1);
    return outcome != DECLINED;
}

/* A lone event needs no turn on the CEC. NULL leaves anything else to the scheduler. */
static inline Xact *activate_lone_event(GpssSim *sim)
{
    Future *future = &sim->future;
    if (!future_is_ready(future, &sim->xacts))
        return NULL;
    const Event *event = future_first(future);
    if (G_UNLIKELY(!event_is_valid(sim, event) || future_first_is_tied(future)))
        return NULL;
    future_drop_first(future);
    sim->clock = future_time(event->key);
    return activate(sim, event->xact);
}

/* Takes the active transaction through the blocks' own actions, to the next plain block. */
static G_GNUC_NO_INLINE Xact *move_by_actions(GpssSim *sim, Xact *xact)
{
    for (;;) {
        int32_t attempted = xact->next;
        Block *block = &sim->blocks[attempted];
        block->action(sim, xact, block->code);
        if (G_UNLIKELY(block->express.kind != block->express.planned))
            express_bind(sim, &block->express);
        xact = xact_at(sim, sim->active);
        if (G_UNLIKELY(sim->position >= sim->pause_at)) {
            end_move(sim, xact, attempted);
            return NULL;
        }
        if (xact->place != PLACE_MOVING)
            return NULL;
        if (sim->blocks[xact->next].express.kind)
            return xact;
    }
}

/* Returns the transaction that is to move on at once, if any. */
static inline Xact *move(GpssSim *sim, Xact *xact)
{
    if (G_UNLIKELY(sim->position + EXPRESS_REACH >= sim->pause_at || entry_needs_care(sim, xact)))
        return move_by_actions(sim, xact);
    Stretch stretch = {sim, xact, &sim->blocks[xact->next]};
    if (G_LIKELY(pass(&stretch)))
        return stretch.heir ? activate(sim, xact_id(sim, stretch.heir)) : NULL;
    if (stretch.heir)
        schedule_now(sim, stretch.heir);
    return move_by_actions(sim, xact);
}

__attribute__((flatten)) void express_run(GpssSim *sim, bool clock_is_free)
{
    while (sim->position < sim->pause_at) {
        Xact *xact = sim->current_chain.head ? activate_first(sim)
                     : clock_is_free         ? activate_lone_event(sim)
                                             : NULL;
        if (!xact)
            return;
        while (xact)
            xact = move(sim, xact);
    }
}
