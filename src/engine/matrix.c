#include "engine/matrix.h"

#include "engine/operand.h"

bool matrix_shape(GpssSim *sim, Matrix *matrix, const Cell *sizes, int32_t count)
{
    double n_elements = 1;
    for (int32_t i = 0; i < count; i++) {
        matrix->sizes[i] = number_to_index(sim, cell_number(sim, sizes[i]));
        n_elements *= matrix->sizes[i];
    }
    if (n_elements > LIMIT_ELEMENTS)
        sim_fail(sim, FAULT_TOO_BIG, gpss_number_count(LIMIT_ELEMENTS).text);
    if (sim_failed(sim) || !sim_afford(sim, (size_t)n_elements * sizeof(Cell)))
        return false;
    matrix->n_dimensions = count;
    matrix->n_elements = (int32_t)n_elements;
    return sim_spend(sim, matrix->n_elements);
}

Cell *matrix_find_element(GpssSim *sim, const Matrix *matrix, const Cell *indices, int32_t count)
{
    if (count != matrix->n_dimensions) {
        sim_fail(sim, FAULT_INDEX_COUNT, AS_TEXT(count), AS_TEXT(matrix->n_dimensions));
        return NULL;
    }
    int32_t offset = 0;
    for (int32_t i = 0; i < count; i++) {
        double index = cell_number(sim, indices[i]);
        if (!(index >= 1 && index < matrix->sizes[i] + 1.0)) {
            sim_fail(sim, FAULT_BAD_INDEX, AS_TEXT(trunc(index)), AS_TEXT(matrix->sizes[i]));
            return NULL;
        }
        offset = offset * matrix->sizes[i] + (int32_t)index - 1;
    }
    return &matrix->elements[offset];
}

Cell *matrix_find_in_plane(GpssSim *sim, const Matrix *matrix, Cell row, Cell column)
{
    Cell indices[GPSS_MAX_DIMENSIONS] = {row, column};
    for (int32_t i = 2; i < matrix->n_dimensions; i++)
        indices[i] = cell_whole(1);
    return matrix_find_element(sim, matrix, indices, MAX(2, matrix->n_dimensions));
}

void matrix_fill(Matrix *matrix, Cell value)
{
    for (int32_t i = 0; i < matrix->n_elements; i++)
        matrix->elements[i] = value;
}
