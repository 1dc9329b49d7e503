/* The syntax tree. It belongs to a GpssModel and never changes. Names are in upper case. */
#pragma once

#include "lang/words.h"

#include <glib.h>
#include <stdint.h>

enum {
    GPSS_MAX_DIMENSIONS = 6,
    /* No tree of expressions or PLUS statements is deeper, so walking one may recurse. */
    GPSS_MAX_NESTING = 500,
};

/* A piece of one line. Lines and columns count from 1, in characters; line 0 means nowhere. */
typedef struct {
    int32_t file; /* index into the model's files; 0 is the model itself */
    int32_t line, column, length;
} GpssSpan;

typedef enum {
    GPSS_OP_NEGATE,
    GPSS_OP_NOT,
    GPSS_OP_POWER,
    GPSS_OP_MULTIPLY,
    GPSS_OP_DIVIDE,
    GPSS_OP_QUOTIENT,
    GPSS_OP_REMAINDER,
    GPSS_OP_ADD,
    GPSS_OP_SUBTRACT,
    GPSS_OP_LESS,
    GPSS_OP_LESS_EQUAL,
    GPSS_OP_GREATER,
    GPSS_OP_GREATER_EQUAL,
    GPSS_OP_EQUAL,
    GPSS_OP_NOT_EQUAL,
    GPSS_OP_AND,
    GPSS_OP_OR,
} GpssOperator;

typedef enum {
    GPSS_EXPR_INTEGER,   /* number, which fits 32 bits; an operand's sign is part of it */
    GPSS_EXPR_REAL,      /* number */
    GPSS_EXPR_STRING,    /* text, without its quotes */
    GPSS_EXPR_NAME,      /* text */
    GPSS_EXPR_KEYWORD,   /* keyword; only as a whole operand, where the verb gives it a meaning */
    GPSS_EXPR_SNA,       /* sna; args[0], if the class takes one, is the INTEGER or NAME of the
                            entity or, when indirect, of the parameter; MX adds row and column */
    GPSS_EXPR_SNA_CLASS, /* sna; only as operand E of COUNT and SELECT */
    GPSS_EXPR_OPERATION, /* op on one or two args */
    GPSS_EXPR_CALL,      /* builtin or, if that is NONE, the procedure named text; args */
    GPSS_EXPR_ELEMENT,   /* text[args] */
} GpssExprKind;

typedef struct GpssExpr GpssExpr;
struct GpssExpr {
    GpssExprKind kind;
    GpssSpan span;      /* with its parentheses */
    GpssSpan name_span; /* of the name in `text` */
    int32_t depth;      /* of the tree from here down */
    bool parenthesised;
    bool indirect;
    union {
        GpssKeyword keyword;
        GpssSna sna;
        GpssOperator op;
        GpssBuiltin builtin;
    };
    double number;
    const char *text;
    int32_t n_args;
    const GpssExpr *const *args;
};

typedef struct {
    const GpssExpr *x, *y;
} GpssPoint;

/* A block or a command. PR is a KEYWORD only in PREEMPT; elsewhere it is the SNA. The one
 * expression of EQU, SHOW and the variables is operand A; so is the CALL of CONDUCT. */
typedef struct {
    GpssVerb verb;
    int32_t block;            /* its number, from 1; 0 for a command */
    int32_t n_commands_above; /* in the text */
    const char *label;        /* or NULL */
    GpssKeyword op;           /* the word before the operands, or NONE */
    int32_t sign; /* +1 or -1 after operand A of ASSIGN, SAVEVALUE and MSAVEVALUE; else 0 */
    const GpssExpr *operands[GPSS_MAX_OPERANDS]; /* NULL where empty */
    char function_type; /* 'C', 'D', 'E', 'L' or 'M'; a FUNCTION has no operand B in the tree */
    int32_t n_points;
    const GpssPoint *points;
    const char *comment;  /* trimmed, or NULL */
    bool blank_separated; /* some operands have only blanks between them */
    GpssSpan span;        /* from the label or verb to the last operand */
    GpssSpan label_span, verb_span, op_span;
} GpssStatement;

typedef enum {
    GPSS_PLUS_COMPOUND,  /* children */
    GPSS_PLUS_TEMPORARY, /* target: a NAME, or an ELEMENT whose args are a matrix's sizes;
                            several names in one declaration make a COMPOUND */
    GPSS_PLUS_ASSIGN,    /* target (a NAME or ELEMENT) = value */
    GPSS_PLUS_CALL,      /* value */
    GPSS_PLUS_IF,        /* value; children: the THEN and, if there is one, the ELSE */
    GPSS_PLUS_WHILE,     /* value; children: the body */
    GPSS_PLUS_GOTO,      /* target: the NAME of a label that exists */
    GPSS_PLUS_LABEL,     /* target: its NAME; children: the statement */
    GPSS_PLUS_RETURN,    /* value, or NULL */
} GpssPlusKind;

typedef struct GpssPlus GpssPlus;
struct GpssPlus {
    GpssPlusKind kind;
    GpssSpan span; /* of its first word */
    const GpssExpr *target, *value;
    int32_t n_children;
    const GpssPlus *const *children;
};

typedef struct {
    const char *name;
    bool is_experiment;
    int32_t n_arguments;
    const GpssExpr *const *arguments; /* NAMEs */
    const GpssPlus *body;
    GpssSpan span; /* of its name */
    int32_t first_line, last_line;
} GpssProcedure;

/* What operand `index` (0 is A) means in this statement. The mode of TRANSFER, the operator of
 * GATE, COUNT and SELECT and the form of a group block refine what the verb's table says. The
 * statement may be incomplete. */
GpssOperandInfo gpss_statement_describe_operand(const GpssStatement *statement, int32_t index);

/* The keyword that operand `index` is, or NONE. */
GpssKeyword gpss_statement_get_keyword(const GpssStatement *statement, int32_t index);

/* These accept NULL. */
bool gpss_expr_is_number(const GpssExpr *expr);
bool gpss_expr_is_name(const GpssExpr *expr);
bool gpss_expr_is_plain(const GpssExpr *expr); /* a number or a name */
bool gpss_expr_is_sna(const GpssExpr *expr, GpssSna sna);
bool gpss_expr_is_literal(const GpssExpr *expr, double value);
bool gpss_expr_is_call(const GpssExpr *expr, GpssBuiltin builtin);
bool gpss_expr_is_operation(const GpssExpr *expr, GpssOperator op);
/* Whether both are written alike, blanks, case and brackets aside. */
bool gpss_expr_equal(const GpssExpr *a, const GpssExpr *b);

/* Whether that node itself reads the active transaction. */
bool gpss_expr_reads_xact(const GpssExpr *expr);
/* The first node of the tree, itself included, that `matches`; or NULL. */
const GpssExpr *gpss_expr_find(const GpssExpr *expr, bool (*matches)(const GpssExpr *));

/* These add every node of every expression in it to `nodes`. */
void gpss_statement_list_nodes(const GpssStatement *statement, GPtrArray *nodes);
void gpss_plus_list_nodes(const GpssPlus *plus, GPtrArray *nodes);

/* Text order within a file, and files by their number. */
int gpss_span_compare(GpssSpan a, GpssSpan b);
/* Whether the start of `at` is inside the span, or at either end of it. */
bool gpss_span_touches(GpssSpan span, GpssSpan at);
