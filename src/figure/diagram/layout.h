/* The block diagram of a model, as plain data. The model may have errors. */
#pragma once

#include "figure/diagram/drawing.h"
#include "lang/model.h"

typedef struct {
    bool comments;
    bool results; /* keep room for the counts and statistics of a run */
} GpssLayoutOptions;

enum {
    GPSS_DIAGRAM_MARGIN = 16
};

GpssDrawing *gpss_layout_blocks(const GpssModel *model, GpssLayoutOptions options);
/* For a screen. With `sections`, which are GpssFragments, only the one with the block `open` is
 * drawn, beside a connector to each. With a `room` that is not zero, the columns are cut to fill
 * it. */
GpssDrawing *gpss_layout_block_view(const GpssModel *model, GpssLayoutOptions options,
                                    const GArray *sections, int32_t open, GpssXY room);

/* GpssDrawings no larger than `size`, unless a single column is; at least one. */
GPtrArray *gpss_layout_block_pages(const GpssModel *model, GpssLayoutOptions options, GpssXY size);
/* The same for some of the blocks, spread across the page so as to take the least height. */
GPtrArray *gpss_layout_fragment(const GpssModel *model, GpssLayoutOptions options, int32_t first,
                                int32_t last, GpssXY size);
