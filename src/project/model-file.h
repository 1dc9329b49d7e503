/* The one way from a path to a translated model. */
#pragma once

#include "lang/model.h"
#include "project/project.h"
#include "source/source.h"

/* Any member may be NULL. The lists end with NULL. */
typedef struct {
    const char *encoding;
    const char *const *settings;        /* as "NAME=VALUE"; they prevail over the project's */
    const char *const *allowed_folders; /* that the model may reach, besides its own */
} GpssLoadOptions;

typedef struct {
    char *path;
    GpssSource *source;
    GpssProject *project;
    GpssFiles *files;
    GpssModel *model; /* which may have errors */
} GpssLoadedModel;

/* Reads the model and its project, and translates it. */
GpssLoadedModel *gpss_loaded_model_new(const char *path, const GpssLoadOptions *options,
                                       GError **error);
/* The same for UTF-8 text that is in no file. It has an empty project, and no path or files. */
GpssLoadedModel *gpss_loaded_model_new_for_text(const char *text, const char *name,
                                                const GpssLoadOptions *options, GError **error);
void gpss_loaded_model_free(GpssLoadedModel *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssLoadedModel, gpss_loaded_model_free)
