#include "lang/building/rates.h"

#include "base/error.h"
#include "base/i18n.h"
#include "lang/building/addresses.h"
#include "lang/building/draws.h"
#include "lang/building/layout.h"
#include "lang/building/times.h"

#include <math.h>

enum {
    DIGITS = 4,
    POINTS_IN_LINE = 8,
    SECONDS_IN_HOUR = 3600,
};

typedef struct {
    const GpssRates *rates;
    const char *function;
    int32_t stream;
    GpssColumns columns;
    const GpssExpr *time, *old_peak; /* operand A of a source, and the number in it to renew */
} Writer;

static char *spell_rate(double rate)
{
    double step = rate > 0 ? pow(10, floor(log10(rate)) + 1 - DIGITS) : 1;
    return gpss_number_to_operand(round(rate / step) * step);
}

static char *spell_peak(const GpssRates *rates)
{
    double peak = 0;
    for (int hour = 0; hour < GPSS_HOURS_IN_DAY; hour++)
        peak = fmax(peak, rates->rates[hour]);
    return spell_rate(peak);
}

static void append_line(GString *out, const Writer *writer, const GpssStatementText *text)
{
    gpss_append_statement(out, text, writer->columns);
    g_string_append_c(out, '\n');
}

/* A point stands for its own hour, and for those since the point before. */
static void append_function(GString *out, const Writer *writer)
{
    const GpssRates *rates = writer->rates;
    g_autoptr(GString) points = g_string_new(NULL);
    int count = 0;
    for (int hour = 0; hour < GPSS_HOURS_IN_DAY; hour++) {
        if (hour + 1 < GPSS_HOURS_IN_DAY && rates->rates[hour + 1] == rates->rates[hour])
            continue;
        g_autofree char *rate = spell_rate(rates->rates[hour]);
        const char *before = count == 0 ? "" : count % POINTS_IN_LINE ? "/" : "\n";
        g_string_append_printf(points, "%s%d,%s", before, hour, rate);
        count++;
    }
    g_autofree char *argument =
        g_strdup_printf("(Int(AC1/%d+%d)@24)", SECONDS_IN_HOUR / rates->unit, rates->start);
    g_autofree char *type = g_strdup_printf("D%d", count);
    g_autofree char *comment = g_strdup_printf(
        C_("comment", "arrivals an hour, by the hour. Time 0 is %02d:00"), rates->start);
    append_line(out, writer,
                &(GpssStatementText){(char *)writer->function, GPSS_VERB_FUNCTION,
                                     .operands = {argument, type}, .comment = comment});
    g_string_append_printf(out, "%s\n", points->str);
}

static void set_interval(GpssStatementText *source, const Writer *writer)
{
    g_autofree char *peak = spell_peak(writer->rates);
    g_autofree char *interval = g_strdup_printf("(Exponential(%d,0,%d/%s))", writer->stream,
                                                SECONDS_IN_HOUR / writer->rates->unit, peak);
    gpss_field_set(&source->operands[0], interval);
    gpss_field_set(&source->operands[1], NULL);
    gpss_field_set(&source->operands[2], NULL);
}

static void set_chance(GpssStatementText *test, const Writer *writer)
{
    g_autofree char *peak = spell_peak(writer->rates);
    g_autofree char *draw = g_strdup_printf("(Uniform(%d,0,%s))", writer->stream, peak);
    g_autofree char *rate = g_strconcat("FN$", writer->function, NULL);
    gpss_field_set(&test->operands[0], draw);
    gpss_field_set(&test->operands[1], rate);
}

