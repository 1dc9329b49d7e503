/* TEST, GATE, TRANSFER, DISPLACE, COUNT and SELECT. */
#include "engine/blocks/routing.h"

#include "engine/cohort.h"

static bool gate_is_open(GpssSim *sim, const Xact *xact, const Statement *gate)
{
    GpssKeyword op = gate->source->op;
    if (op == GPSS_KEYWORD_M || op == GPSS_KEYWORD_NM) {
        int32_t block = operand_block(sim, &gate->a, 0);
        return !sim_failed(sim) &&
               match_chain_holds_relative(sim, block, xact) == (op == GPSS_KEYWORD_M);
    }
    const Entity *entity = operand_entity(sim, &gate->a, condition_entity_kind(op));
    return entity && condition_holds(sim, op, entity);
}

static bool is_true(GpssSim *sim, const Xact *xact, const Statement *block)
{
    if (block->source->verb == GPSS_VERB_GATE)
        return gate_is_open(sim, xact, block);
    double left = operand_number(sim, &block->a);
    return relation_holds(block->source->op, left, operand_number(sim, &block->b));
}

bool condition_would_admit(GpssSim *sim, const Xact *xact, const Statement *block)
{
    return operand_given(false_exit(block)) || is_true(sim, xact, block);
}

void block_TEST(GpssSim *sim, Xact *xact, const Statement *block)
{
    if (operand_given(false_exit(block))) {
        block_enter(sim, xact);
        if (!is_true(sim, xact, block))
            go_to(sim, xact, false_exit(block));
        return;
    }
    if (xact_is_in_cohort(xact))
        cohort_begin_try(sim, xact);
    consult_begin(sim);
    bool passes = is_true(sim, xact, block);
    consult_end(sim);
    if (!passes)
        wait_for_change(sim, xact);
    else if (!sim_failed(sim))
        block_enter(sim, xact);
}

void block_GATE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_TEST(sim, xact, block);
}

Choices transfer_read_choices(GpssSim *sim, const Statement *transfer, int32_t next)
{
    int32_t first = operand_block(sim, &transfer->b, next);
    if (operand_keyword(&transfer->a) == GPSS_KEYWORD_BOTH) {
        int32_t second = operand_block(sim, &transfer->c, next);
        return (Choices){first, second, second == first ? 1 : second - first};
    }
    int32_t last = operand_block(sim, &transfer->c, first);
    int32_t step = operand_integer(sim, &transfer->d, INT32_MIN, 1);
    if (step < 1 || last < first)
        sim_fail(sim, FAULT_BAD_RANGE, AS_TEXT(first), AS_TEXT(last));
    return (Choices){first, last, step};
}

/* Sends the transaction to the first block that would admit it, or has it wait in this one. */
static void transfer_by_admission(GpssSim *sim, Xact *xact, const Statement *block)
{
    Choices choices = transfer_read_choices(sim, block, xact->next);
    if (sim_failed(sim))
        return;
    int32_t found = 0;
    consult_begin(sim);
    FOR_EACH_CHOICE (number, choices) {
        if (block_would_admit(sim, xact, sim->blocks[number].code)) {
            found = (int32_t)number;
            break;
        }
    }
    consult_end(sim);
    if (sim_failed(sim))
        return;
    if (found) {
        xact->next = found;
        return;
    }
    xact->flags |= XACT_RESIDENT;
    xact->next = xact->current;
    wait_for_change(sim, xact);
}

static bool refuses_impersonally(const GpssSim *sim, const Statement *block)
{
    switch (block ? block->source->verb : GPSS_VERB_TERMINATE) {
    case GPSS_VERB_TEST:
    case GPSS_VERB_GATE:
    case GPSS_VERB_SEIZE:
    case GPSS_VERB_PREEMPT:
    case GPSS_VERB_ENTER:
        return block->source->op != GPSS_KEYWORD_M && block->source->op != GPSS_KEYWORD_NM &&
               operand_is_impersonal(sim, &block->a) && operand_is_impersonal(sim, &block->b);
    default:
        return false;
    }
}

static bool is_fixed(const GpssSim *sim, const Operand *operand)
{
    return !operand_given(operand) || operand->form == OPERAND_CONSTANT ||
           operand_is_label(sim, operand);
}

bool transfer_has_fixed_exits(const GpssSim *sim, const Statement *transfer)
{
    return is_fixed(sim, &transfer->b) && is_fixed(sim, &transfer->c) &&
           is_fixed(sim, &transfer->d);
}

