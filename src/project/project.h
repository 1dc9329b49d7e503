/* NAME.workbench, the JSON file beside a model. Each feature keeps one member of it, and members
 * that this version does not know survive. docs/project-file.md has the format, and
 * project-file.h writes it. */
#pragma once

#include "project/fields.h"

typedef struct GpssProject GpssProject;

GpssProject *gpss_project_new(void);
/* The project beside that model; an empty one if there is none. A file that is damaged, has a
 * member of the wrong type or comes from a newer version gives NULL and GPSS_ERROR_FILE. */
GpssProject *gpss_project_load(const char *model_path, GError **error);
GpssProject *gpss_project_parse(const char *json, gsize length, const char *name, GError **error);
/* Cheap, and may be given to another thread. */
GpssProject *gpss_project_copy(const GpssProject *project);
void gpss_project_free(GpssProject *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssProject, gpss_project_free)

char *gpss_project_to_json(const GpssProject *project);
char *gpss_project_path_for(const char *model_path);
bool gpss_project_is_empty(const GpssProject *project);
bool gpss_project_equal(const GpssProject *a, const GpssProject *b);

/* NULL if absent. Never change it in place. */
json_t *gpss_project_get_member(const GpssProject *project, const char *name);
/* Stores `now`, keeping whatever the member holds that its reader does not know. `as_read` is what
 * the writer makes of the member as it stands. Takes both over. An empty member is removed. */
void gpss_project_revise_member(GpssProject *project, const char *name, json_t *as_read,
                                json_t *now);
/* Takes `value` over. NULL, an empty array or an empty object removes the member. */
void gpss_project_set_member(GpssProject *project, const char *name, json_t *value);

/* The defaults, with what the project changes. */
GpssSettings gpss_project_get_settings(const GpssProject *project);
/* The same, for a user whose preferences change the defaults. */
GpssSettings gpss_project_get_settings_over(const GpssProject *project, GpssSettings usual);
void gpss_project_set_settings_over(GpssProject *project, GpssSettings usual,
                                    const GpssSettings *settings);
