/* Names that nothing defines, sets or gives a value. */
#include "lang/lint/linter.h"

#include "base/i18n.h"
#include "base/number.h"
#include "lang/dialect.h"
#include "lang/spelling.h"

#include <string.h>

enum {
    FIRST_SYSTEM_NUMBER = 10000
};

static const struct {
    const char *code, *message, *definition;
} undefined[GPSS_N_ENTITY_KINDS] = {
    [GPSS_ENTITY_BLOCK] = {"undefined-label", N_("No block has the label %s."), NULL},
    [GPSS_ENTITY_STORAGE] = {"undefined-storage", N_("The storage %s is not defined."), "STORAGE"},
    [GPSS_ENTITY_TABLE] = {"undefined-table", N_("The table %s is not defined."), "TABLE"},
    [GPSS_ENTITY_MATRIX] = {"undefined-matrix", N_("The matrix %s is not defined."), "MATRIX"},
    [GPSS_ENTITY_FUNCTION] = {"undefined-function", N_("The function %s is not defined."),
                              "FUNCTION"},
    [GPSS_ENTITY_VARIABLE] = {"undefined-variable", N_("The variable %s is not defined."),
                              "VARIABLE"},
};

static const GpssNameUse *use_at(const GpssName *name, guint index)
{
    return &g_array_index(name->uses, GpssNameUse, index);
}

static bool is_used_as(const GpssName *name, GpssEntityKind kind)
{
    return name->entities & (1U << kind);
}

static bool is_defined_as(const GpssName *name, GpssEntityKind kind)
{
    return name->definitions[kind];
}

static bool has_value(const GpssName *name, GpssEntityKind unused)
{
    return name->n_assignments > 0;
}

static bool is_procedure(const GpssName *name, GpssEntityKind unused)
{
    return name->procedure;
}

static bool explain_dialect(GpssLinter *linter, GpssDialectKind kind, const GpssNameUse *use)
{
    g_autofree char *letters = g_strndup(use->name, strcspn(use->name, "0123456789"));
    const char *rest = use->name + strlen(letters);
    const GpssDialectWord *entry =
        rest[strspn(rest, "0123456789")] ? NULL : gpss_dialect_find(kind, letters);

    if (entry)
        gpss_dialect_explain(linter->notes, GPSS_SEVERITY_WARNING, use->span, use->name, entry);
    return entry != NULL;
}

static void warn_undefined(GpssLinter *linter, GpssEntityKind kind, GpssSpan span)
{
    /* The table's messages are literals with one %s each. */
    g_autoptr(GString) message = g_string_new(_(undefined[kind].message));

    g_string_replace(message, "%s", gpss_linter_quote(linter, span), 1);
    gpss_notes_warn(linter->notes, undefined[kind].code, span, "%s", message->str);
}

static void check_defined(GpssLinter *linter, const GpssName *name, const GpssNameUse *use)
{
    GpssEntityKind kind = use->entity;

    if (name->definitions[kind] || name->n_assignments > 0)
        return;
    linter->has_undefined_label |= kind == GPSS_ENTITY_BLOCK;
    if (kind == GPSS_ENTITY_FUNCTION && explain_dialect(linter, GPSS_DIALECT_SNA, use))
        return;
    warn_undefined(linter, kind, use->span);
    if (gpss_linter_suggest(linter, name->name, use->span, kind, is_defined_as))
        return;

    const char *written = gpss_linter_quote(linter, use->span);
    if (kind == GPSS_ENTITY_BLOCK) {
        gpss_notes_advise(linter->notes, _("Put that label before the block that is meant."));
    } else if (use->statement && use->statement->verb == GPSS_VERB_INITIAL &&
               gpss_expr_is_name(use->expr)) {
        g_autofree char *savevalue = g_strconcat("X$", written, NULL);
        gpss_notes_suggest(linter->notes, use->span, savevalue);
    } else {
        gpss_notes_advise(linter->notes, _("Add a line “%s %s …” above START."), written,
                          undefined[kind].definition);
    }
}

