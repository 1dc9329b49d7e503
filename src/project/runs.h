/* The project's "runs": the history. docs/report.md has the format. */
#pragma once

#include "project/project.h"
#include "report/kept-run.h"

/* A new array of GpssKeptRun, oldest first. Entries of the wrong shape are passed over. To get a
 * run's results, replay gpss_kept_run_to_recipe(). */
GPtrArray *gpss_project_dup_runs(const GpssProject *project);
void gpss_project_set_runs(GpssProject *project, const GPtrArray *runs);
