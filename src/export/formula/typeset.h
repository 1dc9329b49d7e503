/* A formula on a page: broken into lines that fit, measured, and painted. Lengths are in points. */
#pragma once

#include "export/formula/formula.h"

#include <cairo.h>

typedef struct {
    GpssFormula *formula;
    double size; /* of its type; smaller than was asked for if it would not fit otherwise */
    double width, height;
} GpssFormulaLine;

/* GpssFormulaLine, at least one. A line ends at "=" or, failing that, at "+" or "−", and the next
 * repeats the sign. */
GArray *gpss_formula_typeset(const char *text, double size, double width);
/* From (0, 0), in the current colour. */
void gpss_formula_line_paint(const GpssFormulaLine *line, cairo_t *cr);
