/* A project's other models: alternatives to its own, on which its studies, History, charts and
 * document can draw. Each is named by its path from the own model's folder, such as "pooled.gps".
 */
#pragma once

#include "project/model-file.h"
#include "study/plan.h"

/* Those of the member "models", and then any others that its studies name. */
GStrv gpss_project_list_models(const GpssProject *project);
/* Each does nothing if the member is so already. */
void gpss_project_add_model(GpssProject *project, const char *name);
void gpss_project_remove_model(GpssProject *project, const char *name);

/* The name under which the project of the model at `own_path` can keep the one at `path`. Fails if
 * that is the same file, or one that `files` cannot reach. */
char *gpss_other_model_name(const char *own_path, GpssFiles *files, const char *path,
                            GError **error);

/* Reads it through the own model's `files`, and so only where an INCLUDE could; it need not be on
 * the project's list. It has the settings of `own`, except for those that its own project changes.
 * Fails if it has errors. */
GpssLoadedModel *gpss_other_model_load(const GpssModel *own, GpssFiles *files, const char *name,
                                       GError **error);
/* Its run with the `options` of the own model's, less the constants that it lacks. They may be
 * NULL. Fails if nothing would start it. */
GpssRecipe *gpss_other_model_new_recipe(const GpssLoadedModel *other, const GpssRunOptions *options,
                                        GError **error);
/* Both of those, for the model and the options of `own`. */
GpssRecipe *gpss_other_model_load_recipe(const GpssRecipe *own, GpssFiles *files, const char *name,
                                         GError **error);

/* As gpss_study_plan_new(), reading any other models that the study names. */
GpssStudyPlan *gpss_study_plan_load(const GpssStudy *study, GpssModel *model,
                                    const GpssRunOptions *options, GpssFiles *files,
                                    GError **error);
