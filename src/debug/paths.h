/* The paths of transactions from their first block on, found by making the run again. */
#pragma once

#include "base/sheet.h"
#include "replay/recipe.h"

enum {
    GPSS_PATH_WHOLE_MOVES = 100
};

/* The number (int64_t) of the first transaction to enter each of those blocks (int32_t), rising
 * and without repeats. */
GArray *gpss_paths_find_first(GpssRecipe *recipe, const GArray *blocks, GCancellable *cancellable,
                              GError **error);

/* A row for each block that each of those transactions (int64_t) entered, until it was gone or the
 * run was cleared or over. Of a path with more than GPSS_PATH_WHOLE_MOVES, moves between blocks
 * that it has passed between before are only counted. */
GpssSheet *gpss_paths_trace(GpssRecipe *recipe, const GArray *xacts, GCancellable *cancellable,
                            GError **error);
