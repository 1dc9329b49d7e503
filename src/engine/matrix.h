/* The shape of a matrix, global or temporary. The last index varies fastest. */
#pragma once

#include "engine/state.h"

/* Checks the sizes and sets the shape, leaving the elements to the caller. */
bool matrix_shape(GpssSim *sim, Matrix *matrix, const Cell *sizes, int32_t count);

/* One index for each dimension, counted from 1. NULL on failure. */
Cell *matrix_element(GpssSim *sim, const Matrix *matrix, const Cell *indices, int32_t count);
/* As MX and MSAVEVALUE address it: further dimensions take index 1. */
Cell *matrix_element_in_plane(GpssSim *sim, const Matrix *matrix, Cell row, Cell column);

void matrix_fill(Matrix *matrix, Cell value);
