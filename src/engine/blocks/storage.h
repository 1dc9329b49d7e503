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

static inline Outcome fast_ENTER(Stretch *stretch)
{
    Entity *storage = stretch->block->fast.entity;
    int32_t units = stretch->block->fast.units;
    REQUIRE(!storage->retry.length);
    REQUIRE(storage_has_room(storage, units));
    level_raise(&storage->level, stretch->sim->clock, units);
    return stretch_enter(stretch);
}

static inline Outcome fast_LEAVE(Stretch *stretch)
{
    Entity *storage = stretch->block->fast.entity;
    int32_t units = stretch->block->fast.units;
    REQUIRE(!(storage->retry.length | storage->waiting.head));
    REQUIRE(level_holds(&storage->level, units));
    storage_lower(stretch->sim, storage, units);
    return stretch_enter(stretch);
}
