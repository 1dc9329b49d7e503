/* The one reader of CSV, XLSX and pasted cells: for measured data, variants and shifts. */
#pragma once

#include "data/csv.h"

#include <gio/gio.h>

enum {
    GPSS_SPREADSHEET_MAX_MIB = 128,
    GPSS_SPREADSHEET_MAX_ROWS = 1100000,
    GPSS_SPREADSHEET_MAX_CELLS = 10000000,
};

/* Any of them may be NULL. */
typedef struct {
    const char *encoding;
    GCancellable *cancellable;
    /* From a caller that knows what headings to expect: how many it finds in the cells that one
     * separator gives. */
    guint (*rate)(GpssCsv *csv, gconstpointer data);
    gconstpointer data;
} GpssSpreadsheetOptions;

/* These give the visible sheets, as GpssCsv: at least one. `name` is for messages. */
GPtrArray *gpss_spreadsheet_load(const char *path, const GpssSpreadsheetOptions *options,
                                 GError **error);
GPtrArray *gpss_spreadsheet_decode(GBytes *bytes, const char *name,
                                   const GpssSpreadsheetOptions *options, GError **error);
/* `text` is UTF-8. */
GPtrArray *gpss_spreadsheet_parse(const char *text, const char *name,
                                  const GpssSpreadsheetOptions *options, GError **error);

/* By its suffix. */
bool gpss_path_is_spreadsheet(const char *path);
