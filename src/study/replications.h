/* Replications written out as commands (RMULT, START, MSAVEVALUE, CLEAR, and again), as a study. */
#pragma once

#include "study/study.h"

/* Whether its commands make several runs, with a CLEAR between them. */
bool gpss_model_has_replications(const GpssModel *model);

/* As many runs of the same length, with an input for each constant that changes between them and a
 * measure, named by its expression, for each figure that they record; there may be none. `path` is
 * a command file, or NULL for the model's own commands; `encoding` may be NULL. The error names the
 * line that a study cannot follow. */
GpssStudy *gpss_study_load_replications(const GpssModel *model, GpssFiles *files, const char *path,
                                        const char *encoding, GError **error);
