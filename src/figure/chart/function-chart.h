#pragma once

#include "figure/chart/chart.h"
#include "lang/editing/curve.h"

/* The graph of a FUNCTION, given its curve. */
GpssChart *gpss_function_chart(const GpssModel *model, const GpssStatement *function,
                               const GpssCurve *curve);
