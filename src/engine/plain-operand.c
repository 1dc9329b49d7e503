#include "engine/plain-operand.h"

#include "engine/operand.h"

/* Variables may define one another in a circle, so a search goes only so deep. */
enum {
    MOST_DEPTH = 4
};

static Entity *find_named(const GpssSim *sim, GpssSna sna, Slot slot)
{
    return slot ? sim->names[slot].entities[sna_entity_kind(sna)] : NULL;
}

static const Operand *find_variable(const GpssSim *sim, GpssSna sna, Slot slot)
{
    const Entity *entity = sna == GPSS_SNA_V ? find_named(sim, sna, slot) : NULL;
    const Statement *definition = entity ? entity->variable : NULL;
    return definition && definition->source->verb != GPSS_VERB_BVARIABLE ? &definition->a : NULL;
}

const Operand *operand_unwrap(const GpssSim *sim, const Operand *operand)
{
    for (int depth = 0; depth < MOST_DEPTH && operand->form == OPERAND_SNA; depth++) {
        const Operand *inner = find_variable(sim, operand->expr->sna, operand->slot);
        if (!inner)
            break;
        operand = inner;
    }
    return operand;
}

Entity *operand_find_entity(const GpssSim *sim, const Operand *operand, GpssEntityKind kind)
{
    return operand_names_entity(operand) ? sim->names[operand->slot].entities[kind] : NULL;
}

RandomStream *stream_find(const GpssSim *sim, Slot slot)
{
    const Entity *entity = find_named(sim, GPSS_SNA_RN, slot);
    return entity ? entity->random : NULL;
}

bool name_rely_on(GpssSim *sim, Slot slot)
{
    Name *name = &sim->names[slot];
    name->is_in_plans = !name->varies;
    return name->is_in_plans;
}

static bool is_constant_name(GpssSim *sim, Slot slot)
{
    return name_has_value(&sim->names[slot]) && name_rely_on(sim, slot);
}

static bool is_constant(GpssSim *sim, const Operand *operand, int depth);

/* The first instruction that is not a step toward a constant. */
static const Instruction *skip_constants(GpssSim *sim, const Instruction *next, int depth)
{
    for (;; next++) {
        switch (next->opcode) {
        case OP_NAME:
            if (!is_constant_name(sim, next->a))
                return next;
            break;
        case OP_SNA:
            if (!is_constant(sim, find_variable(sim, next->sna, next->a), depth + 1))
                return next;
            break;
        case OP_CONSTANT:
        case OP_UNARY:
        case OP_BINARY:
        case OP_BINARY_CONSTANT:
            break;
        default:
            return next;
        }
    }
}

static bool is_constant(GpssSim *sim, const Operand *operand, int depth)
{
    if (!operand || depth > MOST_DEPTH)
        return false;
    operand = operand_unwrap(sim, operand);
    if (operand->form == OPERAND_CODE)
        return skip_constants(sim, operand->code->instructions, depth)->opcode == OP_RETURN;
    return operand->form == OPERAND_CONSTANT ||
           (operand->form == OPERAND_NAME && is_constant_name(sim, operand->slot));
}

static bool is_number(Cell cell)
{
    return cell.kind == GPSS_VALUE_INTEGER || cell.kind == GPSS_VALUE_REAL;
}

bool operand_fold(GpssSim *sim, const Operand *operand, Cell *value)
{
    if (!is_constant(sim, operand, 0))
        return false;
    *value = operand_value(sim, operand);
    return !sim_failed(sim) && is_number(*value);
}

bool operand_fold_call(GpssSim *sim, const Operand *operand, GpssBuiltin builtin,
                       Cell arguments[FOLDED_ARGUMENTS])
{
    if (operand->form != OPERAND_CODE || operand->expr->kind != GPSS_EXPR_CALL ||
        operand->expr->builtin != builtin)
        return false;
    const Instruction *first = operand->code->instructions, *call = skip_constants(sim, first, 0);
    return call->opcode == OP_NUMERIC && call[1].opcode == OP_RETURN &&
           call->count == FOLDED_ARGUMENTS &&
           machine_evaluate_part(sim, operand->code, (int32_t)(call - first), arguments) &&
           is_number(arguments[0]) && is_number(arguments[1]) && is_number(arguments[2]);
}

PlainOperand plain_absolute_clock(void)
{
    static const double zero = 0;
    return (PlainOperand){PLAIN_CLOCK, .moment = &zero};
}

const Entity *sna_operand_find_entity(const GpssSim *sim, const Operand *operand)
{
    return operand->form == OPERAND_SNA ? find_named(sim, operand->expr->sna, operand->slot) : NULL;
}

bool operand_make_plain(GpssSim *sim, const Operand *operand, PlainOperand *plain)
{
    Cell value;
    if (operand_fold(sim, operand, &value)) {
        *plain = (PlainOperand){PLAIN_CONSTANT, value.kind, .number = value.number};
        return true;
    }
    operand = operand_unwrap(sim, operand);
    if (operand->form != OPERAND_SNA)
        return false;
    GpssSna sna = operand->expr->sna;
    const Entity *entity = find_named(sim, sna, operand->slot);
    if (sna == GPSS_SNA_M1)
        *plain = (PlainOperand){PLAIN_TRANSIT};
    else if (sna == GPSS_SNA_AC1)
        *plain = plain_absolute_clock();
    else if (sna == GPSS_SNA_C1)
        *plain = (PlainOperand){PLAIN_CLOCK, .moment = &sim->start_time};
    else if (entity && sna == GPSS_SNA_P)
        *plain = (PlainOperand){PLAIN_PARAMETER, .parameter = entity->number};
    else if (entity && sna_is_stored_value(sna))
        *plain = (PlainOperand){PLAIN_CELL, .cell = &entity->value};
    else if (entity && sna_is_content(sna))
        *plain = (PlainOperand){PLAIN_CONTENT, .level = &entity->level};
    else
        return false;
    return true;
}

bool operand_make_plain_function(const GpssSim *sim, const Operand *operand, double least,
                                 double most, PlainOperand *plain, RandomStream **stream)
{
    bool is_function = operand->form == OPERAND_SNA && operand->expr->sna == GPSS_SNA_FN;
    const Entity *entity = is_function ? find_named(sim, GPSS_SNA_FN, operand->slot) : NULL;
    if (!entity || !entity->function.is_random)
        return false;
    const Statement *definition = entity->function.definition;
    for (int32_t i = 0; i < entity->function.n_points; i++) {
        const Operand *y = &definition->ys[i];
        if (y->form != OPERAND_CONSTANT || y->constant.number < least || y->constant.number > most)
            return false;
    }
    *plain = (PlainOperand){PLAIN_FUNCTION, .function = &entity->function};
    *stream = stream_find(sim, definition->b.slot);
    return *stream;
}
