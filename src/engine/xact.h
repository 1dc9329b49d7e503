/* Transactions: their birth, their parameters and their end. */
#pragma once

#include "engine/fault.h"

/* The slow halves of the functions below. */
void xact_index(GpssSim *sim, const Xact *xact);
void xact_let_go(GpssSim *sim, Xact *xact);
void xact_free_parameters(GpssSim *sim, Xact *xact);

static inline Xact *xact_new_in(GpssSim *sim, Id id, int32_t next_block, int32_t priority)
{
    sim->n_xacts++;
    Xact *xact = xact_at(sim, id);
    xact->current = 0;
    xact->next = next_block;
    xact->priority = priority;
    xact->flags = 0;
    xact->ticket = 0;
    xact->queue = 0;
    xact->time = xact->mark_time = sim->clock;
    xact->assembly_set = xact->number = ++sim->last_xact_number;
    xact->parameters = xact->retries = xact->memberships = 0;
    xact->n_owned = xact->n_preemptions = 0;
    return xact;
}

static inline bool xact_is_within_limit(const GpssSim *sim)
{
    return sim->n_xacts < LIMIT_XACTS;
}

/* A transaction in no place yet, or NULL on failure. Pointers to others are stale afterwards. */
static inline Xact *xact_new(GpssSim *sim, int32_t next_block, int32_t priority)
{
    if (RARELY(!xact_is_within_limit(sim))) {
        sim_fail(sim, FAULT_TOO_MANY_XACTS, gpss_number_count(LIMIT_XACTS).text);
        return NULL;
    }
    Xact *xact = xact_new_in(sim, pool_take(&sim->xacts), next_block, priority);
    if (RARELY(sim->xacts_are_indexed))
        xact_index(sim, xact);
    return xact;
}

/* Whether any entity refers to the transaction, so that it cannot simply retire. */
static inline bool xact_is_attached(const Xact *xact)
{
    return RARELY(xact->n_owned | xact->memberships);
}

/* Takes the transaction out of the model at `block`. It stays readable until the next retires. */
static inline void xact_retire(GpssSim *sim, Xact *xact, Block *block)
{
    block_balance_departure(block);
    if (USUALLY(sim->retired)) {
        Xact *forgotten = xact_at(sim, sim->retired);
        pool_give(&sim->xacts, sim->retired);
        if (RARELY(forgotten->parameters))
            xact_free_parameters(sim, forgotten);
    }
    sim->retired = xact_id(sim, xact);
    sim->n_xacts--;
    xact->place = PLACE_GONE;
}

/* Destroys the moving transaction. */
static inline bool xact_destroy(GpssSim *sim, Xact *xact)
{
    if (xact_is_attached(xact) || sim->xacts_are_indexed) {
        xact_let_go(sim, xact);
        if (sim_failed(sim))
            return false;
    }
    xact_retire(sim, xact, &sim->blocks[xact->current]);
    return true;
}

/* The living transaction with that number, or NULL. */
Xact *xact_find(GpssSim *sim, int64_t number);

static inline Cell *xact_find_parameter(const GpssSim *sim, const Xact *xact, int32_t number)
{
    for (Id id = xact->parameters; id; id = parameter_at(sim, id)->next) {
        if (parameter_at(sim, id)->number == number)
            return &parameter_at(sim, id)->value;
    }
    return NULL;
}

Cell xact_miss_parameter(GpssSim *sim, int32_t number);

static inline Cell xact_get_parameter(GpssSim *sim, const Xact *xact, int32_t number)
{
    const Cell *value = xact_find_parameter(sim, xact, number);
    return value ? cell_read(value) : xact_miss_parameter(sim, number);
}

/* A missing parameter is made, as 0. The pointer lasts until the next parameter is made. */
Cell *xact_parameter(GpssSim *sim, Xact *xact, int32_t number);

/* It must not have that parameter yet. */
static inline Cell *xact_add_parameter(GpssSim *sim, Xact *xact, int32_t number, Cell value)
{
    Id id = pool_take(&sim->parameters);
    *parameter_at(sim, id) = (Parameter){xact->parameters, number, value};
    xact->parameters = id;
    return &parameter_at(sim, id)->value;
}

void xact_copy_parameters(GpssSim *sim, Xact *to, const Xact *from);

/* The name that gave a parameter its number, or NULL. */
const char *parameter_name(const GpssSim *sim, int32_t number);
