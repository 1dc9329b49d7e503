/* Which of a study's points is best, and how the others stand to it. */
#pragma once

#include "study/results.h"

/* From the estimates, sets the best point, its ties, the ranking, the service and the frontier. */
void gpss_study_results_rank(GpssStudyResults *results);
