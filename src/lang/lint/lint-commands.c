/* Commands that run at another time than they seem to, and random functions. */
#include "lang/lint/linter.h"

#include "base/i18n.h"

#include <string.h>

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

static void check_rmult(GpssLinter *linter, const GpssStatement *command)
{
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++) {
        const GpssExpr *sna = gpss_expr_find(command->operands[i], gpss_expr_reads_xact);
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

/* Keeps, by name, a GENERATE whose first arrival depends on that name. */
static void note_generate_use(const GpssNameUse *use, void *generates)
{
    if (!use->statement || use->statement->verb != GPSS_VERB_GENERATE || use->operand < 0)
        return;
    const GpssExpr *first = use->statement->operands[2];
    if (use->operand >= 2 || !gpss_expr_is_number(first) || first->number == 0)
        g_hash_table_insert(generates, (void *)use->name, (void *)use->statement);
}

/* The name that a command gives a value or a formula, or NULL. */
static const char *name_set_by(const GpssStatement *command)
{
    const GpssExpr *target = command->operands[0];

    if (command->verb == GPSS_VERB_INITIAL)
        return (target->n_args ? target->args[0] : target)->text;
    return command->verb == GPSS_VERB_STORAGE ? NULL : command->label;
}

static void check_late_definitions(GpssLinter *linter)
{
    g_autoptr(GHashTable) generates = g_hash_table_new(g_str_hash, g_str_equal);
    const GpssStatement *clear = NULL;
    bool has_run = false;

    gpss_model_walk_names(linter->model, note_generate_use, generates);
    for (int32_t i = 0; i < linter->model->n_commands; i++) {
        const GpssStatement *command = linter->model->commands[i];
        has_run |= starts_run(command->verb);
        if (command->verb == GPSS_VERB_CLEAR || starts_run(command->verb))
            clear = has_run && command->verb == GPSS_VERB_CLEAR ? command : NULL;

        const char *name = clear ? name_set_by(command) : NULL;
        const GpssStatement *generate = name ? g_hash_table_lookup(generates, name) : NULL;
        if (!generate)
            continue;
        gpss_notes_warn(linter->notes, "after-clear", command->span,
                        _("This comes too late for the first arrival at the GENERATE on line %d: "
                          "CLEAR has already scheduled it."),
                        generate->span.line);
        gpss_notes_advise(linter->notes,
                          _("Move it above CLEAR; for an INITIAL, also write CLEAR OFF."));
    }
}

static void warn_command_file(GpssLinter *linter, const GpssStatement *block)
{
    const GpssModelFile *file = &linter->model->files[block->span.file];

    linter->includes_command_file = true;
    gpss_notes_warn(linter->notes, "command-file-in-model", file->included_at,
                    _("Included here, the %s on line %d of “%s” becomes a block of the model, and "
                      "does not act between the runs."),
                    gpss_verb_name(block->verb), block->span.line, file->name);
    gpss_notes_advise(linter->notes,
                      _("Let an experiment include the file; or remove this line, and "
                        "type it as a command."));
    if (file->included_at.file == 0 && !strchr(file->name, '"'))
        gpss_notes_fix(
            linter->notes, file->included_at,
            "EXPERIMENT Series_%d() DoCommand(\"INCLUDE \"\"%s\"\"\");\n%*sCONDUCT Series_%d()",
            block->span.file, file->name, file->included_at.column - 1, "", block->span.file);
}

/* A file of runs with blocks between them, which is meant to be included by a typed command. Its
 * first block follows a START of its own, and is no way in for a transaction. */
static void check_command_files(GpssLinter *linter)
{
    const GpssModel *model = linter->model;
    g_autofree bool *has_run = g_new0(bool, model->n_files),
                    *has_block = g_new0(bool, model->n_files);

    for (int32_t i = 0, n_commands = 0; i < model->n_blocks; i++) {
        const GpssStatement *block = model->blocks[i];
        int32_t file = block->span.file;

        for (; n_commands < block->n_commands_above; n_commands++)
            has_run[model->commands[n_commands]->span.file] |=
                starts_run(model->commands[n_commands]->verb);
        if (file > 0 && has_run[file] && !has_block[file] && !block->label &&
            block->verb != GPSS_VERB_GENERATE)
            warn_command_file(linter, block);
        has_block[file] = true;
    }
}

static bool may_read_results(const GpssExpr *expr)
{
    return expr->kind == GPSS_EXPR_SNA || expr->kind == GPSS_EXPR_CALL ||
           expr->kind == GPSS_EXPR_ELEMENT;
}

static void check_order(GpssLinter *linter, const GpssStatement *command, bool run_before,
                        bool run_after)
{
    const GpssVerbInfo *verb = gpss_verb_info(command->verb);
    bool prepares =
        verb->needs_label || command->verb == GPSS_VERB_INITIAL || command->verb == GPSS_VERB_RMULT;

    if (command->verb == GPSS_VERB_EQU && gpss_expr_find(command->operands[0], may_read_results))
        return;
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
    if (model->n_errors == 0) {
        check_clears(linter);
        check_late_definitions(linter);
        check_command_files(linter);
    }
}
