#include "engine/operand.h"

int32_t number_out_of_range(GpssSim *sim, double number, int32_t least)
{
    double whole = trunc(number);
    if (whole > INT32_MAX)
        sim_fail(sim, FAULT_TOO_LARGE, AS_TEXT(number), AS_TEXT(INT32_MAX));
    else if (whole >= least)
        return (int32_t)whole;
    else
        sim_fail(sim, FAULT_TOO_SMALL, AS_TEXT(number), AS_TEXT(least));
    return least;
}

Cell operand_other_value(GpssSim *sim, const Operand *operand)
{
    if (operand->form == OPERAND_EXPONENTIAL)
        return cell_real(operand_draw_exponential(sim, operand));
    return operand->form == OPERAND_NAME ? name_value(sim, operand->slot) : CELL_UNSPECIFIED;
}

int32_t number_to_block(GpssSim *sim, double number)
{
    if (USUALLY(number >= 1 && number < sim->n_blocks + 1.0))
        return (int32_t)number;
    sim_fail(sim, FAULT_NO_SUCH_BLOCK, AS_TEXT(trunc(number)));
    return sim->n_blocks + 1;
}

int32_t name_to_block(GpssSim *sim, Slot slot)
{
    const Name *name = &sim->names[slot];
    if (!name_has_value(name))
        sim_fail(sim, FAULT_NO_SUCH_BLOCK, name_title(sim, slot));
    return number_to_block(sim, name->value.number);
}

int32_t operand_compute_block(GpssSim *sim, const Operand *operand)
{
    if (operand->form == OPERAND_NAME)
        return name_to_block(sim, operand->slot);
    return number_to_block(sim, operand_number(sim, operand));
}

double operand_number_for(GpssSim *sim, const Operand *operand, const Xact *subject)
{
    Id active = sim->subject;
    sim->subject = xact_id(sim, subject);
    double number = operand_number(sim, operand);
    sim->subject = active;
    return number;
}

int32_t operand_parameter_for(GpssSim *sim, const Operand *operand, const Xact *subject)
{
    if (operand->form == OPERAND_NAME)
        return operand_parameter(sim, operand);
    return number_to_index(sim, operand_number_for(sim, operand, subject));
}

/* Variables may define one another in a circle, so the search goes only so deep. */
enum {
    MOST_NESTED_VARIABLES = 4
};

static bool is_impersonal(const GpssSim *sim, const GpssExpr *expr, int depth);

static bool is_impersonal_variable(const GpssSim *sim, const GpssExpr *name, int depth)
{
    double number = name->kind == GPSS_EXPR_NAME
                        ? sim->names[name_find(sim, name->text)].value.number
                        : name->number;
    const Entity *entity = number >= 1 && number <= INT32_MAX
                               ? entity_find(sim, GPSS_ENTITY_VARIABLE, (int32_t)number)
                               : NULL;
    return entity && entity->variable && depth < MOST_NESTED_VARIABLES &&
           is_impersonal(sim, entity->variable->a.expr, depth + 1);
}

static bool is_impersonal(const GpssSim *sim, const GpssExpr *expr, int depth)
{
    if (expr->kind == GPSS_EXPR_CALL || expr->indirect)
        return false;
    if (gpss_expr_is_sna(expr, GPSS_SNA_V) || gpss_expr_is_sna(expr, GPSS_SNA_BV))
        return is_impersonal_variable(sim, expr->args[0], depth);
    if (expr->kind == GPSS_EXPR_SNA && !sna_is_impersonal(expr->sna))
        return false;
    for (int32_t i = 0; i < expr->n_args; i++) {
        if (!is_impersonal(sim, expr->args[i], depth))
            return false;
    }
    return true;
}

bool operand_is_impersonal(const GpssSim *sim, const Operand *operand)
{
    return !operand_given(operand) || is_impersonal(sim, operand->expr, 0);
}
