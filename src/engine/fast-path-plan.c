/* Which blocks are plain enough for the fast path. A block is looked at just after its action has
 * been tried, so what that action always checks is known to be right. */
#include "engine/fast-path.h"

#include "engine/blocks/routing.h"
#include "engine/blocks/time.h"
#include "engine/plain-operand.h"

static bool is_time(double time)
{
    return time >= 0 && time <= MOST_PLAIN_TIME;
}

static bool fold_time(GpssSim *sim, const Operand *operand, double *time)
{
    Cell value;
    if (!operand_fold(sim, operand, &value))
        return false;
    *time = value.number;
    return is_time(*time);
}

static bool plan_draw(FastBlock *fast, TimeDistribution distribution, RandomStream *stream,
                      double location, double scale)
{
    fast->distribution = distribution;
    fast->stream = stream;
    fast->location = location;
    fast->scale = scale;
    return stream && is_time(location) && is_time(scale) &&
           (distribution != TIME_EXPONENTIAL || scale >= LEAST_PLAIN_TIME);
}

static RandomStream *find_numbered_stream(const GpssSim *sim, Cell number)
{
    const Entity *entity = entity_find(sim, GPSS_ENTITY_RANDOM, (int32_t)number.number);
    return entity ? entity->random : NULL;
}

static bool plan_function_time(const GpssSim *sim, FastBlock *fast, const Operand *function,
                               double mean)
{
    fast->distribution = TIME_FUNCTION;
    fast->scale = mean;
    return operand_make_plain_function(sim, function, 0, MOST_PLAIN_TIME, &fast->a, &fast->stream);
}

static bool plan_lone_time(GpssSim *sim, FastBlock *fast, const Operand *a)
{
    Cell given[FOLDED_ARGUMENTS];
    if (a->form == OPERAND_EXPONENTIAL)
        return plan_draw(fast, TIME_EXPONENTIAL, stream_find(sim, a->slot), a->constant.number,
                         a->scale);
    if (operand_fold_call(sim, a, GPSS_BUILTIN_EXPONENTIAL, given))
        return plan_draw(fast, TIME_EXPONENTIAL, find_numbered_stream(sim, given[0]),
                         given[1].number, given[2].number);
    if (operand_fold_call(sim, a, GPSS_BUILTIN_UNIFORM, given))
        return plan_draw(fast, TIME_UNIFORM, find_numbered_stream(sim, given[0]), given[1].number,
                         given[2].number - given[1].number);
    if (plan_function_time(sim, fast, a, 1))
        return true;
    fast->distribution = TIME_PLAIN;
    return operand_make_plain(sim, a, &fast->a);
}

static bool plan_time(GpssSim *sim, FastBlock *fast, const Statement *block, Slot stream)
{
    /* GPSS/PC mode draws and rounds times in its own way. */
    if (sim->settings.gpss_pc)
        return false;
    if (!operand_given(&block->b))
        return plan_lone_time(sim, fast, operand_unwrap(sim, &block->a));
    double mean, spread;
    if (!fold_time(sim, &block->a, &mean))
        return false;
    if (operand_is_sna(&block->b, GPSS_SNA_FN))
        return plan_function_time(sim, fast, &block->b, mean);
    if (!fold_time(sim, &block->b, &spread))
        return false;
    Spread range = spread_about(mean, spread);
    return plan_draw(fast, TIME_UNIFORM, stream_find(sim, stream), range.least, range.width);
}

static bool plan_units(GpssSim *sim, FastBlock *fast, const Operand *units, int32_t if_empty)
{
    Cell value = cell_whole(if_empty);
    if ((operand_given(units) && !operand_fold(sim, units, &value)) || value.number < 0 ||
        value.number > INT32_MAX)
        return false;
    fast->units = (int32_t)value.number;
    return true;
}

static bool plan_entity(const GpssSim *sim, FastBlock *fast, const Statement *block,
                        GpssEntityKind kind)
{
    fast->entity = operand_find_entity(sim, &block->a, kind);
    return fast->entity;
}

static bool plan_exit(GpssSim *sim, const Operand *operand, int32_t if_empty, int32_t *exit)
{
    if (operand_given(operand) && !operand_is_label(sim, operand))
        return false;
    *exit = operand_block(sim, operand, if_empty);
    return true;
}

static FastBlockKind plan_transfer(GpssSim *sim, FastBlock *fast, const Statement *block)
{
    int32_t next = fast->number + 1;
    GpssKeyword mode = operand_keyword(&block->a);
    if (mode == GPSS_KEYWORD_BOTH || mode == GPSS_KEYWORD_ALL) {
        if (!transfer_has_fixed_exits(sim, block))
            return FAST_NONE;
        Choices choices = transfer_read_choices(sim, block, next);
        fast->exits[0] = choices.first;
        fast->exits[1] = choices.last;
        fast->step = choices.step;
        return FAST_CHOICE;
    }
    if (!operand_given(&block->a) || transfer_names_a_block(sim, block)) {
        const Operand *destination = operand_given(&block->a) ? &block->a : &block->b;
        return plan_exit(sim, destination, next, &fast->exits[true]) ? FAST_JUMP : FAST_NONE;
    }
    Cell chance;
    if (!operand_fold(sim, &block->a, &chance) ||
        !plan_exit(sim, &block->b, next, &fast->exits[false]) ||
        !plan_exit(sim, &block->c, next, &fast->exits[true]))
        return FAST_NONE;
    fast->parts = 1000 * chance_to_share(chance);
    fast->stream = stream_find(sim, sim->transfer_stream);
    bool is_whole = fabs(fast->parts - round(fast->parts)) < CHANCE_MARGIN / 2;
    return fast->stream && fast->parts > 0 && is_whole ? FAST_CHANCE : FAST_NONE;
}

