/* The machine's instructions on matrices. */
#pragma once

#include "engine/state.h"

/* OP_NEW_MATRIX, with the machine's state in memory. */
void machine_new_matrix(GpssSim *sim, int32_t local, int32_t n_dimensions);
/* Of the temporary matrix that the local holds. NULL on failure. */
Cell *machine_local_element(GpssSim *sim, Cell local, const Cell *indices, int32_t count);

/* OP_MX or OP_ELEMENT, and OP_SET_ELEMENT. `cells` are what they pop. */
Cell machine_read_element(GpssSim *sim, const Instruction *instruction, const Cell *cells);
void machine_set_element(GpssSim *sim, const Instruction *instruction, const Cell *cells);
