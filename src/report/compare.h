/* The figures of several runs side by side. */
#pragma once

#include "report/run-report.h"

typedef enum {
    GPSS_COMPARED_ALL,
    GPSS_COMPARED_DIFFERING,
    GPSS_COMPARED_MAIN, /* of those that differ, the measures and one figure for each entity */
} GpssCompared;

/* A row for each measure and each result in the reports, matched by name. The columns are the
 * figure's name, its value in each run and, for each run after the first, its difference from the
 * first, then the same in per cent. */
GpssSheet *gpss_compare_figures(const char *const *names, GpssRunReport *const *run_reports,
                                guint count, GpssCompared rows);
