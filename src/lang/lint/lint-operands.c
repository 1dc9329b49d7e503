/* Operands and expressions that do something other than they seem to. */
#include "lang/lint/linter.h"

#include "base/i18n.h"
#include "base/number.h"
#include "lang/domains.h"

#include <math.h>

/* Beyond this many deviations, fewer than 1 draw in 4,000 is negative. */
static const double SAFE_DEVIATIONS = 3.5;

static bool evaluate(const GpssLinter *linter, const GpssExpr *expr, double *value)
{
    return gpss_names_evaluate(linter->names, expr, value);
}

/* Without the noise of binary fractions. */
static GpssNumberText model_number(double value)
{
    return gpss_number_exact(round(value * 1e9) / 1e9);
}

static void check_spread(GpssLinter *linter, const GpssStatement *block)
{
    const GpssExpr *a = block->operands[0], *b = block->operands[1];
    double mean, spread;

    if (gpss_expr_is_sna(b, GPSS_SNA_FN) && b->parenthesised) {
        gpss_notes_warn(linter->notes, "function-as-spread", b->span,
                        _("In parentheses the function is a spread around A, not a multiplier."));
        gpss_notes_advise(linter->notes, _("Remove the parentheses to multiply A by it."));
    }
    if (!evaluate(linter, a, &mean) || !evaluate(linter, b, &spread) || spread <= mean || mean < 0)
        return;

    GpssSpan span = gpss_span_join(a->span, b->span);
    g_autofree char *range = g_strdup_printf("%s,%s", model_number((mean + spread) / 2).text,
                                             model_number((spread - mean) / 2).text);
    gpss_notes_warn(linter->notes, "spread-exceeds-mean", span,
                    _("The spread is larger than the mean, so the time can be negative, which "
                      "stops the run."));
    if (mean == 0 && a->kind == GPSS_EXPR_INTEGER && b->kind == GPSS_EXPR_INTEGER) {
        const char *digits = gpss_linter_quote(linter, b->span);
        gpss_notes_advise(
            linter->notes,
            _("Decimals take a point: write 0.%s. For a time from 0 to %s, write %s."), digits,
            digits, range);
        return;
    }
    gpss_notes_advise(linter->notes,
                      _("The operands mean A ± B. For a time from %s to %s, write %s."),
                      gpss_number_brief(mean, 6).text, gpss_number_brief(spread, 6).text, range);
    if (gpss_expr_is_number(a) && gpss_expr_is_number(b))
        gpss_notes_fix(linter->notes, span, "%s", range);
}

static void check_normal_time(GpssLinter *linter, const GpssExpr *time)
{
    const GpssStatement *variable = gpss_names_follow_sna(linter->names, time, GPSS_SNA_V);
    const GpssExpr *call = variable ? variable->operands[0] : time;
    double mean, deviation;

    if (!gpss_expr_is_call(call, GPSS_BUILTIN_NORMAL) || !evaluate(linter, call->args[1], &mean) ||
        !evaluate(linter, call->args[2], &deviation) || deviation <= 0 ||
        mean >= SAFE_DEVIATIONS * deviation)
        return;

    double chance = erfc(mean / deviation / G_SQRT2) / 2;
    g_autofree char *proper = g_strdup_printf(time->parenthesised ? "(ABS%s)" : "(ABS(%s))",
                                              gpss_linter_quote(linter, time->span));
    gpss_notes_warn(
        linter->notes, "negative-normal", time->span,
        _("%s%% of these normal times are negative, and the first of them stops the run."),
        gpss_number_brief(100 * chance, chance < 0.01 ? 2 : 1).text);
    gpss_notes_advise(linter->notes, _("Write %s, or use a distribution with no negative values."),
                      proper);
    gpss_notes_fix(linter->notes, time->span, "%s", proper);
}

