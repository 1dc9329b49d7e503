/* The analyses that take in all the points of a study. Each uses the runs that every point has. */
#pragma once

#include "stats/analysis/anova.h"
#include "stats/regression.h"
#include "study/results.h"

/* The plan's factors that have several levels, as guint: ANOVA's A, B, C... */
GArray *gpss_study_list_varied_factors(const GpssStudyPlan *plan);

/* What PLUS's ANOVA gives for the matrix of the same results. The error says why there is none. */
GpssAnova *gpss_study_analyse_variance(const GpssStudyResults *results, guint measure,
                                       GError **error);
/* Its variables are the plan's columns. */
GpssRegression *gpss_study_fit_regression(const GpssStudyResults *results, guint measure,
                                          int32_t degree, GError **error);