static void check_variable_class(GpssLinter *linter, const GpssName *name, const GpssNameUse *use)
{
    const GpssStatement *variable = name->definitions[GPSS_ENTITY_VARIABLE];

    if (!variable || use->expr->kind != GPSS_EXPR_SNA)
        return;

    GpssSna proper = variable->verb == GPSS_VERB_BVARIABLE ? GPSS_SNA_BV : GPSS_SNA_V;
    if (use->expr->sna == proper)
        return;

    const char *written = gpss_linter_quote(linter, use->span);
    g_autofree char *text = g_strdup_printf(use->expr->parenthesised ? "(%s$%s)" : "%s$%s",
                                            gpss_sna_name(proper), written);
    gpss_notes_warn(linter->notes, "wrong-variable-class", use->expr->span,
                    _("%s is defined by %s, so %s cannot read it."), written,
                    gpss_verb_name(variable->verb), gpss_sna_name(use->expr->sna));
    gpss_notes_replace(linter->notes, use->expr->span, text);
}

/* The SNA class that would read the name's entity, or NULL. */
static const char *find_reading_class(const GpssName *name)
{
    const GpssStatement *variable = name->definitions[GPSS_ENTITY_VARIABLE];
    static const GpssSna usual[] = {GPSS_SNA_FN, GPSS_SNA_X, GPSS_SNA_P,  GPSS_SNA_Q,
                                    GPSS_SNA_S,  GPSS_SNA_F, GPSS_SNA_CH, GPSS_SNA_LS};

    if (variable)
        return variable->verb == GPSS_VERB_BVARIABLE ? "BV" : "V";
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++) {
        if (is_used_as(name, gpss_sna_entity(usual[i])))
            return gpss_sna_name(usual[i]);
    }
    return NULL;
}

static void warn_bare_name(GpssLinter *linter, const GpssNameUse *use, const char *class)
{
    const char *written = gpss_linter_quote(linter, use->span);
    g_autofree char *proper = g_strdup_printf("%s$%s", class, written);

    gpss_notes_warn(linter->notes, "bare-name", use->span,
                    _("%s alone is only the number of an entity, not its value."), written);
    gpss_notes_replace(linter->notes, use->span, proper);
}

static void warn_no_value(GpssLinter *linter, const GpssName *name, const GpssNameUse *use)
{
    const char *class = find_reading_class(name);
    const char *written = gpss_linter_quote(linter, use->span);

    if (class) {
        warn_bare_name(linter, use, class);
        return;
    }
    if (explain_dialect(linter, GPSS_DIALECT_SNA, use))
        return;
    gpss_notes_warn(linter->notes, "no-value", use->span, _("%s is never given a value."), written);
    if (gpss_linter_suggest(linter, name->name, use->span, GPSS_ENTITY_NONE, has_value))
        return;
    if (use->statement && use->statement->blank_separated && use->operand > 0) {
        gpss_notes_advise(linter->notes,
                          _("It is read as operand %c. If it begins a comment, put "
                            "a semicolon before it."),
                          'A' + use->operand);
        gpss_notes_fix(linter->notes, gpss_span_start(use->span), "; ");
    } else {
        gpss_notes_advise(linter->notes, _("Add a line “%s %s …” above START."), written, "EQU");
    }
}