static void check_generate(GpssLinter *linter, const GpssStatement *block)
{
    double mean;

    if (block->operands[3] || block->operands[1] || !evaluate(linter, block->operands[0], &mean) ||
        mean != 0)
        return;
    gpss_notes_warn(linter->notes, "endless-generate", block->operands[0]->span,
                    _("With no interval and no limit, transactions arrive without end and the "
                      "clock stands still."));
    gpss_notes_advise(linter->notes,
                      _("Give the mean interval in A, or the number of transactions in D."));
}

static bool is_clock(const GpssExpr *expr)
{
    return gpss_expr_is_sna(expr, GPSS_SNA_AC1) || gpss_expr_is_sna(expr, GPSS_SNA_C1) ||
           gpss_expr_is_sna(expr, GPSS_SNA_M1) || gpss_expr_is_sna(expr, GPSS_SNA_MP);
}

static bool may_wake(const GpssExpr *expr)
{
    return expr->kind == GPSS_EXPR_SNA || expr->kind == GPSS_EXPR_ELEMENT ||
           (expr->kind == GPSS_EXPR_CALL && !expr->builtin);
}

static void check_waiting_test(GpssLinter *linter, const GpssStatement *block)
{
    const GpssExpr *a = block->operands[0], *b = block->operands[1];
    GpssSpan span = gpss_span_join(a->span, b->span);
    bool waits_for_later =
        block->op == GPSS_KEYWORD_E || block->op == GPSS_KEYWORD_G || block->op == GPSS_KEYWORD_GE;

    if (is_clock(a) && waits_for_later) {
        gpss_notes_warn(linter->notes, "test-waits-on-clock", span,
                        _("The clock jumps from event to event, so it will not stop at the time "
                          "this TEST waits for."));
        gpss_notes_advise(linter->notes, _("Wait with ADVANCE, or give the TEST an exit in C."));
    } else if (!gpss_expr_find(a, may_wake) && !gpss_expr_find(b, may_wake)) {
        gpss_notes_warn(
            linter->notes, "test-never-retried", span,
            _("This TEST reads no SNA, so if it ever refuses a transaction, the run stops."));
        gpss_notes_advise(linter->notes,
                          _("Test a savevalue instead, or give the TEST an exit in C."));
    }
}

/* Q1 or Q$Line where a name belongs. Parameters, savevalues and the like do choose entities. */
static void check_sna_as_name(GpssLinter *linter, const GpssExpr *operand, GpssEntityKind kind)
{
    if (operand->kind != GPSS_EXPR_SNA || operand->parenthesised || operand->indirect)
        return;

    const GpssExpr *name =
        operand->n_args > 0 && gpss_expr_is_name(operand->args[0]) ? operand->args[0] : NULL;
    if (name && gpss_sna_entity(operand->sna) != kind)
        return;
    switch (gpss_sna_entity(operand->sna)) {
    case GPSS_ENTITY_PARAMETER:
    case GPSS_ENTITY_SAVEVALUE:
    case GPSS_ENTITY_MATRIX:
    case GPSS_ENTITY_FUNCTION:
    case GPSS_ENTITY_VARIABLE:
    case GPSS_ENTITY_RANDOM:
        return;
    default:
        break;
    }
    if (operand->sna == GPSS_SNA_PR || operand->sna == GPSS_SNA_XN1 ||
        (operand->sna == GPSS_SNA_A1 && kind == GPSS_ENTITY_XACT_GROUP))
        return;

    const char *written = gpss_linter_quote(linter, operand->span);
    gpss_notes_warn(linter->notes, "sna-as-name", operand->span,
                    _("%s is a system numerical attribute (SNA), not a name: its value is used as "
                      "the number here."),
                    written);
    if (name) {
        gpss_notes_replace(linter->notes, operand->span, gpss_linter_quote(linter, name->span));
        return;
    }
    gpss_notes_advise(linter->notes, _("Rename it everywhere, for example to %s_."), written);
    gpss_notes_fix(linter->notes, operand->span, "%s_", written);
}

