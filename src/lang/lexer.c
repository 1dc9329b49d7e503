#include "lang/lexer.h"

#include <glib.h>
#include <string.h>

static const struct {
    const char *text;
    GpssOperator op;
} symbols[] =
    {
        {"<=", GPSS_OP_LESS_EQUAL}, {">=", GPSS_OP_GREATER_EQUAL},
        {"!=", GPSS_OP_NOT_EQUAL},  {"/=", GPSS_OP_NOT_EQUAL},
        {"<", GPSS_OP_LESS},        {">", GPSS_OP_GREATER},
        {"=", GPSS_OP_EQUAL},       {"+", GPSS_OP_ADD},
        {"/", GPSS_OP_DIVIDE},      {"\\", GPSS_OP_QUOTIENT},
        {"@", GPSS_OP_REMAINDER},   {"^", GPSS_OP_POWER},
        {"&", GPSS_OP_AND},         {"|", GPSS_OP_OR},
        {"~", GPSS_OP_NOT},
},
  quoted_words[] = {
      {"L", GPSS_OP_LESS},           {"LE", GPSS_OP_LESS_EQUAL}, {"G", GPSS_OP_GREATER},
      {"GE", GPSS_OP_GREATER_EQUAL}, {"E", GPSS_OP_EQUAL},       {"NE", GPSS_OP_NOT_EQUAL},
      {"AND", GPSS_OP_AND},          {"OR", GPSS_OP_OR},         {"NOT", GPSS_OP_NOT},
};

char gpss_typographic_to_plain(uint32_t character)
{
    /* A soft hyphen stands inside a word, which a blank would cut in two. */
    if (character < 0x80 || character == 0xAD)
        return 0;
    if (g_unichar_isspace(character) || g_unichar_type(character) == G_UNICODE_FORMAT)
        return ' ';
    if ((character >= 0x2010 && character <= 0x2015) || character == 0x2212)
        return '-';
    if ((character >= 0x2018 && character <= 0x201B) || character == 0x2032 || character == 0xB4)
        return '\'';
    if ((character >= 0x201C && character <= 0x201F) || character == 0xAB || character == 0xBB)
        return '"';
    return 0;
}

/* The character at `at` as the language reads it; a byte above 0x7F if it is not ASCII at all. */
static char plain_at(const char *at)
{
    char plain = (guchar)*at < 0x80 ? 0 : gpss_typographic_to_plain(g_utf8_get_char(at));

    return plain ? plain : *at;
}

static bool is_blank(char c)
{
    /* DOS editors end a file with Ctrl+Z. */
    return c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v' || c == '\x1A';
}

static const char *skip_word(const char *at)
{
    for (;;) {
        if (g_ascii_isalnum(*at) || *at == '_')
            at++;
        else if ((guchar)*at >= 0x80 && g_unichar_isalpha(g_utf8_get_char(at)))
            at = g_utf8_next_char(at);
        else
            return at;
    }
}

static const char *skip_digits(const char *at)
{
    while (g_ascii_isdigit(*at))
        at++;
    return at;
}

static const char *scan_number(const char *at, GpssToken *token)
{
    at = skip_digits(at);
    if (*at == '.')
        at = skip_digits(at + 1);
    if (*at == 'e' || *at == 'E') {
        const char *digits = at + 1 + (at[1] == '+' || at[1] == '-');
        if (g_ascii_isdigit(*digits))
            at = skip_digits(digits);
    }

    const char *end = skip_word(at);
    while (*end == '.')
        end = skip_word(end + 1);
    token->kind = GPSS_TOKEN_NUMBER;
    token->malformed = end != at;
    return end;
}

static const char *scan_string(const char *at, GpssToken *token)
{
    /* Typographic quotes are ordinary text between straight ones. */
    bool straight = *at == '"';

    token->kind = GPSS_TOKEN_STRING;
    for (at = g_utf8_next_char(at); *at && *at != '\n'; at = g_utf8_next_char(at)) {
        if (at[0] == '"' && at[1] == '"')
            at++;
        else if ((straight ? *at : plain_at(at)) == '"')
            return g_utf8_next_char(at);
    }
    token->malformed = true;
    return at;
}

static const char *scan_quoted_operator(const char *at, GpssToken *token)
{
    const char *word = g_utf8_next_char(at);
    const char *end = skip_word(word);
    size_t size = (size_t)(end - word);

    if (plain_at(end) != '\'')
        return word;
    token->kind = GPSS_TOKEN_OPERATOR;
    token->op = GPSS_OP_EQUAL;
    token->malformed = true;
    for (size_t i = 0; i < G_N_ELEMENTS(quoted_words); i++) {
        if (strlen(quoted_words[i].text) == size &&
            g_ascii_strncasecmp(word, quoted_words[i].text, size) == 0) {
            token->op = quoted_words[i].op;
            token->malformed = false;
        }
    }
    return g_utf8_next_char(end);
}

