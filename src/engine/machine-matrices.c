#include "engine/machine-matrices.h"

/* A temporary matrix lies on the stack above the locals: the number of its dimensions, their
 * sizes, its elements. Its local holds where that starts. */
void machine_new_matrix(GpssSim *sim, int32_t local, int32_t n_dimensions)
{
    Machine *machine = &sim->machine;
    const Frame *frame = &machine->frames[machine->n_frames - 1];
    machine->depth -= n_dimensions;
    Matrix matrix;
    if (!matrix_shape(sim, &matrix, machine->stack + machine->depth, n_dimensions))
        return;
    if (machine->depth + matrix.n_elements > LIMIT_ELEMENTS) {
        sim_fail(sim, FAULT_TOO_BIG, gpss_number_count(LIMIT_ELEMENTS).text);
        return;
    }
    machine_reserve(machine, 1 + n_dimensions + matrix.n_elements + frame->code->most_depth);
    machine->stack[frame->base + local] = cell_whole(machine->depth);
    machine->stack[machine->depth++] = cell_whole(n_dimensions);
    for (int32_t i = 0; i < n_dimensions; i++)
        machine->stack[machine->depth++] = cell_whole(matrix.sizes[i]);
    machine_push_unspecified(machine, matrix.n_elements);
}

Cell *machine_local_element(GpssSim *sim, Cell local, const Cell *indices, int32_t count)
{
    if (local.kind == GPSS_VALUE_UNSPECIFIED) {
        sim_fail(sim, FAULT_UNSPECIFIED);
        return NULL;
    }
    Cell *header = sim->machine.stack + (int32_t)local.number;
    Matrix matrix = {.n_dimensions = (int32_t)header->number};
    for (int32_t i = 0; i < matrix.n_dimensions; i++)
        matrix.sizes[i] = (int32_t)header[1 + i].number;
    matrix.elements = header + 1 + matrix.n_dimensions;
    return matrix_element(sim, &matrix, indices, count);
}