bool block_treats_all_alike(GpssSim *sim, const Statement *block)
{
    GpssVerb verb = block->source->verb;
    if (verb == GPSS_VERB_TEST || verb == GPSS_VERB_GATE)
        return !operand_given(false_exit(block)) && refuses_impersonally(sim, block);
    if (verb != GPSS_VERB_TRANSFER || !transfer_has_fixed_exits(sim, block))
        return false;
    Choices choices = transfer_read_choices(sim, block, block->source->block + 1);
    FOR_EACH_CHOICE (number, choices) {
        if (!refuses_impersonally(sim, sim->blocks[number].code))
            return false;
    }
    return true;
}

/* Adds up the matrix elements that it reads. False if it reads anything else that may change. */
static bool count_elements(GpssSim *sim, const GpssExpr *expr, int *count)
{
    if (gpss_expr_is_number(expr) || gpss_expr_is_sna(expr, GPSS_SNA_P))
        return true;
    if (expr->kind == GPSS_EXPR_NAME)
        return name_rely_on(sim, name_find(sim, expr->text));
    bool is_element = gpss_expr_is_sna(expr, GPSS_SNA_MX);
    *count += is_element;
    for (int32_t i = is_element; i < expr->n_args; i++) {
        if (!count_elements(sim, expr->args[i], count))
            return false;
    }
    return is_element || expr->kind == GPSS_EXPR_OPERATION;
}

bool block_awaits_element(GpssSim *sim, const Statement *block)
{
    int count = 0;
    return block->source->verb == GPSS_VERB_TEST && !operand_given(false_exit(block)) &&
           count_elements(sim, block->a.expr, &count) &&
           count_elements(sim, block->b.expr, &count) && count == 1;
}

static void transfer_at_random(GpssSim *sim, Xact *xact, const Statement *block)
{
    int32_t first = operand_block(sim, &block->b, xact->next);
    int32_t last = operand_block(sim, &block->c, xact->next);
    if (last < first)
        sim_fail(sim, FAULT_BAD_RANGE, AS_TEXT(first), AS_TEXT(last));
    RandomStream *stream = stream_named(sim, sim->transfer_stream);
    if (!sim_failed(sim))
        xact->next = first + (int32_t)random_below(stream, (uint32_t)(last - first + 1));
}

/* True with a probability of `parts` in a thousand. GPSS World makes one draw, which rounds them
 * up. Where that matters, a draw that falls in the broken part is settled by further ones. */
static bool draw_chance(GpssSim *sim, RandomStream *stream, double parts)
{
    double drawn = draw_part(stream), excess = drawn + 1 - parts;
    if (!part_is_among(drawn, parts))
        return false;
    if (excess <= CHANCE_MARGIN || excess <= 0.01 * MIN(parts, 1000 - parts) + CHANCE_MARGIN ||
        sim->options->old_rules || sim_meet_world_fault(sim, GPSS_WORLD_FAULT_TRANSFER_FRACTION))
        return true;
    while (drawn < parts && parts < drawn + 1) {
        parts = 1000 * (parts - drawn);
        drawn = draw_part(stream);
    }
    return drawn < parts;
}

static void transfer_by_chance(GpssSim *sim, Xact *xact, const Statement *block)
{
    Cell chance = operand_value(sim, &block->a);
    chance.number = cell_number(sim, chance);
    double share = chance_to_share(chance);
    if (!(share >= 0 && share <= 1))
        sim_fail(sim, FAULT_BAD_PROBABILITY, AS_TEXT(chance.number));
    RandomStream *stream = stream_named(sim, sim->transfer_stream);
    if (sim_failed(sim))
        return;
    /* Real reports show that a written 0 draws nothing; none shows a computed one. */
    bool draws = share > 0 || block->a.form != OPERAND_CONSTANT || sim->options->old_rules;
    bool to_c = draws && draw_chance(sim, stream, 1000 * share);
    go_to(sim, xact, to_c ? &block->c : &block->b);
}

static void transfer_by_offset(GpssSim *sim, Xact *xact, const Statement *block, Cell base)
{
    double offset = operand_given(&block->c) ? operand_number(sim, &block->c) : 0;
    int32_t destination = number_to_block(sim, cell_number(sim, base) + offset);
    if (!sim_failed(sim))
        xact->next = destination;
}

bool transfer_names_a_block(const GpssSim *sim, const Statement *transfer)
{
    return operand_is_label(sim, &transfer->a) && !operand_given(&transfer->b) &&
           !operand_given(&transfer->c);
}

