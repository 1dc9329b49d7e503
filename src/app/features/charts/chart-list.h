/* The charts that a document keeps in its project, and the one that it shows. */
#pragma once

#include "app/document/document.h"
#include "figure/chart/run/run-chart.h"

/* Keeps `spec` in the project in place of `old`. With no `spec`, forgets `old`. */
void wb_chart_list_store(WbDocument *document, const GpssChartSpec *old, const GpssChartSpec *spec);
bool wb_chart_list_is_stored(WbDocument *document, const GpssChartSpec *spec);

/* The chart that the user last chose in that document, or NULL. */
const GpssChartSpec *wb_chart_list_get_chosen(WbDocument *document);
void wb_chart_list_choose(WbDocument *document, const GpssChartSpec *spec);

/* The names of its kept runs, oldest first. */
char **wb_chart_list_name_runs(WbDocument *document);
/* Those of the project's columns of measured values. */
char **wb_chart_list_name_data(WbDocument *document);
