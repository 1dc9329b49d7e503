/* What the blocks' fast cases have in common. A fast case stands in its family's header, with the
 * steps that it shares with the block's action. It is only guards, and then calls of those steps.
 * Each guard has a model in tests/unit/engine/test-fast-path.c that goes wrong without it. */
#pragma once

#include "engine/blocks/blocks.h"

typedef enum {
    DECLINED, /* nothing has changed, and the block's action must be tried */
    PASSED,
    AT_REST, /* the transaction waits, or is gone */
} Outcome;

#define REQUIRE(condition)                                                                         \
    if (!USUALLY(condition))                                                                       \
    return DECLINED

/* A transaction on its way through plain blocks. The compiler keeps this in registers; the run's
 * position and the transaction's own record are brought up to date when the stretch ends. */
typedef struct {
    GpssSim *sim;
    int64_t position;
    Xact *xact;
    Block *block; /* the one that it tries next */
    /* A waiter that was handed a facility while the CEC was empty. It moves next, so it is put on
     * the CEC only if the stretch ends in some other way. */
    Xact *heir;
} Stretch;

/* Whether entering its next block is only a matter of counting it in. */
static inline bool xact_is_ordinary(const Xact *xact)
{
    return USUALLY(!(xact->flags & XACT_NEEDS_CARE)) &&
           USUALLY(!xact->retries && !xact->n_preemptions) && USUALLY(xact_goes_straight_on(xact));
}

static inline Outcome stretch_enter(Stretch *stretch)
{
    stretch->block++->entries++;
    stretch->position++;
    return PASSED;
}

/* Records that the transaction is in the last block that it entered. */
static inline void stretch_settle(const Stretch *stretch)
{
    stretch->xact->next = stretch->block->fast.number;
    stretch->xact->current = stretch->block->fast.number - 1;
}

static inline Outcome stretch_stop(const Stretch *stretch)
{
    stretch_settle(stretch);
    return AT_REST;
}
