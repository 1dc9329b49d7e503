/* What a study can vary in a model, and how a plain number becomes such a thing. */
#pragma once

#include "lang/model.h"

typedef struct {
    char *name;   /* as the text spells it */
    double value; /* NAN if an expression gives it */
    bool is_storage;
} GpssConstant;

/* GpssConstant for each name of an EQU or STORAGE, in text order. */
GArray *gpss_constants_list(const GpssModel *model);
/* In any case; or NULL. */
const GpssConstant *gpss_constants_find(const GArray *constants, const char *name);

typedef struct {
    GpssSpan span;
    double value;
    const GpssStatement *statement;
} GpssLiteral;

/* GpssLiteral for each number in a block of the model's own file, in text order. */
GArray *gpss_literals_list(const GpssModel *model);
/* The model's whole text, with `name` for the number at that place and an EQU above the first
 * statement. Fails if there is no such number, or the name is taken or not a name. */
char *gpss_literal_name(const GpssModel *model, int line, int column, const char *name,
                        GError **error);
