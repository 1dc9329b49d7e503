#include "study/expression.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/lists.h"
#include "lang/names.h"
#include "lang/outcomes.h"
#include "lang/shifts.h"
#include "study/entities.h"
#include "study/spread.h"

#include <math.h>

enum {
    /* Measures that each name the one before twice would double at every step. */
    LONGEST_EXPRESSION = 20000
};

const GpssStatement *gpss_study_find_constant(const GpssModel *model, const char *name)
{
    const GpssStatement *found = NULL;
    for (int32_t i = 0; i < model->n_commands; i++) {
        const GpssStatement *command = model->commands[i];
        if (!command->label || g_ascii_strcasecmp(command->label, name) != 0)
            continue;
        if (command->verb == GPSS_VERB_STORAGE)
            return command;
        if (command->verb == GPSS_VERB_EQU)
            found = command;
    }
    return found;
}

typedef struct {
    const GpssStudy *study;
    const GpssStudyModel *subject;
    const char *text, *rest;
    GString *out;
    GError *error;
} Expansion;

static char *spell_out(const Expansion *expansion, const char *name)
{
    const GpssStatement *constant = gpss_study_find_constant(expansion->subject->model, name);
    const char *spelled = gpss_model_spell(expansion->subject->model, name);
    if (constant)
        return constant->verb == GPSS_VERB_STORAGE
                   ? g_strdup_printf("(S$%s+R$%s)", spelled, spelled)
                   : NULL;
    int measure = gpss_study_find_measure(expansion->study, name);
    const char *expression = measure < 0 ? NULL : expansion->subject->expressions[measure];
    return expression ? g_strdup_printf("(%s)", expression) : NULL;
}

int gpss_study_find_function(const GpssModel *model, const GpssExpr *expr, const char *const *names,
                             int count)
{
    for (int i = 0; i < count; i++) {
        if (gpss_model_calls_own_function(model, expr, names[i]))
            return i;
    }
    return -1;
}

static bool names_outcome(const GpssExpr *which, const GpssOutcome *outcome)
{
    if (gpss_expr_is_name(which))
        return outcome->place && g_ascii_strcasecmp(outcome->place, which->text) == 0;
    return gpss_expr_is_literal(which, outcome->ordinal);
}

static char *spell_out_outcome(const GpssModel *model, const GpssExpr *call, int kind,
                               GError **error)
{
    g_autoptr(GArray) outcomes = gpss_model_list_outcomes(model);
    g_autoptr(GString) known = g_string_new(NULL);
    const GpssOutcome *found = NULL;
    guint n_found = 0;
    for (guint i = 0; i < outcomes->len; i++) {
        const GpssOutcome *outcome = &g_array_index(outcomes, GpssOutcome, i);
        if ((int)outcome->kind != kind)
            continue;
        gpss_list_append(known, ", ", "%s", outcome->call);
        if (call->n_args == 1 && names_outcome(call->args[0], outcome) && !n_found++)
            found = outcome;
    }
    if (n_found == 1)
        return g_strdup_printf("(%s)", found->formula);
    if (known->len)
        gpss_refuse(error, _("Write one of those that the model has: %s."), known->str);
    else
        gpss_refuse(
            error, "%s",
            kind == GPSS_OUTCOME_LOST
                ? _("No refusal is found in the model. Divide its own counts, as in N$Lost/N$Came.")
                : _("No end of service is found in the model. Divide a count by the time, as in "
                    "N$Done/C1."));
    return NULL;
}

static void replace(Expansion *expansion, GpssSpan span, const char *text)
{
    if (!text || expansion->out->len > LONGEST_EXPRESSION)
        return;
    const char *start = g_utf8_offset_to_pointer(expansion->text, span.column - 1);
    g_string_append_len(expansion->out, expansion->rest, start - expansion->rest);
    g_string_append(expansion->out, text);
    expansion->rest = g_utf8_offset_to_pointer(start, span.length);
}

static bool is_server(const GpssModel *model, const GpssExpr *which)
{
    g_autoptr(GpssNames) names = gpss_names_new(model);
    GpssExpr facility = {GPSS_EXPR_SNA, .sna = GPSS_SNA_FR, .n_args = 1, .args = &which};
    return (gpss_expr_is_name(which) || which->kind == GPSS_EXPR_INTEGER) &&
           (gpss_names_find_definition(names, GPSS_ENTITY_STORAGE, which) ||
            !gpss_study_lacks_entity(model, names, &facility));
}

