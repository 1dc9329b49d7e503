/* What the operands of a block say, for a diagram. */
#pragma once

#include "lang/model.h"

/* The operands with those letters, such as "BCD", as the listing has them. */
char *gpss_block_dup_operands(const GpssModel *model, const GpssStatement *block,
                              const char *letters);

/* The kind of entity whose results belong beside such a block, or NONE. */
GpssEntityKind gpss_block_reports_on(GpssVerb verb);

/* The name or number in operand A, or NULL if it is worked out at run time. */
char *gpss_block_dup_entity(const GpssStatement *block);
