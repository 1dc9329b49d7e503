/* Painting a drawing with cairo. */
#pragma once

#include "figure/diagram/overlay.h"
#include "figure/style.h"

/* Paints only what touches the clip. A `draft` has no text, for when it would be too small to read.
 * `overlay` may be NULL. */
void gpss_drawing_paint(const GpssDrawing *drawing, const GpssOverlay *overlay, cairo_t *cr,
                        GpssStyle style, bool draft);
