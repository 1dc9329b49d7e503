/* The user's corrections to the Q-scheme, kept as the project's member "diagram". */
#pragma once

#include "project/project.h"

typedef struct GpssSchemeEdits GpssSchemeEdits;

GpssSchemeEdits *gpss_project_dup_scheme_edits(const GpssProject *project);
void gpss_scheme_edits_free(GpssSchemeEdits *edits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssSchemeEdits, gpss_scheme_edits_free)

/* `edits` may be NULL. `key` names an element, such as "storage:HALL". */
const char *gpss_scheme_edits_get_name(const GpssSchemeEdits *edits, const char *key);
bool gpss_scheme_edits_is_buffer(const GpssSchemeEdits *edits, const char *key);

/* An empty or NULL name leaves the element the one it has from the model. */
void gpss_project_edit_scheme(GpssProject *project, const char *key, const char *name,
                              bool is_buffer);
/* The corrections follow an entity to its new label. */
void gpss_project_rename_in_scheme(GpssProject *project, const char *old_label, const char *label);
