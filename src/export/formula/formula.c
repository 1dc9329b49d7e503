#include "export/formula/formula.h"

#include "base/number.h"

#define SUM 0x3A3 /* Σ */
#define ROOT 0x221A
#define SQUARED 0xB2
#define TIMES 0xB7
#define ELLIPSIS 0x2026

static GpssFormula *new_token(GpssFormulaKind kind, const char *start, const char *end)
{
    GpssFormula *token = g_new(GpssFormula, 1);
    *token = (GpssFormula){kind, g_strndup(start, (gsize)(end - start))};
    return token;
}

/* Either part may be NULL. */
static GpssFormula *new_group(GpssFormulaKind kind, GpssFormula *first, GpssFormula *second)
{
    GpssFormula *group = g_new(GpssFormula, 1);
    *group = (GpssFormula){kind, NULL,
                           g_ptr_array_new_with_free_func((GDestroyNotify)gpss_formula_free)};
    if (first)
        g_ptr_array_add(group->parts, first);
    if (second)
        g_ptr_array_add(group->parts, second);
    return group;
}

GpssFormula *gpss_formula_new_row(void)
{
    return new_group(GPSS_FORMULA_ROW, NULL, NULL);
}

GpssFormula *gpss_formula_new_token(GpssFormulaKind kind, const char *text)
{
    return new_token(kind, text, strchr(text, '\0'));
}

void gpss_formula_free(GpssFormula *formula)
{
    g_free(formula->text);
    g_clear_pointer(&formula->parts, g_ptr_array_unref);
    g_free(formula);
}

static GpssFormula *drop_brackets(GpssFormula *formula)
{
    if (formula->kind == GPSS_FORMULA_BRACKETS)
        formula->kind = GPSS_FORMULA_ROW;
    return formula;
}

static gunichar peek(const char **at)
{
    *at += strspn(*at, " ");
    return g_utf8_get_char(*at);
}

static bool accept(const char **at, gunichar wanted)
{
    bool found = peek(at) == wanted;
    if (found)
        *at = g_utf8_next_char(*at);
    return found;
}

static bool begins_factor(gunichar c)
{
    return g_unichar_isalpha(c) || g_unichar_isdigit(c) || c == '(' || c == '"' || c == ROOT ||
           c == ELLIPSIS;
}

static GpssFormula *parse_row(const char **at, gunichar closer);
static GpssFormula *parse_factor(const char **at);

static GpssFormula *parse_number(const char **at)
{
    const char *start = *at;
    while (g_ascii_isdigit(**at) || ((**at == '.' || **at == ',') && g_ascii_isdigit((*at)[1])))
        ++*at;
    return new_token(GPSS_FORMULA_NUMBER, start, *at);
}

static GpssFormula *parse_word(const char **at)
{
    const char *start = *at;
    for (gunichar c; (c = g_utf8_get_char(*at)) == '_' || c == '$' || g_unichar_isalpha(c) ||
                     g_unichar_isdigit(c);)
        *at = g_utf8_next_char(*at);
    return new_token(g_utf8_next_char(start) == *at ? GPSS_FORMULA_LETTER : GPSS_FORMULA_WORD,
                     start, *at);
}

static GpssFormula *parse_quoted(const char **at)
{
    const char *start = *at, *end = start + strcspn(start, "\"");
    *at = end + (*end != '\0');
    return new_token(GPSS_FORMULA_WORD, start, end);
}

static GpssFormula *parse_primary(const char **at)
{
    gunichar c = peek(at);
    const char *start = *at;
    if (!begins_factor(c))
        return gpss_formula_new_row();
    if (accept(at, '('))
        return new_group(GPSS_FORMULA_BRACKETS, parse_row(at, ')'), NULL);
    if (accept(at, ROOT))
        return new_group(GPSS_FORMULA_ROOT, drop_brackets(parse_primary(at)), NULL);
    if (accept(at, ELLIPSIS))
        return new_token(GPSS_FORMULA_WORD, start, *at);
    if (accept(at, SUM)) {
        GpssFormula *sign = new_token(GPSS_FORMULA_WORD, start, *at);
        return new_group(GPSS_FORMULA_ROW, sign, parse_factor(at));
    }
    if (g_ascii_isdigit(**at))
        return parse_number(at);
    GpssFormula *word = accept(at, '"') ? parse_quoted(at) : parse_word(at);
    return **at == '(' ? new_group(GPSS_FORMULA_ROW, word, parse_primary(at)) : word;
}

