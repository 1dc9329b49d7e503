/* Who moves next. GPSS World does not rescan the current events chain: a refused transaction waits
 * on an entity's chain, and a change in that entity brings it back. */
#pragma once

#include "engine/chain.h"
#include "engine/fault.h"

/* Moves transactions until the position reaches `until`, the motion ends, the run fails or it
 * wants a pause. */
void scheduler_run(GpssSim *sim, int64_t until);

/* Moves every event that is due at the time of the first to the CEC. */
void scheduler_admit_due_events(GpssSim *sim);

/* Whether the motion has reached its count of terminations or steps. */
bool scheduler_is_done(const GpssSim *sim);

/* The transaction that commands and typed blocks see: the active one or, if a run has ended and
 * that is gone, the next to move. 0 if there is none. */
Id scheduler_find_subject(GpssSim *sim);

/* Whether a transaction that joins the CEC stops the active one at its next block. */
static inline bool xact_takes_over(const Xact *xact, const Xact *active)
{
    return xact->priority > active->priority;
}

/* schedule_now(), for one that is known not to take over. */
static inline void schedule_in_turn(GpssSim *sim, Xact *xact)
{
    xact->place = PLACE_CURRENT;
    chain_insert_behind_peers(sim, &sim->current_chain, xact, xact->priority);
}

/* Puts the transaction on the CEC, behind its peers. */
static inline void schedule_now(GpssSim *sim, Xact *xact)
{
    schedule_in_turn(sim, xact);
    if (xact_takes_over(xact, xact_at(sim, sim->active)))
        sim->pause_at = 0;
}

/* Puts the transaction on the CEC, ahead of its peers. */
static inline void schedule_first(GpssSim *sim, Xact *xact)
{
    xact->place = PLACE_CURRENT;
    chain_insert_ahead_of_peers(sim, &sim->current_chain, xact, xact->priority);
}

static inline Xact *activate(GpssSim *sim, Xact *xact)
{
    sim->active = sim->subject = xact_id(sim, xact);
    xact->place = PLACE_MOVING;
    return xact;
}

static inline Xact *activate_first(GpssSim *sim)
{
    return activate(sim, chain_take_first(sim, &sim->current_chain));
}

/* Ends the active transaction's move: tells of a failure, and keeps its turn if it could go on. */
void end_move(GpssSim *sim, Xact *xact, int32_t attempted);

/* Puts the transaction on the FEC. */
static inline void schedule_at(GpssSim *sim, Xact *xact, double time)
{
    xact->place = PLACE_FUTURE;
    xact->time = time;
    xact->ticket = sim->ticket;
    future_add(&sim->future, (Event){future_key(time), xact_id(sim, xact), xact->ticket});
}

static inline void schedule_after(GpssSim *sim, Xact *xact, double interval)
{
    schedule_at(sim, xact, sim->clock + interval);
}

static inline bool event_is_valid(const GpssSim *sim, const Event *event)
{
    return xact_at(sim, event->xact)->ticket == event->ticket;
}

/* Takes the transaction off the FEC, and returns the time it had left. */
double unschedule(GpssSim *sim, Xact *xact);

/* Takes the transaction off whatever chain it waits on, and puts it on the CEC, bound for `block`.
 */
void displace(GpssSim *sim, Xact *xact, int32_t block);

/* The slow half of block_enter() and block_admit(). */
void block_admit_with_care(GpssSim *sim, Xact *xact, bool handed_over);

/* From now on, a change of any block's N or W is told to its readers. */
void blocks_follow_counts(GpssSim *sim);
/* And a change of this block's wakes those who wait on it. */
void block_watch(GpssSim *sim, int32_t number);

/* Wakes those who wait on a block's N or W. */
void block_counts_changed(GpssSim *sim, int32_t number);

static inline bool entry_needs_care(const GpssSim *sim, const Xact *xact)
{
    return xact->flags & XACT_NEEDS_CARE || xact->retries || sim->follows_moves;
}

static inline bool xact_goes_straight_on(const Xact *xact)
{
    return xact->next == xact->current + 1;
}

/* A transaction that entered `to` has left `from`, and not the block above `to`. */
static inline void balance_jump(GpssSim *sim, int32_t from, int32_t to)
{
    block_balance_departure(&sim->blocks[from]);
    block_balance_arrival(&sim->blocks[to]);
}

static inline void count_flow(GpssSim *sim, int32_t from, int32_t to)
{
    uint64_t key = (uint64_t)from << 32 | (uint32_t)to;
    IntMapSlot *jump = int_map_find(&sim->jumps, key);
    if (USUALLY(jump))
        jump->value++;
    else
        int_map_set(&sim->jumps, key, 1);
}

/* Of a transaction that has entered its next block, which is not the one below. */
static inline void count_jump(GpssSim *sim, const Xact *xact)
{
    balance_jump(sim, xact->current, xact->next);
    if (xact->current)
        count_flow(sim, xact->current, xact->next);
}

static inline void count_entry(GpssSim *sim, Xact *xact)
{
    if (RARELY(!xact_goes_straight_on(xact)))
        count_jump(sim, xact);
    sim->blocks[xact->next].entries++;
    xact->current = xact->next++;
}

/* The active transaction enters its next block, and is bound for the one after. */
static inline void block_enter(GpssSim *sim, Xact *xact)
{
    if (RARELY(entry_needs_care(sim, xact))) {
        block_admit_with_care(sim, xact, false);
    } else {
        sim->position++;
        count_entry(sim, xact);
    }
}

/* A waiter enters the block that refused it, by another's action, and joins the CEC. */
static inline void block_admit(GpssSim *sim, Xact *xact)
{
    if (RARELY(entry_needs_care(sim, xact)))
        block_admit_with_care(sim, xact, true);
    else
        count_entry(sim, xact);
    schedule_now(sim, xact);
}

/* Until consult_end(), every entity that is read is noted in `sim->consulted`. */
static inline void consult_begin(GpssSim *sim)
{
    sim->consulted.length = 0;
    sim->consulting = true;
}

static inline void consult_end(GpssSim *sim)
{
    sim->consulting = false;
}

/* Refuses the transaction, and puts it on the retry chains of the entities just consulted. */
void wait_for_change(GpssSim *sim, Xact *xact);
void stop_waiting_for_change(GpssSim *sim, Xact *xact);

/* Tells the host of the block entries made since the last call. */
void scheduler_announce_moves(GpssSim *sim);

/* Journals the clock, the active transaction and its blocks, as STEP and STOP do. */
void scheduler_journal_halt(GpssSim *sim, const Xact *xact);
