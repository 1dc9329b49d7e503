/* The user's corrections to the Q-scheme, kept as the project's member "diagram". */
#pragma once

#include "project/project.h"

typedef struct GpssSchemeEdits GpssSchemeEdits;

GpssSchemeEdits *gpss_project_dup_scheme_edits(const GpssProject *project);
void gpss_scheme_edits_free(GpssSchemeEdits *edits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssSchemeEdits, gpss_scheme_edits_free)

/* Its texts are NULL where there is none, and last as long as the edits. */
typedef struct {
    const char *name;
    const char *group; /* elements with the same one are drawn as one */
    bool is_buffer, is_hidden;
    double dx, dy; /* from the place that the layout gives it */
} GpssElementEdit;

/* `edits` may be NULL. `key` names an element, such as "storage:HALL". */
GpssElementEdit gpss_scheme_edits_get(const GpssSchemeEdits *edits, const char *key);
bool gpss_scheme_edits_have(const GpssSchemeEdits *edits, const char *key);
/* Whether a scheme that is too large for a page is still to show every element. */
bool gpss_scheme_edits_want_detail(const GpssSchemeEdits *edits);

/* An empty text is none. */
void gpss_project_edit_scheme(GpssProject *project, const char *key, const GpssElementEdit *edit);
void gpss_project_set_scheme_detail(GpssProject *project, bool wants_detail);
/* Shows what was hidden, and puts back what was dragged. */
void gpss_project_restore_scheme(GpssProject *project);
/* Both labels are in upper case. */
void gpss_project_rename_in_scheme(GpssProject *project, const char *old_label, const char *label);
