/* A study's books: which runs are still wanted, and what the finished ones gave. What it asks for
 * depends only on whole batches of finished runs, never on the order in which they came. One thread
 * at a time. */
#pragma once

#include "study/theory.h"
#include "study/trial.h"

typedef struct {
    int32_t next, wanted; /* runs are handed out from `next` up to `wanted` */
    int32_t under_way;
    GpssStudyPoint point; /* but for what gpss_study_results_new() works out */
} GpssTallyRow;

typedef struct {
    GpssStudyPlan *plan;
    GpssTallyRow *rows; /* for each point */
    GQueue waiting;     /* the rows with runs to hand out, which take turns */
    int64_t done, total;
    GArray *failures;   /* GpssStudyFailure */
    GHashTable *draws;  /* a set of GpssStudyDraw */
    char *theory_error; /* at the first point that has one */
    guint theory_error_point;
    GpssWorldFaults world_faults; /* that any run met */
    GpssStudySearch search;
} GpssTally;

GpssTally *gpss_tally_new(GpssStudyPlan *plan);
void gpss_tally_free(GpssTally *tally);

/* Sets the trial's point and run. False if none is wanted just now. */
bool gpss_tally_take(GpssTally *tally, GpssTrial *trial);
void gpss_tally_record(GpssTally *tally, const GpssTrial *trial);
/* Records a run that was not handed out. The books are then fit only for concluding. */
void gpss_tally_enter(GpssTally *tally, const GpssTrial *trial);
/* `error` may be NULL. */
void gpss_tally_record_theory(GpssTally *tally, guint point, const GpssStudyTheory *theory,
                              const GError *error);

/* Fills new books with runs made before. They are then fit only for concluding. */
void gpss_tally_restore(GpssTally *tally, const GpssStudyResults *results);

/* A copy of the books, quickly. Nobody else may see it before gpss_study_results_judge(). */
GpssStudyResults *gpss_study_results_new(const GpssTally *tally);
/* Works out the estimates, the verdicts and the warnings. */
void gpss_study_results_judge(GpssStudyResults *results);
/* Both of those, after working out the theory. Frees the books. */
GpssStudyResults *gpss_tally_conclude(GpssTally *tally);
