/* The steps and fast cases of ENTER and LEAVE. */
#pragma once

#include "engine/blocks/fast-case.h"

static inline bool storage_has_room(const Entity *storage, int32_t units)
{
    return storage->available && units <= storage->storage.capacity - storage->level.content;
}

static inline void storage_lower(GpssSim *sim, Entity *storage, int32_t units)
{
    level_lower(&storage->level, sim->clock, units);
    storage->storage.minimum = MIN(storage->storage.minimum, storage->level.content);
}

static inline bool storage_could_hold(const Entity *storage, int32_t units)
{
    return units <= storage->storage.capacity;
}

static inline void storage_refuse(GpssSim *sim, Entity *storage, Xact *xact, int32_t units)
{
    xact->demand = units;
    storage->storage.least_demand = MIN(storage->storage.least_demand, units);
    delay(sim, xact, storage);
}

static inline void storage_take_in(GpssSim *sim, Entity *storage, Xact *waiter)
{
    chain_remove(sim, &storage->waiting, waiter);
    level_raise(&storage->level, sim->clock, waiter->demand);
}

static inline Outcome fast_ENTER(Stretch *stretch)
{
    Entity *storage = stretch->block->fast.entity;
    int32_t units = stretch->block->fast.units;
    if (!storage_has_room(storage, units)) {
        REQUIRE(storage_could_hold(storage, units));
        REQUIRE(!storage->storage.demands);
        storage_refuse(stretch->sim, storage, stretch->xact, units);
        return stretch_refuse(stretch);
    }
    REQUIRE(!storage->retry.length);
    level_raise(&storage->level, stretch->sim->clock, units);
    return stretch_enter(stretch);
}

/* Whether, once those units are free, the first waiter fits and no other does. */
static inline bool storage_serves_only(const Entity *storage, const Xact *first, int32_t units)
{
    int64_t room = storage->storage.capacity - storage->level.content + units - first->demand;
    return storage->available && room >= 0 &&
           (!first->after || room < storage->storage.least_demand);
}

static inline Outcome fast_LEAVE(Stretch *stretch)
{
    GpssSim *sim = stretch->sim;
    Entity *storage = stretch->block->fast.entity;
    int32_t units = stretch->block->fast.units;
    REQUIRE(!storage->retry.length);
    REQUIRE(level_holds(&storage->level, units));
    Xact *heir = chain_first(sim, &storage->waiting);
    if (!heir) {
        storage_lower(sim, storage, units);
        return stretch_enter(stretch);
    }
    REQUIRE(!storage->storage.demands);
    REQUIRE(storage_serves_only(storage, heir, units));
    REQUIRE(stretch_may_admit(stretch, heir));
    storage_lower(sim, storage, units);
    storage_take_in(sim, storage, heir);
    stretch_admit(stretch, heir);
    return stretch_enter(stretch);
}
