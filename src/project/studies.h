/* The project's "studies": what each is to do, never its results. docs/project-file.md has the
 * format. */
#pragma once

#include "project/project.h"
#include "study/study.h"

/* A new array of GpssStudy. */
GPtrArray *gpss_project_dup_studies(const GpssProject *project);
void gpss_project_set_studies(GpssProject *project, const GPtrArray *studies);

/* One entry of that member. Equal studies give equal values. */
json_t *gpss_study_to_json(const GpssStudy *study);
