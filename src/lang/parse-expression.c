#include "lang/parser.h"

#include "base/i18n.h"
#include "lang/dialect.h"

#include <math.h>
#include <string.h>

static GpssExpr *new_node(GpssParser *p, GpssExprKind kind, GpssSpan span)
{
    GpssExpr *expr = gpss_arena_new(p->arena, GpssExpr);

    expr->kind = kind;
    expr->span = span;
    expr->depth = 1;
    return expr;
}

GpssExpr *gpss_parse_leaf(GpssParser *p, GpssExprKind kind)
{
    gpss_parser_advance(p);
    return new_node(p, kind, p->at.previous.span);
}

/* Gives a node its children, and makes it reach to the last token taken. */
static GpssExpr *finish_node(GpssParser *p, GpssExpr *expr, GpssExpr *const *args, size_t n_args)
{
    expr->args = gpss_arena_copy(p->arena, args, n_args * sizeof *args);
    expr->n_args = (int32_t)n_args;
    expr->span = gpss_span_join(expr->span, p->at.previous.span);
    for (size_t i = 0; i < n_args; i++)
        expr->depth = MAX(expr->depth, args[i]->depth + 1);
    return gpss_parser_check_depth(p, expr->depth) ? expr : NULL;
}

/* Takes a token whose digits start at `offset`. */
static GpssExpr *take_number(GpssParser *p, size_t offset)
{
    GpssToken token = p->at.token;
    const char *digits = token.start + offset;
    size_t size = (size_t)token.size - offset;
    bool whole = strspn(digits, "0123456789") >= size;
    GpssExpr *expr = gpss_parse_leaf(p, GPSS_EXPR_REAL);

    if (token.malformed)
        return NULL;
    expr->number = g_ascii_strtod(digits, NULL);
    if (!isfinite(expr->number)) {
        gpss_notes_error(&p->notes, "bad-number", token.span, _("This number is too large."));
        gpss_notes_advise(&p->notes, _("Keep numbers below 1E308."));
        return NULL;
    }
    if (whole && expr->number <= INT32_MAX)
        expr->kind = GPSS_EXPR_INTEGER;
    return expr;
}

static GpssExpr *parse_string(GpssParser *p)
{
    GpssToken token = p->at.token;
    GpssExpr *expr = gpss_parse_leaf(p, GPSS_EXPR_STRING);

    if (token.malformed)
        return NULL;

    const char *end = g_utf8_prev_char(token.start + token.size);
    char *out = gpss_arena_alloc(p->arena, (size_t)token.size);
    expr->text = out;
    for (const char *at = g_utf8_next_char(token.start); at < end; at += *at == '"' ? 2 : 1)
        *out++ = *at;
    return expr;
}

static GpssExpr *take_name(GpssParser *p)
{
    GpssExpr *expr = gpss_parse_leaf(p, GPSS_EXPR_NAME);

    expr->text = gpss_parser_upper(p, &p->at.previous);
    expr->name_span = expr->span;
    return expr;
}

GpssExpr *gpss_parse_name(GpssParser *p)
{
    const GpssToken *token = &p->at.token;

    if (token->kind != GPSS_TOKEN_WORD || *token->start == '_') {
        gpss_parser_unexpected(p, _("A name is needed: a letter, then letters, digits or _."));
        return NULL;
    }
    if (gpss_word_is_reserved(token->start, (size_t)token->size)) {
        gpss_parser_refuse_reserved(p, token);
        return NULL;
    }
    return take_name(p);
}

static bool is_attached(const GpssToken *token, GpssTokenKind kind)
{
    return token->kind == kind && !token->after_blank;
}

static GpssExpr *check_entity_number(GpssParser *p, GpssExpr *number)
{
    if (!number || (number->kind == GPSS_EXPR_INTEGER && number->number >= 1))
        return number;
    gpss_notes_error(&p->notes, "bad-sna", number->span,
                     _("The number in an SNA must be a whole number from 1 to 2147483647."));
    gpss_notes_advise(&p->notes, _("Correct the number, or use a name after $."));
    return NULL;
}

