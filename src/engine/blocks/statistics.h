/* The steps and fast cases of QUEUE and DEPART. */
#pragma once

#include "engine/blocks/fast-case.h"

/* A transaction's own record has room for one queue. Any further ones are among its memberships. */
static inline void queue_record_entry(const GpssSim *sim, const Entity *queue, Xact *xact)
{
    xact->queue = queue->id;
    xact->queue_time = sim->clock;
}

static inline bool queue_is_recorded(const Entity *queue, const Xact *xact)
{
    return xact->queue == queue->id;
}

/* Returns the time of the entry. */
static inline double queue_take_record(Xact *xact)
{
    xact->queue = 0;
    return xact->queue_time;
}

static inline void queue_count_wait(const GpssSim *sim, Entity *queue, double entered,
                                    int32_t units)
{
    if (entered >= sim->clock)
        queue->queue.zero_entries += units;
}

/* Whether a QTABLE or the host wants to hear of each wait. */
static inline bool queue_is_observed(const GpssSim *sim, const Entity *queue)
{
    return RARELY(queue->queue.first_table) || RARELY(sim->host.observed);
}

static inline Outcome fast_QUEUE(Stretch *stretch)
{
    Xact *xact = stretch->xact;
    Entity *queue = stretch->block->fast.entity;
    REQUIRE(!(queue->retry.length | xact->queue | xact->memberships));
    level_raise(&queue->level, stretch->sim->clock, stretch->block->fast.units);
    queue_record_entry(stretch->sim, queue, xact);
    return stretch_enter(stretch);
}

static inline Outcome fast_DEPART(Stretch *stretch)
{
    GpssSim *sim = stretch->sim;
    Entity *queue = stretch->block->fast.entity;
    int32_t units = stretch->block->fast.units;
    REQUIRE(!queue->retry.length);
    REQUIRE(!queue_is_observed(sim, queue));
    REQUIRE(queue_is_recorded(queue, stretch->xact));
    REQUIRE(level_holds(&queue->level, units));
    queue_count_wait(sim, queue, queue_take_record(stretch->xact), units);
    level_lower(&queue->level, sim->clock, units);
    return stretch_enter(stretch);
}
