/* Entities, found by kind and number. Their records never move, so pointers to them last. */
#pragma once

#include "engine/changes.h"

void entities_init(GpssSim *sim);
void entities_clear(GpssSim *sim);
/* Turns a bytewise copy into an independent one. */
void entities_detach(GpssSim *sim);

/* NULL if the entity does not exist. */
Entity *entity_find(const GpssSim *sim, GpssEntityKind kind, int32_t number);

/* These two make a missing entity, unless its kind needs a definition. NULL on failure. */
Entity *entity_get(GpssSim *sim, GpssEntityKind kind, double number);
Entity *entity_resolve(GpssSim *sim, GpssEntityKind kind, Slot slot);

static inline Entity *entity_named(GpssSim *sim, GpssEntityKind kind, Slot slot)
{
    Entity *entity = sim->names[slot].entities[kind];
    return USUALLY(entity) ? entity : entity_resolve(sim, kind, slot);
}

/* The entity that a command defines or redefines. NULL on failure. */
Entity *entity_define(GpssSim *sim, GpssEntityKind kind, Slot label);
/* Frees the arrays that a table, matrix, function, group or data stream holds. */
void entity_drop_contents(GpssSim *sim, Entity *entity);
/* Adds the arrays that an entity has just been given to the size of the run. */
void entity_count_contents(GpssSim *sim, const Entity *entity);

static inline void storage_drop_index(Entity *storage)
{
    g_clear_pointer(&storage->storage.demands, demand_index_free);
}

/* Stands for the clock and a transaction's own attributes, for those who wait on them. */
enum {
    SYSTEM_CLOCK = 1,
    SYSTEM_ATTRIBUTES = 2
};

/* The entity's name, or else its number. */
GpssNumberText entity_label_text(const GpssSim *sim, const Entity *entity);
#define entity_label(sim, entity) entity_label_text(sim, entity).text

/* Puts everyone on the retry chain on the CEC, untested. */
void entity_wake(GpssSim *sim, const Entity *entity);

static inline void entity_changed(GpssSim *sim, const Entity *entity)
{
    note_change(sim, entity->readers);
    if (RARELY(entity->retry.length))
        entity_wake(sim, entity);
}

void entity_note_consulted(GpssSim *sim, const Entity *entity);

/* Notes that the entity was read, so that a refused transaction or a watch can wait on it. */
static inline void entity_consulted(GpssSim *sim, const Entity *entity)
{
    note_reader(sim, &((Entity *)entity)->readers);
    if (sim->consulting)
        entity_note_consulted(sim, entity);
}

static inline double level_area(const GpssSim *sim, const Level *level)
{
    double area = level->time_sum + (double)level->content * sim->clock;
    /* Rounding must not take a wait below 0, or a utilisation above 1. */
    double most = (double)level->maximum * (sim->clock - sim->start_time);
    bool lost_exits = sim->settings.gpss_world_faults &&
                      gpss_world_faults_has(sim->world_faults, GPSS_WORLD_FAULT_CHAIN_EXIT);
    return area < 0 && !lost_exits ? 0 : MIN(area, most);
}

static inline bool level_holds(const Level *level, int64_t units)
{
    return units <= level->content;
}

static inline void level_lower(Level *level, double clock, int64_t units)
{
    level->time_sum += (double)units * clock;
    level->content -= units;
}

static inline void level_raise(Level *level, double clock, int64_t units)
{
    level->time_sum -= (double)units * clock;
    level->content += units;
    level->entries += units;
    if (RARELY(level->content > level->maximum))
        level->maximum = level->content;
}

/* A quotient with a zero divisor is 0, in SNAs and reports alike. */
static inline double quotient(double dividend, double divisor)
{
    return divisor != 0 ? dividend / divisor : 0;
}

static inline double level_average_content(const GpssSim *sim, const Level *level)
{
    return quotient(level_area(sim, level), sim->clock - sim->start_time);
}

/* The time for each entry, leaving out `left_out` entries that took none. */
static inline double level_average_time(const GpssSim *sim, const Level *level, int64_t left_out)
{
    return quotient(level_area(sim, level), (double)(level->entries - left_out));
}
