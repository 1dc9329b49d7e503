/* Giving a name to a number of the model, so that a study or a slider can vary it. */
#pragma once

#include "lang/edit.h"

typedef struct {
    const GpssExpr *expr;
    const GpssStatement *statement; /* NULL in a procedure */
    int32_t operand;                /* 0 is A; -1 in FUNCTION data or a procedure */
} GpssLiteral;

/* The GpssLiterals that have no name yet, by file and then in the order of the text. */
GArray *gpss_literals_list(const GpssModel *model);
/* The one that touches that position, or NULL. */
const GpssLiteral *gpss_literals_find(const GArray *literals, GpssSpan at);

/* A name that the model does not have yet, such as "Interval" for the mean of a GENERATE. */
char *gpss_literal_suggest_name(const GpssModel *model, const GpssLiteral *literal);

/* Edits that put `name` in place of the number at that position, and an EQU for it above
 * the first statement of that file. Refuses, saying why, if the model would no longer mean the
 * same. */
GpssEdits *gpss_name_literal(const GpssModel *model, GpssSpan at, const char *name,
                             GpssFiles *files, GError **error);