static void expand_names(Expansion *expansion, const GpssExpr *expr)
{
    const GpssModel *model = expansion->subject->model;
    if (gpss_expr_is_busy_on_duty(model, expr)) {
        if (!expansion->error && !is_server(model, expr->args[0]))
            gpss_refuse(&expansion->error,
                        _("Give %s the name or the number of a facility or a storage."),
                        GPSS_BUSY_ON_DUTY);
        return;
    }
    int spread = gpss_study_find_function(model, expr, gpss_spread_functions, GPSS_N_SPREADS);
    if (spread >= 0) {
        g_autofree char *source =
            expansion->error ? NULL
                             : gpss_spread_check_call(model, expr, spread, &expansion->error);
        if (source) {
            replace(expansion, expr->args[0]->span, source);
            expand_names(expansion, expr->args[1]);
        }
        return;
    }
    int kind = gpss_study_find_function(model, expr, gpss_outcome_functions, GPSS_N_OUTCOME_KINDS);
    if (kind >= 0) {
        g_autofree char *formula =
            expansion->error ? NULL : spell_out_outcome(model, expr, kind, &expansion->error);
        replace(expansion, expr->span, formula);
        return;
    }
    g_autofree char *spelled =
        expr->kind == GPSS_EXPR_NAME ? spell_out(expansion, expr->text) : NULL;
    replace(expansion, expr->name_span, spelled);
    /* The first argument of an SNA is an entity, not a value. */
    for (int32_t i = expr->kind == GPSS_EXPR_SNA ? 1 : 0; i < expr->n_args; i++)
        expand_names(expansion, expr->args[i]);
}

char *gpss_study_expand(const GpssStudy *study, const GpssStudyModel *subject, const GpssSim *sim,
                        const char *text, GError **error)
{
    g_autofree char *line = g_strdelimit(g_strdup(text), "\r\n", ' ');
    g_autoptr(GpssModel) parsed = gpss_model_new_expression(line, &subject->model->settings);
    if (!gpss_model_check(parsed, error))
        return NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    Expansion expansion = {study, subject, parsed->files[0].text, parsed->files[0].text, out};
    expand_names(&expansion, parsed->commands[0]->operands[0]);
    if (expansion.error) {
        g_propagate_error(error, expansion.error);
        return NULL;
    }
    g_string_append(out, expansion.rest);
    if (out->len > LONGEST_EXPRESSION)
        return gpss_refuse(error, _("The expression is too long. Make part of it a VARIABLE."));
    g_autofree char *stand_in = gpss_spread_dup_stand_in(subject->model, out->str);
    g_autoptr(GpssWatch) watch = gpss_watch_new(sim, stand_in, error);
    return watch ? g_strdup(out->str) : NULL;
}

/* `*names` is made when it is first needed. */
static bool is_fixed(const GpssModel *model, GpssNames **names, const GpssExpr *expr)
{
    if (expr->kind == GPSS_EXPR_NAME) {
        if (!*names)
            *names = gpss_names_new(model);
        const GpssName *name = gpss_names_find(*names, expr->text);
        return name && name->n_assignments <= 1 && name->definitions[GPSS_ENTITY_NONE];
    }
    if (expr->kind != GPSS_EXPR_OPERATION &&
        !(expr->kind == GPSS_EXPR_CALL && expr->builtin != GPSS_BUILTIN_NONE))
        return gpss_expr_is_number(expr);
    /* A storage's capacity, as spell_out() writes it. */
    if (gpss_expr_is_operation(expr, GPSS_OP_ADD) && gpss_expr_is_sna(expr->args[0], GPSS_SNA_S) &&
        gpss_expr_is_sna(expr->args[1], GPSS_SNA_R))
        return gpss_expr_equal(expr->args[0]->args[0], expr->args[1]->args[0]);
    bool fixed = true;
    for (int32_t i = 0; fixed && i < expr->n_args; i++)
        fixed = is_fixed(model, names, expr->args[i]);
    return fixed;
}

GpssMeasureKind gpss_study_classify(const GpssModel *model, const char *expression)
{
    static const GpssSna counts[] = {GPSS_SNA_N,  GPSS_SNA_FC, GPSS_SNA_SC, GPSS_SNA_QC,
                                     GPSS_SNA_CC, GPSS_SNA_TC, GPSS_SNA_X,  GPSS_SNA_MX};
    g_autoptr(GpssModel) parsed = gpss_model_new_expression(expression, &model->settings);
    const GpssExpr *expr = parsed->commands[0]->operands[0];
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        if (gpss_expr_is_sna(expr, counts[i]))
            return GPSS_MEASURE_COUNT;
    }
    g_autoptr(GpssNames) names = NULL;
    return is_fixed(model, &names, expr) ? GPSS_MEASURE_FIXED : GPSS_MEASURE_ANY;
}

double gpss_study_evaluate(GpssSim *sim, const char *expression, GpssWatch **watch, GError **error)
{
    g_autoptr(GpssWatch) own = NULL;
    watch = watch ? watch : &own;
    if (!*watch)
        *watch = gpss_watch_new(sim, expression, error);
    GpssValue value;
    if (!*watch || !gpss_watch_evaluate(*watch, sim, 0, &value, error))
        return NAN;
    if ((value.kind == GPSS_VALUE_INTEGER || value.kind == GPSS_VALUE_REAL) &&
        isfinite(value.number))
        return value.number;
    g_set_error_literal(error, GPSS_ERROR, GPSS_ERROR_STOP,
                        _("The expression does not give a number."));
    return NAN;
}
