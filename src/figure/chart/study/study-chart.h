/* The charts of a study. They also take results that are not complete. */
#pragma once

#include "figure/chart/chart.h"
#include "study/results.h"

/* The measure against that factor, with its intervals, limits and theory: a curve for each
 * combination of the other factors. If nothing varies, it shows each run, and how the mean
 * settles. */
GpssChart *gpss_study_chart_curves(const GpssStudyResults *results, guint measure, guint factor);
/* Each run, with the models overlaid. It takes a study in which nothing else varies. */
bool gpss_study_can_chart_runs(const GpssStudyPlan *plan);
GpssChart *gpss_study_chart_runs(const GpssStudyResults *results, guint index);
/* NULL unless there is one model, and exactly two factors have several levels. */
bool gpss_study_can_chart_heat_map(const GpssStudyPlan *plan);
GpssChart *gpss_study_chart_heat_map(const GpssStudyResults *results, guint measure);

/* The factor that suits the x axis best: the one with the most levels. */
guint gpss_study_chart_choose_factor(const GpssStudyPlan *plan);
/* GpssChart: for each measure its curves and, if it has one, its heat map. */
GPtrArray *gpss_study_charts(const GpssStudyResults *results);
