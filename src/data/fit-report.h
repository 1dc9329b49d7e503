/* The distributions ranked for a column, as text, JSON and a chart. */
#pragma once

#include "data/column.h"
#include "figure/chart/chart.h"
#include "stats/fit/ranking.h"

char *gpss_ranking_to_text(const GpssRanking *ranking, const GpssDataColumn *column);
char *gpss_ranking_to_json(const GpssRanking *ranking, const GpssDataColumn *column);
/* The histogram, with the counts that the best distribution expects. */
GpssChart *gpss_ranking_to_chart(const GpssRanking *ranking, const GpssDataColumn *column);
