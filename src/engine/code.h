/* Statements compiled for running: names are slots, operands are small typed forms, and
 * expressions and procedures are instructions for a stack machine. All of it is immutable. */
#pragma once

#include "engine/cell.h"
#include "engine/sim.h"

/* An index into the run's names. A literal entity number gets a nameless slot too, so that both
 * find their entity through the same cache. */
typedef int32_t Slot;

typedef enum {
    OP_CONSTANT,
    OP_STRING,        /* `text`, which is kept in slot `a` unless that is 0 */
    OP_NAME,          /* slot `a`, which must have a value of the user's own */
    OP_NAME_NUMBER,   /* slot `a`, which gets a system number if need be */
    OP_NAME_AS_IT_IS, /* slot `a`, even if it is UNSPECIFIED */
    OP_LOCAL,         /* local `a` */
    OP_SNA,           /* `sna`, of the entity or parameter in slot `a` if it takes one */
    OP_SNA_AT,        /* `sna`, of the entity whose number is on the stack */
    OP_BUSY_ON_DUTY,  /* in a watch: of the server whose number is on the stack */
    OP_ELEMENT,       /* pops `count` indices and a matrix's number */
    OP_MX,            /* pops a row, a column and a matrix's number */
    OP_LOCAL_ELEMENT, /* pops `count` indices of the temporary matrix in local `a` */
    OP_TRUNCATE,
    OP_UNARY,           /* `op` */
    OP_BINARY,          /* `op` */
    OP_BINARY_CONSTANT, /* `op`, with `constant` on its right */
    OP_NUMERIC,         /* `builtin` of mathematics or a distribution, with `count` arguments */
    OP_COMMAND,         /* `builtin` DoCommand or Exit, for which an experiment stops */
    OP_BUILTIN,         /* any other `builtin` */
    OP_CALL,            /* the procedure in slot `a`, with `count` arguments */
    OP_RETURN,
    OP_DROP,
    OP_JUMP, /* to `a` */
    OP_JUMP_UNLESS,
    /* Each of these pops the value, then what its loading twin pops. */
    OP_SET_NAME,
    OP_SET_LOCAL,
    OP_SET_ELEMENT,
    OP_SET_LOCAL_ELEMENT,
    OP_NEW_MATRIX, /* pops `count` sizes; local `a` gets the matrix */
} Opcode;

typedef struct {
    Opcode opcode;
    union {
        GpssSna sna;
        GpssOperator op;
        GpssBuiltin builtin;
    };
    int32_t a, count;
    union {
        Cell constant;
        const char *text;
    };
    const GpssSpan *span; /* of its PLUS statement in the model's text, or NULL */
} Instruction;

typedef struct {
    Instruction *instructions;
    int32_t most_depth; /* of the stack, above the locals */
    int32_t n_arguments, n_locals;
    const GpssProcedure *procedure; /* NULL for an expression */
} Code;

typedef enum {
    OPERAND_EMPTY,
    OPERAND_KEYWORD, /* or an SNA class: see `expr` */
    OPERAND_CONSTANT,
    OPERAND_NAME,
    OPERAND_SNA,         /* one that takes no entity, or names it directly */
    OPERAND_EXPONENTIAL, /* with valid constant arguments; the stream is in `slot` */
    OPERAND_CODE,
} OperandForm;

typedef struct {
    OperandForm form;
    Slot slot; /* also of a CONSTANT that could be an entity's number */
    Cell constant;
    double scale; /* of EXPONENTIAL, whose shift is `constant` */
    const Code *code;
    const GpssExpr *expr;
} Operand;

typedef struct Xact Xact;
typedef struct Statement Statement;

typedef void BlockAction(GpssSim *sim, Xact *xact, const Statement *block);

/* Where operand A is an SNA that names an entity rather than reads it, its parts are compiled into
 * spare operands: B is the stream of a random FUNCTION; C, D and E are the entity, row and column
 * of INITIAL. */
struct Statement {
    Operand a, b, c, d, e, f, g, h;
    const GpssStatement *source;
    const GpssSpan *span; /* NULL if it is not in the model's text */
    Slot label;
    bool is_shift;          /* as lang/shifts.h tells */
    const Operand *xs, *ys; /* the points of a FUNCTION; `xs` also the arguments of CONDUCT */
};

/* What one translation gave: the model itself, a typed line, a DoCommand, or a watch. */
typedef struct {
    GpssModel *model;
    Statement *blocks, *commands; /* parallel to the model's */
    const Code **procedures;
    GPtrArray *allocations;
} Unit;

typedef enum {
    UNIT_MODEL,
    UNIT_INTERACTIVE,
} UnitKind;

/* Gives slots to the names that `sim` does not know yet. */
Unit *unit_compile(GpssSim *sim, GpssModel *model, UnitKind kind);
/* Adds nothing to `sim`. Returns NULL, with the name, if the expression uses one it lacks. */
Unit *unit_compile_watch(const GpssSim *sim, GpssModel *model, const char **unknown_name);
Unit *unit_ref(Unit *unit);
void unit_unref(Unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_unref)

static inline bool operand_given(const Operand *operand)
{
    return operand->form != OPERAND_EMPTY;
}

static inline GpssKeyword operand_keyword(const Operand *operand)
{
    bool is_keyword = operand->form == OPERAND_KEYWORD && operand->expr->kind == GPSS_EXPR_KEYWORD;
    return is_keyword ? operand->expr->keyword : GPSS_KEYWORD_NONE;
}

/* Whether the operand is that SNA with no parentheses around it, which some blocks treat apart. */
static inline bool operand_is_sna(const Operand *operand, GpssSna sna)
{
    const GpssExpr *expr = operand->expr;
    return expr && expr->kind == GPSS_EXPR_SNA && expr->sna == sna && !expr->parenthesised;
}
