/* The machine's instructions on matrices, both the model's and a procedure's temporary ones. */
#pragma once

#include "engine/state.h"

/* Pops the sizes. */
void machine_new_matrix(GpssSim *sim, int32_t local, int32_t n_dimensions);
/* Loads or stores, as the instruction says. */
void machine_access_element(GpssSim *sim, const Instruction *instruction);
/* `cells` holds the matrix's number, the row and the column. */
Cell machine_read_mx(GpssSim *sim, const Instruction *instruction, const Cell *cells);
