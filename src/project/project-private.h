/* What project.c and project-file.c share. */
#pragma once

#include "project/project.h"

struct GpssProject {
    json_t *root; /* its own; the members are shared with copies, and never changed in place */
};

/* Replaces whatever is beside that model. An empty project removes the file. */
bool gpss_project_write(const GpssProject *project, const char *model_path, GError **error);
