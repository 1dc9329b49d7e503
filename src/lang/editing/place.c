#include "lang/editing/place.h"

#include "lang/lexer.h"

enum {
    MAX_CALLS = 32
};

typedef struct {
    GpssLexer lexer;
    GpssToken previous, earlier; /* the last two tokens */
    GpssPlace place;
    int begins; /* open BEGINs */
    int depth;  /* open parentheses */
    struct {
        GpssBuiltin builtin;
        int argument;
    } calls[MAX_CALLS];
} Scan;

static GpssToken peek(const Scan *scan)
{
    GpssLexer ahead = scan->lexer;

    return gpss_lexer_next(&ahead);
}

static bool else_follows(const Scan *scan)
{
    return gpss_lexer_peek_code(scan->lexer).word->plus == GPSS_PLUS_WORD_ELSE;
}

static void start_statement(Scan *scan, bool plus)
{
    scan->lexer.plus = plus;
    scan->place = (GpssPlace){.kind = plus ? GPSS_PLACE_PLUS : GPSS_PLACE_HEAD};
    scan->depth = 0;
}

static void take_bracket(Scan *scan, const GpssToken *token)
{
    bool in_call = scan->depth > 0 && scan->depth <= MAX_CALLS;

    if (token->kind == GPSS_TOKEN_OPEN || token->kind == GPSS_TOKEN_OPEN_SQUARE) {
        /* In WRITE (x) the word is the verb, and not the procedure. */
        bool is_verb = !scan->lexer.plus && scan->depth == 0 && !scan->place.filled;

        if (scan->depth < MAX_CALLS) {
            scan->calls[scan->depth].builtin =
                is_verb ? GPSS_BUILTIN_NONE : scan->previous.word->builtin;
            scan->calls[scan->depth].argument = 0;
        }
        scan->depth++;
    } else if (token->kind == GPSS_TOKEN_CLOSE || token->kind == GPSS_TOKEN_CLOSE_SQUARE) {
        scan->depth = MAX(scan->depth - 1, 0);
    } else if (token->kind == GPSS_TOKEN_COMMA && in_call) {
        scan->calls[scan->depth - 1].argument++;
    }
}

static void take_plus(Scan *scan, const GpssToken *token)
{
    bool ends_statement =
        token->kind == GPSS_TOKEN_SEMICOLON ||
        (token->kind == GPSS_TOKEN_NEWLINE && scan->previous.word->plus == GPSS_PLUS_WORD_END);

    if (token->word->plus == GPSS_PLUS_WORD_BEGIN)
        scan->begins++;
    else if (token->word->plus == GPSS_PLUS_WORD_END)
        scan->begins = MAX(scan->begins - 1, 0);
    else if (ends_statement)
        start_statement(scan, scan->begins > 0 || else_follows(scan));
    else
        take_bracket(scan, token);
}

static void take_head(Scan *scan, const GpssToken *token)
{
    const GpssWord *word = token->word;

    if (word->plus == GPSS_PLUS_WORD_PROCEDURE || word->plus == GPSS_PLUS_WORD_EXPERIMENT) {
        start_statement(scan, true);
    } else if (word->is_verb) {
        scan->place.verb = word->verb;
        scan->place.kind =
            gpss_verb_info(word->verb)->needs_operator ? GPSS_PLACE_OPERATOR : GPSS_PLACE_OPERAND;
    } else if (token->kind == GPSS_TOKEN_WORD) {
        /* A second word that is no verb leaves nothing to go by. */
        scan->place.kind = scan->place.has_label ? GPSS_PLACE_TEXT : GPSS_PLACE_HEAD;
        scan->place.has_label = true;
    } else if (token->kind == GPSS_TOKEN_COMMA) {
        scan->place.kind = GPSS_PLACE_POINTS;
    }
}

static bool is_operator_word(const Scan *scan, const GpssToken *token)
{
    const GpssPlace *place = &scan->place;
    GpssToken next = peek(scan);

    return place->kind == GPSS_PLACE_OPERAND && !place->op && place->operand == 0 &&
           !place->filled &&
           (gpss_verb_info(place->verb)->operators & GPSS_KEYWORD_BIT(token->word->keyword)) &&
           next.after_blank && next.kind != GPSS_TOKEN_COMMA;
}

static bool is_value(const GpssToken *token)
{
    return token->kind == GPSS_TOKEN_WORD || token->kind == GPSS_TOKEN_NUMBER ||
           token->kind == GPSS_TOKEN_STRING;
}

/* Blanks alone part two operands, except inside a bare expression. */
static void part_at_blank(Scan *scan, const GpssToken *token)
{
    GpssPlace *place = &scan->place;

    if (place->kind == GPSS_PLACE_OPERAND && scan->depth == 0 && place->filled &&
        token->after_blank && (is_value(token) || token->kind == GPSS_TOKEN_OPEN) &&
        gpss_place_describe_operand(place).role != GPSS_ROLE_EXPRESSION) {
        place->operand++;
        place->filled = false;
    }
}

