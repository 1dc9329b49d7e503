#include "project/model-file.h"

#include <string.h>

static bool translate(GpssLoadedModel *self, const char *name, const GpssLoadOptions *options,
                      GError **error)
{
    GpssSettings settings = gpss_project_get_settings(self->project);
    for (const char *const *setting = options->settings; setting && *setting; setting++) {
        const char *equals = strchr(*setting, '=');
        g_autofree char *key = g_strndup(*setting, strcspn(*setting, "="));
        if (!gpss_settings_set(&settings, key, equals ? equals + 1 : "", error))
            return false;
    }
    self->model = gpss_model_new(self->source->text, name, &settings, self->files);
    return true;
}

GpssLoadedModel *gpss_loaded_model_new(const char *path, const GpssLoadOptions *options,
                                       GError **error)
{
    g_autoptr(GpssLoadedModel) self = g_new0(GpssLoadedModel, 1);
    self->path = g_strdup(path);
    self->source = gpss_source_load(path, options->encoding, error);
    self->project = self->source ? gpss_project_load(path, error) : NULL;
    if (!self->project)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_filename_display_name(path);
    self->files = gpss_files_new(folder, options->allowed_folders);
    return translate(self, name, options, error) ? g_steal_pointer(&self) : NULL;
}

GpssLoadedModel *gpss_loaded_model_new_for_text(const char *text, const char *name,
                                                const GpssLoadOptions *options, GError **error)
{
    g_autoptr(GpssLoadedModel) self = g_new0(GpssLoadedModel, 1);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    self->source = gpss_source_decode(bytes, name, "UTF-8", error);
    self->project = gpss_project_new();
    return self->source && translate(self, name, options, error) ? g_steal_pointer(&self) : NULL;
}

void gpss_loaded_model_free(GpssLoadedModel *self)
{
    g_clear_pointer(&self->model, gpss_model_unref);
    g_clear_pointer(&self->files, gpss_files_unref);
    g_clear_pointer(&self->project, gpss_project_free);
    g_clear_pointer(&self->source, gpss_source_free);
    g_free(self->path);
    g_free(self);
}
