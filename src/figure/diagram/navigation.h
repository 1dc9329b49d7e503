/* Moving about a drawing. Blocks and elements go by their numbers. */
#pragma once

#include "figure/diagram/drawing.h"

/* A connector leads to its block or, if it stands at that block, back to a jump that comes there.
 */
int32_t gpss_drawing_follow_connector(const GpssDrawing *drawing, const GpssNode *connector);
/* The nearest that lies that way from `number`, or else `number` itself. From none, the first. */
int32_t gpss_drawing_find_neighbour(const GpssDrawing *drawing, int32_t number, GpssXY direction);
int32_t gpss_drawing_find_last(const GpssDrawing *drawing);

/* The nearest block or element, or arrow, that is within that distance; or NULL. */
const GpssNode *gpss_drawing_find_nearest(const GpssDrawing *drawing, GpssXY point, double reach);
const GpssArrow *gpss_drawing_pick_arrow(const GpssDrawing *drawing, GpssXY point, double reach);