/* The name after $. Nothing else could stand there, so a keyword is only frowned on. */
static GpssExpr *parse_entity_name(GpssParser *p)
{
    GpssToken token = p->at.token;

    if (token.kind == GPSS_TOKEN_NUMBER && !token.malformed) {
        GpssSpan span = gpss_span_join(p->at.previous.span, token.span);
        gpss_notes_error(&p->notes, "bad-sna", span, _("$ stands before a name, not a number."));
        gpss_notes_advise(&p->notes, _("Join the number to the SNA with no $, as in P1."));
        gpss_notes_fix(&p->notes, p->at.previous.span, "%s", "");
        return NULL;
    }
    if (!token.word->is_verb && !token.word->plus &&
        !(token.word->is_sna && gpss_sna_entity(token.word->sna) != GPSS_ENTITY_NONE))
        return gpss_parse_name(p);
    gpss_notes_warn(&p->notes, "reserved-name", token.span,
                    _("%s is a reserved word; GPSS World refuses it as a name."),
                    gpss_parser_show(p, &token));
    gpss_notes_advise(&p->notes, _("Rename it everywhere, for example to %s_."),
                      gpss_parser_show(p, &token));
    return take_name(p);
}

/* What follows the star: 7, Name or $Name, and also P7 or P$Name. */
static GpssExpr *parse_parameter(GpssParser *p)
{
    const GpssToken *token = &p->at.token;
    GpssSna sna;
    size_t digits;

    if (token->kind == GPSS_TOKEN_NUMBER)
        return check_entity_number(p, take_number(p, 0));
    if (gpss_word_is_numbered_sna(token->start, (size_t)token->size, &sna, &digits) &&
        sna == GPSS_SNA_P)
        return check_entity_number(p, take_number(p, digits));
    if (token->word->keyword == GPSS_KEYWORD_P && gpss_parser_peek(p, 1).kind == GPSS_TOKEN_DOLLAR)
        gpss_parser_advance(p);
    return gpss_parser_accept(p, GPSS_TOKEN_DOLLAR) ? parse_entity_name(p) : gpss_parse_name(p);
}

/* Q(Line) and Q(3), as GPSS/H writes them. */
static GpssExpr *parse_bracketed_entity(GpssParser *p)
{
    GpssToken class = p->at.previous;

    gpss_parser_advance(p);

    GpssToken inner = p->at.token;
    bool numbered = inner.kind == GPSS_TOKEN_NUMBER;
    GpssExpr *entity = numbered ? check_entity_number(p, take_number(p, 0)) : gpss_parse_name(p);
    if (!entity || !gpss_parser_expect(p, GPSS_TOKEN_CLOSE, ")"))
        return NULL;

    GpssSpan span = gpss_span_join(class.span, p->at.previous.span);
    g_autofree char *proper = g_strdup_printf("%.*s%s%.*s", class.size, class.start,
                                              numbered ? "" : "$", inner.size, inner.start);
    gpss_notes_warn(&p->notes, "other-dialect", span,
                    _("This is how GPSS/H writes an SNA; GPSS World refuses it."));
    gpss_notes_replace(&p->notes, span, proper);
    return entity;
}

static GpssExpr *finish_sna(GpssParser *p, GpssExpr *sna, GpssExpr *entity)
{
    GpssExpr *args[3] = {entity};

    if (!entity)
        return NULL;
    if (sna->sna != GPSS_SNA_MX)
        return finish_node(p, sna, args, 1);
    if (!gpss_parser_accept(p, GPSS_TOKEN_OPEN)) {
        gpss_parser_unexpected(p, _("MX needs a row and a column, as in MX$Name(1,2)."));
        return NULL;
    }
    if (!(args[1] = gpss_parse_expression(p)) || !gpss_parser_expect(p, GPSS_TOKEN_COMMA, ",") ||
        !(args[2] = gpss_parse_expression(p)) || !gpss_parser_expect(p, GPSS_TOKEN_CLOSE, ")"))
        return NULL;
    return finish_node(p, sna, args, 3);
}

