/* Carriers: transactions that are all made at the start, never leave, and wait for work on a user
 * chain or at a TEST. They serve as facilities do, but the report has no utilisation for them. */
#pragma once

#include "engine/snapshot.h"

typedef struct {
    int32_t first, last; /* the blocks of their segment, from its GENERATE */
    double utilisation;  /* NAN if the run does not tell */
    bool is_rough;       /* it is worked out from the mean times of their ADVANCE blocks */
    bool all_work;       /* at the end */
} GpssCarriers;

/* GpssCarriers, in the order of the text. */
GArray *gpss_snapshot_list_carriers(const GpssSnapshot *snapshot);
/* Whether they take their work from that queue or user chain. */
bool gpss_carriers_serve(const GpssCarriers *carriers, const GpssSnapshot *snapshot,
                         const GpssQueueInfo *line, bool is_chain);
/* For those made by the GENERATE `source`, which work whenever they are not on the chain of the
 * LINK `rest`. NAN if the run does not tell. */
double gpss_snapshot_measure_carriers(const GpssSnapshot *snapshot, int32_t source, int32_t rest);