static bool plan_condition(GpssSim *sim, FastBlock *fast, const Statement *block)
{
    fast->op = block->source->op;
    fast->exits[true] = fast->number + 1;
    return plan_exit(sim, false_exit(block), 0, &fast->exits[false]);
}

static bool plan_stored(GpssSim *sim, FastBlock *fast, const Statement *block)
{
    fast->sign = block->source->sign;
    const Name *name = &sim->names[block->b.slot];
    if (block->b.form != OPERAND_NAME || name->state != NAME_SYSTEM)
        return operand_make_plain(sim, &block->b, &fast->a);
    fast->a = (PlainOperand){PLAIN_CONSTANT, name->value.kind, .number = name->value.number};
    return name_rely_on(sim, block->b.slot);
}

static bool plan_parameter(GpssSim *sim, FastBlock *fast, const Operand *parameter)
{
    if (!operand_names_entity(parameter))
        return false;
    fast->parameter = operand_parameter(sim, parameter);
    return true;
}

static bool plan_assign(GpssSim *sim, FastBlock *fast, const Statement *block)
{
    return !operand_given(&block->c) &&
           (plan_stored(sim, fast, block) ||
            (!fast->sign &&
             operand_make_plain_function(sim, &block->b, -MOST_PLAIN_TIME, MOST_PLAIN_TIME,
                                         &fast->a, &fast->stream))) &&
           plan_parameter(sim, fast, &block->a);
}

static FastBlockKind plan_mark(GpssSim *sim, FastBlock *fast, const Statement *block)
{
    if (!operand_given(&block->a))
        return FAST_MARK;
    fast->a = plain_absolute_clock();
    return plan_parameter(sim, fast, &block->a) ? FAST_ASSIGN : FAST_NONE;
}

static FastBlockKind plan_block(GpssSim *sim, FastBlock *fast, const Statement *block)
{
    switch (block->source->verb) {
#define PLAN(verb, is_plain)                                                                       \
    case GPSS_VERB_##verb:                                                                         \
        return (is_plain) ? FAST_##verb : FAST_NONE
#define ON_ENTITY(verb, kind)                                                                      \
    PLAN(verb, plan_entity(sim, fast, block, kind) && plan_units(sim, fast, &block->b, 1))
        PLAN(GENERATE, !sim->xacts_are_indexed && !operand_given(&block->d) &&
                           plan_units(sim, fast, &block->e, 0) &&
                           plan_time(sim, fast, block, sim->generate_stream));
        PLAN(ADVANCE, plan_time(sim, fast, block, sim->advance_stream));
        PLAN(TERMINATE, !sim->xacts_are_indexed && plan_units(sim, fast, &block->a, 0));
        ON_ENTITY(QUEUE, GPSS_ENTITY_QUEUE);
        ON_ENTITY(DEPART, GPSS_ENTITY_QUEUE);
        ON_ENTITY(SEIZE, GPSS_ENTITY_FACILITY);
        ON_ENTITY(RELEASE, GPSS_ENTITY_FACILITY);
        ON_ENTITY(ENTER, GPSS_ENTITY_STORAGE);
        ON_ENTITY(LEAVE, GPSS_ENTITY_STORAGE);
        PLAN(TEST, plan_condition(sim, fast, block) &&
                       operand_make_plain(sim, &block->a, &fast->a) &&
                       operand_make_plain(sim, &block->b, &fast->b));
        PLAN(GATE, plan_condition(sim, fast, block) &&
                       plan_entity(sim, fast, block, condition_entity_kind(fast->op)));
        PLAN(ASSIGN, plan_assign(sim, fast, block));
        PLAN(SAVEVALUE,
             plan_entity(sim, fast, block, GPSS_ENTITY_SAVEVALUE) && plan_stored(sim, fast, block));
        PLAN(TABULATE, !operand_given(&block->b) &&
                           plan_entity(sim, fast, block, GPSS_ENTITY_TABLE) &&
                           operand_make_plain(sim, &fast->entity->table.definition->a, &fast->a));
#undef ON_ENTITY
#undef PLAN
    case GPSS_VERB_MARK:
        return plan_mark(sim, fast, block);
    case GPSS_VERB_TRANSFER:
        return plan_transfer(sim, fast, block);
    default:
        return FAST_NONE;
    }
}

void fast_path_bind(GpssSim *sim, Block *block)
{
    if (sim_failed(sim))
        return;
    block->is_planned = true;
    block->fast = (FastBlock){.number = block->fast.number};
    /* A transaction leaves a watched block by entering the next. */
    if (block->is_watched || block[-1].is_watched || block->code->is_shift)
        return;
    FastBlockKind kind = plan_block(sim, &block->fast, block->code);
    /* A procedure that the action called may have changed a name after it was read. */
    if (sim_failed(sim))
        sim_forget_failure(sim);
    else
        block->fast.kind = kind;
}

void fast_path_unbind_all(GpssSim *sim)
{
    for (int32_t number = 1; number <= sim->n_blocks; number++)
        fast_path_unbind(&sim->blocks[number]);
    sim->plans_are_stale = false;
    sim->n_unbindings++;
}
