/* A column of measured numbers, from a CSV, XLSX or text file as people save it. */
#pragma once

#include <glib.h>

typedef struct {
    char *heading;    /* empty if it has none */
    GArray *values;   /* doubles, in the order of the rows */
    GPtrArray *notes; /* sentences on what was left out */
} GpssDataColumn;

/* `wanted` is a heading, with or without its unit, or a number from 1; or NULL if only one column
 * has numbers. `encoding` may be NULL. Messages give the line, the cell and the remedy. */
GpssDataColumn *gpss_data_column_load(const char *path, const char *encoding, const char *wanted,
                                      GError **error);
void gpss_data_column_free(GpssDataColumn *column);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssDataColumn, gpss_data_column_free)
