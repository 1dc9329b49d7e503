#include "lang/editing/constants.h"

#include "base/error.h"
#include "base/i18n.h"
#include "lang/editing/uses.h"

#include <string.h>

static void collect(GArray *literals, GpssLiteral place, const GpssExpr *expr)
{
    if (!expr)
        return;
    place.expr = expr;
    if (gpss_expr_is_number(expr))
        g_array_append_val(literals, place);
    /* The 1 of P1 is a part of the word. */
    for (int32_t i = expr->kind == GPSS_EXPR_SNA ? 1 : 0; i < expr->n_args; i++)
        collect(literals, place, expr->args[i]);
}

static void collect_in_statement(GArray *literals, const GpssStatement *statement)
{
    if (statement->verb == GPSS_VERB_EQU && gpss_expr_is_number(statement->operands[0]))
        return;
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++)
        collect(literals, (GpssLiteral){NULL, statement, i}, statement->operands[i]);
    for (int32_t i = 0; i < statement->n_points; i++)
        collect(literals, (GpssLiteral){NULL, statement, -1}, statement->points[i].y);
}

static void collect_in_plus(GArray *literals, const GpssPlus *plus)
{
    collect(literals, (GpssLiteral){.operand = -1}, plus->value);
    for (int32_t i = 0; i < plus->n_children; i++)
        collect_in_plus(literals, plus->children[i]);
}

static int compare_literals(gconstpointer a, gconstpointer b)
{
    return gpss_span_compare(((const GpssLiteral *)a)->expr->span,
                             ((const GpssLiteral *)b)->expr->span);
}

static bool is_first(const GpssModel *model, GpssSpan span)
{
    return model->files[span.file].first == span.file;
}

GArray *gpss_literals_list(const GpssModel *model)
{
    GArray *literals = g_array_new(FALSE, FALSE, sizeof(GpssLiteral));
    for (int32_t i = 0; i < model->n_statements; i++)
        if (is_first(model, model->statements[i]->span))
            collect_in_statement(literals, model->statements[i]);
    for (int32_t i = 0; i < model->n_procedures; i++)
        if (is_first(model, model->procedures[i]->span))
            collect_in_plus(literals, model->procedures[i]->body);
    g_array_sort(literals, compare_literals);
    return literals;
}

const GpssLiteral *gpss_literals_find(const GArray *literals, GpssSpan at)
{
    for (guint i = 0; i < literals->len; i++) {
        const GpssLiteral *literal = &g_array_index(literals, GpssLiteral, i);
        if (gpss_span_touches(literal->expr->span, at))
            return literal;
    }
    return NULL;
}

static const char *choose_stem(const GpssLiteral *literal)
{
    bool first = literal->operand == 0, second = literal->operand == 1;
    switch (literal->statement ? literal->statement->verb : GPSS_N_VERBS) {
    case GPSS_VERB_GENERATE:
        return first ? "Interval" : second ? "IntervalSpread" : "Constant";
    case GPSS_VERB_ADVANCE:
        return first ? "Service" : "ServiceSpread";
    case GPSS_VERB_STORAGE:
        return "Capacity";
    case GPSS_VERB_TEST:
        return "Limit";
    case GPSS_VERB_TRANSFER:
        return first ? "Share" : "Constant";
    default:
        return "Constant";
    }
}

char *gpss_literal_suggest_name(const GpssModel *model, const GpssLiteral *literal)
{
    const char *stem = choose_stem(literal);
    char *name = g_strdup(stem);
    for (int number = 2; !gpss_check_new_name(model, name, NULL); number++) {
        g_free(name);
        name = g_strdup_printf("%s_%d", stem, number);
    }
    return name;
}

static const GpssStatement *find_first(const GpssModel *model, int32_t file)
{
    for (int32_t i = 0; i < model->n_statements; i++)
        if (model->statements[i]->span.file == file)
            return model->statements[i];
    return NULL;
}

