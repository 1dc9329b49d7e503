/* The fields after a verb. Blanks may part operands, and old listings put a comment after them with
 * no semicolon, so the line is first read as operands alone; only if that fails is it cut at a
 * blank. */
#include "lang/parser.h"

#include "base/i18n.h"
#include "lang/spelling.h"

/* A run of blanks where a comment might begin, and the statement up to there. */
typedef struct {
    GpssMark mark;
    int32_t n_operands;
    bool after_comma;
} Gap;

typedef struct {
    Gap items[GPSS_MAX_OPERANDS + 2];
    int32_t count;
} Gaps;

static bool has_keyword(GpssKeywordSet set, const GpssToken *token)
{
    return token->word->keyword && (set & GPSS_KEYWORD_BIT(token->word->keyword));
}

static void advise_keywords(GpssParser *p, GpssKeywordSet set)
{
    g_autofree char *words = gpss_keyword_set_to_text(set);

    gpss_notes_advise(&p->notes, _("Use one of these: %s."), words);
}

static void refuse_operator(GpssParser *p, const GpssVerbInfo *verb)
{
    static const GpssKeyword relations[GPSS_OP_OR + 1] = {
        [GPSS_OP_LESS] = GPSS_KEYWORD_L,    [GPSS_OP_LESS_EQUAL] = GPSS_KEYWORD_LE,
        [GPSS_OP_GREATER] = GPSS_KEYWORD_G, [GPSS_OP_GREATER_EQUAL] = GPSS_KEYWORD_GE,
        [GPSS_OP_EQUAL] = GPSS_KEYWORD_E,   [GPSS_OP_NOT_EQUAL] = GPSS_KEYWORD_NE,
    };
    GpssToken token = p->at.token;

    if (gpss_token_is_foreign_word(&token)) {
        gpss_parser_advance(p);
        return;
    }
    gpss_notes_error(&p->notes, "missing-operator",
                     gpss_token_ends_line(&token) ? p->at.previous.span : token.span,
                     _("%s needs its operator word before the operands."), verb->name);
    if (token.kind == GPSS_TOKEN_OPERATOR &&
        (verb->operators & GPSS_KEYWORD_BIT(relations[token.op])))
        gpss_notes_replace(&p->notes, token.span, gpss_keyword_name(relations[token.op]));
    else
        advise_keywords(p, verb->operators);
}

static bool parse_operator(GpssParser *p, GpssStatement *statement)
{
    const GpssVerbInfo *verb = gpss_verb_info(statement->verb);

    if (!has_keyword(verb->operators, &p->at.token)) {
        if (verb->needs_operator)
            refuse_operator(p, verb);
        return !verb->needs_operator;
    }

    GpssToken next = gpss_parser_peek(p, 1);
    if (!verb->needs_operator && (next.kind == GPSS_TOKEN_COMMA || gpss_token_ends_line(&next)))
        return true;
    statement->op = p->at.token.word->keyword;
    statement->op_span = p->at.token.span;
    gpss_parser_advance(p);
    gpss_parser_accept(p, GPSS_TOKEN_COMMA);
    return true;
}

static bool is_sign(const GpssToken *token)
{
    return gpss_token_is_operator(token, GPSS_OP_ADD) ||
           gpss_token_is_operator(token, GPSS_OP_SUBTRACT);
}

/* GPSS/H lists several storages or initial values on one line, parted by slashes. */
static bool at_list_slash(const GpssParser *p, const GpssStatement *statement)
{
    return (statement->verb == GPSS_VERB_STORAGE || statement->verb == GPSS_VERB_INITIAL) &&
           gpss_token_is_operator(&p->at.token, GPSS_OP_DIVIDE) &&
           gpss_parser_peek(p, 1).kind == GPSS_TOKEN_WORD;
}

static bool at_end(const GpssParser *p, const GpssStatement *statement)
{
    return gpss_token_ends_line(&p->at.token) || at_list_slash(p, statement);
}

