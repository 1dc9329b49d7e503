/* The cells of an XLSX workbook, as if each sheet had been saved as CSV. */
#pragma once

#include "study/csv.h"

enum {
    GPSS_DATA_MAX_ROWS = 1100000,
    GPSS_DATA_MAX_CELLS = 10000000,
};

typedef struct {
    char *name;
    GpssCsv *cells; /* their lines are the numbers of the rows */
} GpssWorksheet;

/* The visible sheets, as GpssWorksheet. A number is never ambiguous to gpss_number_read(), and a
 * date or a time is not a number to it. The message gives only the cause. */
GArray *gpss_workbook_read(GBytes *bytes, GError **error);
