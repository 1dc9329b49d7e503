/* Looks for what would spoil a drawing, knowing nothing of how it was laid out. */
#pragma once

#include "figure/diagram/drawing.h"

/* A description of the first flaw, or NULL: something outside the frame; texts, symbols or room for
 * results that overlap; a text on an outline; an arrow that is slanted, or runs through a symbol or
 * a text; unrelated arrows on one line; and, unless `may_cross`, arrows that cross. */
char *find_flaw(const GpssDrawing *drawing, bool may_cross);
