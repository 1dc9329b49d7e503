/* The observed values that a chart of the project names. */
#pragma once

#include "data/use.h"
#include "figure/chart/run/run-chart.h"

/* `uses` are the project's GpssDataUse. */
GpssChartData *gpss_chart_data_read_observed(const GpssChartSpec *spec, const GPtrArray *uses,
                                             GpssFiles *files, GCancellable *cancellable,
                                             GError **error);
