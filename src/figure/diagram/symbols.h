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

/* The operands with those letters, such as "BCD", as the listing has them. */
char *gpss_block_dup_operands(const GpssModel *model, const GpssStatement *block,
                              const char *letters);

/* The kind of entity whose results belong beside such a block, or NONE. */
GpssEntityKind gpss_block_reports_on(GpssVerb verb);

/* The name or number in operand A, or NULL if it is worked out at run time. */
char *gpss_block_dup_entity(const GpssStatement *block);
