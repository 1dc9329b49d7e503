/* The project's "measures" and "time_unit". docs/project-file.md has the format. */
#pragma once

#include "project/project.h"
#include "report/measure.h"

/* A new array of GpssUserMeasure. */
GArray *gpss_project_dup_measures(const GpssProject *project);
void gpss_project_set_measures(GpssProject *project, const GArray *measures);

/* What one unit of model time is called, such as "min"; or NULL. */
const char *gpss_project_get_time_unit(const GpssProject *project);
void gpss_project_set_time_unit(GpssProject *project, const char *unit);
