/* The steps and fast cases of TEST, GATE and TRANSFER. */
#pragma once

#include "engine/blocks/facility.h"
#include "engine/blocks/storage.h"

/* Keeps 0.1, or 1 - 0.9, at exactly 100 parts in a thousand whatever its last bit. */
#define CHANCE_MARGIN 1e-9

/* The blocks among which TRANSFER BOTH or ALL chooses. */
typedef struct {
    int32_t first, last, step;
} Choices;

#define FOR_EACH_CHOICE(number, choices)                                                           \
    for (int64_t number = (choices).first;                                                         \
         (choices).step > 0 ? number <= (choices).last : number >= (choices).last;                 \
         number += (choices).step)

/* As in TRANSFER Next, with no comma. */
bool transfer_names_a_block(const GpssSim *sim, const Statement *transfer);
bool transfer_has_fixed_exits(const GpssSim *sim, const Statement *transfer);
Choices transfer_read_choices(GpssSim *sim, const Statement *transfer, int32_t next);

static inline const Operand *false_exit(const Statement *block)
{
    return block->source->verb == GPSS_VERB_GATE ? &block->b : &block->c;
}

/* An integer, or a real above 1, is in parts per thousand. */
static inline double chance_to_share(Cell chance)
{
    return chance.kind == GPSS_VALUE_INTEGER || chance.number > 1 ? chance.number / 1000
                                                                  : chance.number;
}

static inline double draw_part(RandomStream *stream)
{
    return random_below(stream, 1000);
}

static inline bool part_is_among(double drawn, double parts)
{
    return drawn < parts - CHANCE_MARGIN;
}

static inline Outcome fast_JUMP(Stretch *stretch)
{
    return stretch_enter_and_go(stretch, stretch->block->fast.exits[true]);
}

/* The plan admits only whole parts, which one draw settles. */
static inline Outcome fast_CHANCE(Stretch *stretch)
{
    const FastBlock *plan = &stretch->block->fast;
    return stretch_enter_and_go(stretch,
                                plan->exits[part_is_among(draw_part(plan->stream), plan->parts)]);
}

static inline Outcome fast_CHOICE(Stretch *stretch)
{
    const FastBlock *plan = &stretch->block->fast;
    Choices choices = {plan->exits[0], plan->exits[1], plan->step};
    FOR_EACH_CHOICE (number, choices) {
        const FastBlock *choice = &stretch->sim->blocks[number].fast;
        if ((choice->kind == FAST_SEIZE && !facility_is_free(choice->entity)) ||
            (choice->kind == FAST_ENTER && !storage_has_room(choice->entity, choice->units)))
            continue;
        REQUIRE(choice->kind != FAST_NONE);
        REQUIRE((choice->kind != FAST_TEST && choice->kind != FAST_GATE) || choice->exits[false]);
        return stretch_enter_and_go(stretch, (int32_t)number);
    }
    return DECLINED;
}

static inline Outcome stretch_answer(Stretch *stretch, bool is_true)
{
    int32_t destination = stretch->block->fast.exits[is_true];
    REQUIRE(destination);
    return stretch_enter_and_go(stretch, destination);
}

static inline Outcome fast_TEST(Stretch *stretch)
{
    const FastBlock *plan = &stretch->block->fast;
    Cell left = stretch_read(stretch, &plan->a), right = stretch_read(stretch, &plan->b);
    REQUIRE(cell_is_given(left) && cell_is_given(right));
    return stretch_answer(stretch, relation_holds(plan->op, left.number, right.number));
}

static inline Outcome fast_GATE(Stretch *stretch)
{
    const FastBlock *plan = &stretch->block->fast;
    return stretch_answer(stretch, condition_holds(stretch->sim, plan->op, plan->entity));
}
