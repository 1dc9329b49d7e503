/* The charts that a document offers: those its run has by itself, and those kept in its project. */
#pragma once

#include "app/document.h"
#include "figure/chart/run/run-chart.h"

/* A new array of GpssChartSpec. `snapshot` may be NULL. */
GPtrArray *wb_chart_list_new(WbDocument *document, const GpssSnapshot *snapshot);
/* The index of the chart of the same thing, or -1. `spec` may be NULL. */
int wb_chart_list_find(const GPtrArray *charts, const GpssChartSpec *spec);

/* Keeps `spec` in the project in place of `old`. With no `spec`, forgets `old`. */
void wb_chart_list_store(WbDocument *document, const GpssChartSpec *old, const GpssChartSpec *spec);
bool wb_chart_list_is_stored(WbDocument *document, const GpssChartSpec *spec);

/* The chart that the user last chose in that document, or NULL. */
const GpssChartSpec *wb_chart_list_get_chosen(WbDocument *document);
void wb_chart_list_choose(WbDocument *document, const GpssChartSpec *spec);

/* The names of its kept runs, oldest first. */
char **wb_chart_list_name_runs(WbDocument *document);
