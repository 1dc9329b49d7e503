/* The project's "export": how the document was last made, so that it can be made again.
 * docs/project-file.md has the format. */
#pragma once

#include "export/coursework/coursework.h"

typedef struct {
    char *path;  /* absolute, with the suffix of a format; NULL before the first export */
    char *model; /* the name of the model's file at that time; or NULL */
    guint chapter;
    bool in_colour;
} GpssExportChoices;

/* `folder` is the model's, or NULL. */
GpssExportChoices *gpss_project_dup_export_choices(const GpssProject *project, const char *folder);
void gpss_project_set_export_choices(GpssProject *project, const GpssExportChoices *choices,
                                     const char *folder);
void gpss_export_choices_free(GpssExportChoices *choices);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssExportChoices, gpss_export_choices_free)

typedef enum {
    GPSS_REFRESH_READY,
    GPSS_REFRESH_NO_DOCUMENT, /* none was exported, or it is that of a model by another name */
    GPSS_REFRESH_OUTSIDE,     /* not in the model's folder, nor known to be the user's choice */
} GpssRefreshState;

/* Whether the file may be written again unasked. `model_path` is NULL for an unsaved model. */
GpssRefreshState gpss_export_choices_check(const GpssExportChoices *choices,
                                           const char *model_path);
/* Whether they stay after an export to `path`. A PDF or a workbook made on the side does not take
 * the place of the document in which the user writes. That is then refreshed by its marks alone,
 * since the outline may now be the other file's. */
bool gpss_export_choices_retain(const GpssExportChoices *choices, const char *path,
                                const char *model_path);
