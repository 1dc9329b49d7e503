/* A study's results for scripts. docs/studies.md has the members. */
#pragma once

#include "base/json.h"
#include "study/results.h"

/* One object on one line, with unrounded numbers. */
char *gpss_study_results_to_json(const GpssStudyResults *results);
/* One of its `points`. */
json_t *gpss_study_point_to_json(const GpssStudyResults *results, guint index);
