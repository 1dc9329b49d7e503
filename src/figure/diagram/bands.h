/* Cutting a wide drawing into bands that stand under one another. */
#pragma once

#include "figure/diagram/drawing.h"

/* `cuts` are the x, in rising order, at which nothing but horizontal stretches of arrows lie.
 * Arrows that are cut get numbered connectors. Returns GpssDrawings of at most `size` where the
 * cuts allow it; at least one. */
GPtrArray *gpss_drawing_fold(const GpssDrawing *drawing, const GArray *cuts, GpssXY size);
