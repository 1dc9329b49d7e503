/* The charts of a study. They also take results that are not complete. */
#pragma once

#include "figure/chart/chart.h"
#include "study/results.h"

enum {
    GPSS_STUDY_MOST_CURVES = 8
};

/* The measure against that factor, with its intervals, limits and theory: a curve for each
 * combination of the other factors, or for those nearest to the best point. If nothing varies, it
 * shows each run, and how the mean settles. A search has slices instead. */
GpssChart *gpss_study_chart_curves(const GpssStudyResults *results, guint measure, guint factor);
/* Each run, with the models overlaid. It takes a study in which nothing else varies. */
bool gpss_study_can_chart_runs(const GpssStudyPlan *plan);
GpssChart *gpss_study_chart_runs(const GpssStudyResults *results, guint index);
/* NULL unless there is one model, and exactly two factors have several levels. */
bool gpss_study_can_chart_heat_map(const GpssStudyPlan *plan);
GpssChart *gpss_study_chart_heat_map(const GpssStudyResults *results, guint measure);

/* The factor that suits the x axis best: the one with the most levels. */
guint gpss_study_chart_choose_factor(const GpssStudyPlan *plan);

/* answer-chart.c */
/* The objective against the service, with the frontier. NULL unless the study has both. */
bool gpss_study_can_chart_frontier(const GpssStudyResults *results);
GpssChart *gpss_study_chart_frontier(const GpssStudyResults *results);
/* The measure as each input in turn leaves the point that the answer is about. */
bool gpss_study_can_chart_slices(const GpssStudyPlan *plan);
GpssChart *gpss_study_chart_slices(const GpssStudyResults *results, guint index);

typedef enum {
    GPSS_STUDY_CHART_FRONTIER,
    GPSS_STUDY_CHART_SLICES,
    GPSS_STUDY_CHART_CURVES,
    GPSS_STUDY_CHART_HEAT_MAP,
    GPSS_STUDY_CHART_RUNS,
} GpssStudyChartKind;

typedef struct {
    GpssStudyChartKind kind;
    guint measure; /* not for the frontier */
    guint factor;  /* for curves */
} GpssStudyChartChoice;

/* The one chart that shows the study's answer. */
GpssStudyChartChoice gpss_study_chart_choose(const GpssStudyResults *results);
/* NULL if the study has no such chart. */
GpssChart *gpss_study_chart_new(const GpssStudyResults *results, GpssStudyChartChoice choice);
