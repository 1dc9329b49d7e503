/* A study's results for scripts. docs/studies.md has the members. */
#pragma once

#include "study/results.h"

/* One object on one line, with unrounded numbers. */
char *gpss_study_results_to_json(const GpssStudyResults *results);
/* One of its `points`. */
void gpss_study_add_point_to_json(GString *out, const GpssStudyResults *results, guint index);
