/* Text as tokens. The lexer allocates nothing and never fails; a copy of it looks ahead. */
#pragma once

#include "lang/syntax.h"

typedef enum {
    GPSS_TOKEN_END,
    GPSS_TOKEN_NEWLINE,
    GPSS_TOKEN_COMMENT, /* with its marks; only a PLUS comment can span lines */
    GPSS_TOKEN_WORD,    /* letters of any alphabet, digits and _; Q$Dock is WORD DOLLAR WORD */
    GPSS_TOKEN_NUMBER,  /* with no sign */
    GPSS_TOKEN_STRING,  /* with its quotes */
    GPSS_TOKEN_OPERATOR,
    GPSS_TOKEN_STAR, /* the mark of indirection: *, or # when the two are swapped */
    GPSS_TOKEN_DOLLAR,
    GPSS_TOKEN_COMMA,
    GPSS_TOKEN_COLON,
    GPSS_TOKEN_SEMICOLON, /* only in PLUS */
    GPSS_TOKEN_OPEN,
    GPSS_TOKEN_CLOSE,
    GPSS_TOKEN_OPEN_SQUARE,
    GPSS_TOKEN_CLOSE_SQUARE,
    GPSS_TOKEN_OTHER, /* a character that the language does not use */
} GpssTokenKind;

typedef struct {
    GpssTokenKind kind;
    const char *start; /* in the text, and not terminated */
    int32_t size;      /* in bytes */
    GpssSpan span;
    bool after_blank;
    bool first_in_line;
    bool malformed;       /* a string or comment left open, 12ab, an unknown quoted operator */
    bool foreign;         /* it, or the blanks before it, has characters outside ASCII */
    GpssOperator op;      /* of an OPERATOR; + and - are ADD and SUBTRACT */
    const GpssWord *word; /* never NULL; it has a meaning only in a WORD */
} GpssToken;

typedef struct {
    const char *at;
    int32_t file, line, column;
    bool line_has_token;
    bool swap_star_and_hash;
    bool plus; /* set it inside a definition, where ; ends a statement */
} GpssLexer;

/* `text` is valid UTF-8, and outlives the lexer and its tokens. */
GpssLexer gpss_lexer_start(const char *text, bool swap_star_and_hash);
GpssToken gpss_lexer_next(GpssLexer *lexer);
/* The next that is neither a comment nor a line end. */
GpssToken gpss_lexer_peek_code(GpssLexer lexer);
/* Moves to just before the end of the line. */
void gpss_lexer_skip_line(GpssLexer *lexer);

bool gpss_token_is_operator(const GpssToken *token, GpssOperator op);
/* Whether its text is that, in any case. */
bool gpss_token_is(const GpssToken *token, const char *text);

/* The ASCII character that a word processor's blank, dash or quote stands for, or 0. */
char gpss_typographic_to_plain(uint32_t character);
