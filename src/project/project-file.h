/* A project that is open for changes, kept in step with a file that others may change too: an
 * editor, git, or another open model that shares it. */
#pragma once

#include "project/project.h"

typedef struct GpssProjectFile GpssProjectFile;

/* For a model that has no file yet. Takes `project` over, which may be NULL. */
GpssProjectFile *gpss_project_file_new(GpssProject *project);
/* Empty until gpss_project_file_sync() reads it. */
GpssProjectFile *gpss_project_file_new_for_model(const char *model_path);
void gpss_project_file_free(GpssProjectFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssProjectFile, gpss_project_file_free)

/* The same one throughout, to be changed at will. */
GpssProject *gpss_project_file_get_project(GpssProjectFile *self);

/* Takes in what has changed in the file, and writes what has changed here. A file that cannot be
 * read is left alone; after any failure, the changes wait for the next call. */
bool gpss_project_file_sync(GpssProjectFile *self, GError **error);
/* Whether the file lacks something that the user made. Runs that were kept unasked do not count. */
bool gpss_project_file_has_unsaved_work(const GpssProjectFile *self);

/* The model has been saved there with that text; call gpss_project_file_sync() next. Under a new
 * name the project brings its settings, and joins what it finds. Its runs are withheld, except the
 * pinned ones that have that text and the files as they are there or, with `with_pinned_runs`, any.
 */
void gpss_project_file_follow(GpssProjectFile *self, const char *model_path, const char *text,
                              bool with_pinned_runs);
/* Withheld runs of that text stay in the project but out of the file, unless they are pinned or
 * there already. Those that hold an earlier text of another file stay so. */
void gpss_project_file_set_withheld(GpssProjectFile *self, const char *text, bool withheld);

/* What to ask before saving there: how many pinned runs would bring another text along, and whether
 * settings would be replaced that belong to some model other than the one at that path. */
guint gpss_project_file_count_old_texts(const GpssProjectFile *self, const char *model_path,
                                        const char *text);
bool gpss_project_file_would_displace(const GpssProjectFile *self, const char *model_path);

/* The project and what it is based on, as JSON that outlives a crash; and its way back. */
char *gpss_project_file_to_draft(const GpssProjectFile *self);
void gpss_project_file_recover(GpssProjectFile *self, const char *draft);