static GpssExpr *parse_sna(GpssParser *p)
{
    GpssToken class = p->at.token;
    GpssExpr *sna = gpss_parse_leaf(p, GPSS_EXPR_SNA);
    const GpssToken *token = &p->at.token;

    sna->sna = class.word->sna;
    if (gpss_sna_entity(sna->sna) == GPSS_ENTITY_NONE)
        return sna;
    if (gpss_parser_accept(p, GPSS_TOKEN_DOLLAR))
        return finish_sna(p, sna, parse_entity_name(p));
    if (is_attached(token, GPSS_TOKEN_OPEN))
        return finish_sna(p, sna, parse_bracketed_entity(p));
    if (is_attached(token, GPSS_TOKEN_STAR)) {
        gpss_parser_advance(p);
        sna->indirect = true;
        return finish_sna(p, sna, parse_parameter(p));
    }
    gpss_parser_refuse_reserved(p, &class);
    return NULL;
}

/* Expressions parted by commas, from the opening bracket to the closing one. */
static GpssExpr *parse_list(GpssParser *p, GpssExpr *expr, GpssTokenKind closer, const char *symbol)
{
    g_autoptr(GPtrArray) args = g_ptr_array_new();

    gpss_parser_advance(p);
    if (closer != GPSS_TOKEN_CLOSE || p->at.token.kind != closer) {
        do {
            GpssExpr *arg = gpss_parse_expression(p);
            if (!arg)
                return NULL;
            g_ptr_array_add(args, arg);
        } while (gpss_parser_accept(p, GPSS_TOKEN_COMMA));
    }
    if (!gpss_parser_expect(p, closer, symbol))
        return NULL;
    return finish_node(p, expr, (GpssExpr **)args->pdata, args->len);
}

GpssExpr *gpss_parse_indices(GpssParser *p, GpssExpr *name)
{
    name->kind = GPSS_EXPR_ELEMENT;
    if (!parse_list(p, name, GPSS_TOKEN_CLOSE_SQUARE, "]"))
        return NULL;
    if (name->n_args <= GPSS_MAX_DIMENSIONS)
        return name;
    gpss_notes_error(&p->notes, "too-many-dimensions", name->span,
                     _("A matrix has at most six dimensions."));
    gpss_notes_advise(&p->notes, _("Remove the extra ones."));
    return NULL;
}

static GpssExpr *parse_call(GpssParser *p)
{
    GpssBuiltin builtin = p->at.token.word->builtin;
    GpssExpr *call = builtin ? take_name(p) : gpss_parse_name(p);

    if (!call)
        return NULL;
    call->kind = GPSS_EXPR_CALL;
    call->builtin = builtin;
    if (!parse_list(p, call, GPSS_TOKEN_CLOSE, ")"))
        return NULL;

    int32_t wanted = builtin ? gpss_builtin_count_arguments(builtin) : -1;
    if (wanted < 0 || wanted == call->n_args)
        return call;
    gpss_notes_error(&p->notes, "argument-count", call->span,
                     P_("%s takes %d argument, not %d.", "%s takes %d arguments, not %d.", wanted),
                     gpss_builtin_name(builtin), wanted, call->n_args);
    gpss_notes_advise(&p->notes, _("Write %s(%s). Decimals take a point, not a comma."),
                      gpss_builtin_name(builtin), gpss_builtin_arguments(builtin));
    return NULL;
}

static void refuse_class(GpssParser *p)
{
    GpssToken token = p->at.token;
    const char *word = gpss_parser_show(p, &token);
    const GpssDialectWord *entry = gpss_dialect_find(GPSS_DIALECT_SNA, word);

    if (gpss_token_is_foreign_word(&token)) {
        gpss_parser_advance(p);
    } else if (entry) {
        gpss_dialect_explain(&p->notes, GPSS_SEVERITY_ERROR, token.span, word, entry);
    } else {
        gpss_notes_error(&p->notes, "unknown-sna", token.span, _("There is no SNA class %s."),
                         word);
        gpss_notes_advise(&p->notes, _("Before $ stands a class such as P, X, Q, S, V or FN."));
    }
}