static void check_call(GpssLinter *linter, const GpssName *name, const GpssNameUse *use)
{
    const GpssProcedure *procedure = name->procedure;

    if (procedure && procedure->n_arguments == use->expr->n_args)
        return;

    const char *written = gpss_linter_quote(linter, use->span);
    if (procedure) {
        gpss_notes_warn(linter->notes, "argument-count", use->span,
                        P_("%s takes %d argument, not %d.", "%s takes %d arguments, not %d.",
                           procedure->n_arguments),
                        written, procedure->n_arguments, use->expr->n_args);
        gpss_notes_advise(linter->notes, _("See its definition on line %d."), procedure->span.line);
    }
    if (procedure || explain_dialect(linter, GPSS_DIALECT_PROCEDURE, use) ||
        explain_dialect(linter, GPSS_DIALECT_SNA, use))
        return;

    GpssGuess guess = {.word = name->name};
    for (GpssBuiltin builtin = 1; builtin < GPSS_N_BUILTINS; builtin++)
        gpss_guess_offer(&guess, gpss_builtin_name(builtin));
    gpss_notes_warn(linter->notes, "undefined-procedure", use->span, _("There is no procedure %s."),
                    written);
    if (gpss_linter_suggest(linter, name->name, use->span, GPSS_ENTITY_NONE, is_procedure))
        return;
    if (guess.nearest)
        gpss_notes_suggest(linter->notes, use->span, guess.nearest);
    else
        gpss_notes_advise(linter->notes, _("Check its spelling, or define it with PROCEDURE."));
}

/* Whether the statement can create or change the entity, rather than only look at it. */
static bool acts_on_entity(const GpssNameUse *use)
{
    if (!use->statement || use->operand < 0)
        return false;

    GpssVerb verb = use->statement->verb;
    if (verb == GPSS_VERB_INITIAL)
        return true;
    return use->expr == use->statement->operands[use->operand] && gpss_expr_is_name(use->expr) &&
           verb != GPSS_VERB_GATE && verb != GPSS_VERB_QTABLE && verb != GPSS_VERB_LOOP &&
           verb != GPSS_VERB_UNLINK;
}

static bool is_acted_on(const GpssName *name, GpssEntityKind kind)
{
    if (!is_used_as(name, kind))
        return false;
    for (guint i = 0; i < name->uses->len; i++) {
        const GpssNameUse *use = use_at(name, i);
        if (use->entity == kind && acts_on_entity(use))
            return true;
    }
    return false;
}

/* A slip in one use of a name silently makes a second entity, which only that use looks at. */
static void check_only_read(GpssLinter *linter, const GpssName *name)
{
    static const GpssEntityKind kinds[] = {GPSS_ENTITY_FACILITY,  GPSS_ENTITY_QUEUE,
                                           GPSS_ENTITY_CHAIN,     GPSS_ENTITY_SWITCH,
                                           GPSS_ENTITY_SAVEVALUE, GPSS_ENTITY_PARAMETER};

    if (name->n_assignments > 0 || name->definitions[GPSS_ENTITY_BLOCK] ||
        gpss_name_has_use(name, GPSS_USE_DATA))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        GpssEntityKind kind = kinds[i];
        if (!is_used_as(name, kind) || is_acted_on(name, kind) ||
            (kind == GPSS_ENTITY_PARAMETER && linter->model->settings.missing_parameter_is_zero))
            continue;

        const GpssNameUse *use = use_at(name, 0);
        while (use->entity != kind)
            use++;
        gpss_notes_warn(linter->notes, "never-set", use->span,
                        kind == GPSS_ENTITY_PARAMETER
                            ? _("No block sets the parameter %s, and reading it stops the run.")
                            : _("Nothing in the model ever changes %s (%s)."),
                        gpss_linter_quote(linter, use->span), gpss_entity_kind_noun(kind));
        if (!gpss_linter_suggest(linter, name->name, use->span, kind, is_acted_on))
            gpss_notes_advise(linter->notes, _("Check the name, and the SNA class before it."));
    }
}

