/* Keeping a project in step with a name that has been changed in its model. */
#pragma once

#include "project/project.h"

/* In its measures, studies, charts and outline, and in the corrections to its Q-scheme. Kept runs
 * have texts of their own, and stay as they are. */
void gpss_project_rename(GpssProject *project, const char *old, const char *name);
