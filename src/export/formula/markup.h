/* A formula in the notation of each format. Its text must be clean: see gpss_text_clean(). */
#pragma once

#include "export/formula/formula.h"

/* Office Math, for a paragraph of DOCX. It declares its own namespace. `size` is in points. */
void gpss_formula_append_omml(GString *out, const GpssFormula *formula, double size);
/* MathML, for a <draw:object> of ODT. */
void gpss_formula_append_mathml(GString *out, const GpssFormula *formula, double size);
/* TeX, for Markdown; without the dollars around it. */
void gpss_formula_append_tex(GString *out, const GpssFormula *formula);
