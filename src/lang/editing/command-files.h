/* The files of commands that a model is given by a typed INCLUDE. Its text does not name them, so a
 * renaming has to look for them. */
#pragma once

#include "lang/edit.h"
#include "source/files.h"

typedef struct {
    char *path, *name;
    GpssModel *commands;
    bool has_name;    /* the one that is to be changed */
    bool follows;     /* it is taken for this model's, which the user may correct */
    GpssEdits *edits; /* from the last gpss_command_files_rename(); NULL unless it follows */
} GpssCommandFile;

/* A GpssCommandFile for each of the paths that runs have `read`, and for each in the model's folder
 * that has the name `old`. Those in the folder follow unless another model there has that name. */
GPtrArray *gpss_command_files_find(const GpssModel *model, GpssFiles *files, const GPtrArray *read,
                                   const char *old);
/* Refuses as gpss_rename() does, naming the file. */
bool gpss_command_files_rename(GPtrArray *found, const char *old, const char *name, GError **error);
