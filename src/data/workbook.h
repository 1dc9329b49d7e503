/* The cells of an XLSX workbook, for spreadsheet.c. */
#pragma once

#include "data/spreadsheet.h"

/* The visible sheets, as GpssCsv. A number is never ambiguous to gpss_number_read(), and a date or
 * a time is written as in ISO 8601. Too many cells give GPSS_ERROR_LIMIT; any other message gives
 * only the cause. */
GPtrArray *gpss_workbook_read(GBytes *bytes, const char *name, GCancellable *cancellable,
                              GError **error);