/* Reports the operand that began at `start`, if it is an expression that lacks parentheses. */
static bool refuse_arithmetic(GpssParser *p, const GpssMark *start)
{
    GpssMark now = gpss_parser_mark(p);

    p->at = start->at;

    GpssExpr *expr = gpss_parse_expression(p);
    GpssCursor end = p->at;
    bool whole = expr && p->notes.n_errors == now.n_errors &&
                 (end.token.kind == GPSS_TOKEN_COMMA || gpss_token_ends_line(&end.token) ||
                  (end.token.after_blank && !now.at.token.after_blank));

    gpss_parser_rewind(p, &now);
    if (!whole)
        return false;

    GpssSpan span = gpss_span_join(start->at.token.span, end.previous.span);
    g_autofree char *proper =
        g_strdup_printf("(%s)", gpss_parser_text(p, &start->at.token, &end.previous));
    gpss_notes_error(&p->notes, "needs-parentheses", span,
                     _("Arithmetic in an operand must stand in parentheses."));
    gpss_notes_replace(&p->notes, span, proper);
    return true;
}

/* Whether the current token would carry an expression on, rather than start the next operand. */
static bool continues_expression(const GpssParser *p, GpssOperandInfo info)
{
    const GpssToken *token = &p->at.token;

    if (token->kind != GPSS_TOKEN_OPERATOR && token->kind != GPSS_TOKEN_STAR)
        return false;
    if (!token->after_blank)
        return true;
    if (info.entity != GPSS_ENTITY_NONE)
        return false;
    return gpss_parser_peek(p, 1).after_blank ||
           !(is_sign(token) || token->kind == GPSS_TOKEN_STAR);
}

static bool parse_sign(GpssParser *p, GpssStatement *statement)
{
    statement->sign = p->at.token.op == GPSS_OP_ADD ? 1 : -1;
    gpss_parser_advance(p);
    return p->at.token.after_blank || gpss_token_ends_line(&p->at.token) ||
           p->at.token.kind == GPSS_TOKEN_COMMA || gpss_parser_expect(p, GPSS_TOKEN_COMMA, ",");
}

static bool parse_value(GpssParser *p, GpssStatement *statement, int32_t index,
                        GpssOperandInfo info)
{
    GpssMark start = gpss_parser_mark(p);

    if (is_sign(&p->at.token) && gpss_parser_peek(p, 1).kind != GPSS_TOKEN_NUMBER &&
        refuse_arithmetic(p, &start))
        return false;

    GpssExpr *expr = gpss_parse_simple(p);
    statement->operands[index] = expr;
    if (!expr)
        return false;
    if (index == 0 && gpss_verb_info(statement->verb)->takes_sign && is_sign(&p->at.token) &&
        (!p->at.token.after_blank || gpss_parser_peek(p, 1).kind == GPSS_TOKEN_COMMA))
        return parse_sign(p, statement);
    if (!at_end(p, statement) && continues_expression(p, info) && refuse_arithmetic(p, &start))
        return false;
    if (expr->kind == GPSS_EXPR_CALL && !expr->parenthesised) {
        g_autofree char *proper =
            g_strdup_printf("(%s)", gpss_parser_text(p, &start.at.token, &p->at.previous));
        gpss_notes_warn(
            &p->notes, "needs-parentheses", expr->span,
            _("GPSS World wants a procedure call in an operand to stand in parentheses."));
        gpss_notes_replace(&p->notes, expr->span, proper);
    }
    return true;
}

static bool at_keyword(const GpssParser *p, GpssKeywordSet set)
{
    if (!has_keyword(set, &p->at.token))
        return false;

    GpssToken next = gpss_parser_peek(p, 1);
    return next.after_blank || next.kind == GPSS_TOKEN_COMMA || gpss_token_ends_line(&next) ||
           next.kind == GPSS_TOKEN_OPERATOR;
}

