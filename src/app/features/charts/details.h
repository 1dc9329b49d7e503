/* The numbers under a chart: its tables and, for a plot, its markers and their statements.
 *
 * Signals:
 *   "row-selected" (guint row): in the table whose rows are the chart's bars
 *   "mark-moved" (guint mark, double x): the user typed a marker's time; NAN removes it */
#pragma once

#include "figure/chart/run/run-chart.h"

#include <gtk/gtk.h>

#define WB_TYPE_CHART_DETAILS (wb_chart_details_get_type())
G_DECLARE_FINAL_TYPE(WbChartDetails, wb_chart_details, WB, CHART_DETAILS, GtkBox)

void wb_chart_details_show(WbChartDetails *self, const GpssChartSpec *spec,
                           const GpssRunChart *result);
/* Emits no signal; -1 selects none. */
void wb_chart_details_select_row(WbChartDetails *self, int row);
