#include "engine/fast-path.h"

/* Times within these bounds stay positive and finite whatever is drawn. */
static const double LEAST_TIME = 1e-100, MOST_TIME = 1e100;

static bool is_constant(const Operand *operand, double least, double most)
{
    return operand->form == OPERAND_CONSTANT && operand->constant.number >= least &&
           operand->constant.number <= most;
}

static bool plan_time(FastBlock *fast, const Statement *block, Slot stream)
{
    const Operand *a = &block->a, *b = &block->b;
    double mean = a->constant.number, spread = b->constant.number;
    if (a->form == OPERAND_EXPONENTIAL && !operand_given(b) && a->scale >= LEAST_TIME)
        *fast = (FastBlock){.distribution = TIME_EXPONENTIAL, a->slot, .location = mean, a->scale};
    else if (is_constant(a, LEAST_TIME, MOST_TIME) && !operand_given(b))
        *fast = (FastBlock){.distribution = TIME_FIXED, .location = mean};
    else if (is_constant(a, LEAST_TIME, MOST_TIME) && is_constant(b, 0, mean) && spread < mean)
        *fast = (FastBlock){.distribution = TIME_UNIFORM, stream, .location = mean, spread};
    else
        return false;
    return true;
}

static bool plan_units(FastBlock *fast, const Operand *units, int32_t if_empty)
{
    bool is_plain = is_constant(units, 0, INT32_MAX);
    fast->units = is_plain ? (int32_t)units->constant.number : if_empty;
    return is_plain || !operand_given(units);
}

static bool plan_entity(FastBlock *fast, const Statement *block)
{
    const Operand *a = &block->a;
    fast->slot = a->slot;
    return (a->form == OPERAND_NAME || (a->form == OPERAND_CONSTANT && a->slot)) &&
           plan_units(fast, &block->b, 1);
}

static FastBlockKind plan_block(const GpssSim *sim, FastBlock *fast, const Statement *block)
{
    /* GPSS/PC mode draws and rounds times in its own way. */
    bool times_are_plain = !sim->settings.gpss_pc;
    switch (block->source->verb) {
    case GPSS_VERB_GENERATE:
        return times_are_plain && plan_time(fast, block, sim->generate_stream) &&
                       !operand_given(&block->d) && plan_units(fast, &block->e, 0)
                   ? FAST_GENERATE
                   : FAST_NONE;
    case GPSS_VERB_ADVANCE:
        return times_are_plain && plan_time(fast, block, sim->advance_stream) ? FAST_ADVANCE
                                                                              : FAST_NONE;
    case GPSS_VERB_TERMINATE:
        return plan_units(fast, &block->a, 0) ? FAST_TERMINATE : FAST_NONE;
#define ON_ENTITY(verb)                                                                            \
    case GPSS_VERB_##verb:                                                                         \
        return plan_entity(fast, block) ? FAST_##verb : FAST_NONE
        ON_ENTITY(QUEUE);
        ON_ENTITY(DEPART);
        ON_ENTITY(SEIZE);
        ON_ENTITY(RELEASE);
        ON_ENTITY(ENTER);
        ON_ENTITY(LEAVE);
#undef ON_ENTITY
    default:
        return FAST_NONE;
    }
}

void fast_path_plan(GpssSim *sim)
{
    int32_t reach = 0;
    for (int32_t number = 1; number <= sim->n_blocks + 1; number++) {
        Block *block = &sim->blocks[number];
        FastBlockKind kind = block->code && reach < FAST_PATH_REACH
                                 ? plan_block(sim, &block->fast, block->code)
                                 : FAST_NONE;
        block->fast.planned = kind;
        block->fast.number = number;
        reach = !kind || kind == FAST_ADVANCE || kind == FAST_TERMINATE ? 0 : reach + 1;
    }
}

void fast_path_bind(const GpssSim *sim, FastBlock *fast)
{
    static const GpssEntityKind kinds[] = {
        [FAST_GENERATE] = GPSS_ENTITY_RANDOM, [FAST_ADVANCE] = GPSS_ENTITY_RANDOM,
        [FAST_QUEUE] = GPSS_ENTITY_QUEUE,     [FAST_DEPART] = GPSS_ENTITY_QUEUE,
        [FAST_SEIZE] = GPSS_ENTITY_FACILITY,  [FAST_RELEASE] = GPSS_ENTITY_FACILITY,
        [FAST_ENTER] = GPSS_ENTITY_STORAGE,   [FAST_LEAVE] = GPSS_ENTITY_STORAGE,
    };
    if (fast->slot) {
        Entity *entity = sim->names[fast->slot].entities[kinds[fast->planned]];
        if (!entity)
            return;
        if (entity->kind == GPSS_ENTITY_RANDOM)
            fast->stream = entity->random;
        else
            fast->entity = entity;
    }
    fast->kind = fast->planned;
}

void fast_path_unbind_all(GpssSim *sim)
{
    for (int32_t number = 1; number <= sim->n_blocks; number++)
        sim->blocks[number].fast.kind = FAST_NONE;
}