static bool parse_class(GpssParser *p, GpssStatement *statement, int32_t index)
{
    const GpssWord *word = p->at.token.word;

    if (!word->is_sna || gpss_sna_entity(word->sna) == GPSS_ENTITY_NONE ||
        word->sna == GPSS_SNA_MX) {
        gpss_parser_unexpected(p, _("An SNA class with no number is needed, such as Q, FR or X."));
        return false;
    }

    GpssExpr *class = gpss_parse_leaf(p, GPSS_EXPR_SNA_CLASS);
    class->sna = word->sna;
    statement->operands[index] = class;
    return true;
}

static bool skip_unused(GpssParser *p, const GpssStatement *statement)
{
    if (statement->verb == GPSS_VERB_REPORT && p->at.token.word->keyword != GPSS_KEYWORD_NOW) {
        gpss_notes_error(&p->notes, "other-dialect", p->at.token.span,
                         _("REPORT takes a file name only in GPSS/PC."));
        gpss_notes_advise(&p->notes, _("Write %s instead."), "REPORT");
        return false;
    }
    return gpss_parser_accept(p, GPSS_TOKEN_WORD) || gpss_parse_simple(p);
}

static void refuse_non_keyword(GpssParser *p, const GpssStatement *statement, int32_t index,
                               GpssKeywordSet keywords)
{
    if (gpss_token_is_foreign_word(&p->at.token)) {
        gpss_parser_advance(p);
        return;
    }
    gpss_notes_error(&p->notes, "bad-operand", p->at.token.span,
                     _("Operand %c of %s must be a keyword, or empty."), 'A' + index,
                     gpss_verb_name(statement->verb));
    advise_keywords(p, keywords);
}

static bool take_keyword(GpssParser *p, GpssStatement *statement, int32_t index, GpssKeyword word)
{
    GpssExpr *keyword = gpss_parse_leaf(p, GPSS_EXPR_KEYWORD);

    keyword->keyword = word;
    statement->operands[index] = keyword;
    return true;
}

static bool parse_operand(GpssParser *p, GpssStatement *statement, int32_t index)
{
    GpssOperandInfo info = gpss_statement_describe_operand(statement, index);

    if (at_keyword(p, info.keywords))
        return take_keyword(p, statement, index, p->at.token.word->keyword);
    if ((info.keywords & GPSS_KEYWORD_BIT(GPSS_KEYWORD_BU)) &&
        gpss_token_is(&p->at.token, "BUFFER")) {
        gpss_notes_warn(&p->notes, "other-dialect", p->at.token.span,
                        _("%s belongs to %s; GPSS World does not have it."), "PRIORITY A,BUFFER",
                        "GPSS/H");
        gpss_notes_replace(&p->notes, p->at.token.span, "BU");
        return take_keyword(p, statement, index, GPSS_KEYWORD_BU);
    }
    switch (info.role) {
    case GPSS_ROLE_KEYWORD:
        refuse_non_keyword(p, statement, index, info.keywords);
        return false;
    case GPSS_ROLE_SNA_CLASS:
        return parse_class(p, statement, index);
    case GPSS_ROLE_FUNCTION_TYPE:
        return gpss_parse_function_type(p, statement);
    case GPSS_ROLE_UNUSED:
        return skip_unused(p, statement);
    case GPSS_ROLE_EXPRESSION:
        return (statement->operands[index] = gpss_parse_expression(p)) != NULL;
    default:
        return parse_value(p, statement, index, info);
    }
}

static void refuse_extra_operand(GpssParser *p, const GpssStatement *statement)
{
    g_autofree char *synopsis = gpss_verb_dup_synopsis(statement->verb);

    if (statement->verb == GPSS_VERB_GENERATE && p->at.previous.kind == GPSS_TOKEN_COMMA &&
        p->at.token.kind == GPSS_TOKEN_NUMBER && p->at.token.malformed) {
        gpss_notes_error(&p->notes, "other-dialect", p->at.token.span,
                         _("Only GPSS/H declares parameters in GENERATE."));
        gpss_notes_advise(&p->notes, _("Remove it."));
        return;
    }

    gpss_notes_error(&p->notes, "too-many-operands", p->at.token.span,
                     _("%s has too many operands."), gpss_verb_name(statement->verb));
    gpss_notes_advise(&p->notes, _("Its form is %s. Decimals take a point, not a comma."),
                      synopsis);
}

