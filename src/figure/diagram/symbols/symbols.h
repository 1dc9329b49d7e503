/* The classical symbol of each block, stretched to fit its operands. */
#pragma once

#include "figure/diagram/drawing.h"
#include "lang/model.h"

/* Transactions come in at (0, 0) and go on from (0, height). */
typedef struct {
    GpssDrawing *drawing; /* of one node; the caller's to release */
    double height;
    /* Where a side exit starts: at height port_y, on the left or on the right. Where a flag is in
     * the way, port_right is 0. */
    double port_y, port_left, port_right;
} GpssSymbol;

GpssSymbol gpss_symbol_draw(const GpssModel *model, const GpssStatement *block);
