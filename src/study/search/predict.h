/* Predicts the points round a centre by adding up the effects of single steps. */
#pragma once

#include "study/search/search.h"

typedef struct {
    guint input;
    guint16 level;
    double effects[GPSS_SEARCH_MAX_RESPONSES];
} GpssSearchStep;

typedef struct {
    GpssLevels levels;
    double excess, objective; /* as predicted; the objective as a change */
} GpssSearchGuess;

/* At most `count` GpssSearchGuess, the best first: those of least excess, and then of least
 * objective. `room` is how much each limited response may grow, and `steps` are GpssSearchStep in
 * order of input. Only guesses that would be better than the centre are given. */
GArray *gpss_search_predict(const GpssLevels *centre, const GArray *steps, const double *room,
                            guint n_responses, guint count);
