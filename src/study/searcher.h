/* Carries out a plan that searches: makes the runs that search/search.h asks for, and keeps them.
 * Only the runner uses it. */
#pragma once

#include "study/results.h"

typedef struct GpssSearcher GpssSearcher;

GpssSearcher *gpss_searcher_new(GpssStudyPlan *plan);
void gpss_searcher_free(GpssSearcher *self);

/* Returns when the search is over. The answer does not depend on the number of threads. */
void gpss_searcher_run(GpssSearcher *self, guint n_threads, GCancellable *cancellable);

/* These are safe from any thread meanwhile. */
int64_t gpss_searcher_count_runs(GpssSearcher *self);
GpssStudyResults *gpss_searcher_dup_results(GpssSearcher *self);
