/* Commands that run at another time than they seem to, and random functions. */
#include "lang/lint/linter.h"

#include "base/i18n.h"
#include "base/number.h"

static bool starts_run(GpssVerb verb)
{
    return verb == GPSS_VERB_START || verb == GPSS_VERB_STEP || verb == GPSS_VERB_CONDUCT ||
           verb == GPSS_VERB_CONTINUE;
}

static void check_rising(GpssLinter *linter, const GpssStatement *function)
{
    for (int32_t i = 1; i < function->n_points; i++) {
        const GpssExpr *y = function->points[i].y, *before = function->points[i - 1].y;
        if (!gpss_expr_is_number(y) || !gpss_expr_is_number(before) || y->number >= before->number)
            continue;
        gpss_notes_warn(linter->notes, "function-falls", y->span,
                        _("The value falls from %s to %s here, but an inverse distribution "
                          "function only rises."),
                        gpss_linter_quote(linter, before->span),
                        gpss_linter_quote(linter, y->span));
        gpss_notes_advise(linter->notes, _("Check both values for a lost digit or decimal point."));
        return;
    }
}

static void check_random_function(GpssLinter *linter, const GpssStatement *function)
{
    bool continuous = function->function_type == 'C';
    const GpssExpr *edge = function->points[continuous ? 0 : function->n_points - 1].x;

    if (continuous)
        check_rising(linter, function);
    if (!gpss_expr_is_number(edge) || edge->number == (continuous ? 0 : 1))
        return;
    gpss_notes_warn(linter->notes, "function-range", edge->span,
                    continuous ? _("A random function of type C should start at probability 0.")
                               : _("The last cumulative probability should be 1."));
    gpss_notes_advise(linter->notes,
                      _("Write each point as the cumulative probability, then the value."));
}

static bool needs_xact(const GpssExpr *expr)
{
    return expr->kind == GPSS_EXPR_SNA && (expr->indirect || gpss_sna_needs_xact(expr->sna));
}

static void check_rmult(GpssLinter *linter, const GpssStatement *command)
{
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++) {
        const GpssExpr *sna = gpss_expr_find(command->operands[i], needs_xact);
        if (!sna)
            continue;
        gpss_notes_warn(linter->notes, "rmult-reads-transaction", sna->span,
                        _("RMULT is a command: it runs once, when there is no transaction, so "
                          "this seed is skipped."));
        gpss_notes_advise(linter->notes, _("Give a number as the seed, or remove the line."));
        return;
    }
}

/* One run's worth of commands at a time: a CLEAR matters if no INITIAL follows it before the run.
 */
static void check_clears(GpssLinter *linter)
{
    const GpssStatement *initial = NULL, *clear = NULL;

    for (int32_t i = 0; i < linter->model->n_commands; i++) {
        const GpssStatement *command = linter->model->commands[i];
        double value = 1;

        if (command->verb == GPSS_VERB_INITIAL) {
            gpss_names_evaluate(linter->names, command->operands[1], &value);
            initial = value != 0 ? command : initial;
            clear = NULL;
        } else if (command->verb == GPSS_VERB_CLEAR && initial &&
                   gpss_statement_get_keyword(command, 0) != GPSS_KEYWORD_OFF) {
            clear = command;
        } else if (starts_run(command->verb) && clear) {
            gpss_notes_warn(
                linter->notes, "clear-undoes-initial", clear->span,
                _("CLEAR zeroes what INITIAL set on line %d, and INITIAL does not run again."),
                initial->span.line);
            gpss_notes_advise(linter->notes, _("Repeat the INITIAL after it, or write CLEAR OFF."));
            initial = clear = NULL;
        }
    }
}

static void check_order(GpssLinter *linter, const GpssStatement *command, bool run_before,
                        bool run_after)
{
    const GpssVerbInfo *verb = gpss_verb_info(command->verb);
    bool prepares =
        verb->needs_label || command->verb == GPSS_VERB_INITIAL || command->verb == GPSS_VERB_RMULT;

    if (run_before && (command->verb == GPSS_VERB_SHOW || command->verb == GPSS_VERB_HALT)) {
        gpss_notes_warn(linter->notes, "runs-first", command->verb_span,
                        _("%s in a model acts at once, before START, wherever it stands."),
                        verb->name);
        gpss_notes_advise(linter->notes, _("Remove it, and send it as a command after the run."));
    } else if (run_before && !run_after && prepares) {
        gpss_notes_warn(linter->notes, "below-start", command->span,
                        _("This %s stands below the last START, so the run does not see it."),
                        verb->name);
        gpss_notes_advise(linter->notes, _("Move it above START."));
    }
}

void gpss_lint_commands(GpssLinter *linter)
{
    const GpssModel *model = linter->model;
    int32_t last_run = model->n_commands - 1;
    bool has_run = false;

    while (last_run >= 0 && !starts_run(model->commands[last_run]->verb))
        last_run--;
    for (int32_t i = 0; i < model->n_commands; i++) {
        const GpssStatement *command = model->commands[i];

        if (command->verb == GPSS_VERB_FUNCTION &&
            gpss_expr_is_sna(command->operands[0], GPSS_SNA_RN))
            check_random_function(linter, command);
        if (command->verb == GPSS_VERB_RMULT)
            check_rmult(linter, command);
        if (model->n_errors == 0)
            check_order(linter, command, has_run, i < last_run);
        has_run |= starts_run(command->verb);
    }
    if (model->n_errors == 0)
        check_clears(linter);
}
