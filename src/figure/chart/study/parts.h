/* What the charts of a study are made of. */
#pragma once

#include "figure/chart/study/study-chart.h"

/* By rising x. */
void gpss_series_sort(GpssSeries *series);
/* Makes the marker hollow or ringed as that point deserves, and gives it the point's name. */
void gpss_study_mark(GpssChartPoint *marker, const GpssStudyResults *results, guint index);
/* A marked mean with its interval; nothing if the point has none. */
void gpss_study_plot(GpssSeries *series, double x, const GpssStudyResults *results, guint point,
                     guint measure);

/* These run from end to end of the x axis, which must have its `from` and `to`. */
void gpss_chart_add_level(GpssChart *chart, const char *name, double y, int colour, bool dashed);
void gpss_chart_add_limits(GpssChart *chart, const GpssStudyMeasure *measure, int colour);

/* Adds a sentence to its note. */
void gpss_chart_remark(GpssChart *chart, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Says what the marks on it mean, which a printed chart has no tooltip to tell. */
void gpss_chart_explain_marks(GpssChart *chart);
/* Ends the scale short of points so far off that they would flatten the rest, and says so. The
 * limits and the best point stay in sight. */
void gpss_chart_cut_scale(GpssChart *chart, const GpssStudyMeasure *measure);
/* The same for those doubles, rather than its markers. `best` may be NAN. */
void gpss_chart_cut_scale_for(GpssChart *chart, const GArray *values, double best,
                              const GpssStudyMeasure *measure);