static GpssFormula *parse_factor(const char **at)
{
    GpssFormula *base = parse_primary(at);
    if (accept(at, SQUARED))
        return new_group(GPSS_FORMULA_POWER, base, gpss_formula_parse("2"));
    if (accept(at, '^'))
        return new_group(GPSS_FORMULA_POWER, base, drop_brackets(parse_factor(at)));
    return base;
}

/* All that stands left of a slash, back to the last sign that is not "·", goes above the bar. */
static GpssFormula *parse_term(const char **at)
{
    GpssFormula *term = parse_factor(at);
    for (;;) {
        if (accept(at, '/')) {
            term = new_group(GPSS_FORMULA_FRACTION, drop_brackets(term),
                             drop_brackets(parse_factor(at)));
        } else if (accept(at, TIMES)) {
            term =
                new_group(GPSS_FORMULA_ROW, term, gpss_formula_new_token(GPSS_FORMULA_SIGN, "·"));
            g_ptr_array_add(term->parts, parse_factor(at));
        } else {
            return term;
        }
    }
}

static GpssFormula *parse_row(const char **at, gunichar closer)
{
    GpssFormula *row = gpss_formula_new_row();
    for (gunichar c; (c = peek(at)) && !accept(at, closer);) {
        const char *start = *at;
        if (begins_factor(c))
            g_ptr_array_add(row->parts, parse_term(at));
        else if (accept(at, c))
            g_ptr_array_add(row->parts, *start == '-'
                                            ? gpss_formula_new_token(GPSS_FORMULA_SIGN, "−")
                                            : new_token(GPSS_FORMULA_SIGN, start, *at));
    }
    return row;
}

GpssFormula *gpss_formula_parse(const char *text)
{
    return parse_row(&text, '\0');
}

char *gpss_formula_quote(const char *text)
{
    g_autoptr(GString) word = g_string_new(text);
    g_string_replace(word, "\"", "”", 0);
    return g_strdup_printf("\"%s\"", word->str);
}

/* The others bind differently here than in GPSS, and stay as the user typed them. */
static const char *name_operator(GpssOperator op)
{
    static const char *const signs[GPSS_OP_OR + 1] = {
        [GPSS_OP_NEGATE] = "−",   [GPSS_OP_POWER] = "^", [GPSS_OP_MULTIPLY] = " · ",
        [GPSS_OP_DIVIDE] = " / ", [GPSS_OP_ADD] = " + ", [GPSS_OP_SUBTRACT] = " − ",
    };
    return signs[op];
}

static int rank_binding(const GpssExpr *expr)
{
    if (expr->kind != GPSS_EXPR_OPERATION)
        return gpss_expr_is_number(expr) && expr->number < 0 ? 0 : 4;
    if (expr->op == GPSS_OP_ADD || expr->op == GPSS_OP_SUBTRACT)
        return 1;
    if (expr->op == GPSS_OP_MULTIPLY || expr->op == GPSS_OP_DIVIDE)
        return 2;
    return expr->op == GPSS_OP_POWER ? 3 : 0;
}

/* In brackets, unless it binds at least that tightly. */
static void append_expression(GString *out, const GpssModel *model, const GpssExpr *expr, int rank)
{
    const char *sign = expr->kind == GPSS_EXPR_OPERATION ? name_operator(expr->op) : NULL;
    int own = rank_binding(expr);
    g_string_append(out, own < rank ? "(" : "");
    if (sign && expr->n_args == 1) {
        append_expression(g_string_append(out, sign), model, expr->args[0], 4);
    } else if (sign) {
        append_expression(out, model, expr->args[0], own + (expr->op == GPSS_OP_POWER));
        append_expression(g_string_append(out, sign), model, expr->args[1], own + 1);
    } else if (gpss_expr_is_call(expr, GPSS_BUILTIN_SQR)) {
        append_expression(g_string_append(out, "√"), model, expr->args[0], 5);
    } else if (gpss_expr_is_number(expr)) {
        g_string_append(out, gpss_number_brief(expr->number, 9).text);
    } else {
        g_autofree char *text = gpss_model_dup_text(model, expr->span);
        g_autofree char *bare =
            expr->parenthesised ? g_strndup(text + 1, strlen(text) - 2) : g_strdup(text);
        g_autofree char *word = gpss_formula_quote(bare);
        g_string_append(out, word);
    }
    g_string_append(out, own < rank ? ")" : "");
}

char *gpss_formula_write_expression(const GpssModel *model, const GpssExpr *expr)
{
    GString *out = g_string_new(NULL);
    append_expression(out, model, expr, 0);
    return g_string_free(out, FALSE);
}
