/* The distributions ranked for a column, as `gpss fit` prints them. */
#pragma once

#include "data/column.h"
#include "stats/fit/fits.h"

GpssFits *gpss_fits_new_for_column(const GpssDataColumn *column, GError **error);
char *gpss_fits_to_text(const GpssFits *fits);
char *gpss_fits_to_json(const GpssFits *fits);
