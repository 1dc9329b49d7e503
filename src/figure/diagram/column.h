/* One column of a block diagram: blocks down a spine at x = 0, jumps in lanes at its sides, and
 * notes to the right of those. No two arrows cross: a jump that would has connectors instead. */
#pragma once

#include "figure/diagram/layout.h"
#include "figure/diagram/symbols/symbols.h"
#include "figure/diagram/ways.h"

/* What is known of the whole model. The arrays are indexed by block number. */
typedef struct {
    const GpssModel *model;
    GpssLayoutOptions options;
    double comment_width;
    const GpssWays *ways;
    int32_t *arrivals; /* how many jumps lead to the block */
    int32_t last;      /* the last block to draw */
} GpssColumnSource;

/* Takes blocks from *next on, up to the end of their segment or to that height, and advances it. */
GpssDrawing *gpss_column_draw(const GpssColumnSource *source, int32_t *next, double max_height);
