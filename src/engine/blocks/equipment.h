/* The changes to facilities and storages that their blocks share with the inner loop. */
#pragma once

#include "engine/blocks/blocks.h"

static inline void facility_own(GpssSim *sim, Entity *facility, Xact *xact, bool by_preempt)
{
    facility->facility.owner = xact_id(sim, xact);
    facility->facility.came_by_preempt = by_preempt;
    xact->n_owned++;
    level_raise(&facility->level, sim->clock, 1);
}

static inline void facility_disown(GpssSim *sim, Entity *facility, Xact *owner)
{
    facility->facility.owner = 0;
    owner->n_owned--;
    level_lower(&facility->level, sim->clock, 1);
}

/* facility_disown() and facility_own() at one stroke. */
static inline void facility_hand_on(GpssSim *sim, Entity *facility, Xact *owner, Xact *heir)
{
    facility->facility.owner = xact_id(sim, heir);
    facility->facility.came_by_preempt = heir->flags & XACT_PREEMPTS;
    owner->n_owned--;
    heir->n_owned++;
    /* An exit and an entry, which round as they would one by one. */
    facility->level.time_sum = facility->level.time_sum + sim->clock - sim->clock;
    facility->level.entries++;
}

static inline void facility_grant(GpssSim *sim, Entity *facility, Chain *chain, Xact *xact)
{
    chain_remove(sim, chain, xact);
    facility_own(sim, facility, xact, xact->flags & XACT_PREEMPTS);
    block_admit(sim, xact);
}

static inline bool facility_is_free(const Entity *facility)
{
    return !facility->facility.owner && facility->available;
}

/* Whether anyone but the head of its delay chain might have it next. */
static inline bool facility_is_contested(const Entity *facility)
{
    return (facility->facility.pending.head | facility->members.head) || !facility->available;
}

static inline void facility_refuse(GpssSim *sim, Entity *facility, Xact *xact)
{
    xact->flags &= ~(XACT_PREEMPTS | XACT_CONTINUES);
    delay(sim, xact, facility);
}

static inline bool storage_has_room(const Entity *storage, int32_t units)
{
    return storage->available && units <= storage->storage.capacity - storage->level.content;
}

static inline void storage_lower(GpssSim *sim, Entity *storage, int32_t units)
{
    level_lower(&storage->level, sim->clock, units);
    storage->storage.minimum = MIN(storage->storage.minimum, storage->level.content);
}