/* `source` loses its label, and its comment, to the block that the arrivals pass. */
static void append_blocks(GString *out, const Writer *writer, GpssStatementText *source,
                          const char *new_label)
{
    g_autofree char *label = source->label ? g_steal_pointer(&source->label) : g_strdup(new_label);
    g_autofree char *comment = g_steal_pointer(&source->comment);
    set_interval(source, writer);
    gpss_field_set(&source->comment, C_("comment", "candidates, at the peak rate"));
    append_line(out, writer, source);
    g_autoptr(GpssStatementText) test = g_new(GpssStatementText, 1);
    *test =
        (GpssStatementText){NULL, GPSS_VERB_TEST, GPSS_KEYWORD_GE, .operands[2] = g_strdup(label),
                            .comment = g_strdup(C_("comment", "keeps the share for this hour"))};
    set_chance(test, writer);
    append_line(out, writer, test);
    append_line(out, writer, &(GpssStatementText){NULL, GPSS_VERB_TERMINATE});
    gpss_append_statement(
        out,
        &(GpssStatementText){label, GPSS_VERB_MARK,
                             .comment = comment ? comment : (char *)C_("comment", "an arrival")},
        writer->columns);
}

char *gpss_rates_to_text(const GpssRates *rates)
{
    Writer writer = {rates, "Rate", 1, {9, 18, 40}};
    GString *out = g_string_new(NULL);
    g_autoptr(GpssStatementText) source = g_new0(GpssStatementText, 1);
    source->verb = GPSS_VERB_GENERATE;
    append_function(out, &writer);
    append_blocks(out, &writer, source, "Came");
    return g_string_free(g_string_append_c(out, '\n'), FALSE);
}

static bool is_call(const GpssExpr *expr, GpssBuiltin builtin)
{
    return gpss_expr_is_call(expr, builtin) && expr->n_args == 3;
}

/* The TEST that thins the source's candidates; or NULL. */
static const GpssStatement *find_thinning(const GpssModel *model, const GpssStatement *source)
{
    const GpssStatement *test = gpss_find_block(model, source->block + 1);
    bool thins = test && test->verb == GPSS_VERB_TEST && test->operands[2] &&
                 is_call(test->operands[0], GPSS_BUILTIN_UNIFORM) &&
                 gpss_expr_is_sna(test->operands[1], GPSS_SNA_FN) && !test->operands[1]->indirect;
    return thins ? test : NULL;
}

/* With no line end. */
static char *dup_line(const GpssModel *model, GpssSpan span)
{
    return gpss_model_dup_text(model, (GpssSpan){span.file, span.line, 1, G_MAXINT16});
}

static void replace_lines(GpssEdits *edits, GpssSpan first, int32_t last, const char *text)
{
    gpss_edits_add(edits, first.file, (GpssTextPoint){first.line, 1},
                   (GpssTextPoint){last, G_MAXINT16}, text);
}

static void change_line(GpssEdits *edits, const Writer *writer, const GpssStatement *block,
                        void (*change)(GpssStatementText *, const Writer *))
{
    g_autoptr(GpssStatementText) text = gpss_statement_text_read(edits->model, block);
    change(text, writer);
    g_autofree char *line = dup_line(edits->model, block->span);
    g_autoptr(GString) out = g_string_new(NULL);
    gpss_append_changed_line(out, edits->model, block, line, text, writer->columns);
    replace_lines(edits, block->span, block->span.line, out->str);
}

/* The last number in the tree that has that value. */
static const GpssExpr *find_number(const GpssExpr *expr, double value)
{
    const GpssExpr *found = gpss_expr_is_literal(expr, value) ? expr : NULL;
    for (int32_t i = expr->n_args; !found && i-- > 0;)
        found = find_number(expr->args[i], value);
    return found;
}

static void set_peak(GpssStatementText *source, const Writer *writer)
{
    GpssSpan old = writer->old_peak->span;
    const char *time = source->operands[0];
    const char *start = g_utf8_offset_to_pointer(time, old.column - writer->time->span.column);
    g_autofree char *peak = spell_peak(writer->rates);
    g_autofree char *renewed =
        g_strdup_printf("%.*s%s%s", (int)(start - time), time, peak, start + old.length);
    gpss_field_set(&source->operands[0], renewed);
}

