/* The steps and fast cases of SEIZE and RELEASE. */
#pragma once

#include "engine/blocks/fast-case.h"

static inline bool facility_is_free(const Entity *facility)
{
    return !facility->facility.owner && facility->available;
}

static inline bool facility_is_owned_by(const GpssSim *sim, const Entity *facility,
                                        const Xact *xact)
{
    return xact_at(sim, facility->facility.owner) == xact;
}

/* Whether anyone but the head of its delay chain might have it next. */
static inline bool facility_is_contested(const Entity *facility)
{
    return RARELY(facility->facility.pending.head | facility->members.head) ||
           RARELY(!facility->available);
}

static inline void facility_own(GpssSim *sim, Entity *facility, Xact *xact, bool by_preempt)
{
    level_raise(&facility->level, sim->clock, 1);
    facility->facility.owner = xact_id(sim, xact);
    facility->facility.came_by_preempt = by_preempt;
    xact->n_owned++;
}

static inline void facility_disown(GpssSim *sim, Entity *facility, Xact *owner)
{
    owner->n_owned--;
    facility->facility.owner = 0;
    level_lower(&facility->level, sim->clock, 1);
}

static inline void facility_own_after_waiting(GpssSim *sim, Entity *facility, Xact *waiter)
{
    facility_own(sim, facility, waiter, waiter->flags & XACT_PREEMPTS);
}

static inline void facility_refuse(GpssSim *sim, Entity *facility, Xact *xact)
{
    xact->flags &= ~(XACT_PREEMPTS | XACT_CONTINUES);
    delay(sim, xact, facility);
}

static inline Outcome fast_SEIZE(Stretch *stretch)
{
    GpssSim *sim = stretch->sim;
    Entity *facility = stretch->block->fast.entity;
    if (!facility_is_free(facility)) {
        REQUIRE(!facility_is_owned_by(sim, facility, stretch->xact));
        facility_refuse(sim, facility, stretch->xact);
        return stretch_refuse(stretch);
    }
    REQUIRE(!facility->retry.length);
    facility_own(sim, facility, stretch->xact, false);
    return stretch_enter(stretch);
}

static inline Outcome fast_RELEASE(Stretch *stretch)
{
    GpssSim *sim = stretch->sim;
    Entity *facility = stretch->block->fast.entity;
    REQUIRE(!facility->retry.length);
    REQUIRE(!facility_is_contested(facility));
    REQUIRE(facility_is_owned_by(sim, facility, stretch->xact));
    Xact *heir = chain_first(sim, &facility->waiting);
    if (!heir) {
        facility_disown(sim, facility, stretch->xact);
        return stretch_enter(stretch);
    }
    REQUIRE(stretch_may_admit(stretch, heir));
    chain_take_first(sim, &facility->waiting);
    facility_disown(sim, facility, stretch->xact);
    facility_own_after_waiting(sim, facility, heir);
    stretch_admit(stretch, heir);
    return stretch_enter(stretch);
}
