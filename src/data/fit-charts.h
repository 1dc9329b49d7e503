/* The pictures of a fit. */
#pragma once

#include "figure/chart/run/run-chart.h"
#include "project/data.h"
#include "stats/fit/fits.h"

/* The histogram, with what the distribution expects. */
GpssRunChart *gpss_fits_draw_histogram(const GpssFits *fits, GpssFitLook look);
/* The Q-Q plot of a candidate that is a distribution. */
GpssChart *gpss_fits_draw_quantiles(const GpssFits *fits, const GpssCandidate *candidate);
