/* The parts into which an author has divided a model's blocks, by comments such as
 * ";--- Arrivals". Where no heading is set off by a rule, a comment above a GENERATE is one. */
#pragma once

#include "lang/model.h"

typedef struct {
    char *title;         /* NULL for blocks above the first heading */
    int32_t first, last; /* numbers of blocks */
} GpssFragment;

/* GpssFragment: all the blocks, in order. Titles are distinct. */
GArray *gpss_fragments_new(const GpssModel *model);
/* The one with that block, or else the first; NULL if there are none. */
const GpssFragment *gpss_fragments_find(const GArray *fragments, int32_t block);
