/* Carries out a plan, be it a grid or a search, on several threads. The results do not depend on
 * how many. It never calls back: a window asks for the progress and the results on a timer. */
#pragma once

#include "study/results.h"

typedef struct GpssStudyRunner GpssStudyRunner;

typedef struct {
    int64_t done, total; /* runs; with a precision the total grows */
    double seconds_left; /* NAN until it can be told */
    bool is_over;        /* finished or cancelled, and no run is under way */
    bool is_search;      /* then `total` is its budget, which it need not use up */
} GpssStudyProgress;

/* Starts at once. With 0 `jobs` it uses every core. */
GpssStudyRunner *gpss_study_runner_new(GpssStudyPlan *plan, guint jobs);
GpssStudyRunner *gpss_study_runner_ref(GpssStudyRunner *runner);
/* The last one cancels, and waits the moment that the threads need to notice. */
void gpss_study_runner_unref(GpssStudyRunner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssStudyRunner, gpss_study_runner_unref)

const GpssStudyPlan *gpss_study_runner_get_plan(const GpssStudyRunner *runner);

/* Drops the runs under way and keeps those finished. Safe from any thread, like those below. */
void gpss_study_runner_cancel(GpssStudyRunner *runner);
GpssStudyProgress gpss_study_runner_get_progress(GpssStudyRunner *runner);
/* Whether it came to be over within that time. */
bool gpss_study_runner_wait(GpssStudyRunner *runner, double seconds);
/* As they stand now. */
GpssStudyResults *gpss_study_runner_dup_results(GpssStudyRunner *runner);

/* All of the above in one blocking call. */
GpssStudyResults *gpss_study_run(GpssStudyPlan *plan, guint jobs);

/* "37 of 80 runs, about 12 s left" */
char *gpss_study_progress_to_prose(const GpssStudyProgress *progress);
