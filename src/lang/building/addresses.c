#include "lang/building/addresses.h"

typedef struct {
    const GpssModel *model;
    int32_t first, last;
} Stretch;

static bool is_within(const Stretch *stretch, const GpssExpr *number)
{
    return gpss_expr_is_number(number) && number->number >= stretch->first &&
           number->number <= stretch->last;
}

static int32_t find_label(const Stretch *stretch, const GpssExpr *expr)
{
    return gpss_expr_is_name(expr) ? gpss_model_find_label(stretch->model, expr->text) : 0;
}

/* As N3 does, or (Again+1). */
static bool counts_blocks(const Stretch *stretch, const GpssExpr *expr)
{
    if (expr && expr->kind == GPSS_EXPR_SNA && gpss_sna_entity(expr->sna) == GPSS_ENTITY_BLOCK)
        return !expr->indirect && is_within(stretch, expr->args[0]);
    for (int32_t i = 0; expr && expr->kind != GPSS_EXPR_SNA && i < expr->n_args; i++)
        if (counts_blocks(stretch, expr->args[i]) ||
            (expr->kind == GPSS_EXPR_OPERATION && find_label(stretch, expr->args[i])))
            return true;
    return false;
}

/* TRANSFER ALL and PICK take the blocks from B to C by their numbers. */
static bool spans_first(const Stretch *stretch, const GpssStatement *statement)
{
    GpssKeyword mode = gpss_statement_get_keyword(statement, 0);
    if (statement->verb != GPSS_VERB_TRANSFER ||
        (mode != GPSS_KEYWORD_ALL && mode != GPSS_KEYWORD_PICK))
        return false;
    int32_t from =
        statement->operands[1] ? find_label(stretch, statement->operands[1]) : statement->block + 1;
    int32_t to = find_label(stretch, statement->operands[2]);
    return (from < stretch->first && stretch->first <= to) ||
           (from <= stretch->last && stretch->last < to);
}

static bool depends_on_numbers(const Stretch *stretch, const GpssStatement *statement)
{
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++) {
        const GpssExpr *operand = statement->operands[i];
        if (counts_blocks(stretch, operand) ||
            (gpss_statement_describe_operand(statement, i).entity == GPSS_ENTITY_BLOCK &&
             is_within(stretch, operand)))
            return true;
    }
    return spans_first(stretch, statement);
}

const GpssStatement *gpss_find_counted_address(const GpssModel *model, int32_t first, int32_t last)
{
    Stretch stretch = {model, first, last};
    for (int32_t i = 0; i < model->n_blocks; i++)
        if (depends_on_numbers(&stretch, model->blocks[i]))
            return model->blocks[i];
    for (int32_t i = 0; i < model->n_commands; i++)
        if (depends_on_numbers(&stretch, model->commands[i]))
            return model->commands[i];
    return NULL;
}
