/* One name of a model: where it is defined and used, and giving it another. A position is a span
 * whose length does not matter. */
#pragma once

#include "lang/edit.h"
#include "lang/names.h"

/* Each GpssNameUse of the name that touches that position, by file and then in the order of the
 * text; NULL if there is no name there. A file that is included twice counts once. */
GArray *gpss_uses_find(const GpssModel *model, GpssSpan at);
/* False if the name belongs to one procedure. */
bool gpss_uses_are_global(const GArray *uses);

/* The use that defines the name as what it is at that position or, for an entity that needs no
 * definition, the first such use. NULL if the name is undefined. */
const GpssNameUse *gpss_uses_find_definition(const GArray *uses, GpssSpan at);

/* Whether the model could be given one more global name, spelt so. */
bool gpss_check_new_name(const GpssModel *model, const char *name, GError **error);

/* Edits that change that name in all the model's files, in the strings of DoCommand too. Refuses,
 * saying why, if the model would no longer mean the same. */
GpssEdits *gpss_rename(const GpssModel *model, GpssSpan at, const char *name, GError **error);
/* The same for a global name of another model, which this file of commands may use. */
GpssEdits *gpss_rename_global(const GpssModel *model, const char *old, const char *name,
                              GError **error);
/* The same for an expression that is kept outside the model. With `only_in_snas`, the bare word
 * means something else there, and stays. */
char *gpss_rename_in_expression(const char *expression, const char *old, const char *name,
                                bool only_in_snas);
