/* A .gps file here holds small models, each under a line "* case: what it shows", and each stating
 * its own outcome in comments. README.md lists the forms. */
#pragma once

#include "lang/model.h"
#include "support/support.h"

typedef struct {
    char *name;   /* file:line: title */
    char *folder; /* of its file */
    char *text;   /* with empty lines in front, so that line numbers are those of the file */
    GpssSettings settings;
} Case;

/* Every Case in the .gps files of a folder of tests/language. */
GPtrArray *cases_load(const char *folder);

/* Runs `test` with each Case as its state; returns the number of failures. */
int cases_run(const char *group, GPtrArray *cases, CMUnitTestFunction test);

/* What follows `prefix`, trimmed, if the line starts with it; otherwise NULL. */
char *line_dup_after(const char *line, const char *prefix);
