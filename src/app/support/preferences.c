#include "app/support/preferences.h"

#include "base/language.h"
#include "config.h"
#include "source/source.h"

#include <string.h>

/* The build tree has a compiled schema of its own; once installed it is among the system's. */
static GSettingsSchema *find_schema(void)
{
    GSettingsSchemaSource *system = g_settings_schema_source_get_default();
    g_autofree char *folder = gpss_data_path("data");
    g_autoptr(GSettingsSchemaSource) own =
        g_settings_schema_source_new_from_directory(folder, system, FALSE, NULL);
    GSettingsSchema *schema =
        g_settings_schema_source_lookup(own ? own : system, GPSS_APP_ID, TRUE);
    if (!schema)
        g_error("The settings schema %s is not installed", GPSS_APP_ID);
    return schema;
}

static void apply_code_page(GSettings *preferences)
{
    g_autofree char *code_page = g_settings_get_string(preferences, "code-page");
    gpss_source_set_code_page(code_page, NULL);
}

GSettings *wb_get_preferences(void)
{
    static GSettings *preferences;
    if (!preferences) {
        g_autoptr(GSettingsSchema) schema = find_schema();
        preferences = g_settings_new_full(schema, NULL, NULL);
        g_signal_connect(preferences, "changed::code-page", G_CALLBACK(apply_code_page), NULL);
        apply_code_page(preferences);
    }
    return preferences;
}

GpssSettings wb_get_usual_settings(void)
{
    GpssSettings settings = gpss_settings_default();
    settings.gpss_world_faults = g_settings_get_boolean(wb_get_preferences(), "gpss-world-faults");
    return settings;
}

static char *make_folder(const char *base, const char *name)
{
    char *path = g_build_filename(base, GETTEXT_PACKAGE, name, NULL);
    g_mkdir_with_parents(path, 0700);
    return path;
}

char *wb_make_state_folder(const char *name)
{
    return make_folder(g_get_user_state_dir(), name);
}

const char *wb_get_preferred_language(void)
{
    g_autofree char *path =
        g_build_filename(g_get_user_config_dir(), GETTEXT_PACKAGE, "language", NULL);
    g_autofree char *code = NULL;
    if (!g_file_get_contents(path, &code, NULL, NULL))
        return NULL;
    if (g_str_has_prefix(code, "uk"))
        return "uk";
    return g_str_has_prefix(code, "en") ? "en" : NULL;
}

gboolean wb_set_preferred_language(const char *language, GError **error)
{
    g_autofree char *folder = make_folder(g_get_user_config_dir(), "");
    g_autofree char *path = g_build_filename(folder, "language", NULL);
    return gpss_write_file(path, language, language ? strlen(language) : 0, error);
}
