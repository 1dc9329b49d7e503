/* The row of controls that say how one chart is shown.
 *
 * Signal: "edited" (GpssChartSpec *, as a pointer), with the chart as the user now wants it. */
#pragma once

#include "figure/chart/run/run-chart.h"

#include <gtk/gtk.h>

#define WB_TYPE_CHART_OPTIONS (wb_chart_options_get_type())
G_DECLARE_FINAL_TYPE(WbChartOptions, wb_chart_options, WB, CHART_OPTIONS, GtkBox)

/* `result` is NULL while there is no picture. `runs` has the names of the kept runs, and `data`
 * those of the project's measured values. */
void wb_chart_options_show(WbChartOptions *self, const GpssChartSpec *spec,
                           const GpssRunChart *result, const char *const *runs,
                           const char *const *data);
