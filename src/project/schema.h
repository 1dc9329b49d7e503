/* The type and range of every member of a project file, as docs/project-file.md gives them. */
#pragma once

#include "project/fields.h"

/* Names the first member that is wrong, with its place and what it should be; or gives NULL.
 * Members that this version does not know are never wrong. */
char *gpss_schema_find_flaw(json_t *root);
