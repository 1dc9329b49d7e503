/* All that the debugger shows of one moment. Plain data, for any thread. */
#pragma once

#include "base/sheet.h"
#include "debug/timeline.h"

typedef struct {
    GpssSnapshot *snapshot; /* with chains */

    int64_t xact;    /* the one in question, or 0 if none has moved yet */
    char *why;       /* it is waiting, or is not; NULL without one */
    bool is_waiting; /* for something other than the clock */
    GArray *path;    /* GpssMove: its latest moves, oldest first */

    GpssSheet *waits; /* who waits for whom; the first column is the transaction's number */
    char *standstill; /* says so if some, or all, can never move again; else NULL */
} GpssInspection;

/* Of the moment on show. An `xact` of 0 stands for the one that moved last. NULL if cancelled. */
GpssInspection *gpss_inspect(const GpssTimeline *timeline, int64_t xact, GCancellable *cancellable);
void gpss_inspection_free(GpssInspection *inspection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssInspection, gpss_inspection_free)

/* A row for each member; the first column is the transaction's number. */
GpssSheet *gpss_chain_to_sheet(const GpssModel *model, const GpssChainInfo *chain);
GpssSheet *gpss_parameters_to_sheet(const GpssModel *model, const GpssXactInfo *xact);
/* A row for each move, with the time until the next or, for the last, until now. */
GpssSheet *gpss_path_to_sheet(const GpssInspection *inspection);
