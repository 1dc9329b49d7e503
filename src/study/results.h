/* What a study has found so far. Immutable, and shared between threads. */
#pragma once

#include "stats/interval.h"
#include "study/plan.h"
#include "study/search/search.h"

typedef enum {
    GPSS_FEASIBLE_UNKNOWN, /* there are no limits, or no results yet */
    GPSS_FEASIBLE_YES,
    GPSS_FEASIBLE_BARELY, /* the means meet the limits, but an interval crosses one */
    GPSS_FEASIBLE_NO,
} GpssFeasibility;

typedef struct {
    GpssEstimate estimate;
    double theory; /* or NAN */
    double own;    /* with the model's own seeds, for the answer key; or NAN */
} GpssStudyFigure;

typedef struct {
    const GpssStudyModel *model;
    int32_t first_run; /* the number of its first run: 0, unless only a search's trials are there */
    guint n_runs;      /* that came to their end */
    guint n_failed;    /* by an error stop or a limit */
    guint n_growing;   /* of `n_runs`, those in which a queue kept growing */
    /* Doubles: for each run begun, one for each measure; NAN where there is none. */
    GArray *values;
    GpssStudyFigure *figures; /* for each measure */
    bool is_random;           /* its runs drew random numbers */
    bool is_complete;         /* it needs no more runs */
    bool lacks_precision;     /* and yet the precision was not reached */
    double load;              /* of the queueing system, or NAN */
    bool is_unstable;
    GpssFeasibility feasibility;
    bool is_tied;        /* with the best: no difference in the objective can be detected */
    bool is_on_frontier; /* no other point is better in both the objective and the service */
} GpssStudyPoint;

/* Whether a queue kept growing in at least half of its runs; in a few it may by chance. */
bool gpss_study_point_grows(const GpssStudyPoint *point);
/* Whether another run might give another value of the measure, even if all so far agree. */
bool gpss_study_point_may_vary(const GpssStudyPoint *point, guint measure);
/* From the runs that it has so far. */
GpssEstimate gpss_study_point_estimate(const GpssStudyPoint *point, const GpssStudyPlan *plan,
                                       guint measure);

typedef struct {
    guint point;
    int32_t run;
    int measure;   /* that had no value; or -1 if the whole run failed */
    bool is_limit; /* of blocks or time, rather than an error stop */
    GpssSpan span; /* in the model; line 0 for nowhere */
    char *message;
    const char *code, *remedy; /* of an error stop or a limit, interned; else NULL */
} GpssStudyFailure;

/* Its message, after the name of the measure if it is about one. */
char *gpss_study_failure_describe(const GpssStudyFailure *failure, const GpssStudyPlan *plan);

/* How a search ended. */
typedef struct {
    bool is_over;
    GpssSearchVerdict verdict; /* STOPPED until it is over */
    guint point;               /* that the verdict is about, once it is over */
    int64_t n_runs;            /* more than the points hold, since fresh runs replace trials */
    bool has_settled;
} GpssStudySearch;

/* The limit that stands most in the objective's way. */
typedef struct {
    int measure; /* or -1 */
    double sign; /* 1 if the less the better, or else -1 */
} GpssStudyService;

typedef struct {
    GpssStudyPlan *plan;
    GpssStudyPlan *ran;     /* whose files the runs read; `plan`, unless the results were revised */
    GpssStudyPoint *points; /* plan->n_points of them */
    int best;               /* the point, or -1 */
    /* All the points: the best; then by the objective, those that may be chosen; then the others,
     * the nearest to the limits first. */
    guint *ranking;
    GpssStudyService service;
    GpssStudySearch search; /* if the study searches */
    GArray *failures;       /* GpssStudyFailure, by point and run */
    GPtrArray *warnings;    /* sentences: overlapping streams, unstable loads, failed runs... */
    GArray *draws;          /* see study/seeds.h */
    bool is_complete;       /* neither still running nor cancelled */
    /* Those that any run met. */
    GpssWorldFaults world_faults;
} GpssStudyResults;

GpssStudyResults *gpss_study_results_ref(GpssStudyResults *results);
void gpss_study_results_unref(GpssStudyResults *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssStudyResults, gpss_study_results_unref)

/* Quick, unlike the revising that it allows. */
bool gpss_study_plans_make_same_runs(const GpssStudyPlan *a, const GpssStudyPlan *b);
/* The same runs, judged by a plan with other limits, objective, names, theory or analyses. NULL if
 * that plan would make other runs. */
GpssStudyResults *gpss_study_results_revise(const GpssStudyResults *results, GpssStudyPlan *plan);

/* That run as an ordinary one, for the debugger. `run` may be GPSS_STUDY_OWN_SEEDS, and counts as
 * in failures: from the point's `first_run`. */
GpssRecipe *gpss_study_results_dup_recipe(const GpssStudyResults *results, guint point,
                                          int32_t run);
/* Of a - b, over the runs that both points have. */
GpssEstimate gpss_study_results_compare(const GpssStudyResults *results, guint a, guint b,
                                        guint measure);
GpssEstimate gpss_study_results_compare_at(const GpssStudyResults *results, guint a, guint b,
                                           guint measure, double confidence);

/* Whether the point may be chosen: it has results, meets any limits, and is not unstable. */
bool gpss_study_results_admit(const GpssStudyResults *results, guint point);
/* Its value of the objective; NAN if there is none. */
double gpss_study_results_get_objective(const GpssStudyResults *results, guint point);
/* The same, but the less the better. */
double gpss_study_results_get_score(const GpssStudyResults *results, guint point);
/* The point that the answer is about: the first in the ranking, if anything ranks them. */
guint gpss_study_results_get_focus(const GpssStudyResults *results);

typedef struct {
    int64_t n_runs, n_failed; /* all that were made, and those of them that failed */
    int64_t n_tried;          /* points that have any */
} GpssStudyCounts;

GpssStudyCounts gpss_study_results_count(const GpssStudyResults *results);
/* One more than the last run that has ended there, well or badly. */
guint gpss_study_results_count_begun(const GpssStudyResults *results, guint point);
/* NAN where there is none. */
double gpss_study_results_get_value(const GpssStudyResults *results, guint point, guint run,
                                    guint measure);
/* The int32_t numbers of the random streams that any run drew from, in rising order. */
GArray *gpss_study_results_list_streams(const GpssStudyResults *results);

/* Of the mean from the theory, in per cent of the theory; not finite if there is none. */
double gpss_study_figure_get_difference(const GpssStudyFigure *figure);