/* Among operands a blank parts a name from a bracket; within an expression it does not. */
static GpssExpr *parse_word(GpssParser *p, bool bare)
{
    const GpssToken *token = &p->at.token;
    GpssSna numbered;
    size_t digits;

    if (token->word->is_sna)
        return parse_sna(p);
    if (gpss_word_is_numbered_sna(token->start, (size_t)token->size, &numbered, &digits)) {
        GpssExpr *sna = new_node(p, GPSS_EXPR_SNA, token->span);
        sna->sna = numbered;
        return finish_sna(p, sna, check_entity_number(p, take_number(p, digits)));
    }

    GpssToken next = gpss_parser_peek(p, 1);
    bool is_distribution = gpss_builtin_family(token->word->builtin) == GPSS_FAMILY_DISTRIBUTION;
    if (next.kind == GPSS_TOKEN_OPEN && (!bare || !next.after_blank || is_distribution))
        return parse_call(p);
    if (is_attached(&next, GPSS_TOKEN_DOLLAR)) {
        refuse_class(p);
        return NULL;
    }

    GpssExpr *name = gpss_parse_name(p);
    return name && next.kind == GPSS_TOKEN_OPEN_SQUARE ? gpss_parse_indices(p, name) : name;
}

static GpssExpr *parse_parenthesised(GpssParser *p)
{
    GpssSpan open = p->at.token.span;

    gpss_parser_advance(p);

    GpssExpr *expr = gpss_parse_expression(p);
    if (!expr)
        return NULL;
    if (p->at.token.kind == GPSS_TOKEN_WORD || p->at.token.kind == GPSS_TOKEN_NUMBER ||
        p->at.token.kind == GPSS_TOKEN_OPEN) {
        gpss_parser_unexpected(p, _("An operator such as + or # is missing before it, or else a "
                                    "closing parenthesis."));
        return NULL;
    }
    if (!gpss_parser_expect(p, GPSS_TOKEN_CLOSE, ")"))
        return NULL;
    expr->parenthesised = true;
    expr->span = gpss_span_join(open, p->at.previous.span);
    return expr;
}

static void refuse_primary(GpssParser *p)
{
    GpssToken next = gpss_parser_peek(p, 1);

    if (gpss_token_is_operator(&p->at.token, GPSS_OP_AND) && is_attached(&next, GPSS_TOKEN_WORD)) {
        gpss_notes_error(&p->notes, "other-dialect", gpss_span_join(p->at.token.span, next.span),
                         _("&%s is an ampervariable of GPSS/H; GPSS World has none."),
                         gpss_parser_show(p, &next));
        gpss_notes_advise(&p->notes, _("Use a savevalue (X$Name), or a name defined with EQU."));
    } else {
        gpss_parser_unexpected(
            p, _("A number, a name, an SNA or an expression in parentheses is needed."));
    }
}

static GpssExpr *parse_primary(GpssParser *p, bool bare)
{
    switch (p->at.token.kind) {
    case GPSS_TOKEN_NUMBER:
        return take_number(p, 0);
    case GPSS_TOKEN_STRING:
        return parse_string(p);
    case GPSS_TOKEN_WORD:
        return parse_word(p, bare);
    case GPSS_TOKEN_OPEN:
        return parse_parenthesised(p);
    case GPSS_TOKEN_STAR: {
        GpssExpr *sna = gpss_parse_leaf(p, GPSS_EXPR_SNA);
        sna->sna = GPSS_SNA_P;
        return finish_sna(p, sna, parse_parameter(p));
    }
    default:
        refuse_primary(p);
        return NULL;
    }
}

