/* The steps and fast cases of GENERATE, ADVANCE and TERMINATE. */
#pragma once

#include "engine/blocks/fast-case.h"

/* Times within these bounds stay positive and finite whatever is drawn. */
#define LEAST_PLAIN_TIME 1e-100
#define MOST_PLAIN_TIME 1e100

typedef struct {
    double least, width;
} Spread;

static inline Spread spread_about(double mean, double spread)
{
    return (Spread){mean - spread, 2 * spread};
}

static inline void arrival_enter_model(Xact *xact)
{
    xact->flags &= ~XACT_UNBORN;
}

/* Makes a new transaction the next of its GENERATE block, due after that interval. */
static inline void arrival_expect(const GpssSim *sim, Xact *xact, double interval)
{
    xact->flags = XACT_UNBORN;
    xact->mark_time = sim->clock + interval;
}

static inline bool termination_ends_run(const GpssSim *sim, int32_t count)
{
    return sim->termination_count - count <= 0;
}

static inline void count_termination(GpssSim *sim, int32_t count)
{
    sim->termination_count -= count;
    note_change(sim, sim->termination_readers);
}

/* A finite time that is not negative. If there is none, it gives a negative one and draws nothing.
 */
static inline double draw_planned_time(const Stretch *stretch, const FastBlock *plan)
{
    if (plan->distribution == TIME_UNIFORM)
        return distribution_uniform(plan->stream, plan->location, plan->scale);
    if (plan->distribution == TIME_FUNCTION)
        return plan->scale * function_draw(stretch->sim, plan->a.function, plan->stream).number;
    Cell time = stretch_read(stretch, &plan->a);
    return cell_is_given(time) && time.number <= MOST_PLAIN_TIME ? time.number : -1;
}

/* Returns the transaction that is to come next. */
static inline Xact *stretch_arrive(Stretch *stretch, double interval)
{
    GpssSim *sim = stretch->sim;
    const FastBlock *plan = &stretch->block->fast;
    Xact *successor = xact_new_in(sim, pool_take_in_room(&sim->xacts), plan->number, plan->units);
    arrival_expect(sim, successor, interval);
    arrival_enter_model(stretch->xact);
    /* An arrival is counted as if it came from the block above. */
    block_balance_arrival(stretch->block);
    stretch->xact->current = plan->number - 1;
    return successor;
}

static inline Outcome fast_GENERATE(Stretch *stretch)
{
    GpssSim *sim = stretch->sim;
    const FastBlock *plan = &stretch->block->fast;
    REQUIRE(stretch->xact->flags & XACT_UNBORN);
    REQUIRE(pool_has_room(&sim->xacts)); /* or else it might move, and the transaction with it */
    REQUIRE(xact_is_within_limit(sim));
    double interval;
    if (USUALLY(plan->distribution == TIME_EXPONENTIAL)) {
        interval = distribution_exponential(plan->stream, plan->location, plan->scale);
    } else {
        interval = draw_planned_time(stretch, plan);
        REQUIRE(interval >= 0);
        if (RARELY(interval == 0)) {
            schedule_in_turn(sim, stretch_arrive(stretch, interval));
            return stretch_enter(stretch);
        }
    }
    Xact *successor = stretch_arrive(stretch, interval);
    schedule_at(sim, successor, successor->mark_time);
    return stretch_enter(stretch);
}

static inline Outcome fast_ADVANCE(Stretch *stretch)
{
    const FastBlock *plan = &stretch->block->fast;
    double time;
    if (USUALLY(plan->distribution == TIME_EXPONENTIAL)) {
        time = distribution_exponential(plan->stream, plan->location, plan->scale);
    } else {
        time = draw_planned_time(stretch, plan);
        if (RARELY(time <= 0))
            return time == 0 ? stretch_enter(stretch) : DECLINED;
    }
    schedule_after(stretch->sim, stretch->xact, time);
    return stretch_enter_and_rest(stretch);
}

static inline Outcome fast_TERMINATE(Stretch *stretch)
{
    GpssSim *sim = stretch->sim;
    Block *block = stretch->block;
    REQUIRE(!termination_ends_run(sim, block->fast.units));
    REQUIRE(!xact_is_attached(stretch->xact));
    count_termination(sim, block->fast.units);
    xact_retire(sim, stretch->xact, block);
    return stretch_enter_and_rest(stretch);
}
