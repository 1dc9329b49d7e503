/* The stack machine that evaluates expressions and runs PLUS. Its frames are data in the run, so
 * an experiment can wait in mid-expression for a DoCommand, and be copied while it does. */
#pragma once

#include "engine/fault.h"

Cell machine_evaluate(GpssSim *sim, const Code *code);
/* Gives what the first instructions of an expression leave on the stack. They must be operators,
 * constants, names and SNAs. False on a failure. */
bool machine_evaluate_part(GpssSim *sim, const Code *code, int32_t length, Cell *values);

/* Pushes the frame of an experiment, evaluating its arguments. */
void machine_begin_experiment(GpssSim *sim, const Code *experiment, const Operand *arguments,
                              int32_t n_arguments);
/* Runs it until it ends, waits for a DoCommand, fails, or the run wants a pause. */
void machine_resume_experiment(GpssSim *sim);
void machine_abandon_experiment(GpssSim *sim);

/* Brackets the evaluation of a variable or function, which may refer to itself. */
static inline bool machine_descend(GpssSim *sim)
{
    if (RARELY(sim->machine.nesting >= LIMIT_NESTING))
        sim_fail(sim, FAULT_TOO_DEEP, AS_TEXT(LIMIT_NESTING));
    if (sim_failed(sim) || !sim_spend(sim, 1))
        return false;
    sim->machine.nesting++;
    return true;
}

static inline void machine_ascend(GpssSim *sim)
{
    sim->machine.nesting--;
}

/* Pointers into the stack are stale afterwards. */
static inline void machine_reserve(Machine *machine, int32_t n_cells)
{
    if (RARELY(machine->depth + n_cells > machine->capacity)) {
        machine->capacity = machine->depth + n_cells + machine->capacity / 2;
        machine->stack = g_renew(Cell, machine->stack, machine->capacity);
    }
}

static inline void machine_push_unspecified(Machine *machine, int32_t count)
{
    Cell *top = machine->stack + machine->depth;
    machine->depth += count;
    for (int32_t i = 0; i < count; i++)
        top[i] = CELL_UNSPECIFIED;
}

void machine_clear(Machine *machine);
/* Turns a bytewise copy into an independent one. */
void machine_detach(Machine *machine);
