/* Which streams a run gives unrelated seeds in place of their default ones. */
#pragma once

#include <stdint.h>

/* Each choice covers as few streams as it can while one RMULT line says the same. */
typedef enum {
    GPSS_RESEEDING_NONE = 0,
    GPSS_RESEEDING_FIRST = 1 << 0, /* stream 1 */
    GPSS_RESEEDING_LOW = 1 << 1,   /* 2 to 7 */
    GPSS_RESEEDING_HIGH = 1 << 2,  /* those that RMULT cannot reach */
} GpssReseeding;

/* What it takes to part two streams. */
GpssReseeding gpss_reseeding_for_pair(int32_t a, int32_t b);
/* The seed that a stream starts from. */
int32_t gpss_reseeding_get_seed(GpssReseeding reseeding, int32_t stream);
/* The operands of the RMULT that gives the same seeds, or NULL if none does. */
char *gpss_reseeding_dup_operands(GpssReseeding reseeding);
/* A sentence on how to get those seeds in GPSS World, translated; NULL if there are none. */
char *gpss_reseeding_dup_advice(GpssReseeding reseeding);
