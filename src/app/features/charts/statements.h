/* The statements that would give the report what a chart shows, with buttons to copy them and to
 * put them in the model (the action charts.apply). */
#pragma once

#include "figure/chart/run/run-chart.h"

#include <gtk/gtk.h>

#define WB_TYPE_CHART_STATEMENTS (wb_chart_statements_get_type())
G_DECLARE_FINAL_TYPE(WbChartStatements, wb_chart_statements, WB, CHART_STATEMENTS, GtkBox)

/* It hides itself if there is no result, or that has no statements. */
void wb_chart_statements_show(WbChartStatements *self, const GpssRunChart *result);
