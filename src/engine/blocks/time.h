/* The steps and fast cases of GENERATE, ADVANCE and TERMINATE. */
#pragma once

#include "engine/blocks/fast-case.h"

static inline double draw_spread(RandomStream *stream, double mean, double spread)
{
    return (mean - spread) + 2 * spread * random_unit(stream);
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
}

/* The plan admits only times that are positive and finite. */
static inline double draw_planned_time(const FastBlock *plan)
{
    if (USUALLY(plan->distribution == TIME_EXPONENTIAL))
        return distribution_exponential(plan->stream, plan->location, plan->scale);
    return plan->distribution == TIME_FIXED
               ? plan->location
               : draw_spread(plan->stream, plan->location, plan->scale);
}

static inline Outcome fast_GENERATE(Stretch *stretch)
{
    GpssSim *sim = stretch->sim;
    const FastBlock *plan = &stretch->block->fast;
    REQUIRE(stretch->xact->flags & XACT_UNBORN);
    REQUIRE(sim->xacts.first_free); /* or else the pool might move, and the transaction with it */
    REQUIRE(!sim->xacts_are_indexed);
    arrival_enter_model(stretch->xact);
    block_balance_arrival(stretch->block);
    double interval = draw_planned_time(plan);
    Xact *successor = xact_new_in(sim, pool_take_free(&sim->xacts), plan->number, plan->units);
    arrival_expect(sim, successor, interval);
    schedule_at(sim, successor, successor->mark_time);
    return stretch_enter(stretch);
}

static inline Outcome fast_ADVANCE(Stretch *stretch)
{
    schedule_after(stretch->sim, stretch->xact, draw_planned_time(&stretch->block->fast));
    stretch_enter(stretch);
    return stretch_stop(stretch);
}

static inline Outcome fast_TERMINATE(Stretch *stretch)
{
    GpssSim *sim = stretch->sim;
    Block *block = stretch->block;
    REQUIRE(!termination_ends_run(sim, block->fast.units));
    REQUIRE(!xact_is_attached(sim, stretch->xact));
    count_termination(sim, block->fast.units);
    stretch_enter(stretch);
    xact_retire(sim, stretch->xact, block);
    return stretch_stop(stretch);
}
