/* A study's results for scripts. docs/studies.md has the members. */
#pragma once

#include "base/json.h"
#include "study/results.h"

/* One object on one line, with unrounded numbers. */
char *gpss_study_results_to_json(const GpssStudyResults *results);
void gpss_study_results_print_json(const GpssStudyResults *results, GpssPrintFunc *print);
/* The same for a search, as `gpss optimise` prints it: the verdict, and only the best point. */
char *gpss_study_search_to_json(const GpssStudyResults *results);
