/* The project's "export": how the document was last made, so that it can be made again.
 * docs/project-file.md has the format. */
#pragma once

#include "export/coursework/coursework.h"

typedef struct {
    char *path;     /* absolute, with the suffix of a format; NULL before the first export */
    char *checksum; /* of the file as it was written; or NULL */
    GpssTopics topics;
    guint chapter;
    bool in_colour;
} GpssExportChoices;

/* `folder` is the model's, or NULL. */
GpssExportChoices *gpss_project_dup_export_choices(const GpssProject *project, const char *folder);
void gpss_project_set_export_choices(GpssProject *project, const GpssExportChoices *choices,
                                     const char *folder);
void gpss_export_choices_free(GpssExportChoices *choices);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssExportChoices, gpss_export_choices_free)

/* Takes the checksum of the file, which has just been written. */
void gpss_export_choices_seal(GpssExportChoices *choices);
/* Whether writing the file again would lose something that the export did not put there. */
bool gpss_export_choices_is_edited(const GpssExportChoices *choices);