static void take_operand(Scan *scan, const GpssToken *token)
{
    GpssPlace *place = &scan->place;

    if (is_operator_word(scan, token)) {
        place->op = token->word->keyword;
        return;
    }
    part_at_blank(scan, token);
    if (scan->depth == 0 && token->kind == GPSS_TOKEN_COMMA)
        place->operand++;
    else if (place->operand == 0)
        place->mode = scan->depth == 0 && !place->filled && scan->previous.kind == GPSS_TOKEN_WORD
                          ? token->word->keyword
                          : GPSS_KEYWORD_NONE;
    take_bracket(scan, token);
    place->filled = is_value(token) || token->kind == GPSS_TOKEN_CLOSE;
}

static void take(Scan *scan, const GpssToken *token)
{
    if (scan->lexer.plus) {
        take_plus(scan, token);
    } else if (token->kind == GPSS_TOKEN_NEWLINE) {
        start_statement(scan, false);
    } else if (scan->place.kind == GPSS_PLACE_HEAD) {
        take_head(scan, token);
    } else if (scan->place.kind == GPSS_PLACE_OPERATOR) {
        scan->place.op = token->word->keyword;
        scan->place.kind = GPSS_PLACE_OPERAND;
    } else if (scan->place.kind == GPSS_PLACE_OPERAND) {
        take_operand(scan, token);
    } else {
        take_bracket(scan, token);
    }
    scan->earlier = scan->previous;
    scan->previous = *token;
}

static void note_word(Scan *scan, const GpssToken *token, int column)
{
    GpssPlace *place = &scan->place;
    int size = MIN(token->size, (int)sizeof place->word - 1);

    if (is_operator_word(scan, token))
        place->kind = GPSS_PLACE_OPERATOR;
    part_at_blank(scan, token);
    place->filled = false;
    for (int i = 0; i < size; i++)
        place->word[i] = g_ascii_toupper(token->start[i]);
    place->typed = MIN(column - token->span.column, size);
    place->follower = token->start[token->size];
}

static void note_sna(Scan *scan)
{
    GpssPlace *place = &scan->place;
    const GpssWord *class = scan->earlier.word;

    place->indirect =
        scan->previous.kind == GPSS_TOKEN_STAR ||
        (scan->previous.kind == GPSS_TOKEN_DOLLAR && scan->earlier.kind == GPSS_TOKEN_STAR);
    place->in_sna = place->indirect || (scan->previous.kind == GPSS_TOKEN_DOLLAR && class->is_sna);
    place->sna = class->is_sna ? class->sna : GPSS_SNA_P;
}

static void note_call(Scan *scan)
{
    scan->place.nested = scan->depth > 0;
    for (int i = MIN(scan->depth, MAX_CALLS) - 1; i >= 0 && !scan->place.builtin; i--) {
        scan->place.builtin = scan->calls[i].builtin;
        scan->place.argument = scan->calls[i].argument;
    }
}

/* Whether the position is inside a comment or string that has begun before it. */
static bool encloses(const Scan *scan, const GpssToken *token, GpssSpan position)
{
    GpssSpan end = {.line = scan->lexer.line, .column = scan->lexer.column};
    bool open_ended =
        token->malformed || (token->kind == GPSS_TOKEN_COMMENT && *token->start != '/');
    int order = gpss_span_compare(position, end);

    return (token->kind == GPSS_TOKEN_COMMENT || token->kind == GPSS_TOKEN_STRING) &&
           (order < 0 || (order == 0 && open_ended));
}

static void scan_to(Scan *scan, GpssSpan position)
{
    for (;;) {
        GpssToken token = gpss_lexer_next(&scan->lexer);
        int order = gpss_span_compare(token.span, position);
        bool is_word = token.kind == GPSS_TOKEN_WORD || token.kind == GPSS_TOKEN_NUMBER;

        if (is_word && order <= 0 && token.span.line == position.line &&
            position.column <= token.span.column + token.span.length) {
            note_word(scan, &token, position.column);
            return;
        }
        if (order >= 0 || token.kind == GPSS_TOKEN_END)
            return;
        if (encloses(scan, &token, position)) {
            scan->place.kind = GPSS_PLACE_TEXT;
            return;
        }
        take(scan, &token);
        if (token.span.line < position.line && !scan->lexer.plus &&
            scan->place.kind != GPSS_PLACE_HEAD)
            gpss_lexer_skip_line(&scan->lexer);
    }
}

GpssPlace gpss_place_find(const char *text, int line, int column)
{
    GpssToken nothing = {.kind = GPSS_TOKEN_NEWLINE, .word = gpss_word_find("", 0)};
    Scan scan = {.lexer = gpss_lexer_start(text, false), .previous = nothing, .earlier = nothing};

    start_statement(&scan, false);
    scan_to(&scan, (GpssSpan){.line = line, .column = column});
    if (scan.place.kind != GPSS_PLACE_TEXT) {
        note_sna(&scan);
        note_call(&scan);
    }
    scan.place.line = line;
    return scan.place;
}

GpssOperandInfo gpss_place_describe_operand(const GpssPlace *place)
{
    GpssExpr mode = {.kind = GPSS_EXPR_KEYWORD, .keyword = place->mode};
    GpssStatement statement = {.verb = place->verb, .op = place->op, .operands = {&mode}};

    if (place->operand >= GPSS_MAX_OPERANDS)
        return (GpssOperandInfo){.role = GPSS_ROLE_NONE};
    return gpss_statement_describe_operand(&statement, place->operand);
}
