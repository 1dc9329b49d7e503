/* LINK and UNLINK. */
#include "engine/blocks/blocks.h"

enum {
    NO_ORDER = 0,
    ORDER_BY_PRIORITY = -1,
    ORDER_BY_TRANSIT = -2,
    ORDER_BY_BLOCK = -3
};

static bool may_change_while_waiting(const GpssExpr *expr)
{
    if (expr->kind == GPSS_EXPR_SNA)
        return expr->sna != GPSS_SNA_P && expr->sna != GPSS_SNA_PR && expr->sna != GPSS_SNA_XN1;
    return expr->kind == GPSS_EXPR_CALL || expr->kind == GPSS_EXPR_ELEMENT;
}

/* A bare name in an expression is a user variable; one that names a parameter is not. */
static bool is_fixed_while_waiting(const GpssExpr *expr)
{
    if (expr->kind == GPSS_EXPR_NAME || may_change_while_waiting(expr))
        return false;
    for (int32_t i = 0; expr->kind == GPSS_EXPR_OPERATION && i < expr->n_args; i++) {
        if (!is_fixed_while_waiting(expr->args[i]))
            return false;
    }
    return true;
}

/* The model's own definition of a variable that is fixed, or NULL. A typed one may be freed. */
static const Statement *find_fixed_variable(const GpssSim *sim, const Operand *key)
{
    bool is_variable = key->form == OPERAND_SNA &&
                       (operand_is_sna(key, GPSS_SNA_V) || operand_is_sna(key, GPSS_SNA_BV));
    const Entity *entity =
        is_variable ? sim->names[key->slot].entities[GPSS_ENTITY_VARIABLE] : NULL;
    const Statement *definition = entity ? entity->variable : NULL;
    return definition && definition->span && is_fixed_while_waiting(definition->a.expr) ? definition
                                                                                        : NULL;
}

/* The language evaluates B again for every member at every LINK. Where that cannot change their
 * order, the ranks that they came with serve as well, and the chain need not be walked. */
static int64_t identify_order(const GpssSim *sim, const Statement *link)
{
    const Operand *key = &link->b;
    if (key->form == OPERAND_SNA && operand_is_sna(key, GPSS_SNA_P))
        return key->slot;
    if (operand_is_sna(key, GPSS_SNA_PR))
        return ORDER_BY_PRIORITY;
    if (operand_is_sna(key, GPSS_SNA_M1))
        return ORDER_BY_TRANSIT;
    const Statement *variable = find_fixed_variable(sim, key);
    if (variable)
        return (intptr_t)variable;
    return is_fixed_while_waiting(key->expr) ? ORDER_BY_BLOCK - link->source->block : NO_ORDER;
}

/* Parameters ascend; everything else descends. */
static double rank_of(GpssSim *sim, const Xact *xact, const Operand *key)
{
    if (operand_is_sna(key, GPSS_SNA_M1))
        return -xact->mark_time;
    double value = operand_number_for(sim, key, xact);
    return operand_is_sna(key, GPSS_SNA_P) ? -value : value;
}

static void forget_order(Entity *chain)
{
    chain->user_chain.order = NO_ORDER;
    chain_drop_index(&chain->waiting);
}

void user_chain_forget_order(GpssSim *sim, const Xact *member)
{
    forget_order(entity_at(sim, member->holder));
}

static bool link_in_order(GpssSim *sim, Entity *chain, Xact *xact, const Statement *link)
{
    double rank = rank_of(sim, xact, &link->b);
    if (sim_failed(sim))
        return false;
    int64_t order = identify_order(sim, link);
    if (order != NO_ORDER && (!chain->waiting.length || order == chain->user_chain.order)) {
        chain->user_chain.order = order;
        chain_insert_behind_peers(sim, &chain->waiting, xact, rank);
        return true;
    }

    forget_order(chain);
    Id before = 0;
    FOR_EACH_XACT (member, sim, &chain->waiting) {
        if (rank_of(sim, member, &link->b) < rank || !sim_spend(sim, 1) || sim_failed(sim))
            break;
        before = xact_id(sim, member);
    }
    if (!sim_failed(sim))
        chain_insert_after(sim, &chain->waiting, before, xact);
    return !sim_failed(sim);
}

void block_LINK(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Entity *chain = operand_entity(sim, &block->a, GPSS_ENTITY_CHAIN);
    if (!chain)
        return;
    if (operand_given(&block->c) && !chain->user_chain.link_indicator) {
        chain->user_chain.link_indicator = true;
        go_to(sim, xact, &block->c);
        return;
    }

    GpssKeyword end = operand_keyword(&block->b);
    if (end != GPSS_KEYWORD_NONE) {
        forget_order(chain);
        chain_insert_after(sim, &chain->waiting, end == GPSS_KEYWORD_FIFO ? chain->waiting.tail : 0,
                           xact);
    } else if (!link_in_order(sim, chain, xact, block)) {
        return;
    }
    xact->place = PLACE_USER;
    xact->holder = chain->id;
    level_raise(&chain->level, sim->clock, 1);
    entity_changed(sim, chain);
}

void user_chain_remove(GpssSim *sim, Xact *xact)
{
    Entity *chain = entity_at(sim, xact->holder);
    chain_remove(sim, &chain->waiting, xact);
    level_lower(&chain->level, sim->clock, 1);
    note_change(sim, chain->readers);
}

static bool is_wanted(GpssSim *sim, const Xact *xact, const Xact *member, const Statement *unlink)
{
    const Operand *test = &unlink->d;
    if (test->form == OPERAND_EMPTY || test->form == OPERAND_KEYWORD)
        return true;
    if (operand_is_sna(test, GPSS_SNA_BV))
        return operand_number_for(sim, test, member) != 0;
    int32_t parameter = operand_parameter_for(sim, test, member);
    double value = cell_number(sim, xact_get_parameter(sim, member, parameter));
    Cell reference = operand_given(&unlink->e) ? operand_stored(sim, &unlink->e)
                                               : xact_get_parameter(sim, xact, parameter);
    return relation_holds(unlink->source->op, value, cell_number(sim, reference));
}

void block_UNLINK(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Entity *chain = operand_entity(sim, &block->a, GPSS_ENTITY_CHAIN);
    int32_t destination = operand_block(sim, &block->b, 0);
    int32_t quota = operand_quota(sim, &block->c), taken = 0;
    if (sim_failed(sim))
        return;
    if (!chain->waiting.length)
        chain->user_chain.link_indicator = false;

    bool from_tail = operand_keyword(&block->d) == GPSS_KEYWORD_BACK;
    Id id = from_tail ? chain->waiting.tail : chain->waiting.head;
    while (id && taken < quota && sim_spend(sim, 1) && !sim_failed(sim)) {
        Xact *member = xact_at(sim, id);
        id = from_tail ? member->before : member->after;
        if (!is_wanted(sim, xact, member, block) || sim_failed(sim))
            continue;
        user_chain_remove(sim, member);
        member->next = destination;
        schedule_now(sim, member);
        taken++;
    }
    if (taken)
        entity_changed(sim, chain);
    if (!quota_is_met(quota, taken))
        go_to(sim, xact, &block->f);
}
