/* The run's one table of names. A name has one value, whichever kinds of entity it stands for. */
#pragma once

#include "engine/changes.h"

enum {
    FIRST_SYSTEM_NUMBER = 10000
};

void names_init(GpssSim *sim);
void names_clear(GpssSim *sim);
/* Turns a bytewise copy into an independent one. */
void names_detach(GpssSim *sim);

Symbols *symbols_ref(Symbols *symbols);
void symbols_unref(Symbols *symbols);

/* 0 if there is no such name. */
Slot name_find(const GpssSim *sim, const char *text);
Slot name_find_literal(const GpssSim *sim, int32_t number);
Slot name_add(GpssSim *sim, const char *text);
Slot name_add_literal(GpssSim *sim, int32_t number);

static inline const char *name_text(const GpssSim *sim, Slot slot)
{
    return sim->symbols->texts->pdata[slot];
}

/* As the author wrote it, for messages. */
static inline const char *name_title(const GpssSim *sim, Slot slot)
{
    return gpss_model_spell(sim->model, name_text(sim, slot));
}

/* Other than a system number. */
static inline bool name_has_value(const Name *name)
{
    return name->state != NAME_VALUELESS && name->state != NAME_SYSTEM;
}

/* The name's value. One that had none takes the next system number, but a watch gets 0. */
Cell name_number(GpssSim *sim, Slot slot);
/* The name's value in a calculation, where a system number is a mistake. */
static inline Cell name_value(GpssSim *sim, Slot slot)
{
    const Name *name = &sim->names[slot];
    if (RARELY(!name_has_value(name)))
        sim_fail(sim, FAULT_VALUELESS_NAME, name_title(sim, slot));
    return cell_read(&name->value);
}

void name_assign(GpssSim *sim, Slot slot, Cell value);
