/* The values of a column that a project remembers. */
#pragma once

#include "data/column.h"
#include "project/data.h"
#include "source/files.h"

enum {
    GPSS_MOST_KEPT_VALUES = 100000
};

/* From the project itself, or from a file that `files` can reach. */
GpssDataColumn *gpss_data_use_read(const GpssDataUse *use, GpssFiles *files,
                                   GCancellable *cancellable, GError **error);
/* That column of a file at hand, as it says to read it. */
GpssDataColumn *gpss_data_use_read_from(const GpssDataUse *use, const GpssDataFile *file, int index,
                                        GError **error);
/* Its `values`; NULL if there are too many to keep. */
char *gpss_data_column_to_kept_text(const GpssDataColumn *column);
/* Sets its sheet and column to what will find that column of the file again. */
void gpss_data_use_point_at(GpssDataUse *use, const GpssDataFile *file, int index);