static void check_block(GpssLinter *linter, const GpssStatement *block)
{
    if (block->verb == GPSS_VERB_GENERATE || block->verb == GPSS_VERB_ADVANCE) {
        check_spread(linter, block);
        check_normal_time(linter, block->operands[0]);
    }
    if (block->verb == GPSS_VERB_GENERATE)
        check_generate(linter, block);
    if (block->verb == GPSS_VERB_TEST && !block->operands[2])
        check_waiting_test(linter, block);
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++) {
        GpssEntityKind kind = block->operands[i] ? gpss_statement_describe_operand(block, i).entity
                                                 : GPSS_ENTITY_NONE;
        if (kind != GPSS_ENTITY_NONE)
            check_sna_as_name(linter, block->operands[i], kind);
    }
}

typedef enum {
    UNARY,
    POWER,
    ARITHMETIC,
    COMPARISON,
    LOGIC,
} Family;

static Family family_of(GpssOperator op)
{
    return op < GPSS_OP_POWER    ? UNARY
           : op == GPSS_OP_POWER ? POWER
           : op < GPSS_OP_LESS   ? ARITHMETIC
           : op < GPSS_OP_AND    ? COMPARISON
                                 : LOGIC;
}

/* The manual's two tables of precedence disagree on these, or say nothing. */
static bool order_is_in_doubt(const GpssExpr *outer, const GpssExpr *inner, int32_t side)
{
    if (inner->kind != GPSS_EXPR_OPERATION || inner->parenthesised)
        return false;

    Family in = family_of(inner->op), out = family_of(outer->op);
    if (out == POWER)
        return in == POWER || (in == UNARY && side == 0);
    return (out == COMPARISON || out == LOGIC) && in >= ARITHMETIC && in < out;
}

static void check_precedence(GpssLinter *linter, const GpssExpr *expr)
{
    for (int32_t i = 0; i < expr->n_args; i++) {
        const GpssExpr *inner = expr->args[i];
        if (!order_is_in_doubt(expr, inner, i))
            continue;

        const char *written = gpss_linter_quote(linter, inner->span);
        gpss_notes_warn(linter->notes, "unclear-precedence", inner->span,
                        _("%s is computed first here; GPSS World may use another order."), written);
        gpss_notes_advise(linter->notes, _("Put parentheses round what should be computed first."));
        if (inner->args[inner->n_args - 1]->span.line == inner->span.line &&
            inner->args[inner->n_args - 1]->kind != GPSS_EXPR_OPERATION)
            gpss_notes_fix(linter->notes, inner->span, "(%s)", written);
    }
}

static void check_domain(GpssLinter *linter, const GpssExpr *call)
{
    const GpssDomain *domain = gpss_domain_find(call->builtin);
    double arguments[GPSS_DOMAIN_MAX_ARGUMENTS];

    if (!domain)
        return;
    for (int32_t i = 1; i < call->n_args; i++) {
        if (!evaluate(linter, call->args[i], &arguments[i - 1]))
            return;
    }
    if (domain->accepts(arguments))
        return;
    gpss_notes_warn(linter->notes, "bad-distribution-argument", call->span,
                    _("These arguments do not satisfy %s, which stops the run."), domain->formula);
    if (call->builtin == GPSS_BUILTIN_EXPONENTIAL && arguments[0] > 0 && arguments[1] == 0)
        gpss_notes_advise(linter->notes, _("The mean comes last: write Exponential(%s,0,%s)."),
                          gpss_linter_quote(linter, call->args[0]->span),
                          gpss_linter_quote(linter, call->args[1]->span));
    else
        gpss_notes_advise(linter->notes, _("Write %s(%s). Decimals take a point, not a comma."),
                          gpss_builtin_name(call->builtin), gpss_builtin_arguments(call->builtin));
}

static void check_expression(GpssLinter *linter, const GpssExpr *expr)
{
    if (expr->kind == GPSS_EXPR_OPERATION)
        check_precedence(linter, expr);
    if (expr->kind == GPSS_EXPR_CALL)
        check_domain(linter, expr);
}

void gpss_lint_operands(GpssLinter *linter)
{
    for (int32_t i = 0; i < linter->model->n_blocks; i++)
        check_block(linter, linter->model->blocks[i]);
    gpss_linter_visit_expressions(linter, check_expression);
}
