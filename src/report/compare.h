/* The figures of several runs side by side. */
#pragma once

#include "report/run-report.h"

/* A row for each measure and each result in the reports, matched by name. The columns are the
 * figure's name, its value in each run and, for each run after the first, its difference from the
 * first, then the same in per cent. */
GpssSheet *gpss_compare_figures(const char *const *names, GpssRunReport *const *run_reports,
                                guint count, bool only_differing);
