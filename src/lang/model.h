/* A translated model: immutable, and shared between threads. */
#pragma once

#include "lang/diagnostic.h"
#include "lang/settings.h"
#include "source/files.h"

enum {
    GPSS_MAX_ERRORS = 200,   /* translation ends there */
    GPSS_MAX_WARNINGS = 500, /* further ones are dropped */
    GPSS_MAX_INCLUDE_DEPTH = 5,
    GPSS_MAX_INCLUDES = 1000,
    /* These three count all that it includes. They keep any model well within 1 GiB of memory. */
    GPSS_MAX_TEXT_MIB = 32,
    GPSS_MAX_LINES = 200000,
    GPSS_MAX_TOKENS = 3000000,
};

typedef struct {
    const char *name;      /* as messages show it */
    const char *base_name; /* that without its folder */
    const char *path;      /* resolved; NULL for the model itself */
    const char *text;      /* UTF-8 with LF line ends */
    GpssSpan included_at;  /* the INCLUDE statement; nowhere for the model itself */
    int32_t first;         /* its own index or, if it is included again, that of the first time */
} GpssModelFile;

/* Bytes of the text of file 0. */
typedef struct {
    const char *start, *end;
} GpssComment;

typedef struct GpssModel GpssModel;
struct GpssModel {
    GpssSettings settings;
    int32_t n_files;
    const GpssModelFile *files;

    /* In text order, with INCLUDE expanded. A statement with an error is left out, so the tree
     * always has the shape that the tables of the language promise. */
    int32_t n_blocks, n_commands, n_procedures;
    const GpssStatement *const *blocks; /* block n is blocks[n - 1] */
    const GpssStatement *const *commands;
    const GpssProcedure *const *procedures;
    int32_t n_statements;
    const GpssStatement *const *statements; /* the blocks and the commands together */

    /* Errors, and warnings about the text itself, in text order. lint.h finds the rest. */
    int32_t n_diagnostics, n_errors;
    const GpssDiagnostic *diagnostics;

    /* Those of the model's own file, in text order, with or without their marks. */
    int32_t n_comments;
    const GpssComment *comments;

    /* The words, in upper case, of the statements that were left out. */
    int32_t n_unread_words;
    const char *const *unread_words;
};

/* These never fail: mistakes become diagnostics. `settings` may be NULL for the defaults, and
 * `files` may be NULL, which refuses INCLUDE. */
GpssModel *gpss_model_new(const char *text, const char *name, const GpssSettings *settings,
                          GpssFiles *files);
/* Statements sent to a live simulation. Names in them may be defined elsewhere, GENERATE is
 * refused, and blocks are numbered only to keep their order. */
GpssModel *gpss_model_new_interactive(const char *text, const GpssSettings *settings,
                                      GpssFiles *files);
/* One expression, as the only command of a model: SHOW with that operand. Spans are in `text`. */
GpssModel *gpss_model_new_expression(const char *text, const GpssSettings *settings);

GpssModel *gpss_model_ref(GpssModel *model);
void gpss_model_unref(GpssModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssModel, gpss_model_unref)

/* False if the model has errors; `error` then tells the first, with its remedy. */
bool gpss_model_check(const GpssModel *model, GError **error);
/* The first, or NULL. */
const GpssDiagnostic *gpss_model_find_error(const GpssModel *model);

bool gpss_model_has_command(const GpssModel *model, GpssVerb verb);

/* Whether its own commands set it running: a START, STEP or CONDUCT. */
bool gpss_model_starts_itself(const GpssModel *model);
/* Whether it has SHOW or CONDUCT, which give their results nowhere else. */
bool gpss_model_answers_in_journal(const GpssModel *model);

/* Whether all their files have the same text. */
bool gpss_model_has_same_text(const GpssModel *model, const GpssModel *other);
/* The first index of the file with that resolved path, where NULL is the model itself; or -1. */
int32_t gpss_model_find_file(const GpssModel *model, const char *path);

/* The number of the block with that label (in upper case), or 0. */
int32_t gpss_model_find_label(const GpssModel *model, const char *label);
/* NULL if no block has that number. */
const GpssStatement *gpss_find_block(const GpssModel *model, int32_t number);

/* Whether `expr` calls that function of ours. A procedure of the model keeps its name. */
bool gpss_model_calls_own_function(const GpssModel *model, const GpssExpr *expr, const char *name);

/* The text of a span, as the user wrote it. */
char *gpss_model_dup_text(const GpssModel *model, GpssSpan span);
/* An upper-case name as the author first wrote it; any other text as it is. */
const char *gpss_model_spell(const GpssModel *model, const char *name);

/* "file:line:column: error: message [code]", the line, a caret under the span, the remedy;
 * with no final LF. */
char *gpss_model_format_diagnostic(const GpssModel *model, const GpssDiagnostic *diagnostic);
