/* Numbered parameters that are read, but that no block sets. lint-names.c has the named ones. */
#include "lang/lint/linter.h"

#include "base/i18n.h"

typedef void SetterCheck(GpssLinter *linter, const GpssExpr *specifier);

static void visit_setters(GpssLinter *linter, SetterCheck *check)
{
    static const GpssExpr first = {.kind = GPSS_EXPR_INTEGER, .number = 1};

    for (int32_t i = 0; i < linter->model->n_blocks; i++) {
        const GpssStatement *block = linter->model->blocks[i];

        if (block->verb == GPSS_VERB_INDEX)
            check(linter, &first);
        for (int32_t j = 0; j < GPSS_MAX_OPERANDS; j++) {
            if (block->operands[j] &&
                gpss_statement_describe_operand(block, j).entity == GPSS_ENTITY_PARAMETER)
                check(linter, block->operands[j]);
        }
    }
}

static bool is_low(double number)
{
    return number >= 1 && number < GPSS_LINTER_PARAMETERS;
}

/* The number of the parameter, if the node reads one that no block names; otherwise NULL. */
static const GpssExpr *find_unset(const GpssLinter *linter, const GpssExpr *expr)
{
    if (expr->kind != GPSS_EXPR_SNA ||
        !(expr->indirect || gpss_sna_entity(expr->sna) == GPSS_ENTITY_PARAMETER))
        return NULL;

    const GpssExpr *number = expr->args[0];
    bool checked = gpss_expr_is_number(number) && is_low(number->number);
    return checked && !linter->sets_parameter[(int32_t)number->number] ? number : NULL;
}

static void note_constant(GpssLinter *linter, const GpssExpr *specifier)
{
    double number;

    if (gpss_names_evaluate(linter->names, specifier, &number) && is_low(number))
        linter->sets_parameter[(int32_t)number] = true;
}

/* ASSIGN P1,5 may set any parameter, unless P1 itself is never set. */
static void note_computed(GpssLinter *linter, const GpssExpr *specifier)
{
    g_autofree char *key = gpss_names_dup_key(linter->names, GPSS_ENTITY_PARAMETER, specifier);

    linter->numbers_unknown[GPSS_ENTITY_PARAMETER] |=
        !key && specifier->kind != GPSS_EXPR_KEYWORD && !find_unset(linter, specifier);
}

static void check_read(GpssLinter *linter, const GpssExpr *expr)
{
    const GpssExpr *number = find_unset(linter, expr);

    if (!number)
        return;

    g_autofree char *digits = g_strdup_printf("%d", (int)number->number);
    gpss_notes_warn(linter->notes, "never-set", expr->span,
                    _("No block sets the parameter %s, and reading it stops the run."), digits);
    gpss_notes_advise(linter->notes, _("Set it first: ASSIGN %s, a comma, and the value."), digits);
}

void gpss_lint_parameters(GpssLinter *linter)
{
    if (linter->model->settings.missing_parameter_is_zero ||
        g_hash_table_contains(linter->unseen, "ASSIGN"))
        return;
    visit_setters(linter, note_constant);
    visit_setters(linter, note_computed);
    if (!linter->numbers_unknown[GPSS_ENTITY_PARAMETER])
        gpss_linter_visit_expressions(linter, check_read);
}
