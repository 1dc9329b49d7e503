/* A chart of a study's results, under lists that choose the measure and the kind of chart.
 * Signal: "point-selected" (guint), a point of the study. */
#pragma once

#include "study/results.h"

#include <gtk/gtk.h>

#define WB_TYPE_STUDY_CHART (wb_study_chart_get_type())
G_DECLARE_FINAL_TYPE(WbStudyChart, wb_study_chart, WB, STUDY_CHART, GtkBox)

/* Takes a reference. `results` may be NULL. */
void wb_study_chart_show(WbStudyChart *self, GpssStudyResults *results);
void wb_study_chart_choose_measure(WbStudyChart *self, guint measure);
