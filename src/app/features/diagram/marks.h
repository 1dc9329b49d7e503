/* What the window adds to a drawing, and no export has. Lengths are the drawing's. */
#pragma once

#include "figure/diagram/drawing.h"
#include "figure/style.h"

/* A band round the symbol of that block or element, to be painted under the drawing. */
void wb_paint_glow(cairo_t *cr, const GpssDrawing *drawing, int32_t number, GpssColour colour,
                   double reach);

typedef enum {
    WB_BREAKPOINT_OFFERED, /* none yet, but a click would set one */
    WB_BREAKPOINT_PLAIN,
    WB_BREAKPOINT_CONDITIONAL,
} WbBreakpointLook;

GpssRect wb_breakpoint_spot(const GpssNode *node);
void wb_paint_breakpoint(cairo_t *cr, const GpssNode *node, WbBreakpointLook look,
                         const GpssPalette *colours);

/* A transaction on the move is a capsule with its number, never higher than it is wide. */
GpssRect wb_token_box(int64_t xact, GpssXY middle);
void wb_paint_token(cairo_t *cr, int64_t xact, GpssXY middle, const GpssPalette *colours,
                    double opacity);