GpssExpr *gpss_parse_simple(GpssParser *p)
{
    GpssToken sign = p->at.token;
    bool negative = gpss_token_is_operator(&sign, GPSS_OP_SUBTRACT);

    if ((!negative && !gpss_token_is_operator(&sign, GPSS_OP_ADD)) ||
        gpss_parser_peek(p, 1).kind != GPSS_TOKEN_NUMBER)
        return parse_primary(p, true);
    gpss_parser_advance(p);

    GpssExpr *number = take_number(p, 0);
    if (number) {
        number->number = negative ? 0 - number->number : number->number;
        number->span = gpss_span_join(sign.span, number->span);
    }
    return number;
}

enum {
    LEVEL_POWER = 8,
    LEVEL_UNARY = 9
};

/* How tightly the token binds two operands; 0 if it does not. */
static int32_t binary_level(const GpssToken *token)
{
    static const int32_t levels[] = {
        [GPSS_OP_POWER] = LEVEL_POWER, [GPSS_OP_MULTIPLY] = 7,      [GPSS_OP_DIVIDE] = 7,
        [GPSS_OP_QUOTIENT] = 7,        [GPSS_OP_REMAINDER] = 6,     [GPSS_OP_ADD] = 5,
        [GPSS_OP_SUBTRACT] = 5,        [GPSS_OP_LESS] = 4,          [GPSS_OP_LESS_EQUAL] = 4,
        [GPSS_OP_GREATER] = 4,         [GPSS_OP_GREATER_EQUAL] = 4, [GPSS_OP_EQUAL] = 3,
        [GPSS_OP_NOT_EQUAL] = 3,       [GPSS_OP_AND] = 2,           [GPSS_OP_OR] = 1,
    };

    if (token->kind == GPSS_TOKEN_STAR)
        return levels[GPSS_OP_MULTIPLY];
    return token->kind == GPSS_TOKEN_OPERATOR ? levels[token->op] : 0;
}

static GpssExpr *parse_level(GpssParser *p, int32_t lowest);

static GpssExpr *parse_unary(GpssParser *p)
{
    GpssToken token = p->at.token;

    if (token.kind != GPSS_TOKEN_OPERATOR ||
        (token.op != GPSS_OP_SUBTRACT && token.op != GPSS_OP_ADD && token.op != GPSS_OP_NOT))
        return parse_primary(p, false);

    GpssExpr *expr = gpss_parse_leaf(p, GPSS_EXPR_OPERATION);
    GpssExpr *operand = parse_level(p, LEVEL_UNARY);
    if (!operand || token.op == GPSS_OP_ADD)
        return operand;
    expr->op = token.op == GPSS_OP_NOT ? GPSS_OP_NOT : GPSS_OP_NEGATE;
    return finish_node(p, expr, &operand, 1);
}

static GpssOperator take_binary_operator(GpssParser *p)
{
    GpssToken token = p->at.token;
    const char *times = p->settings.swap_star_and_hash ? "*" : "#";

    gpss_parser_advance(p);
    if (token.kind != GPSS_TOKEN_STAR)
        return token.op;
    gpss_notes_warn(&p->notes, "star-multiplies", token.span,
                    _("“%c” is taken as multiplication, but GPSS World multiplies with “%s”."),
                    *token.start, times);
    gpss_notes_replace(&p->notes, token.span, times);
    return GPSS_OP_MULTIPLY;
}

static GpssExpr *parse_level(GpssParser *p, int32_t lowest)
{
    GpssExpr *left = gpss_parser_check_depth(p, ++p->nesting) ? parse_unary(p) : NULL;

    for (int32_t level; left && (level = binary_level(&p->at.token)) >= lowest;) {
        GpssExpr *expr = new_node(p, GPSS_EXPR_OPERATION, left->span);
        expr->op = take_binary_operator(p);

        GpssExpr *sides[] = {left, parse_level(p, level == LEVEL_POWER ? level : level + 1)};
        left = sides[1] ? finish_node(p, expr, sides, 2) : NULL;
    }
    p->nesting--;
    return left;
}

GpssExpr *gpss_parse_expression(GpssParser *p)
{
    return parse_level(p, 1);
}
