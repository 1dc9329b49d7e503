/* One name of a model: where it is defined and used, and giving it another. */
#pragma once

#include "lang/edit.h"
#include "lang/names.h"

/* Each GpssNameUse of the name that touches that position of the model's own file, in the order
 * of the text; NULL if there is no name there. */
GArray *gpss_uses_find(const GpssModel *model, int line, int column);

/* The use that defines the name as what it is at that position or, for an entity that needs no
 * definition, the first such use. NULL if the name is undefined. */
const GpssNameUse *gpss_uses_find_definition(const GArray *uses, int line, int column);

/* Whether the model could be given one more global name, spelt so. */
bool gpss_check_new_name(const GpssModel *model, const char *name, GError **error);

/* Edits that change that name everywhere, in the strings of DoCommand too. Refuses,
 * saying why, if the model would no longer mean the same. */
GpssEdits *gpss_rename(const GpssModel *model, int line, int column, const char *name,
                       GError **error);
