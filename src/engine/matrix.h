/* The shape of a matrix, global or temporary. The last index varies fastest. */
#pragma once

#include "engine/state.h"

/* Checks the sizes and sets the shape, leaving the elements to the caller. */
bool matrix_shape(GpssSim *sim, Matrix *matrix, const Cell *sizes, int32_t count);

/* The slow halves of the two below. */
Cell *matrix_find_element(GpssSim *sim, const Matrix *matrix, const Cell *indices, int32_t count);
Cell *matrix_find_in_plane(GpssSim *sim, const Matrix *matrix, Cell row, Cell column);

/* NULL unless the matrix has two dimensions, and that row and column. */
static inline Cell *matrix_try_plane(const Matrix *matrix, double row, double column)
{
    if (RARELY(matrix->n_dimensions != 2 || !(row >= 1 && row <= matrix->sizes[0]) ||
               !(column >= 1 && column <= matrix->sizes[1])))
        return NULL;
    return &matrix->elements[((int32_t)row - 1) * matrix->sizes[1] + (int32_t)column - 1];
}

/* One index for each dimension, counted from 1. NULL on failure. */
static inline Cell *matrix_element(GpssSim *sim, const Matrix *matrix, const Cell *indices,
                                   int32_t count)
{
    Cell *found =
        count == 2 ? matrix_try_plane(matrix, indices[0].number, indices[1].number) : NULL;
    return found ? found : matrix_find_element(sim, matrix, indices, count);
}

/* As MX and MSAVEVALUE address it: further dimensions take index 1. */
static inline Cell *matrix_element_in_plane(GpssSim *sim, const Matrix *matrix, Cell row,
                                            Cell column)
{
    Cell *found = matrix_try_plane(matrix, row.number, column.number);
    return found ? found : matrix_find_in_plane(sim, matrix, row, column);
}

void matrix_fill(Matrix *matrix, Cell value);
