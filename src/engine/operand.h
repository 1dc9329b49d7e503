/* Evaluating operands, for the transaction that is the run's subject. On failure these return a
 * harmless value, or NULL. */
#pragma once

#include "engine/entity.h"
#include "engine/machine.h"
#include "engine/names.h"
#include "engine/random/distributions.h"
#include "engine/sna.h"

static inline double cell_number(GpssSim *sim, Cell cell)
{
    if (RARELY(cell.kind == GPSS_VALUE_UNSPECIFIED))
        sim_fail(sim, FAULT_UNSPECIFIED);
    return cell.number;
}

int32_t number_out_of_range(GpssSim *sim, double number, int32_t least);

/* Truncated toward zero, and no less than `least`. */
static inline int32_t number_to_integer(GpssSim *sim, double number, int32_t least)
{
    if (USUALLY(number >= least && number <= INT32_MAX))
        return (int32_t)number;
    return number_out_of_range(sim, number, least);
}

/* The number of an entity, parameter or block. */
static inline int32_t number_to_index(GpssSim *sim, double number)
{
    return number_to_integer(sim, number, 1);
}

/* A watch must not get the stream itself. */
static inline Entity *stream_entity_named(GpssSim *sim, Slot slot)
{
    return RARELY(sim->watching) ? entity_resolve(sim, GPSS_ENTITY_RANDOM, slot)
                                 : entity_named(sim, GPSS_ENTITY_RANDOM, slot);
}

static inline RandomStream *stream_named(GpssSim *sim, Slot slot)
{
    Entity *entity = stream_entity_named(sim, slot);
    return entity ? entity->random : NULL;
}

static inline double operand_draw_exponential(GpssSim *sim, const Operand *operand)
{
    RandomStream *stream = stream_named(sim, operand->slot);
    return stream ? distribution_exponential(stream, operand->constant.number, operand->scale) : 0;
}

Cell operand_other_value(GpssSim *sim, const Operand *operand);

/* A value to calculate with: a name in it needs a value of the user's own. */
static ALWAYS_INLINE Cell operand_value(GpssSim *sim, const Operand *operand)
{
    if (operand->form == OPERAND_CONSTANT)
        return operand->constant;
    if (operand->form == OPERAND_SNA)
        return sna_read(sim, operand->expr->sna, operand->slot);
    return operand->form == OPERAND_CODE ? machine_evaluate(sim, operand->code)
                                         : operand_other_value(sim, operand);
}

/* A value to store, or a number to find something by: a bare name gives its system number. */
static inline Cell operand_stored(GpssSim *sim, const Operand *operand)
{
    return operand->form == OPERAND_NAME ? name_number(sim, operand->slot)
                                         : operand_value(sim, operand);
}

static ALWAYS_INLINE double operand_number(GpssSim *sim, const Operand *operand)
{
    return cell_number(sim, operand_value(sim, operand));
}

static inline int32_t operand_integer(GpssSim *sim, const Operand *operand, int32_t least,
                                      int32_t if_empty)
{
    return operand_given(operand) ? number_to_integer(sim, operand_number(sim, operand), least)
                                  : if_empty;
}

static inline int32_t operand_index(GpssSim *sim, const Operand *operand)
{
    return number_to_index(sim, cell_number(sim, operand_stored(sim, operand)));
}

static inline bool operand_names_entity(const Operand *operand)
{
    return operand->form == OPERAND_NAME || (operand->form == OPERAND_CONSTANT && operand->slot);
}

static inline Entity *operand_entity(GpssSim *sim, const Operand *operand, GpssEntityKind kind)
{
    if (operand_names_entity(operand))
        return entity_named(sim, kind, operand->slot);
    return entity_get(sim, kind, operand_number(sim, operand));
}

/* The number of a parameter. Going through its entity lets the report print its name. */
static inline int32_t operand_parameter(GpssSim *sim, const Operand *operand)
{
    if (operand->form != OPERAND_NAME)
        return operand_index(sim, operand);
    const Entity *parameter = entity_named(sim, GPSS_ENTITY_PARAMETER, operand->slot);
    return parameter ? parameter->number : 1;
}

/* The number of a block that exists. */
int32_t number_to_block(GpssSim *sim, double number);
int32_t name_to_block(GpssSim *sim, Slot slot);

static inline bool operand_is_label(const GpssSim *sim, const Operand *operand)
{
    return operand->form == OPERAND_NAME && sim->names[operand->slot].state == NAME_LABEL;
}

int32_t operand_compute_block(GpssSim *sim, const Operand *operand);

static inline int32_t operand_block(GpssSim *sim, const Operand *operand, int32_t if_empty)
{
    if (operand_is_label(sim, operand))
        return (int32_t)sim->names[operand->slot].value.number;
    return operand_given(operand) ? operand_compute_block(sim, operand) : if_empty;
}

/* `op` is a relational keyword; NONE means E. */
static inline bool relation_holds(GpssKeyword op, double left, double right)
{
    enum {
        EQUAL = 1,
        LESS = 2,
        GREATER = 4
    };
    static const uint8_t outcomes[GPSS_N_KEYWORDS] = {
        [GPSS_KEYWORD_NONE] = EQUAL,        [GPSS_KEYWORD_E] = EQUAL,
        [GPSS_KEYWORD_NE] = LESS | GREATER, [GPSS_KEYWORD_L] = LESS,
        [GPSS_KEYWORD_LE] = LESS | EQUAL,   [GPSS_KEYWORD_G] = GREATER,
        [GPSS_KEYWORD_GE] = GREATER | EQUAL};
    return outcomes[op] >> ((left < right) + 2 * (left > right)) & 1;
}

/* Whether its value is the same for every transaction, and working it out changes nothing. */
bool operand_is_impersonal(const GpssSim *sim, const Operand *operand);

/* These evaluate with another transaction as the subject. */
int32_t operand_parameter_for(GpssSim *sim, const Operand *operand, const Xact *subject);
double operand_number_for(GpssSim *sim, const Operand *operand, const Xact *subject);
