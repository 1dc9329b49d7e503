/* Putting a fitted distribution in the model, in place of a time or another random value. */
#pragma once

#include "lang/edit.h"
#include "lang/names.h"
#include "stats/fit/ranking.h"

/* The GpssStatement that can take one, in text order: each ADVANCE and each GENERATE but the timer;
 * and an ASSIGN, SAVEVALUE, SPLIT or variable if it is random now, or is `also`. */
GPtrArray *gpss_model_list_draws(const GpssModel *model, const GpssStatement *also);

typedef struct {
    const GpssStatement *place; /* one of those */
    const GpssGrouped *data;
    const GpssCandidate *candidate;
    const char *heading; /* of the values, which names a FUNCTION if it can */
} GpssDraw;

/* What tells where a column of values belongs. Any member but the heading may be NULL. */
typedef struct {
    const char *heading;
    const GpssStatement *selected;
    GStrv own, others; /* the operands that were written from this column, and from other ones */
} GpssDrawHints;

/* The index of the likeliest of those places. */
guint gpss_draw_guess_place(const GpssModel *model, const GPtrArray *places,
                            const GpssDrawHints *hints);

/* Changes that one statement, and adds any FUNCTION to its file. A random FUNCTION of that file
 * which only the statement drew from is removed. `operand` gets what the statement then draws from.
 * Fails if the model has errors, or a time could be negative. */
GpssEdits *gpss_draw_write(const GpssModel *model, const GpssDraw *draw, char **operand,
                           GError **error);
/* Whether a statement still draws from such an operand. */
bool gpss_model_draws_from(const GpssModel *model, const char *operand);

/* The FUNCTION that such an operand names, if nothing else uses it; or NULL. */
const GpssStatement *gpss_draw_find_own_function(const GpssNames *names, const GpssExpr *operand);

/* For rates.c: the stream for that statement, a name that the model lacks, and the line for a
 * FUNCTION that the statement is to use. */
int32_t gpss_draw_choose_stream(const GpssModel *model, const GpssNames *names,
                                const GpssStatement *place);
char *gpss_draw_dup_new_name(const GpssNames *names, const char *stem);
int32_t gpss_draw_find_room(const GpssModel *model, const GpssStatement *place);
