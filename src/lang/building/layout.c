#include "lang/building/layout.h"

#include <string.h>

enum {
    TAB_WIDTH = 8,
    NEIGHBOURS = 12, /* blocks on each side that are looked at */
};

static const GpssColumns usual = {8, 18, 40};

static int measure(const char *start, const char *end)
{
    int column = 0;
    for (const char *at = start; at < end; at = g_utf8_next_char(at))
        column += *at == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;
    return column;
}

static const char *point_at(const char *line, int32_t column)
{
    return g_utf8_offset_to_pointer(line, column - 1);
}

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t");
}

static const char *find_end(const char *line, GpssSpan span)
{
    return point_at(line, span.column + span.length);
}

/* A field after a single blank may only have been pushed aside. */
static bool is_aligned(const char *field)
{
    return field[-1] == '\t' || (field[-1] == ' ' && field[-2] == ' ');
}

/* Fills in those columns that are still negative. */
static void learn(GpssColumns *columns, const GpssStatement *block, const char *line)
{
    const char *verb = point_at(line, block->verb_span.column), *end = find_end(line, block->span);
    const char *operands =
        skip_blanks(find_end(line, block->op ? block->op_span : block->verb_span));
    if (columns->verb < 0 && (!block->label || is_aligned(verb))) {
        columns->verb = measure(line, verb);
        columns->tabs = verb > line && verb[-1] == '\t';
    }
    if (columns->operands < 0 && !block->op && operands < end)
        columns->operands = is_aligned(operands) ? measure(line, operands) : -1;
    if (columns->comment < 0 && block->comment && is_aligned(skip_blanks(end)))
        columns->comment = measure(line, skip_blanks(end));
}

GpssColumns gpss_columns_near(const GpssModel *model, char **lines, int32_t line)
{
    int32_t next = 0;
    while (next < model->n_blocks &&
           (model->blocks[next]->span.file != 0 || model->blocks[next]->span.line < line))
        next++;
    GpssColumns columns = {-1, -1, -1};
    for (int32_t i = 0; i < 2 * NEIGHBOURS; i++) {
        int32_t index = i % 2 ? next + i / 2 : next - 1 - i / 2;
        const GpssStatement *block =
            index >= 0 && index < model->n_blocks ? model->blocks[index] : NULL;
        if (block && block->span.file == 0)
            learn(&columns, block, lines[block->span.line - 1]);
    }
    if (columns.verb < 0 && columns.operands < 0)
        return usual;
    if (columns.comment < 0 && columns.operands > 0)
        columns.comment = columns.operands + usual.comment - usual.operands;
    return columns;
}

GpssColumns gpss_columns_of(const GpssStatement *statement, const char *line)
{
    GpssColumns columns = {-1, -1, -1};
    learn(&columns, statement, line);
    return columns;
}

/* At least one blank, unless the line is still empty and stays so. */
static void pad(GString *out, gsize start, int column, bool tabs)
{
    for (bool must = out->len > start;; must = false) {
        if (!must && measure(out->str + start, out->str + out->len) >= column)
            return;
        g_string_append_c(out, tabs ? '\t' : ' ');
    }
}

static char *dup_operands(const GpssStatementText *text)
{
    GString *out = g_string_new(NULL);
    for (int i = 0, commas = 0; i < GPSS_MAX_OPERANDS; i++) {
        if (!text->operands[i])
            continue;
        for (; commas < i; commas++)
            g_string_append_c(out, ',');
        g_string_append(out, text->operands[i]);
        if (i == 0 && text->sign)
            g_string_append_c(out, text->sign > 0 ? '+' : '-');
    }
    return g_string_free(out, FALSE);
}

static void append_code(GString *out, gsize start, const GpssStatementText *text,
                        GpssColumns columns)
{
    g_autofree char *operands = dup_operands(text);
    g_string_append(out, gpss_verb_name(text->verb));
    if (text->op)
        g_string_append_printf(out, " %s", gpss_keyword_name(text->op));
    if (*operands) {
        pad(out, start, columns.operands, columns.tabs);
        g_string_append(out, operands);
    }
}

static void append_comment(GString *out, gsize start, const char *comment, GpssColumns columns)
{
    if (!comment)
        return;
    pad(out, start, columns.comment, columns.tabs);
    g_string_append_printf(out, "; %s", comment);
}

void gpss_append_statement(GString *out, const GpssStatementText *text, GpssColumns columns)
{
    gsize start = out->len;
    g_string_append(out, text->label ? text->label : "");
    pad(out, start, columns.verb, columns.tabs);
    append_code(out, start, text, columns);
    append_comment(out, start, text->comment, columns);
}

static bool have_same_code(const GpssStatementText *a, const GpssStatementText *b)
{
    g_autofree char *first = dup_operands(a), *second = dup_operands(b);
    return a->verb == b->verb && a->op == b->op && g_str_equal(first, second);
}

void gpss_append_changed_line(GString *out, const GpssModel *model, const GpssStatement *statement,
                              const char *line, const GpssStatementText *text, GpssColumns columns)
{
    g_autoptr(GpssStatementText) old = gpss_statement_text_read(model, statement);
    gsize start = out->len;
    const char *first = point_at(line, statement->span.column);
    const char *verb = point_at(line, statement->verb_span.column);
    const char *end = find_end(line, statement->span), *rest = skip_blanks(end);
    if (g_strcmp0(old->label, text->label) == 0) {
        g_string_append_len(out, line, verb - line);
    } else {
        /* Old listings have a line's number before the label. */
        g_string_append_len(out, line, skip_blanks(line) < first ? first - line : 0);
        g_string_append(out, text->label ? text->label : "");
        pad(out, start, measure(line, verb), verb > line && verb[-1] == '\t');
    }

    const char *operands =
        skip_blanks(find_end(line, statement->op ? statement->op_span : statement->verb_span));
    if (columns.operands < 0 && operands < end && is_aligned(operands))
        columns.operands = measure(line, operands);
    bool same_code = have_same_code(old, text);
    if (same_code)
        g_string_append_len(out, verb, end - verb);
    else
        append_code(out, start, text, columns);

    if (*rest) {
        columns.comment = measure(line, rest);
        columns.tabs = rest[-1] == '\t';
    }
    if (g_strcmp0(old->comment, text->comment) != 0) {
        append_comment(out, start, text->comment, columns);
    } else if (same_code && measure(out->str + start, out->str + out->len) == measure(line, end)) {
        g_string_append(out, end);
    } else if (*rest) {
        pad(out, start, columns.comment, columns.tabs);
        /* After other operands, a comment with no semicolon might be taken for one of them. */
        g_string_append_printf(out, "%s%s", *rest == ';' || *rest == '/' ? "" : "; ", rest);
    }
}
