/* A kept run stands in a key as another model does, as in "Two clerks.run/table:queues". */
#pragma once

#include "project/outline.h"
#include "report/kept-run.h"

#define GPSS_RUN_SUFFIX ".run"

/* With the signs that part a key escaped, as in a URI. */
char *gpss_key_escape(const char *name);
char *gpss_key_unescape(const char *word);
/* Such as "Two clerks.run". */
char *gpss_key_name_run(const char *name);
/* The name of the run that such a word stands for; NULL for a file's name. */
char *gpss_key_dup_run(const char *word);
/* The project's kept run of that name, with a new reference. */
GpssKeptRun *gpss_project_find_run(const GpssProject *project, const char *name, GError **error);

/* Makes the project's outline follow a run that is renamed. */
void gpss_project_rename_run_in_outline(GpssProject *project, const char *old, const char *name);
