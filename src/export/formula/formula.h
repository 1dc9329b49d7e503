/* A formula as a tree, from which each format makes a real equation.
 *
 * It is read from one line, as people write it: "ε = t · s / √n", "(x − m)²", "2^(n + 1)". Brackets
 * that a fraction, a root or an exponent makes needless are dropped. Text in straight double
 * quotes is one word. */
#pragma once

#include "lang/model.h"

typedef enum {
    GPSS_FORMULA_NUMBER,
    GPSS_FORMULA_LETTER, /* in italics */
    GPSS_FORMULA_WORD,
    GPSS_FORMULA_SIGN,
    GPSS_FORMULA_ROW,      /* any number of parts, side by side */
    GPSS_FORMULA_BRACKETS, /* around one part */
    GPSS_FORMULA_ROOT,     /* of one part */
    GPSS_FORMULA_FRACTION, /* the numerator and the denominator */
    GPSS_FORMULA_POWER,    /* the base and the exponent */
} GpssFormulaKind;

typedef struct {
    GpssFormulaKind kind;
    char *text;       /* of the first four kinds; else NULL */
    GPtrArray *parts; /* GpssFormula, of the other kinds; else NULL */
} GpssFormula;

/* Any valid UTF-8 gives a ROW. */
GpssFormula *gpss_formula_parse(const char *text);
GpssFormula *gpss_formula_new_row(void);
GpssFormula *gpss_formula_new_token(GpssFormulaKind kind, const char *text);
void gpss_formula_free(GpssFormula *formula);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssFormula, gpss_formula_free)

static inline const GpssFormula *gpss_formula_get_part(const GpssFormula *formula, guint index)
{
    return g_ptr_array_index(formula->parts, index);
}

/* Any text as one word of that notation. */
char *gpss_formula_quote(const char *text);
/* An expression of the model in that notation. */
char *gpss_formula_write_expression(const GpssModel *model, const GpssExpr *expr);
