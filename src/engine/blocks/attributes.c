/* Blocks that change the active transaction, or store a value. */
#include "engine/blocks/attributes.h"

#include "engine/integration.h"
#include "engine/matrix.h"

static inline void store(GpssSim *sim, Cell *target, const Statement *block, Cell value)
{
    value = value_to_store(sim, target, block->source->sign, value);
    if (!sim_failed(sim))
        *target = value;
}

void block_ASSIGN(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    int32_t number = operand_parameter(sim, &block->a);
    Cell value = operand_stored(sim, &block->b);
    const Entity *modifier =
        operand_given(&block->c) ? operand_entity(sim, &block->c, GPSS_ENTITY_FUNCTION) : NULL;
    if (modifier) {
        value = arithmetic_binary(sim, GPSS_OP_MULTIPLY, value, function_evaluate(sim, modifier));
        if (sim->settings.gpss_pc)
            value = cell_whole(trunc(value.number));
    }
    if (!sim_failed(sim))
        store(sim, xact_parameter(sim, xact, number), block, value);
}

void block_SAVEVALUE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Entity *savevalue = operand_entity(sim, &block->a, GPSS_ENTITY_SAVEVALUE);
    Cell value = operand_stored(sim, &block->b);
    if (sim_failed(sim))
        return;
    store(sim, &savevalue->value, block, value);
    entity_changed(sim, savevalue);
}

void block_MSAVEVALUE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    const Entity *matrix = operand_entity(sim, &block->a, GPSS_ENTITY_MATRIX);
    Cell row = operand_value(sim, &block->b), column = operand_value(sim, &block->c);
    Cell value = operand_stored(sim, &block->d);
    Cell *element =
        sim_failed(sim) ? NULL : matrix_element_in_plane(sim, &matrix->matrix, row, column);
    if (!element)
        return;
    store(sim, element, block, value);
    entity_changed(sim, matrix);
}

void block_LOGIC(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Entity *key = operand_entity(sim, &block->a, GPSS_ENTITY_SWITCH);
    if (!key)
        return;
    GpssKeyword op = block->source->op;
    key->value = cell_truth(op == GPSS_KEYWORD_I ? key->value.number == 0 : op == GPSS_KEYWORD_S);
    entity_changed(sim, key);
}

void block_MARK(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    if (operand_given(&block->a))
        set_parameter(sim, xact, &block->a, cell_real(sim->clock));
    else
        mark_now(sim, xact);
}

void block_PRIORITY(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    int32_t priority = operand_integer(sim, &block->a, INT32_MIN, 0);
    if (sim_failed(sim))
        return;
    xact->priority = priority;
    const Xact *next = chain_first(sim, &sim->current_chain);
    if (operand_keyword(&block->b) == GPSS_KEYWORD_BU)
        schedule_now(sim, xact);
    else if (next && next->priority > priority)
        schedule_first(sim, xact);
}

void block_BUFFER(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    schedule_now(sim, xact);
}

void block_ADOPT(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    int32_t set = operand_index(sim, &block->a);
    if (!sim_failed(sim))
        xact->assembly_set = set;
}

void block_INDEX(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Cell base = xact_get_parameter(sim, xact, operand_parameter(sim, &block->a));
    Cell sum = arithmetic_binary(sim, GPSS_OP_ADD, base, operand_value(sim, &block->b));
    if (!sim_failed(sim))
        *xact_parameter(sim, xact, 1) = sum;
}

void block_LOOP(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    int32_t number = operand_parameter(sim, &block->a);
    Cell count = xact_get_parameter(sim, xact, number);
    count = arithmetic_binary(sim, GPSS_OP_SUBTRACT, count, cell_whole(1));
    if (sim_failed(sim))
        return;
    *xact_parameter(sim, xact, number) = count;
    if (count.number > 0)
        go_to(sim, xact, &block->b);
}

void block_TRACE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    xact->flags |= XACT_TRACED;
}

void block_UNTRACE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    xact->flags &= ~XACT_TRACED;
}

void block_PLUS(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Cell result = operand_value(sim, &block->a);
    if (operand_given(&block->b))
        set_parameter(sim, xact, &block->b, result);
}

void block_INTEGRATION(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    integration_switch(sim, block->a.slot, operand_keyword(&block->b) != GPSS_KEYWORD_OFF);
}
