/* System numerical attributes, of the run, of its subject and of its entities. */
#pragma once

#include "engine/state.h"

/* `slot` names the entity or parameter, if the class takes one. */
Cell sna_read(GpssSim *sim, GpssSna sna, Slot slot);
Cell sna_read_at(GpssSim *sim, GpssSna sna, double number);

GpssEntityKind sna_entity_kind(GpssSna sna);

static inline bool sna_is_stored_value(GpssSna sna)
{
    return sna == GPSS_SNA_X || sna == GPSS_SNA_LS;
}

/* Whether it is how many units an entity holds. */
static inline bool sna_is_content(GpssSna sna)
{
    return sna == GPSS_SNA_Q || sna == GPSS_SNA_S || sna == GPSS_SNA_F || sna == GPSS_SNA_CH;
}

/* Whether it is an entity's content averaged over time, which moves only when the clock does. */
static inline bool sna_is_time_average(GpssSna sna)
{
    return sna == GPSS_SNA_QA || sna == GPSS_SNA_SA || sna == GPSS_SNA_CA || sna == GPSS_SNA_FR ||
           sna == GPSS_SNA_SR;
}

double sna_read_time_average(const GpssSim *sim, GpssSna sna, const Entity *entity);

/* The entity that a logical operator of GATE, COUNT or SELECT asks about, and its answer. */
GpssEntityKind condition_entity_kind(GpssKeyword op);
bool condition_holds(GpssSim *sim, GpssKeyword op, const Entity *entity);

/* Defines the points of a FUNCTION from its command. */
void function_define(GpssSim *sim, const Statement *command);
Cell function_evaluate(GpssSim *sim, const Entity *entity);
/* The value of a random one. If its points are numbers, this touches nothing but the stream. */
Cell function_draw(GpssSim *sim, const Function *function, RandomStream *stream);

/* Whether it reads the clock or the state of an entity: no transaction, stream or definition. */
bool sna_is_impersonal(GpssSna sna);
