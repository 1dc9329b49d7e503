#include "lang/building/times.h"

#include "base/i18n.h"
#include "base/number.h"
#include "lang/editing/curve.h"

#include <math.h>
#include <string.h>

char *gpss_number_to_operand(double number)
{
    GString *text = g_string_new(gpss_number_fixed(number, 9).text);
    while (strchr(text->str, '.') && strchr("0.", text->str[text->len - 1]))
        g_string_truncate(text, text->len - 1);
    return g_string_free(text, FALSE);
}

static char *number_to_value(double number)
{
    g_autofree char *rounded = gpss_number_to_operand(number);
    return g_strdup(gpss_number_editable(g_ascii_strtod(rounded, NULL)).text);
}

char *gpss_operand_to_value(const GpssModel *model, const GpssExpr *operand)
{
    if (!operand)
        return NULL;
    return gpss_expr_is_number(operand) ? number_to_value(operand->number)
                                        : gpss_model_dup_text(model, operand->span);
}

double gpss_value_evaluate(const GpssNames *names, const char *value)
{
    double number;
    if (!value)
        return NAN;
    if (gpss_number_parse(value, &number))
        return number;
    g_autofree char *upper = g_strstrip(g_ascii_strup(value, -1));
    GpssExpr name = {.kind = GPSS_EXPR_NAME, .text = upper};
    return gpss_names_evaluate(names, &name, &number) ? number : NAN;
}

char *gpss_value_to_operand(GpssRewrite *rewrite, const char *value, const char *name, double least,
                            bool whole)
{
    double number = gpss_value_evaluate(rewrite->names, value), typed;
    if (number >= least && number <= INT32_MAX && (!whole || number == floor(number)))
        return gpss_number_parse(value, &typed) ? gpss_number_to_operand(number)
                                                : g_strstrip(g_strdup(value));
    g_autofree char *usual =
        g_strdup_printf(whole ? _("Give a whole number from %s, or the name of a constant.")
                              : _("Give a number from %s, or the name of a constant."),
                        gpss_number_brief(least, 9).text);
    g_autofree char *cause = gpss_number_explain_refusal(value ? value : "", usual);
    gpss_rewrite_refuse(rewrite, NULL, "%s: %s", name, cause);
    return NULL;
}

static bool is_written_out(const char *operand)
{
    return operand && g_ascii_isdigit(*operand);
}

/* The call of a distribution that is all of the time, but for an Abs() around a normal one. */
static const GpssExpr *find_draw(const GpssStatement *block)
{
    const GpssExpr *a = block && !block->operands[1] ? block->operands[0] : NULL;
    if (!a)
        return NULL;
    if (gpss_expr_is_call(a, GPSS_BUILTIN_ABS) &&
        gpss_expr_is_call(a->args[0], GPSS_BUILTIN_NORMAL))
        return a->args[0];
    return gpss_expr_is_call(a, GPSS_BUILTIN_EXPONENTIAL) ||
                   gpss_expr_is_call(a, GPSS_BUILTIN_UNIFORM) ||
                   gpss_expr_is_call(a, GPSS_BUILTIN_NORMAL)
               ? a
               : NULL;
}

GpssTime gpss_time_read(const GpssModel *model, const GpssStatement *block)
{
    const GpssExpr *a = block->operands[0], *b = block->operands[1], *draw = find_draw(block);
    if (gpss_expr_is_plain(a) && !b)
        return (GpssTime){GPSS_TIME_CONSTANT, gpss_operand_to_value(model, a)};
    if (gpss_expr_is_number(a) && gpss_expr_is_number(b))
        return (GpssTime){GPSS_TIME_RANGE, number_to_value(a->number - b->number),
                          number_to_value(a->number + b->number)};
    if (draw && gpss_expr_is_plain(draw->args[1]) && gpss_expr_is_plain(draw->args[2])) {
        if (draw->builtin != GPSS_BUILTIN_EXPONENTIAL)
            return (GpssTime){draw->builtin == GPSS_BUILTIN_NORMAL ? GPSS_TIME_NORMAL
                                                                   : GPSS_TIME_RANGE,
                              gpss_operand_to_value(model, draw->args[1]),
                              gpss_operand_to_value(model, draw->args[2])};
        if (gpss_expr_is_literal(draw->args[1], 0))
            return (GpssTime){GPSS_TIME_EXPONENTIAL, gpss_operand_to_value(model, draw->args[2])};
    }
    g_autoptr(GpssStatementText) text = gpss_statement_text_read(model, block);
    return (GpssTime){GPSS_TIME_OPERANDS,
                      g_strjoin(",", a ? text->operands[0] : "", text->operands[1], NULL)};
}

