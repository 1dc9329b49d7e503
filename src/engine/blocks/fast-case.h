/* What the blocks' fast cases have in common. A fast case stands in its family's header, with the
 * steps that it shares with the block's action. It is only guards, and then calls of those steps.
 * Each guard has a model in tests/unit/engine/test-fast-path.c that goes wrong without it. */
#pragma once

#include "engine/blocks/blocks.h"
#include "engine/plain-operand.h"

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
    /* A waiter that was handed a facility or storage while the CEC was empty. It moves next, so it
     * is put on the CEC only if the stretch ends in some other way. */
    Xact *heir;
    int64_t last_start; /* the position from which too few blocks are left before a pause */
    /* The host follows changes, or a block is watched. Each value has its own copy of the loop. */
    bool is_heard;
} Stretch;

/* Whether entering its next block is only a matter of counting it in. */
static inline bool xact_is_ordinary(const GpssSim *sim, const Xact *xact, bool is_heard)
{
    return USUALLY(!(xact->flags & XACT_NEEDS_CARE)) &&
           USUALLY(!xact->retries && !xact->n_preemptions) &&
           !(is_heard &&
             (sim->blocks[xact->current].is_watched | sim->blocks[xact->next].is_watched));
}

static inline bool stretch_follows_counts(const Stretch *stretch)
{
    return stretch->is_heard && RARELY(stretch->sim->follows_counts);
}

static inline Outcome stretch_enter(Stretch *stretch)
{
    stretch->block++->entries++;
    stretch->position++;
    return PASSED;
}

/* Records that the transaction is in the block that it has just entered. */
static inline void stretch_settle_entry(const Stretch *stretch)
{
    Xact *xact = stretch->xact;
    if (RARELY(!xact_goes_straight_on(xact)))
        count_jump(stretch->sim, xact);
    xact->next = stretch->block->fast.number;
    xact->current = stretch->block->fast.number - 1;
}

/* The same, if it has entered any. */
static inline void stretch_settle(const Stretch *stretch)
{
    if (stretch->block->fast.number != stretch->xact->next)
        stretch_settle_entry(stretch);
}

/* Enters the block, and is bound for that one. */
static inline Outcome stretch_enter_and_go(Stretch *stretch, int32_t destination)
{
    stretch_enter(stretch);
    stretch_settle_entry(stretch);
    stretch->xact->next = destination;
    stretch->block = &stretch->sim->blocks[destination];
    return PASSED;
}

static inline Outcome stretch_enter_and_rest(Stretch *stretch)
{
    stretch_enter(stretch);
    stretch_settle_entry(stretch);
    return AT_REST;
}

static inline Outcome stretch_refuse(const Stretch *stretch)
{
    stretch_settle(stretch);
    return AT_REST;
}

static inline bool stretch_may_admit(const Stretch *stretch, const Xact *waiter)
{
    return xact_is_ordinary(stretch->sim, waiter, stretch->is_heard) &&
           USUALLY(!xact_takes_over(waiter, stretch->xact));
}

static inline void stretch_queue_heir(Stretch *stretch)
{
    if (stretch->heir)
        schedule_in_turn(stretch->sim, stretch->heir);
    stretch->heir = NULL;
}

/* block_admit(), for a waiter that the stretch may admit. */
static inline void stretch_admit(Stretch *stretch, Xact *waiter)
{
    const Block *blocks = stretch->sim->blocks;
    if (stretch_follows_counts(stretch))
        note_change(stretch->sim, blocks[waiter->current].readers | blocks[waiter->next].readers);
    count_entry(stretch->sim, waiter);
    if (USUALLY(!stretch->heir) && USUALLY(!stretch->sim->current_chain.head)) {
        stretch->heir = waiter;
    } else {
        stretch_queue_heir(stretch);
        schedule_in_turn(stretch->sim, waiter);
    }
}

static inline Cell stretch_read(const Stretch *stretch, const PlainOperand *operand)
{
    return plain_operand_read(stretch->sim, stretch->xact, operand);
}
