/* The project's "runs": the history. docs/project-file.md has the format. */
#pragma once

#include "project/project.h"
#include "report/kept-run.h"

/* A new array of GpssKeptRun, oldest first. To get a
 * run's results, replay gpss_kept_run_to_recipe(). */
GPtrArray *gpss_project_dup_runs(const GpssProject *project);
void gpss_project_set_runs(GpssProject *project, const GPtrArray *runs);

/* One entry of that member. Equal runs give equal values. */
json_t *gpss_kept_run_to_json(const GpssKeptRun *run);
