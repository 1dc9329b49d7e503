#include "debug/inspect/condition.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "replay/watch-value.h"

enum {
    MAX_VALUES = 8
};

typedef struct {
    GpssSim *sim;
    const GpssModel *model;
    int64_t xact;
    GString *text;
    GPtrArray *terms; /* the texts whose values are worth telling */
} Explanation;

static void collect_terms(Explanation *explanation, const GpssExpr *expr)
{
    if (expr->kind != GPSS_EXPR_SNA && expr->kind != GPSS_EXPR_NAME &&
        expr->kind != GPSS_EXPR_ELEMENT) {
        for (int32_t i = 0; i < expr->n_args; i++)
            collect_terms(explanation, expr->args[i]);
        return;
    }

    g_autofree char *term = gpss_model_dup_text(explanation->model, expr->span);
    if (explanation->terms->len < MAX_VALUES &&
        !g_ptr_array_find_with_equal_func(explanation->terms, term, g_str_equal, NULL))
        g_ptr_array_add(explanation->terms, g_steal_pointer(&term));
}

static void tell_values(const Explanation *explanation)
{
    g_autoptr(GString) values = g_string_new(NULL);

    for (guint i = 0; i < explanation->terms->len; i++) {
        const char *term = explanation->terms->pdata[i];
        g_autoptr(GpssWatchValue) reading =
            gpss_watch_value_take(explanation->sim, term, explanation->xact);

        if (reading->text)
            gpss_list_append(values, "; ", "%s = %s", term, reading->text);
    }
    if (values->len > 0) {
        g_string_append_c(explanation->text, ' ');
        g_string_append_printf(explanation->text, _("Now %s."), values->str);
    }
}

/* The expression of the Boolean variable that an operand names, or NULL. */
static const GpssExpr *find_definition(const GpssModel *model, const GpssExpr *operand)
{
    if (!gpss_expr_is_sna(operand, GPSS_SNA_BV) || operand->indirect ||
        operand->args[0]->kind != GPSS_EXPR_NAME)
        return NULL;
    for (int32_t i = model->n_commands - 1; i >= 0; i--) {
        const GpssStatement *command = model->commands[i];

        if (command->verb == GPSS_VERB_BVARIABLE &&
            g_strcmp0(command->label, operand->args[0]->text) == 0)
            return command->operands[0];
    }
    return NULL;
}

static void tell_false_parts(Explanation *explanation, const GpssExpr *expr)
{
    if (gpss_expr_is_operation(expr, GPSS_OP_AND)) {
        tell_false_parts(explanation, expr->args[0]);
        tell_false_parts(explanation, expr->args[1]);
        return;
    }

    g_autofree char *part = gpss_model_dup_text(explanation->model, expr->span);
    g_autoptr(GpssWatchValue) reading =
        gpss_watch_value_take(explanation->sim, part, explanation->xact);
    if (reading->number == 0) {
        g_string_append_c(explanation->text, ' ');
        g_string_append_printf(explanation->text, _("Within it, %s is false."), part);
        collect_terms(explanation, expr);
    }
}

static char *explain_test(GpssSim *sim, const GpssStatement *test, int64_t xact)
{
    g_autoptr(GPtrArray) terms = g_ptr_array_new_with_free_func(g_free);
    Explanation explanation = {sim, gpss_sim_get_model(sim), xact, g_string_new(NULL), terms};
    g_autofree char *left = gpss_model_dup_text(explanation.model, test->operands[0]->span);
    g_autofree char *right = gpss_model_dup_text(explanation.model, test->operands[1]->span);

    g_string_printf(explanation.text, _("The condition %s %s %s is false."), left,
                    gpss_keyword_sign(test->op), right);
    for (int i = 0; i < 2; i++) {
        const GpssExpr *definition = find_definition(explanation.model, test->operands[i]);

        collect_terms(&explanation, test->operands[i]);
        if (definition)
            tell_false_parts(&explanation, definition);
    }
    tell_values(&explanation);
    return g_string_free(explanation.text, FALSE);
}

static char *explain_gate(GpssKeyword state, const char *entity)
{
    switch (state) {
    case GPSS_KEYWORD_U:
        return g_strdup_printf(_("Facility %s is idle."), entity);
    case GPSS_KEYWORD_NU:
        return g_strdup_printf(_("Facility %s is busy."), entity);
    case GPSS_KEYWORD_I:
        return g_strdup_printf(_("Facility %s is not preempted."), entity);
    case GPSS_KEYWORD_NI:
        return g_strdup_printf(_("Facility %s is preempted."), entity);
    case GPSS_KEYWORD_FV:
        return g_strdup_printf(_("Facility %s is unavailable."), entity);
    case GPSS_KEYWORD_FNV:
        return g_strdup_printf(_("Facility %s is available."), entity);
    case GPSS_KEYWORD_SE:
        return g_strdup_printf(_("Storage %s is not empty."), entity);
    case GPSS_KEYWORD_SNE:
        return g_strdup_printf(_("Storage %s is empty."), entity);
    case GPSS_KEYWORD_SF:
        return g_strdup_printf(_("Storage %s is not full."), entity);
    case GPSS_KEYWORD_SNF:
        return g_strdup_printf(_("Storage %s is full."), entity);
    case GPSS_KEYWORD_SV:
        return g_strdup_printf(_("Storage %s is unavailable."), entity);
    case GPSS_KEYWORD_SNV:
        return g_strdup_printf(_("Storage %s is available."), entity);
    case GPSS_KEYWORD_LS:
        return g_strdup_printf(_("Logic switch %s is off."), entity);
    case GPSS_KEYWORD_LR:
        return g_strdup_printf(_("Logic switch %s is on."), entity);
    case GPSS_KEYWORD_M:
        return g_strdup_printf(_("No member of its assembly set waits in block %s."), entity);
    default:
        return g_strdup_printf(_("A member of its assembly set waits in block %s."), entity);
    }
}

char *gpss_explain_condition(GpssSim *sim, const GpssStatement *block, int64_t xact)
{
    if (block->verb == GPSS_VERB_TEST)
        return explain_test(sim, block, xact);

    const GpssExpr *operand = block->operands[0];
    if (operand->kind == GPSS_EXPR_NAME)
        return explain_gate(block->op, operand->text);

    g_autofree char *text = gpss_model_dup_text(gpss_sim_get_model(sim), operand->span);
    g_autoptr(GpssWatchValue) number = gpss_watch_value_take(sim, text, xact);
    return explain_gate(block->op, number->text ? number->text : text);
}
