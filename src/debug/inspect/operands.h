/* The values of blocks' operands, seen from outside a run. */
#pragma once

#include "engine/watch.h"

typedef struct GpssOperands GpssOperands;

GpssOperands *gpss_operands_new(void);
void gpss_operands_free(GpssOperands *operands);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssOperands, gpss_operands_free)

/* Operand `index` of that block, for that transaction, as an entity's number or a count. Gives
 * `otherwise` if it is empty or cannot be evaluated. */
int32_t gpss_operands_get(GpssOperands *operands, GpssSim *sim, int32_t block, int index,
                          int64_t xact, int32_t otherwise);
