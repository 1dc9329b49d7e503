/* How long a model runs: for a time, which a timer segment counts, or for a number of customers. */
#pragma once

#include "lang/building/rewrite.h"

typedef enum {
    GPSS_RUN_FOR_TIME,
    GPSS_RUN_FOR_CUSTOMERS,
    GPSS_RUN_OWN_WAY, /* its commands do more than one START, and are left alone */
} GpssRunKind;

typedef struct {
    GpssRunKind kind;
    char *amount; /* a value as in times.h; NULL if the model does not say yet */
} GpssRunLength;

GpssRunLength gpss_run_length_read(const GpssRewrite *rewrite);
/* `exit` is a TERMINATE that this gesture adds, or NULL. */
void gpss_run_length_write(GpssRewrite *rewrite, const GpssRunLength *length,
                           GpssStatementText *exit);

/* Whether it is the GENERATE of a timer: at a fixed time, and straight into a TERMINATE that
 * counts. A source that has just been drawn differs from one only by its label. */
bool gpss_block_is_timer(const GpssModel *model, int32_t number, bool may_have_label);