static const char *scan_symbol(const GpssLexer *lexer, GpssToken *token)
{
    static const char marks[] = "$,:;()[]";
    static const GpssTokenKind kinds[] = {
        GPSS_TOKEN_DOLLAR, GPSS_TOKEN_COMMA, GPSS_TOKEN_COLON,       GPSS_TOKEN_SEMICOLON,
        GPSS_TOKEN_OPEN,   GPSS_TOKEN_CLOSE, GPSS_TOKEN_OPEN_SQUARE, GPSS_TOKEN_CLOSE_SQUARE,
    };
    const char *at = lexer->at;
    char c = plain_at(at);
    const char *mark = strchr(marks, c);

    if (mark) {
        token->kind = kinds[mark - marks];
    } else if (c == (lexer->swap_star_and_hash ? '#' : '*')) {
        token->kind = GPSS_TOKEN_STAR;
    } else if (c == '#' || c == '*' || c == '-') {
        token->kind = GPSS_TOKEN_OPERATOR;
        token->op = c == '-' ? GPSS_OP_SUBTRACT : GPSS_OP_MULTIPLY;
    } else {
        for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
            size_t size = strlen(symbols[i].text);
            if (strncmp(at, symbols[i].text, size) == 0) {
                token->kind = GPSS_TOKEN_OPERATOR;
                token->op = symbols[i].op;
                return at + size;
            }
        }
    }
    return g_utf8_next_char(at);
}

/* NULL if no comment starts here. */
static const char *scan_comment(const GpssLexer *lexer, GpssToken *token)
{
    const char *at = lexer->at;

    if ((*at == ';' && !lexer->plus) || (*at == '*' && token->first_in_line))
        return at + strcspn(at, "\n");
    /* In an operand, a slash and a star divide by a parameter. */
    if (at[0] != '/' || at[1] != '*' ||
        !(lexer->plus || token->first_in_line || (token->after_blank && !g_ascii_isalnum(at[2]))))
        return NULL;
    for (at += 2; *at; at++) {
        if (at[0] == '*' && at[1] == '/')
            return at + 2;
    }
    token->malformed = true;
    return at;
}

static const char *scan(const GpssLexer *lexer, GpssToken *token)
{
    const char *at = lexer->at;
    const char *end;

    if (*at == '\0' || *at == '\n') {
        token->kind = *at ? GPSS_TOKEN_NEWLINE : GPSS_TOKEN_END;
        return *at ? at + 1 : at;
    }
    if (g_ascii_isdigit(*at) || (*at == '.' && g_ascii_isdigit(at[1])))
        return scan_number(at, token);
    if ((end = skip_word(at)) != at) {
        token->kind = GPSS_TOKEN_WORD;
        return end;
    }
    if ((end = scan_comment(lexer, token))) {
        token->kind = GPSS_TOKEN_COMMENT;
        return end;
    }
    if (plain_at(at) == '"')
        return scan_string(at, token);
    return plain_at(at) == '\'' ? scan_quoted_operator(at, token) : scan_symbol(lexer, token);
}

/* Returns whether it passed anything outside ASCII. */
static bool move_to(GpssLexer *lexer, const char *end)
{
    bool foreign = false;

    for (const char *at = lexer->at; at < end; at++) {
        foreign |= (guchar)*at >= 0x80;
        if (*at == '\n') {
            lexer->line++;
            lexer->column = 1;
        } else if ((*at & 0xC0) != 0x80) {
            lexer->column++;
        }
    }
    lexer->at = end;
    return foreign;
}

GpssLexer gpss_lexer_start(const char *text, bool swap_star_and_hash)
{
    return (GpssLexer){
        .at = text, .line = 1, .column = 1, .swap_star_and_hash = swap_star_and_hash};
}

GpssToken gpss_lexer_next(GpssLexer *lexer)
{
    const char *start = lexer->at;

    while (is_blank(plain_at(start)))
        start = g_utf8_next_char(start);

    GpssToken token = {
        .kind = GPSS_TOKEN_OTHER,
        .start = start,
        .after_blank = start != lexer->at,
        .first_in_line = !lexer->line_has_token,
    };
    token.foreign = move_to(lexer, start);
    token.span = (GpssSpan){lexer->file, lexer->line, lexer->column, 0};

    const char *end = scan(lexer, &token);
    token.foreign |= move_to(lexer, end);
    token.size = (int32_t)(end - start);
    token.span.length = lexer->line == token.span.line
                            ? lexer->column - token.span.column
                            : (int32_t)g_utf8_strlen(start, (gssize)strcspn(start, "\n"));
    token.word = gpss_word_find(start, token.kind == GPSS_TOKEN_WORD ? (size_t)token.size : 0);
    lexer->line_has_token = token.kind != GPSS_TOKEN_NEWLINE;
    return token;
}

GpssToken gpss_lexer_peek_code(GpssLexer lexer)
{
    GpssToken token;
    do
        token = gpss_lexer_next(&lexer);
    while (token.kind == GPSS_TOKEN_NEWLINE || token.kind == GPSS_TOKEN_COMMENT);
    return token;
}

void gpss_lexer_skip_line(GpssLexer *lexer)
{
    move_to(lexer, lexer->at + strcspn(lexer->at, "\n"));
}

bool gpss_token_is_operator(const GpssToken *token, GpssOperator op)
{
    return token->kind == GPSS_TOKEN_OPERATOR && token->op == op;
}

bool gpss_token_is(const GpssToken *token, const char *text)
{
    return g_ascii_strncasecmp(token->start, text, (size_t)token->size) == 0 &&
           strlen(text) == (size_t)token->size;
}
