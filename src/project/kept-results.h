/* The results of a project's studies, kept beside the model in NAME.results, a file for each. A
 * file holds the study, a fingerprint of the models and their files, and the value of each run.
 * docs/project-file.md has the rules. */
#pragma once

#include "study/results.h"

/* Where the results of the study with that name are kept. */
char *gpss_kept_results_path_for(const char *model_path, const char *study);

/* Takes results that are complete, and whose plan is not outdated. */
bool gpss_kept_results_save(const char *path, const GpssStudyResults *results, GError **error);
/* The results under the study that made them. If the models, their files or the options are not
 * what they were, the plan is marked outdated, and makes the same runs only as a plan with the old
 * ones would. NULL if the file is missing or damaged, or its study no longer suits the model. */
GpssStudyResults *gpss_kept_results_load(const char *path, GpssModel *model,
                                         const GpssRunOptions *options, GpssFiles *files);
/* The folder goes with its last file. */
void gpss_kept_results_remove(const char *path);