static bool parse_list(GpssParser *p, GpssStatement *statement, Gaps *gaps)
{
    int32_t limit = gpss_verb_count_operands(statement->verb);

    for (int32_t index = 0; !at_end(p, statement); index++) {
        bool after_comma = p->at.previous.kind == GPSS_TOKEN_COMMA;

        if (gpss_parser_accept(p, GPSS_TOKEN_COMMA))
            continue;
        if (p->at.token.after_blank && gaps->count < (int32_t)G_N_ELEMENTS(gaps->items))
            gaps->items[gaps->count++] = (Gap){gpss_parser_mark(p), index, after_comma};
        /* The manual writes the option of CLEAR as operand B in places. */
        if (statement->verb == GPSS_VERB_CLEAR && !statement->operands[0])
            index = 0;
        if (index >= limit) {
            refuse_extra_operand(p, statement);
            return false;
        }
        statement->blank_separated |= index > 0 && !after_comma;
        if (!parse_operand(p, statement, index))
            return false;
        if (!gpss_parser_accept(p, GPSS_TOKEN_COMMA) && !p->at.token.after_blank &&
            !at_end(p, statement)) {
            gpss_parser_unexpected(p,
                                   _("Part the operands with commas, and check the parentheses."));
            return false;
        }
    }
    return true;
}

typedef enum {
    NOT_PROSE,
    PROSE_AFTER_NUMBER, /* "8 hours" */
    PROSE,
} Prose;

static bool is_plain_word(const GpssToken *token)
{
    return token->kind == GPSS_TOKEN_WORD && !token->word->is_sna &&
           !gpss_word_is_numbered_sna(token->start, (size_t)token->size, NULL, NULL);
}

static bool is_disguised_name(const GpssToken *token)
{
    g_autofree char *word = g_strndup(token->start, (size_t)token->size);
    g_autofree char *latin = gpss_spelling_replace_lookalikes(word);

    return latin && gpss_token_is_foreign_word(token);
}

/* Whether the rest of the line reads as words, rather than as operands with a mistake. */
static Prose read_as_prose(const Gap *gap)
{
    GpssLexer lexer = gap->mark.at.lexer;
    const GpssToken *first = &gap->mark.at.token;
    GpssToken token = gpss_lexer_next(&lexer);
    bool alone = gpss_token_ends_line(&token);
    /* A lone word in first place or after a comma is a faulty operand; as a remark it would
     * silently change the model. */
    bool operand_place = gap->after_comma || gap->n_operands == 0;

    if (first->kind == GPSS_TOKEN_WORD) {
        if (alone)
            return is_plain_word(first) && !is_disguised_name(first) && !gap->after_comma
                       ? PROSE
                       : NOT_PROSE;
        if (token.after_blank ? token.kind == GPSS_TOKEN_COMMA
                              : token.kind == GPSS_TOKEN_DOLLAR || token.kind == GPSS_TOKEN_OPEN ||
                                    (token.kind == GPSS_TOKEN_COMMA && operand_place))
            return NOT_PROSE;
        return gap->after_comma && !gpss_token_is_foreign_word(first) ? NOT_PROSE : PROSE;
    }

    bool numeric = first->kind == GPSS_TOKEN_NUMBER || first->kind == GPSS_TOKEN_OPEN ||
                   first->kind == GPSS_TOKEN_STRING;
    if (gap->after_comma || (operand_place && (numeric || !token.after_blank)))
        return NOT_PROSE;
    for (; !gpss_token_ends_line(&token); token = gpss_lexer_next(&lexer)) {
        if (is_plain_word(&token))
            return numeric ? PROSE_AFTER_NUMBER : PROSE;
    }
    return NOT_PROSE;
}

