/* The analyses that take in all the points of a study. Each uses the runs that every point has. */
#pragma once

#include "stats/regression.h"
#include "study/results.h"

/* The plan's factors that have several levels, as guint: ANOVA's A, B, C... */
GArray *gpss_study_list_varied_factors(const GpssStudyPlan *plan);

/* The error says why there is none. */
GpssRepeatedAnova *gpss_study_analyse_variance(const GpssStudyResults *results, guint measure,
                                               GError **error);
/* For one of the models. Its variables are the plan's columns. */
GpssRegression *gpss_study_fit_regression(const GpssStudyResults *results, guint model,
                                          guint measure, int32_t degree, GError **error);
/* Whether the measure lay from 0 to 1 in every run, as a probability does, and the equation does
 * not. `outside` is then the value furthest out. */
bool gpss_study_regression_strays(const GpssStudyResults *results, guint measure,
                                  const GpssRegression *regression, double *outside);
