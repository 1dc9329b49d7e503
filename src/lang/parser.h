/* What the parts of the parser share. A function that fails has reported why. */
#pragma once

#include "lang/lexer.h"
#include "lang/model.h"
#include "lang/notes.h"

/* A place in one file. */
typedef struct {
    GpssToken token;    /* not yet taken; in PLUS never a comment or the end of a line */
    GpssToken previous; /* the last one taken */
    GpssLexer lexer;    /* after `token` */
    GpssLexer before;   /* after `previous` */
} GpssCursor;

typedef struct {
    GpssCursor at;
    GpssArena *arena;
    GpssNotes notes;
    GpssSettings settings;
    bool interactive;
    int32_t nesting;

    GpssFiles *disk;  /* or NULL */
    const char *path; /* of the included file being read, or NULL */
    int32_t include_depth;
    size_t text_size, n_lines, n_tokens; /* of all files so far */

    GArray *files;    /* GpssModelFile */
    GArray *comments; /* GpssComment */
    GPtrArray *blocks, *commands, *statements, *procedures, *unread_words;
    GHashTable *labels;          /* to the GpssStatement of a block */
    GHashTable *procedure_names; /* to the GpssProcedure */
    GHashTable *assigned_words;  /* made when first needed */
} GpssParser;

/* A state to go back to, after trying one reading of the text. */
typedef struct {
    GpssCursor at;
    guint n_diagnostics, n_comments;
    int32_t n_errors;
} GpssMark;

/* parser.c: tokens */
void gpss_parser_seek(GpssParser *p, GpssLexer lexer);
/* Takes the token, and reports any fault in its spelling. The text ends at GPSS_MAX_TOKENS. */
void gpss_parser_advance(GpssParser *p);
bool gpss_parser_accept(GpssParser *p, GpssTokenKind kind);
/* The token that many places after the current one. */
GpssToken gpss_parser_peek(const GpssParser *p, int32_t ahead);
bool gpss_token_ends_line(const GpssToken *token);
/* A word with a letter that is not Latin. Advancing past it gives its error. */
bool gpss_token_is_foreign_word(const GpssToken *token);
/* Moves to the end of the line, reading nothing. */
void gpss_parser_skip_line(GpssParser *p);
/* The same, taking what it passes as a comment. */
void gpss_parser_skip_comment(GpssParser *p);
/* Keeps the words from there to the current token as those of a statement left out. */
void gpss_parser_leave_out(GpssParser *p, GpssLexer from);
GpssMark gpss_parser_mark(const GpssParser *p);
void gpss_parser_rewind(GpssParser *p, const GpssMark *mark);
/* The text from the start of one token to the end of another. */
const char *gpss_parser_text(GpssParser *p, const GpssToken *first, const GpssToken *last);
/* An upper-case name that was read shortly before, as it was written. */
const char *gpss_parser_spell(GpssParser *p, const char *name, GpssSpan span);
/* The token's text, cut to fit a message. */
const char *gpss_parser_show(GpssParser *p, const GpssToken *token);
char *gpss_parser_upper(GpssParser *p, const GpssToken *token);
/* Reports the current token as out of place, or misspelt if it is. */
void gpss_parser_unexpected(GpssParser *p, const char *remedy);
bool gpss_parser_expect(GpssParser *p, GpssTokenKind kind, const char *symbol);
/* Reports a word that cannot be a name. */
void gpss_parser_refuse_reserved(GpssParser *p, const GpssToken *token);
/* Takes the rest of the line as a comment that lacks its semicolon, and returns it. */
const char *gpss_parser_take_remark(GpssParser *p);
/* False only if nothing in the model, above or below, can give the name a value. */
bool gpss_parser_may_have_value(GpssParser *p, const char *name);
/* False past GPSS_MAX_NESTING. */
bool gpss_parser_check_depth(GpssParser *p, int32_t depth);

/* parse-expression.c */
GpssExpr *gpss_parse_expression(GpssParser *p);
/* What needs no parentheses as an operand; a number may have a sign. */
GpssExpr *gpss_parse_simple(GpssParser *p);
GpssExpr *gpss_parse_name(GpssParser *p);
/* The list in square brackets that makes a NAME an ELEMENT. */
GpssExpr *gpss_parse_indices(GpssParser *p, GpssExpr *name);
/* Takes the current token as a node. */
GpssExpr *gpss_parse_leaf(GpssParser *p, GpssExprKind kind);

/* parse-operands.c: everything after the verb, checked. */
bool gpss_parse_operands(GpssParser *p, GpssStatement *statement);

/* check-operands.c */
bool gpss_check_operands(GpssParser *p, GpssStatement *statement);

/* parse-function.c */
bool gpss_parse_function_type(GpssParser *p, GpssStatement *statement);
/* These start and finish at the end of a line. */
void gpss_parse_function_data(GpssParser *p, GpssStatement *statement);
void gpss_skip_function_data(GpssParser *p);

/* parse-plus.c */
void gpss_parse_definition(GpssParser *p);

/* unknown-verb.c: says why the line, which starts at the current token, has no verb. */
void gpss_explain_missing_verb(GpssParser *p);

/* parse-statement.c */
void gpss_parse_file(GpssParser *p, const char *text, const char *name);
void gpss_parse_lone_expression(GpssParser *p, const char *text);
