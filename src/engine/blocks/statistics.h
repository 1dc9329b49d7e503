/* The steps and fast cases of QUEUE, DEPART and TABULATE. */
#pragma once

#include "engine/blocks/fast-case.h"
#include "engine/table.h"

/* The slow halves of the steps below. */
void queue_record_further_entry(GpssSim *sim, const Entity *queue, Xact *xact);
void queue_end_further_wait(GpssSim *sim, Entity *queue, Xact *xact, int32_t units);
void queue_tell_wait(GpssSim *sim, const Entity *queue, double wait, int32_t weight);

static inline void queue_record_entry(const GpssSim *sim, const Entity *queue, Xact *xact)
{
    xact->queue = queue->id;
    xact->queue_time = sim->clock;
}

/* A transaction's own record has room for one queue. Any further ones are among its memberships. */
static inline void queue_join(GpssSim *sim, Entity *queue, Xact *xact, int32_t units)
{
    level_raise(&queue->level, sim->clock, units);
    if (USUALLY(!(xact->queue | xact->memberships)))
        queue_record_entry(sim, queue, xact);
    else
        queue_record_further_entry(sim, queue, xact);
}

static inline void queue_count_wait(GpssSim *sim, Entity *queue, double entered, int32_t units)
{
    if (entered >= sim->clock)
        queue->queue.zero_entries += units;
    if (RARELY(queue->queue.first_table) || RARELY(sim->host.observed))
        queue_tell_wait(sim, queue, sim->clock - entered, units);
}

static inline void queue_leave(GpssSim *sim, Entity *queue, Xact *xact, int32_t units)
{
    level_lower(&queue->level, sim->clock, units);
    if (USUALLY(xact->queue == queue->id)) {
        xact->queue = 0;
        queue_count_wait(sim, queue, xact->queue_time, units);
    } else {
        queue_end_further_wait(sim, queue, xact, units);
    }
}

static inline Outcome fast_QUEUE(Stretch *stretch)
{
    Entity *queue = stretch->block->fast.entity;
    REQUIRE(!queue->retry.length);
    queue_join(stretch->sim, queue, stretch->xact, stretch->block->fast.units);
    return stretch_enter(stretch);
}

static inline bool queue_has_awaited_table(const GpssSim *sim, const Entity *queue)
{
    for (Id id = queue->queue.first_table; RARELY(id);
         id = entity_at(sim, id)->table.next_of_queue) {
        if (entity_at(sim, id)->retry.length)
            return true;
    }
    return false;
}

static inline Outcome fast_DEPART(Stretch *stretch)
{
    Entity *queue = stretch->block->fast.entity;
    int32_t units = stretch->block->fast.units;
    REQUIRE(!queue->retry.length);
    REQUIRE(!queue_has_awaited_table(stretch->sim, queue));
    REQUIRE(level_holds(&queue->level, units));
    queue_leave(stretch->sim, queue, stretch->xact, units);
    return stretch_enter(stretch);
}

static inline Outcome fast_TABULATE(Stretch *stretch)
{
    const FastBlock *plan = &stretch->block->fast;
    Cell value = stretch_read(stretch, &plan->a);
    REQUIRE(cell_is_given(value));
    REQUIRE(!plan->entity->retry.length);
    table_record(stretch->sim, plan->entity, value.number, 1);
    return stretch_enter(stretch);
}
