/* Where a transaction is, going by a snapshot with chains. */
#pragma once

#include "engine/snapshot.h"

typedef struct {
    const GpssXactInfo *xact;   /* NULL if it is not in the snapshot */
    const GpssChainInfo *chain; /* the one that decides its state; NULL if it is on none */
    int32_t place;              /* in that chain, from 1 */
} GpssXactLocation;

GpssXactLocation gpss_find_xact(const GpssSnapshot *snapshot, int64_t number);

/* Whether it has certainly been destroyed, rather than not made yet. */
bool gpss_xact_is_gone(const GpssSnapshot *snapshot, int64_t number);
/* Whether it has certainly entered no block yet. */
bool gpss_xact_is_unborn(const GpssSnapshot *snapshot, int64_t number);

/* Whether the members of such a chain wait for other transactions, rather than for their time. */
bool gpss_chain_holds_waiters(const GpssChainInfo *chain);
