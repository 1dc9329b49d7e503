/* Finding out which operands are plain enough for the fast path. These look only at what the run
 * has made so far, and change nothing that a model can see. */
#pragma once

#include "engine/xact.h"

/* The operand or, if it only names a variable, that variable's expression. */
const Operand *operand_unwrap(const GpssSim *sim, const Operand *operand);

/* The entity that it names outright, or NULL. */
Entity *operand_find_entity(const GpssSim *sim, const Operand *operand, GpssEntityKind kind);
RandomStream *stream_find(const GpssSim *sim, Slot slot);

/* Whether the name's value may be taken for a constant: the run has not been seen to change it.
 * Changing it then takes every block off the fast path. */
bool name_rely_on(GpssSim *sim, Slot slot);

/* Whether it is made of numbers and of such names, and its value if so. */
bool operand_fold(GpssSim *sim, const Operand *operand, Cell *value);

enum {
    FOLDED_ARGUMENTS = 3
};

/* The same for the arguments of a call of that procedure, which must have so many. */
bool operand_fold_call(GpssSim *sim, const Operand *operand, GpssBuiltin builtin,
                       Cell arguments[FOLDED_ARGUMENTS]);

PlainOperand plain_absolute_clock(void);
/* The entity that a direct SNA reads, or NULL. */
const Entity *sna_operand_find_entity(const GpssSim *sim, const Operand *operand);
/* Any form but a function. */
bool operand_make_plain(GpssSim *sim, const Operand *operand, PlainOperand *plain);
/* A random function whose points are all numbers within those bounds. */
bool operand_make_plain_function(const GpssSim *sim, const Operand *operand, double least,
                                 double most, PlainOperand *plain, RandomStream **stream);

/* Any form but a function. UNSPECIFIED stands for all that the operand's own code must deal with.
 */
static inline Cell plain_operand_read(const GpssSim *sim, const Xact *xact,
                                      const PlainOperand *operand)
{
    if (operand->form == PLAIN_CONSTANT)
        return (Cell){operand->number, operand->kind};
    if (operand->form == PLAIN_CONTENT)
        return cell_count(operand->level->content);
    if (operand->form >= PLAIN_TRANSIT)
        return cell_real(sim->clock -
                         (operand->form == PLAIN_TRANSIT ? xact->mark_time : *operand->moment));
    const Cell *cell = operand->form == PLAIN_CELL
                           ? operand->cell
                           : xact_find_parameter(sim, xact, operand->parameter);
    return cell ? cell_read(cell) : CELL_UNSPECIFIED;
}

static inline bool cell_is_given(Cell cell)
{
    return cell.kind != GPSS_VALUE_UNSPECIFIED;
}