void gpss_time_clear(GpssTime *time)
{
    g_clear_pointer(&time->a, g_free);
    g_clear_pointer(&time->b, g_free);
}

static bool has_second_value(GpssTimeKind kind)
{
    return kind == GPSS_TIME_RANGE || kind == GPSS_TIME_NORMAL;
}

bool gpss_time_equal(const GpssTime *a, const GpssTime *b)
{
    return a->kind == b->kind && g_strcmp0(a->a, b->a) == 0 &&
           (!has_second_value(a->kind) || g_strcmp0(a->b, b->b) == 0);
}

/* The text's own translation parts them, since a comma may stand inside either. */
static void write_operands(GpssRewrite *rewrite, const char *operands, GpssStatementText *text)
{
    g_autofree char *line = g_strconcat("ADVANCE ", operands, NULL);
    g_autoptr(GpssModel) parsed = gpss_model_new_interactive(line, &rewrite->model->settings, NULL);
    if (parsed->n_errors > 0 || parsed->n_blocks != 1 || parsed->blocks[0]->comment) {
        gpss_rewrite_refuse(
            rewrite, NULL, "%s",
            _("Write the time as it would stand after ADVANCE, such as 10,FN$Shape."));
        return;
    }
    g_autoptr(GpssStatementText) read = gpss_statement_text_read(parsed, parsed->blocks[0]);
    gpss_field_set(&text->operands[0], read->operands[0]);
    gpss_field_set(&text->operands[1], read->operands[1]);
}

void gpss_time_write(GpssRewrite *rewrite, const GpssTime *time, const GpssStatement *old,
                     GpssStatementText *text)
{
    if (time->kind == GPSS_TIME_OPERANDS) {
        write_operands(rewrite, time->a, text);
        return;
    }
    double low = gpss_value_evaluate(rewrite->names, time->a),
           high = gpss_value_evaluate(rewrite->names, time->b);
    g_autofree char *a = gpss_value_to_operand(rewrite, time->a, _("Time"), 0, false);
    g_autofree char *b = a && has_second_value(time->kind)
                             ? gpss_value_to_operand(rewrite, time->b, _("Time"),
                                                     time->kind == GPSS_TIME_RANGE ? low : 0, false)
                             : NULL;
    if (text->verb == GPSS_VERB_GENERATE && (time->kind == GPSS_TIME_RANGE ? high : low) == 0)
        gpss_rewrite_refuse(rewrite, NULL, "%s",
                            _("With no time between arrivals the clock would never move."));
    if (rewrite->refusal)
        return;
    g_autofree char *stream =
        find_draw(old) ? gpss_model_dup_text(rewrite->model, find_draw(old)->args[0]->span)
                       : g_strdup("1");
    g_autofree char *first = NULL, *second = NULL;
    if (time->kind == GPSS_TIME_CONSTANT) {
        first = g_strdup(a);
    } else if (time->kind == GPSS_TIME_EXPONENTIAL) {
        first = g_strdup_printf("(Exponential(%s,0,%s))", stream, a);
    } else if (time->kind == GPSS_TIME_NORMAL) {
        /* A negative time would stop the run. */
        first = g_strdup_printf("(Abs(Normal(%s,%s,%s)))", stream, a, b);
    } else if (!g_str_equal(stream, "1") || !is_written_out(a) || !is_written_out(b)) {
        first = g_strdup_printf("(Uniform(%s,%s,%s))", stream, a, b);
    } else {
        first = gpss_number_to_operand((low + high) / 2);
        second = high > low ? gpss_number_to_operand((high - low) / 2) : NULL;
    }
    gpss_field_set(&text->operands[0], first);
    gpss_field_set(&text->operands[1], second);
}

static double evaluate(const GpssNames *names, const GpssExpr *expr)
{
    double value;
    return gpss_names_evaluate(names, expr, &value) ? value : gpss_function_get_mean(names, expr);
}

double gpss_block_get_mean_time(const GpssNames *names, const GpssStatement *block)
{
    const GpssExpr *draw = find_draw(block), *b = block->operands[1];
    if (!draw)
        return evaluate(names, block->operands[0]) *
               (gpss_expr_is_sna(b, GPSS_SNA_FN) && !b->parenthesised ? evaluate(names, b) : 1);
    double first = evaluate(names, draw->args[1]), second = evaluate(names, draw->args[2]);
    if (draw->builtin != GPSS_BUILTIN_NORMAL)
        return (first + second) / (draw->builtin == GPSS_BUILTIN_UNIFORM ? 2 : 1);
    if (draw == block->operands[0] || second == 0)
        return first;
    /* The mean of the folded normal distribution. */
    double z = first / second;
    return second * sqrt(2 / G_PI) * exp(-z * z / 2) + first * erf(z / G_SQRT2);
}
