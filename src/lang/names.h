/* The names of a model: where each is written, and as what. */
#pragma once

#include "lang/model.h"

typedef enum {
    GPSS_USE_DEFINITION, /* a label; `entity` is BLOCK, the kind defined, or NONE for EQU */
    GPSS_USE_ENTITY,     /* names an `entity`, as an operand or in an SNA; BLOCK in a destination */
    GPSS_USE_VALUE,      /* read as a plain value */
    GPSS_USE_DATA,       /* a whole value operand or FUNCTION point: may stand for any entity */
    GPSS_USE_ASSIGNMENT, /* set by PLUS or INTEGRATE */
    GPSS_USE_PROCEDURE,  /* the name in a PROCEDURE or EXPERIMENT heading */
    GPSS_USE_CALL,
    GPSS_USE_LOCAL_DEFINITION, /* an argument, TEMPORARY or label of `procedure` */
    GPSS_USE_LOCAL,
} GpssUseKind;

typedef struct {
    const char *name; /* upper case */
    GpssSpan span;    /* of the name alone */
    GpssUseKind kind;
    GpssEntityKind entity;
    const GpssExpr *expr;           /* the SNA, call or NAME that holds it; NULL for a label */
    const GpssStatement *statement; /* where it stands: one of these two is NULL */
    const GpssProcedure *procedure;
    int32_t operand; /* 0 is A; -1 in a label, FUNCTION data or PLUS */
} GpssNameUse;

typedef void GpssNameVisitor(const GpssNameUse *use, void *data);

/* Visits every name: those of the commands, then of the blocks, then of the procedures. */
void gpss_model_walk_names(const GpssModel *model, GpssNameVisitor *visit, void *data);

/* A global name. */
typedef struct {
    const char *name;
    GArray *uses; /* GpssNameUse, in the order of the walk */
    const GpssStatement *definitions[GPSS_N_ENTITY_KINDS]; /* the last of each kind; NONE is EQU */
    const GpssProcedure *procedure;                        /* the last of that name */
    uint32_t entities;     /* 1 << kind, for each kind that it is used or defined as */
    int32_t n_assignments; /* by EQU, PLUS or INTEGRATE */
} GpssName;

bool gpss_name_has_use(const GpssName *name, GpssUseKind kind);

/* An index of them. It borrows the model. */
typedef struct GpssNames GpssNames;

GpssNames *gpss_names_new(const GpssModel *model);
void gpss_names_free(GpssNames *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssNames, gpss_names_free)

/* GpssName, in the order of the walk. */
const GPtrArray *gpss_names_list(const GpssNames *names);
/* `name` is in upper case. NULL if the model never mentions it. */
const GpssName *gpss_names_find(const GpssNames *names, const char *name);
/* That name as the author first wrote it. Any other text, such as a number, is just copied. */
char *gpss_names_spell(const GpssNames *names, const char *name);
/* The command that defines the entity named by a NAME or number, or NULL. */
const GpssStatement *gpss_names_find_definition(const GpssNames *names, GpssEntityKind kind,
                                                const GpssExpr *specifier);
/* The same for the entity that `expr` reads, if it is an SNA of that class and not indirect. */
const GpssStatement *gpss_names_follow_sna(const GpssNames *names, const GpssExpr *expr,
                                           GpssSna sna);

/* The value of an expression, if the text alone decides it: numbers, block labels, names that
 * one EQU sets, and arithmetic on those. `expr` may be NULL, which gives false. */
bool gpss_names_evaluate(const GpssNames *names, const GpssExpr *expr, double *value);

/* A text that is the same for all ways of naming one entity; NULL if only a run can tell which
 * entity is meant. */
char *gpss_names_dup_key(const GpssNames *names, GpssEntityKind kind, const GpssExpr *specifier);