/* Only the peak changes in a mean such as 60/(22#Growth), so the author's factor stays. */
static void renew_thinning(GpssEdits *edits, Writer *writer, const GpssStatement *source,
                           const GpssStatement *test)
{
    const GpssExpr *time = source->operands[0], *limit = test->operands[0]->args[2];
    const GpssExpr *mean = is_call(time, GPSS_BUILTIN_EXPONENTIAL) ? time->args[2] : NULL;
    bool is_quotient = mean && gpss_expr_is_operation(mean, GPSS_OP_DIVIDE) &&
                       gpss_expr_is_number(mean->args[0]) &&
                       mean->args[0]->number * writer->rates->unit == SECONDS_IN_HOUR;
    writer->time = time;
    writer->old_peak = is_quotient && gpss_expr_is_number(limit)
                           ? find_number(mean->args[1], limit->number)
                           : NULL;
    const GpssExpr *stream = test->operands[0]->args[0];
    if (stream->kind == GPSS_EXPR_INTEGER)
        writer->stream = (int32_t)stream->number;
    change_line(edits, writer, source, writer->old_peak ? set_peak : set_interval);
    change_line(edits, writer, test, set_chance);
}

static bool check_source(const GpssModel *model, const GpssStatement *source, GError **error)
{
    const char *cause =
        model->settings.gpss_pc
            ? _("These arrivals need fractional times, which the GPSS/PC mode does not have.")
        : source->operands[3]
            ? _("The limit in operand D would count the candidates too. Remove it, or choose "
                "another block.")
        : !find_thinning(model, source) &&
                gpss_find_counted_address(model, source->block, model->n_blocks)
            ? _("The model finds blocks by their numbers, which would change. Give them labels.")
            : NULL;
    if (cause)
        gpss_refuse(error, "%s", cause);
    return !cause;
}

GpssEdits *gpss_rates_write(const GpssModel *model, const GpssStatement *source,
                            const GpssRates *rates, char **operand, GError **error)
{
    if (!gpss_model_check(model, error) || !check_source(model, source, error))
        return NULL;
    g_autoptr(GpssNames) names = gpss_names_new(model);
    const GpssStatement *test = find_thinning(model, source);
    const GpssStatement *old = test ? gpss_draw_find_own_function(names, test->operands[1]) : NULL;
    g_autofree char *function =
        old ? gpss_model_dup_text(model, old->label_span) : gpss_draw_dup_new_name(names, "Rate");
    *operand = g_strconcat("FN$", function, NULL);
    g_autofree char *line = dup_line(model, source->span);
    Writer writer = {rates, function, gpss_draw_choose_stream(model, names, source),
                     gpss_columns_of(source, line)};
    GpssEdits *edits = gpss_edits_new(model);
    g_autoptr(GString) out = g_string_new(NULL);
    append_function(out, &writer);
    if (old) {
        replace_lines(edits, old->span, old->points[old->n_points - 1].y->span.line,
                      g_string_truncate(out, out->len - 1)->str);
    } else {
        GpssTextPoint at = {gpss_draw_find_room(model, source), 1};
        gpss_edits_add(edits, source->span.file, at, at, out->str);
    }
    if (test) {
        renew_thinning(edits, &writer, source, test);
        return edits;
    }
    g_autoptr(GpssStatementText) text = gpss_statement_text_read(model, source);
    g_autofree char *label = gpss_draw_dup_new_name(names, "Came");
    append_blocks(g_string_truncate(out, 0), &writer, text, label);
    replace_lines(edits, source->span, source->span.line, out->str);
    return edits;
}

void gpss_rates_read_clock(const GpssModel *model, int *unit, int *start)
{
    g_autoptr(GRegex) form =
        g_regex_new("^\\(Int\\(AC1/(1|60|3600)\\+(1?[0-9]|2[0-3])\\)@24\\)$", 0, 0, NULL);
    for (int32_t i = 0; i < model->n_commands; i++) {
        if (model->commands[i]->verb != GPSS_VERB_FUNCTION)
            continue;
        g_autofree char *argument =
            gpss_model_dup_text(model, model->commands[i]->operands[0]->span);
        g_auto(GStrv) parts = g_regex_split(form, argument, 0);
        if (g_strv_length(parts) > 2) {
            *unit = SECONDS_IN_HOUR / (int)g_ascii_strtoll(parts[1], NULL, 10);
            *start = 60 * (int)g_ascii_strtoll(parts[2], NULL, 10);
        }
    }
}
