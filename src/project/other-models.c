#include "project/other-models.h"

#include "base/error.h"
#include "base/i18n.h"
#include "study/expression.h"

static void gather(GPtrArray *names, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_array_get(list, i));
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_strdup(name));
    }
}

GStrv gpss_project_list_models(const GpssProject *project)
{
    GPtrArray *names = g_ptr_array_new();
    gather(names, gpss_project_get_member(project, "models"));
    const json_t *studies = gpss_project_get_member(project, "studies");
    for (size_t i = 0; i < json_array_size(studies); i++)
        gather(names, json_object_get(json_array_get(studies, i), "models"));
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

static void set_listed(GpssProject *project, const char *name, bool is_listed)
{
    const json_t *old = gpss_project_get_member(project, "models");
    json_t *list = json_array();
    bool is_there = false;
    for (size_t i = 0; i < json_array_size(old); i++) {
        bool is_it = g_str_equal(json_string_value(json_array_get(old, i)), name);
        is_there |= is_it;
        if (is_listed || !is_it)
            json_array_append(list, json_array_get(old, i));
    }
    if (is_listed && !is_there)
        json_array_append_new(list, gpss_json_new_text(name));
    gpss_project_set_member(project, "models", list);
}

void gpss_project_add_model(GpssProject *project, const char *name)
{
    set_listed(project, name, true);
}

void gpss_project_remove_model(GpssProject *project, const char *name)
{
    set_listed(project, name, false);
}

char *gpss_other_model_name(const char *own_path, GpssFiles *files, const char *path,
                            GError **error)
{
    g_autofree char *real = gpss_files_resolve(files, path, NULL, error);
    if (!real)
        return NULL;
    g_autofree char *real_own = gpss_files_resolve(files, own_path, NULL, NULL);
    if (g_strcmp0(real, real_own) == 0)
        return gpss_refuse(error, _("That is this very model. Choose another to compare it with."));
    g_autoptr(GFile) own = g_file_new_for_path(real_own ? real_own : own_path);
    g_autoptr(GFile) folder = g_file_get_parent(own), file = g_file_new_for_path(real);
    char *relative = g_file_get_relative_path(folder, file);
    return g_strdelimit(relative ? relative : g_steal_pointer(&real), G_DIR_SEPARATOR_S, '/');
}

GpssLoadedModel *gpss_other_model_load(const GpssModel *own, GpssFiles *files, const char *name,
                                       GError **error)
{
    if (!files)
        return gpss_refuse_file(
            error, _("“%s” cannot be found, as this model is in no folder. Save it first."), name);
    g_autoptr(GpssLoadedModel) self = g_new0(GpssLoadedModel, 1);
    self->path = gpss_files_resolve(files, name, NULL, error);
    if (!self->path)
        return NULL;
    self->files = gpss_files_new_beside(files, self->path);
    const char *text = gpss_files_read(self->files, self->path, error);
    self->project = text ? gpss_project_load(self->path, error) : NULL;
    if (!self->project)
        return NULL;
    self->source = gpss_source_new();
    g_free(self->source->text);
    self->source->text = g_strdup(text);
    GpssSettings settings = gpss_project_get_settings_over(self->project, own->settings);
    self->model = gpss_model_new(text, name, &settings, self->files);
    return gpss_model_check(self->model, error) ? g_steal_pointer(&self) : NULL;
}

GpssRecipe *gpss_other_model_new_recipe(const GpssLoadedModel *other, const GpssRunOptions *options,
                                        GError **error)
{
    g_autoptr(GpssRunOptions) own =
        options ? gpss_run_options_copy(options) : gpss_run_options_new();
    for (guint i = own->overrides->len; i-- > 0;) {
        const char *name = g_array_index(own->overrides, GpssOverride, i).name;
        if (!gpss_study_find_constant(other->model, name))
            g_array_remove_index(own->overrides, i);
    }
    if (gpss_model_starts_itself(other->model) || own->start_count > 0 || own->commands->len)
        return gpss_recipe_new(other->model, own, other->files);
    return gpss_refuse(error, _("%s has no START. Add one, or run this model with a count first."),
                       other->model->files[0].name);
}

GpssRecipe *gpss_other_model_load_recipe(const GpssRecipe *own, GpssFiles *files, const char *name,
                                         GError **error)
{
    g_autoptr(GpssLoadedModel) other = gpss_other_model_load(own->model, files, name, error);
    return other ? gpss_other_model_new_recipe(other, own->options, error) : NULL;
}

GpssStudyPlan *gpss_study_plan_load(const GpssStudy *study, GpssModel *model,
                                    const GpssRunOptions *options, GpssFiles *files, GError **error)
{
    if (!gpss_study_check_models(study, error))
        return NULL;
    GpssStudySubject subjects[GPSS_STUDY_MAX_MODELS] = {{model, files}};
    g_autoptr(GPtrArray) others =
        g_ptr_array_new_with_free_func((GDestroyNotify)gpss_loaded_model_free);
    for (guint i = 0; i < study->models->len; i++) {
        GpssLoadedModel *other =
            gpss_other_model_load(model, files, study->models->pdata[i], error);
        if (!other)
            return NULL;
        g_ptr_array_add(others, other);
        subjects[i + 1] = (GpssStudySubject){other->model, other->files};
    }
    return gpss_study_plan_new_for_models(study, subjects, options, error);
}
