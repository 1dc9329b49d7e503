/* The steps and fast cases of ASSIGN, SAVEVALUE and MARK. */
#pragma once

#include "engine/arithmetic.h"
#include "engine/blocks/fast-case.h"

/* What a block stores: the value or, for one written with + or -, a sum or a difference. */
static inline Cell value_to_store(GpssSim *sim, const Cell *target, int32_t sign, Cell value)
{
    if (!sign)
        return value;
    return sign > 0 ? arithmetic_binary(sim, GPSS_OP_ADD, cell_read(target), value)
                    : arithmetic_binary(sim, GPSS_OP_SUBTRACT, cell_read(target), value);
}

static inline bool storing_cannot_fail(const Cell *target, int32_t sign, Cell value)
{
    return cell_is_given(value) && (!sign || (cell_is_given(*target) &&
                                              isfinite(fabs(target->number) + fabs(value.number))));
}

static inline Outcome fast_ASSIGN(Stretch *stretch)
{
    GpssSim *sim = stretch->sim;
    const FastBlock *plan = &stretch->block->fast;
    Cell *target = xact_find_parameter(sim, stretch->xact, plan->parameter), zero = cell_whole(0);
    /* The plan has no sign with a function, so no guard fails after a draw. */
    Cell value = plan->a.form == PLAIN_FUNCTION ? function_draw(sim, plan->a.function, plan->stream)
                                                : stretch_read(stretch, &plan->a);
    REQUIRE(storing_cannot_fail(target ? target : &zero, plan->sign, value));
    if (!target)
        target = xact_add_parameter(sim, stretch->xact, plan->parameter, zero);
    *target = value_to_store(sim, target, plan->sign, value);
    return stretch_enter(stretch);
}

static inline Outcome fast_SAVEVALUE(Stretch *stretch)
{
    const FastBlock *plan = &stretch->block->fast;
    Cell *target = &plan->entity->value, value = stretch_read(stretch, &plan->a);
    REQUIRE(!plan->entity->retry.length);
    REQUIRE(storing_cannot_fail(target, plan->sign, value));
    *target = value_to_store(stretch->sim, target, plan->sign, value);
    return stretch_enter(stretch);
}

static inline void mark_now(const GpssSim *sim, Xact *xact)
{
    xact->mark_time = sim->clock;
}

static inline Outcome fast_MARK(Stretch *stretch)
{
    mark_now(stretch->sim, stretch->xact);
    return stretch_enter(stretch);
}