/* The line above which the EQU goes: under the constants that open the model, if there are any.
 * `neighbour` is the statement to line it up with, or NULL. */
static int choose_line(const GpssModel *model, GpssSpan use, const GpssStatement **neighbour)
{
    *neighbour = find_first(model, use.file);
    int line = *neighbour ? MIN((*neighbour)->span.line, use.line) : use.line;
    for (int32_t i = 0; i < model->n_procedures; i++)
        if (model->procedures[i]->span.file == use.file)
            line = MIN(line, model->procedures[i]->first_line);
    for (int32_t i = 0; i < model->n_commands && line < use.line; i++) {
        const GpssStatement *command = model->commands[i];
        if (command->verb == GPSS_VERB_EQU && command->span.file == use.file &&
            command->span.line == line) {
            *neighbour = command;
            line++;
        }
    }
    return line;
}

static gssize find_offset(const char *text, int line, int column)
{
    const char *at = text;
    while (--line > 0)
        at = strchr(at, '\n') + 1;
    return g_utf8_offset_to_pointer(at, column - 1) - text;
}

static char *format_definition(const char *text, const GpssStatement *neighbour, const char *name,
                               const char *value)
{
    if (!neighbour)
        return g_strdup_printf("%s EQU %s\n", name, value);
    int verb = neighbour->verb_span.column;
    if (verb > 1 && text[find_offset(text, neighbour->span.line, verb - 1)] == '\t')
        return g_strdup_printf("%s\tEQU\t%s\n", name, value);
    int gap = neighbour->operands[0] ? neighbour->operands[0]->span.column - verb : 0;
    return g_strdup_printf("%-*s %-*s %s\n", MAX(verb - 2, 0), name, MAX(gap - 1, 0), "EQU", value);
}

static GpssEdits *rewrite(const GpssModel *model, const GpssExpr *number, const char *name)
{
    g_autofree char *written = gpss_model_dup_text(model, number->span);
    g_autofree char *use = g_strdup_printf(number->parenthesised ? "(%s)" : "%s", name);
    GpssEdits *edits = gpss_edits_new_replacing(model, number->span, use);

    const GpssStatement *neighbour;
    int line = choose_line(model, number->span, &neighbour);
    g_autofree char *definition =
        format_definition(model->files[number->span.file].text, neighbour, name,
                          g_strstrip(g_strdelimit(written, "()", ' ')));
    gpss_edits_replace(edits, (GpssSpan){number->span.file, line, 1, 0}, definition);
    return edits;
}

static GpssModel *translate_edited(const GpssEdits *edits, const GpssFiles *folders)
{
    const GpssModel *model = edits->model;
    g_autoptr(GpssFiles) files = folders ? gpss_files_new_like(folders) : NULL;
    for (int32_t i = 1; files && i < model->n_files; i++) {
        g_autofree char *included = gpss_edits_apply(edits, i);
        gpss_files_set_text(files, model->files[i].path, included);
    }
    g_autofree char *text = gpss_edits_apply(edits, 0);
    return gpss_model_new(text, model->files[0].name, &model->settings, files);
}

GpssEdits *gpss_name_literal(const GpssModel *model, GpssSpan at, const char *name,
                             GpssFiles *files, GError **error)
{
    g_autoptr(GArray) literals = gpss_literals_list(model);
    const GpssLiteral *literal = gpss_literals_find(literals, at);
    if (!literal)
        return gpss_refuse(error,
                           _("Put the cursor on a number that has no name yet, in a line that "
                             "has no errors."));
    if (!gpss_check_new_name(model, name, error))
        return NULL;
    g_autoptr(GpssEdits) edits = rewrite(model, literal->expr, name);
    g_autoptr(GpssModel) changed = translate_edited(edits, files);
    if (changed->n_errors > model->n_errors)
        return gpss_refuse(error, _("GPSS takes only a number here, not a name."));
    return g_steal_pointer(&edits);
}
