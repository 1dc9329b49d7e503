/* The machine's instructions on matrices. */
#pragma once

#include "engine/matrix.h"
#include "engine/operand.h"

/* OP_NEW_MATRIX, with the machine's state in memory. */
void machine_new_matrix(GpssSim *sim, int32_t local, int32_t n_dimensions);
/* Of the temporary matrix that the local holds. NULL on failure. */
Cell *machine_local_element(GpssSim *sim, Cell local, const Cell *indices, int32_t count);

/* `cells` are what the instruction pops: the matrix's number, the indices, and any value. */
static inline Entity *machine_find_matrix(GpssSim *sim, const Instruction *instruction,
                                          const Cell *cells)
{
    return instruction->a ? entity_named(sim, GPSS_ENTITY_MATRIX, instruction->a)
                          : entity_get(sim, GPSS_ENTITY_MATRIX, cell_number(sim, *cells));
}

/* OP_MX or OP_ELEMENT. */
static ALWAYS_INLINE Cell machine_read_element(GpssSim *sim, const Instruction *instruction,
                                               const Cell *cells)
{
    const Entity *entity = machine_find_matrix(sim, instruction, cells);
    if (!entity)
        return cell_whole(0);
    entity_consulted(sim, entity);
    if (entity == &sim->blank)
        return cell_whole(0);
    const Cell *element = sim->consulted.element =
        instruction->opcode == OP_MX
            ? matrix_element_in_plane(sim, &entity->matrix, cells[1], cells[2])
            : matrix_element(sim, &entity->matrix, cells + 1, instruction->count);
    return element ? cell_read(element) : cell_whole(0);
}

static inline void machine_set_element(GpssSim *sim, const Instruction *instruction,
                                       const Cell *cells)
{
    const Entity *entity = machine_find_matrix(sim, instruction, cells);
    if (!entity)
        return;
    if (sim->watching) {
        sim_fail(sim, FAULT_WATCH_CHANGES);
        return;
    }
    entity_changed(sim, entity);
    Cell *element = matrix_element(sim, &entity->matrix, cells + 1, instruction->count);
    if (element)
        *element = cell_read(&cells[1 + instruction->count]);
}