void block_TRANSFER(GpssSim *sim, Xact *xact, const Statement *block)
{
    /* Trying BOTH or ALL again is no new entry, and it keeps its place on the retry chains. */
    if (RARELY(xact->flags & XACT_RESIDENT) && xact->current == block->source->block) {
        if (xact_is_in_cohort(xact))
            cohort_begin_try(sim, xact);
        xact->flags &= ~XACT_RESIDENT;
        xact->next = xact->current + 1;
    } else {
        block_enter(sim, xact);
    }

    GpssKeyword mode = operand_keyword(&block->a);
    const Entity *function = NULL;
    switch (mode) {
    case GPSS_KEYWORD_BOTH:
    case GPSS_KEYWORD_ALL:
        transfer_by_admission(sim, xact, block);
        break;
    case GPSS_KEYWORD_PICK:
        transfer_at_random(sim, xact, block);
        break;
    case GPSS_KEYWORD_FN:
        function = operand_entity(sim, &block->b, GPSS_ENTITY_FUNCTION);
        if (function)
            transfer_by_offset(sim, xact, block, function_evaluate(sim, function));
        break;
    case GPSS_KEYWORD_P:
        transfer_by_offset(sim, xact, block,
                           xact_get_parameter(sim, xact, operand_parameter(sim, &block->b)));
        break;
    case GPSS_KEYWORD_SBR:
        go_to(sim, xact, &block->b);
        set_parameter(sim, xact, &block->c, cell_whole(xact->current));
        break;
    case GPSS_KEYWORD_SIM:
        go_to(sim, xact, xact->flags & XACT_DELAYED ? &block->c : &block->b);
        xact->flags &= ~XACT_DELAYED;
        break;
    default:
        if (!operand_given(&block->a))
            go_to(sim, xact, &block->b);
        else if (transfer_names_a_block(sim, block))
            go_to(sim, xact, &block->a);
        else
            transfer_by_chance(sim, xact, block);
    }
}

void block_DISPLACE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    double number = operand_number(sim, &block->a);
    Xact *other = number >= 1 && number < 0x1p62 ? xact_find(sim, (int64_t)number) : NULL;
    if (!other) {
        go_to(sim, xact, &block->d);
        return;
    }
    int32_t destination = operand_block(sim, &block->b, 0);
    if (other->place == PLACE_FUTURE && operand_given(&block->c))
        set_parameter(sim, other, &block->c, cell_real(other->time - sim->clock));
    if (!sim_failed(sim))
        displace(sim, other, destination);
}

typedef struct {
    int32_t count, first; /* of the entities that pass */
} Survey;

static bool entity_passes(GpssSim *sim, const Statement *block, int32_t number, double reference)
{
    GpssKeyword op = block->source->op;
    GpssEntityKind kind = condition_entity_kind(op);
    if (kind == GPSS_ENTITY_NONE)
        return relation_holds(op, cell_number(sim, sna_read_at(sim, block->e.expr->sna, number)),
                              reference);
    const Entity *entity = entity_get(sim, kind, number);
    return entity && condition_holds(sim, op, entity);
}

static Survey survey_extremes(GpssSim *sim, const Statement *block, int32_t low, int32_t high)
{
    double sign = block->source->op == GPSS_KEYWORD_MAX ? -1 : 1, least = INFINITY;
    Survey found = {0};
    for (int64_t number = low; number <= high && !sim_failed(sim); number++) {
        double value =
            sign * cell_number(sim, sna_read_at(sim, block->e.expr->sna, (double)number));
        if (value < least)
            found = (Survey){0, (int32_t)number};
        least = MIN(least, value);
        found.count += value == least;
    }
    return found;
}

static Survey survey_entities(GpssSim *sim, const Statement *block, bool ends_at_first)
{
    int32_t low = operand_index(sim, &block->b), high = operand_index(sim, &block->c);
    if (high < low || high - low >= LIMIT_ENTITY_RANGE)
        sim_fail(sim, FAULT_BAD_RANGE, AS_TEXT(low), AS_TEXT(high));
    GpssKeyword op = block->source->op;
    Survey found = {0};
    if (sim_failed(sim) || !sim_spend(sim, high - low))
        return found;
    if (op == GPSS_KEYWORD_MIN || op == GPSS_KEYWORD_MAX)
        return survey_extremes(sim, block, low, high);

    bool is_relation = condition_entity_kind(op) == GPSS_ENTITY_NONE;
    double reference = is_relation ? operand_number(sim, &block->d) : 0;
    for (int64_t number = low; number <= high && !sim_failed(sim); number++) {
        if (!entity_passes(sim, block, (int32_t)number, reference))
            continue;
        if (!found.count++)
            found.first = (int32_t)number;
        if (ends_at_first)
            break;
    }
    return found;
}

void block_COUNT(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    int32_t parameter = operand_parameter(sim, &block->a);
    Survey found = survey_entities(sim, block, false);
    if (!sim_failed(sim))
        *xact_parameter(sim, xact, parameter) = cell_whole(found.count);
}

void block_SELECT(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    int32_t parameter = operand_parameter(sim, &block->a);
    Survey found = survey_entities(sim, block, true);
    if (!found.count && operand_given(&block->f))
        go_to(sim, xact, &block->f);
    else if (!sim_failed(sim))
        *xact_parameter(sim, xact, parameter) = cell_whole(found.first);
}
