/* Looks for the best point of a grid whose figures are noisy. It knows nothing of models.
 *
 * From the best point so far it measures a step each way along each input, adds these effects up to
 * predict the points all round, and tries the most promising. Steps halve when nothing is better;
 * at one level, the runs at each point double. docs/optimising.md has the rules. */
#pragma once

#include "study/study.h"

enum {
    GPSS_SEARCH_MAX_RESPONSES = 1 + 2 * GPSS_STUDY_MAX_MEASURES,
    /* Runs numbered below this confirm the finalists, and the search uses those from it on. */
    GPSS_SEARCH_FIRST_RUN = 256,
};

typedef struct {
    guint16 of[GPSS_STUDY_MAX_INPUTS];
} GpssLevels;

/* Response 0 is the objective, the less the better. Each other is the excess over a limit, as a
 * share of that limit, and must not be positive. All are NAN if the run failed. */
typedef struct {
    GpssLevels levels;
    int32_t run; /* runs of the same number share their random numbers */
    double responses[GPSS_SEARCH_MAX_RESPONSES];
} GpssSearchRun;

typedef struct {
    guint n_inputs, n_responses;
    GpssLevels n_levels, start;
    bool is_known[GPSS_SEARCH_MAX_RESPONSES]; /* without a run */
    int64_t budget;                           /* of runs */

    /* Sets the responses that are known; NAN where one has no value. */
    void (*work_out)(gpointer data, const GpssLevels *levels, double *responses);
    /* Sets the responses of each. False ends the search. */
    bool (*make_runs)(gpointer data, GpssSearchRun *runs, guint count);
    gpointer data;
    double confidence; /* of the intervals, such as 0.95 */
} GpssSearchProblem;

typedef enum {
    GPSS_SEARCH_CONFIRMED, /* on fresh runs, the whole interval of each figure is within its limit
                            */
    GPSS_SEARCH_BARELY,    /* their means are */
    GPSS_SEARCH_NOTHING,   /* `levels` is only the nearest miss */
    GPSS_SEARCH_STOPPED,   /* `levels` is the best so far */
} GpssSearchVerdict;

typedef struct {
    GpssSearchVerdict verdict;
    GpssLevels levels;
    int64_t n_runs, n_points;
    bool has_settled; /* no point near it was better, as against the budget running out */
} GpssSearchOutcome;

GpssSearchOutcome gpss_search(const GpssSearchProblem *problem);
