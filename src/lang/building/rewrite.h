/* One gesture on a diagram, as changes to whole statements of the model's own file. New lines
 * follow the columns of their neighbours, and all other lines stay as they are.
 *
 *     g_autoptr(GpssRewrite) rewrite = gpss_rewrite_new(model);
 *     gpss_delete_block(rewrite, 4);
 *     if (!gpss_rewrite_finish(rewrite, files)) show(rewrite->refusal, rewrite->place);
 */
#pragma once

#include "lang/flow.h"

/* A statement's fields as text. An empty one is NULL. */
typedef struct {
    char *label;
    GpssVerb verb;
    GpssKeyword op;
    int32_t sign;
    char *operands[GPSS_MAX_OPERANDS];
    char *comment;
} GpssStatementText;

GpssStatementText *gpss_statement_text_read(const GpssModel *model, const GpssStatement *statement);
void gpss_statement_text_free(GpssStatementText *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssStatementText, gpss_statement_text_free)
/* Puts a trimmed copy of the value, which may be NULL, in one of those fields. */
void gpss_field_set(char **field, const char *value);
void gpss_statement_text_assign(GpssStatementText *text, const GpssStatementText *from);

typedef struct {
    GpssModel *model;
    GpssFlow *flow;
    const GpssNames *names;
    int32_t *ways_in; /* by block number: how many exits lead there */

    char *refusal;     /* why the gesture cannot be made safely, or NULL */
    GpssSpan place;    /* of that cause; once finished, of the first line that was written */
    GpssModel *result; /* once finished */

    GHashTable *changes, *taken_names;
    GPtrArray *additions;
} GpssRewrite;

/* A model with errors is refused. */
GpssRewrite *gpss_rewrite_new(GpssModel *model);
void gpss_rewrite_free(GpssRewrite *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRewrite, gpss_rewrite_free)

/* Translates the new text, and refuses it if it has errors. `files` are for its INCLUDEs. */
bool gpss_rewrite_finish(GpssRewrite *self, GpssFiles *files);

/* The first refusal stands. `cause` may be NULL. */
void gpss_rewrite_refuse(GpssRewrite *self, const GpssStatement *cause, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* NULL if there is no block of that number. */
const GpssStatement *gpss_rewrite_get_block(const GpssRewrite *self, int32_t number);
/* The fields that the statement will have, to be altered. */
GpssStatementText *gpss_rewrite_change(GpssRewrite *self, const GpssStatement *statement);
void gpss_rewrite_remove(GpssRewrite *self, const GpssStatement *statement);
bool gpss_rewrite_is_removed(const GpssRewrite *self, const GpssStatement *statement);

/* New lines go above the line with a given number, in the order in which they were added. */
int32_t gpss_rewrite_above(GpssRewrite *self, const GpssStatement *statement);
int32_t gpss_rewrite_below(GpssRewrite *self, const GpssStatement *statement);
/* `operand` is A. It and `comment` may be NULL. */
GpssStatementText *gpss_rewrite_add(GpssRewrite *self, int32_t line, GpssVerb verb,
                                    const char *operand, const char *comment);
void gpss_rewrite_add_blank(GpssRewrite *self, int32_t line);
/* The statement's line goes there as it is. */
void gpss_rewrite_move(GpssRewrite *self, const GpssStatement *statement, int32_t line);

/* The stem, or the stem with a number, that nothing in the model or this gesture is called. */
const char *gpss_rewrite_new_name(GpssRewrite *self, const char *stem);
/* The block's label, which it is given if it has none. */
const char *gpss_rewrite_label(GpssRewrite *self, const GpssStatement *block, const char *stem);
