/* FR, SR and RN run from 0 to 1000, and are easily taken for fractions. */
#include "lang/lint/linter.h"

#include "base/i18n.h"
#include "base/number.h"

#include <math.h>

static bool is_in_thousandths(const GpssExpr *expr)
{
    return expr && (expr->kind == GPSS_EXPR_SNA || expr->kind == GPSS_EXPR_SNA_CLASS) &&
           (expr->sna == GPSS_SNA_FR || expr->sna == GPSS_SNA_SR || expr->sna == GPSS_SNA_RN);
}

static bool is_fraction(const GpssLinter *linter, const GpssExpr *expr)
{
    double value;

    return gpss_names_evaluate(linter->names, expr, &value) && value > 0 && value < 1;
}

/* `fraction` is what it is compared with, or NULL. */
static void warn(GpssLinter *linter, const GpssExpr *sna, const GpssExpr *fraction)
{
    const char *written = gpss_linter_quote(linter, sna->span);

    gpss_notes_warn(linter->notes, "in-thousandths", sna->span,
                    sna->sna == GPSS_SNA_RN
                        ? _("Here %s is a whole number from 0 to 999, not a fraction.")
                        : _("%s is in thousandths, from 0 to 1000, not a fraction."),
                    written);
    if (gpss_expr_is_number(fraction)) {
        GpssNumberText parts = gpss_number_exact(round(fraction->number * 1e12) / 1e9);
        gpss_notes_advise(linter->notes, _("Compare it with %s."), parts.text);
        gpss_notes_fix(linter->notes, fraction->span, "%s", parts.text);
    } else if (sna->kind == GPSS_EXPR_SNA && !linter->model->settings.gpss_pc) {
        g_autofree char *share = g_strdup_printf("(%s/1000)", written);
        gpss_notes_replace(linter->notes, sna->span, share);
    } else {
        gpss_notes_advise(linter->notes, _("Give the numbers that go with it in thousandths too."));
    }
}

static void check_comparison(GpssLinter *linter, const GpssExpr *a, const GpssExpr *b)
{
    if (is_in_thousandths(a) && is_fraction(linter, b))
        warn(linter, a, b);
    else if (is_in_thousandths(b) && is_fraction(linter, a))
        warn(linter, b, a);
}

static void check_expression(GpssLinter *linter, const GpssExpr *expr)
{
    if (expr->kind != GPSS_EXPR_OPERATION)
        return;
    if (expr->op >= GPSS_OP_LESS && expr->op <= GPSS_OP_NOT_EQUAL)
        check_comparison(linter, expr->args[0], expr->args[1]);
    if (expr->op == GPSS_OP_SUBTRACT && gpss_expr_is_literal(expr->args[0], 1) &&
        is_in_thousandths(expr->args[1]))
        warn(linter, expr->args[1], NULL);
}

/* As a function's argument, RN is a fraction. */
static void check_function(GpssLinter *linter, const GpssStatement *function)
{
    const GpssExpr *argument = function->operands[0];
    bool any_fraction = false;

    if (!is_in_thousandths(argument) || argument->sna == GPSS_SNA_RN)
        return;
    for (int32_t i = 0; i < function->n_points; i++) {
        double x;
        if (!gpss_names_evaluate(linter->names, function->points[i].x, &x) || x > 1)
            return;
        any_fraction |= x > 0 && x < 1;
    }
    if (any_fraction)
        warn(linter, argument, NULL);
}

void gpss_lint_thousandths(GpssLinter *linter)
{
    const GpssModel *model = linter->model;

    for (int32_t i = 0; i < model->n_blocks; i++) {
        const GpssStatement *block = model->blocks[i];
        if (block->verb == GPSS_VERB_TEST)
            check_comparison(linter, block->operands[0], block->operands[1]);
        if (block->verb == GPSS_VERB_COUNT || block->verb == GPSS_VERB_SELECT)
            check_comparison(linter, block->operands[4], block->operands[3]);
    }
    for (int32_t i = 0; i < model->n_commands; i++) {
        if (model->commands[i]->verb == GPSS_VERB_FUNCTION)
            check_function(linter, model->commands[i]);
    }
    gpss_linter_visit_expressions(linter, check_expression);
}
