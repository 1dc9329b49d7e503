/* The best values of a study's inputs, found by a search in place of the whole grid. */
#pragma once

#include "study/results.h"
#include "study/search/search.h"

enum {
    GPSS_OPTIMISE_LEAST_BUDGET = 50
};

typedef struct {
    int64_t budget; /* of runs; 0 for one that suits the number of inputs */
    guint jobs;     /* 0 for every core; the answer does not depend on it */
    /* Called on the caller's thread, a few times a second. False stops the search. May be NULL. */
    bool (*progress)(int64_t done, int64_t budget, gpointer data);
    gpointer data;
} GpssOptimiseOptions;

typedef struct {
    GpssSearchOutcome outcome;
    double grid_size;
    GpssStudyPlan *plan;       /* of the outcome's point alone */
    GpssStudyResults *results; /* its fresh runs, unless nothing was found or the search stopped */
    int64_t n_failed;          /* runs; their points were ruled out */
    GArray *failures;          /* GpssStudyFailure: of the first such run */
    char *failed_point;        /* its name, or NULL */
} GpssOptimum;

/* `options` may be NULL.
 */
GpssOptimum *gpss_optimise(const GpssStudy *study, const GpssStudySubject *subject,
                           const GpssRunOptions *options, const GpssOptimiseOptions *how,
                           GError **error);
void gpss_optimum_free(GpssOptimum *optimum);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssOptimum, gpss_optimum_free)

/* Sets a limit from "Late<=0.1" or "Busy>=0.5". */
bool gpss_study_parse_limit(GpssStudy *study, const char *text, GError **error);

/* optimum-text.c */
/* The point, and how sure it is. */
char *gpss_optimum_dup_answer(const GpssOptimum *optimum);
/* A line for each measure, and how far the search went. */
char *gpss_optimum_dup_figures(const GpssOptimum *optimum);
char *gpss_optimum_to_json(const GpssOptimum *optimum);
