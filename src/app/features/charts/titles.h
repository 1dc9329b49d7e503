/* The popover in which a chart's titles and units are typed.
 *
 * Signal: "edited" (GpssChartSpec *, as a pointer), with the chart as the user now wants it. */
#pragma once

#include "figure/chart/run/run-chart.h"

#include <gtk/gtk.h>

#define WB_TYPE_CHART_TITLES (wb_chart_titles_get_type())
G_DECLARE_FINAL_TYPE(WbChartTitles, wb_chart_titles, WB, CHART_TITLES, GtkPopover)

/* The titles of `chart`, which may be NULL, stand as hints in the empty fields. */
void wb_chart_titles_show(WbChartTitles *self, const GpssChartSpec *spec, const GpssChart *chart);