static void check_label(GpssLinter *linter, const GpssName *name)
{
    const GpssStatement *block = name->definitions[GPSS_ENTITY_BLOCK];
    uint32_t harmless = 1U << GPSS_ENTITY_BLOCK | 1U << GPSS_ENTITY_PARAMETER;

    if (!block || (!(name->entities & ~harmless) && name->n_assignments == 0))
        return;
    gpss_notes_warn(linter->notes, "label-reused", block->label_span,
                    _("The label %s is also the name of an entity or variable; GPSS World may stop "
                      "on that."),
                    gpss_linter_quote(linter, block->label_span));
    gpss_notes_advise(linter->notes, _("Give the label a name of its own."));
}

static bool is_operand_of(const GpssNameUse *use, GpssVerb verb)
{
    return use->statement && use->statement->verb == verb && use->operand == 0 &&
           gpss_expr_is_name(use->statement->operands[0]);
}

static bool is_ever_operand_of(const GpssName *name, GpssVerb verb)
{
    for (guint i = 0; i < name->uses->len; i++) {
        if (is_operand_of(use_at(name, i), verb))
            return true;
    }
    return false;
}

/* SEIZE makes a facility of the same name. That is meant only if both are put to full use, and may
 * be if a run can choose the storage by its number. */
static void check_storage_seized(GpssLinter *linter, const GpssName *name)
{
    const GpssStatement *storage = name->definitions[GPSS_ENTITY_STORAGE];
    double capacity;

    if (!storage || name->n_assignments > 0 || gpss_name_has_use(name, GPSS_USE_DATA) ||
        (gpss_names_evaluate(linter->names, storage->operands[0], &capacity) && capacity == 1))
        return;

    bool is_taken =
        is_ever_operand_of(name, GPSS_VERB_SEIZE) || is_ever_operand_of(name, GPSS_VERB_PREEMPT);
    bool is_freed =
        is_ever_operand_of(name, GPSS_VERB_RELEASE) || is_ever_operand_of(name, GPSS_VERB_RETURN);
    if (is_taken && is_freed && is_ever_operand_of(name, GPSS_VERB_ENTER) &&
        is_ever_operand_of(name, GPSS_VERB_LEAVE))
        return;
    for (guint i = 0; i < name->uses->len; i++) {
        const GpssNameUse *use = use_at(name, i);
        bool takes = is_operand_of(use, GPSS_VERB_SEIZE) || is_operand_of(use, GPSS_VERB_PREEMPT);
        if (!takes && !is_operand_of(use, GPSS_VERB_RELEASE) &&
            !is_operand_of(use, GPSS_VERB_RETURN))
            continue;

        const GpssStatement *block = use->statement;
        gpss_notes_warn(linter->notes, "storage-as-facility", block->verb_span,
                        _("%s is a storage, but %s acts on a separate facility of that name, which "
                          "serves one transaction at a time."),
                        gpss_linter_quote(linter, use->span), gpss_verb_name(block->verb));
        if (block->verb == GPSS_VERB_PREEMPT)
            gpss_notes_advise(linter->notes,
                              _("A storage cannot be preempted. Use a facility for each unit."));
        else
            gpss_notes_replace(linter->notes, block->verb_span, takes ? "ENTER" : "LEAVE");
    }
}

/* Stored by itself, a name passes an entity on; that makes no sense if nothing else mentions it. */
static void check_data(GpssLinter *linter, const GpssName *name, const GpssNameUse *use)
{
    bool computes =
        name->definitions[GPSS_ENTITY_VARIABLE] || name->definitions[GPSS_ENTITY_FUNCTION];
    bool stored = use->statement && use->statement->block;

    if (name->uses->len == 2 && computes && stored && !linter->reads_indirectly)
        warn_bare_name(linter, use, find_reading_class(name));
}

