/* System numerical attributes, of the run, of its subject and of its entities. */
#pragma once

#include "engine/state.h"

/* `slot` names the entity or parameter, if the class takes one. */
Cell sna_read(GpssSim *sim, GpssSna sna, Slot slot);
Cell sna_read_at(GpssSim *sim, GpssSna sna, double number);

/* The entity that a logical operator of GATE, COUNT or SELECT asks about, and its answer. */
GpssEntityKind condition_entity_kind(GpssKeyword op);
bool condition_holds(GpssSim *sim, GpssKeyword op, const Entity *entity);

/* Defines the points of a FUNCTION from its command. */
void function_define(GpssSim *sim, const Statement *command);
Cell function_evaluate(GpssSim *sim, const Entity *entity);

/* Whether it reads the clock or the state of an entity: no transaction, stream or definition. */
bool sna_is_impersonal(GpssSna sna);
