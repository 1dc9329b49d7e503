/* What project.c and project-file.c share. */
#pragma once

#include "project/project.h"

struct GpssProject {
    json_t *root; /* its own; the members are shared with copies, and never changed in place */
};