static void check_name(GpssLinter *linter, const GpssName *name)
{
    bool valueless = name->n_assignments == 0 && !name->definitions[GPSS_ENTITY_BLOCK];

    for (guint i = 0; i < name->uses->len; i++) {
        const GpssNameUse *use = use_at(name, i);
        if (gpss_notes_are_full(linter->notes))
            return;
        if (use->kind == GPSS_USE_ENTITY && undefined[use->entity].code)
            check_defined(linter, name, use);
        if (use->kind == GPSS_USE_ENTITY && use->entity == GPSS_ENTITY_VARIABLE)
            check_variable_class(linter, name, use);
        if (use->kind == GPSS_USE_VALUE && valueless)
            warn_no_value(linter, name, use);
        if (use->kind == GPSS_USE_DATA && valueless)
            check_data(linter, name, use);
        if (use->kind == GPSS_USE_CALL)
            check_call(linter, name, use);
    }
    check_only_read(linter, name);
    check_label(linter, name);
    check_storage_seized(linter, name);
}

static void check_number(GpssLinter *linter, GpssEntityKind kind, const GpssExpr *specifier)
{
    double number;

    if (!undefined[kind].code || linter->numbers_unknown[kind] || !gpss_expr_is_plain(specifier) ||
        !gpss_names_evaluate(linter->names, specifier, &number))
        return;
    if (kind == GPSS_ENTITY_BLOCK) {
        if (number <= linter->model->n_blocks)
            return;
        gpss_notes_warn(linter->notes, undefined[kind].code, specifier->span,
                        _("The model has no block number %s."), gpss_number_exact(number).text);
        gpss_notes_advise(linter->notes, _("Use a label: line numbers are not block numbers."));
    } else if (number < FIRST_SYSTEM_NUMBER &&
               !gpss_names_find_definition(linter->names, kind, specifier) &&
               !(specifier->text && gpss_model_find_label(linter->model, specifier->text))) {
        warn_undefined(linter, kind, specifier->span);
        gpss_notes_advise(linter->notes, _("Write Name EQU %s, and under it Name %s."),
                          gpss_number_exact(number).text, undefined[kind].definition);
    }
}

static void check_numbered_sna(GpssLinter *linter, const GpssExpr *expr)
{
    if (expr->kind == GPSS_EXPR_SNA && !expr->indirect && expr->n_args > 0 &&
        gpss_expr_is_number(expr->args[0]))
        check_number(linter, gpss_sna_entity(expr->sna), expr->args[0]);
}

static void check_numbers(GpssLinter *linter)
{
    const GpssModel *model = linter->model;

    for (int32_t i = 0; i < model->n_commands; i++) {
        const GpssStatement *command = model->commands[i];
        GpssExpr label = {.kind = GPSS_EXPR_NAME, .text = command->label};
        double number;

        if (command->label && gpss_names_find(linter->names, command->label)->n_assignments > 0 &&
            !gpss_names_evaluate(linter->names, &label, &number))
            linter->numbers_unknown[gpss_verb_info(command->verb)->defines] = true;
    }
    for (int32_t i = 0; i < model->n_blocks; i++) {
        for (int32_t j = 0; j < GPSS_MAX_OPERANDS; j++) {
            if (model->blocks[i]->operands[j])
                check_number(linter, gpss_statement_describe_operand(model->blocks[i], j).entity,
                             model->blocks[i]->operands[j]);
        }
    }
    gpss_linter_visit_expressions(linter, check_numbered_sna);
}

static void note_indirection(GpssLinter *linter, const GpssExpr *expr)
{
    GpssEntityKind kind = expr->indirect ? gpss_sna_entity(expr->sna) : GPSS_ENTITY_NONE;

    linter->reads_indirectly |= kind == GPSS_ENTITY_VARIABLE || kind == GPSS_ENTITY_FUNCTION;
}

void gpss_lint_names(GpssLinter *linter)
{
    const GPtrArray *all = gpss_names_list(linter->names);

    gpss_linter_visit_expressions(linter, note_indirection);
    for (guint i = 0; i < all->len; i++) {
        const GpssName *name = all->pdata[i];
        if (!g_hash_table_contains(linter->unseen, name->name))
            check_name(linter, name);
    }
    if (linter->model->n_errors == 0)
        check_numbers(linter);
}