/* The statement as it would be with a comment from that gap on. */
static GpssStatement cut_at(const GpssStatement *statement, const Gap *gap)
{
    GpssStatement cut = *statement;

    for (int32_t i = gap->n_operands; i < GPSS_MAX_OPERANDS; i++)
        cut.operands[i] = NULL;
    if (gap->n_operands < 2)
        cut.function_type = 0;
    return cut;
}

static bool try_comment_at(GpssParser *p, GpssStatement *statement, const Gap *gap)
{
    GpssMark now = gpss_parser_mark(p);
    GpssStatement cut = cut_at(statement, gap);
    bool valid = gpss_check_operands(p, &cut);

    /* Where no operand could stand, it is a comment even if what precedes it is wrong. */
    bool is_comment = valid || gap->n_operands >= gpss_verb_count_operands(statement->verb);

    gpss_parser_rewind(p, is_comment ? &gap->mark : &now);
    if (!is_comment)
        return false;
    *statement = cut_at(statement, gap);
    statement->span = gpss_span_join(statement->span, p->at.previous.span);
    gpss_check_operands(p, statement);
    statement->comment = gpss_parser_take_remark(p);
    return true;
}

static bool find_comment(GpssParser *p, GpssStatement *statement, const Gaps *gaps,
                         int32_t n_errors)
{
    int32_t count = 0;

    while (count < gaps->count && gaps->items[count].mark.n_errors == n_errors)
        count++;
    for (int32_t i = 0; i < count; i++) {
        if (read_as_prose(&gaps->items[i]) == PROSE &&
            try_comment_at(p, statement, &gaps->items[i]))
            return true;
    }
    for (int32_t i = count - 1; i >= 0; i--) {
        if (read_as_prose(&gaps->items[i]) == PROSE_AFTER_NUMBER &&
            try_comment_at(p, statement, &gaps->items[i]))
            return true;
    }
    return false;
}

/* "GENERATE 60 Arrival every hour" has the form of operands, but could only stop the run. A single
 * such word is left to lint, since it may be a misspelt name. */
static void find_valueless_comment(GpssParser *p, GpssStatement *statement, const Gaps *gaps)
{
    for (const Gap *gap = gaps->items; gap + 1 < gaps->items + gaps->count; gap++) {
        const GpssExpr *word = statement->operands[gap->n_operands];
        GpssRole role = gpss_statement_describe_operand(statement, gap->n_operands).role;
        bool needs_value =
            role == GPSS_ROLE_TIME || role == GPSS_ROLE_COUNT || role == GPSS_ROLE_POSITIVE;

        if (gap->n_operands > 0 && needs_value && gpss_expr_is_name(word) &&
            read_as_prose(gap) == PROSE && !gpss_parser_may_have_value(p, word->text) &&
            try_comment_at(p, statement, gap))
            return;
    }
}

bool gpss_parse_operands(GpssParser *p, GpssStatement *statement)
{
    int32_t n_errors = p->notes.n_errors;
    Gaps gaps;

    gaps.count = 0;
    if (!parse_operator(p, statement))
        return false;
    if (parse_list(p, statement, &gaps) && p->notes.n_errors == n_errors) {
        statement->span = gpss_span_join(statement->span, p->at.previous.span);
        if (gpss_check_operands(p, statement)) {
            find_valueless_comment(p, statement, &gaps);
            return true;
        }
    }

    const GpssDiagnostic *last =
        &g_array_index(p->notes.diagnostics, GpssDiagnostic, p->notes.diagnostics->len - 1);
    return !g_str_equal(last->code, "needs-parentheses") &&
           !g_str_equal(last->code, "other-dialect") &&
           find_comment(p, statement, &gaps, n_errors) && p->notes.n_errors == n_errors;
}
