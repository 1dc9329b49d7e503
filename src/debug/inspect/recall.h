/* What a simulation does not remember, found by replaying the stretch before the moment on show.
 * Both look back over about two million block entries at most. */
#pragma once

#include "debug/timeline.h"

enum {
    GPSS_PATH_MAX_MOVES = 1000
};

/* The latest moves of a transaction, as GpssMove, oldest first. */
GArray *gpss_recall_path(const GpssTimeline *timeline, int64_t xact, GCancellable *cancellable);

typedef struct {
    int32_t storage;
    int64_t xact, units;
} GpssHolding;

/* GpssHolding, by transaction: who has entered and not left each storage that has waiters. A
 * storage is left out if that does not add up to its content, as when one transaction gives back
 * what another took. `snapshot` is of the moment on show. */
GArray *gpss_recall_holdings(const GpssTimeline *timeline, const GpssSnapshot *snapshot,
                             GCancellable *cancellable);
