/* A value as the engine holds it: plain bytes, with a string as an index into the run's pool. */
#pragma once

#include "engine/snapshot.h"
#include "engine/store/pool.h"

#include <math.h>

/* A string carries its numeric equivalent, since every operator is numeric. */
typedef struct {
    double number;
    GpssValueKind kind;
    Id string;
} Cell;

#define CELL_UNSPECIFIED ((Cell){0})

/* Field by field: one wide read of a cell that was just written would stall the processor. */
static inline Cell cell_read(const Cell *cell)
{
    return (Cell){cell->number, cell->kind, cell->string};
}

static inline Cell cell_real(double number)
{
    return (Cell){number, GPSS_VALUE_REAL, 0};
}

/* A whole number is an integer while it fits 32 bits. Adding zero turns -0 into 0. */
static inline Cell cell_whole(double number)
{
    bool fits = number >= INT32_MIN && number <= INT32_MAX;
    return (Cell){number + 0.0, fits ? GPSS_VALUE_INTEGER : GPSS_VALUE_REAL, 0};
}

static inline Cell cell_count(int64_t count)
{
    return (Cell){(double)count, count == (int32_t)count ? GPSS_VALUE_INTEGER : GPSS_VALUE_REAL, 0};
}

static inline Cell cell_truth(bool truth)
{
    return (Cell){truth, GPSS_VALUE_INTEGER, 0};
}
