#include "project/project-private.h"

#include "base/error.h"
#include "base/i18n.h"
#include "project/merge.h"
#include "project/schema.h"
#include "source/disk.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    VERSION = 1
};

static GpssProject *wrap(json_t *root)
{
    return g_memdup2(&(GpssProject){root}, sizeof(GpssProject));
}

GpssProject *gpss_project_new(void)
{
    return wrap(json_pack("{si}", "version", VERSION));
}

GpssProject *gpss_project_copy(const GpssProject *project)
{
    return wrap(json_copy(project->root));
}

void gpss_project_free(GpssProject *project)
{
    if (!project)
        return;
    json_decref(project->root);
    g_free(project);
}

bool gpss_project_is_empty(const GpssProject *project)
{
    return json_object_size(project->root) == 1;
}

bool gpss_project_equal(const GpssProject *a, const GpssProject *b)
{
    return json_equal(a->root, b->root);
}

json_t *gpss_project_get_member(const GpssProject *project, const char *name)
{
    return json_object_get(project->root, name);
}

void gpss_project_set_member(GpssProject *project, const char *name, json_t *value)
{
    gpss_json_put(project->root, name, value);
}

void gpss_project_revise_member(GpssProject *project, const char *name, json_t *as_read,
                                json_t *now)
{
    json_t *stored = gpss_project_get_member(project, name);
    gpss_project_set_member(project, name,
                            stored ? gpss_json_revise(stored, as_read, now) : json_incref(now));
    json_decref(as_read);
    json_decref(now);
}

GpssSettings gpss_project_get_settings_over(const GpssProject *project, GpssSettings usual)
{
    gpss_json_read_settings(gpss_project_get_member(project, "settings"), &usual, NULL);
    return usual;
}

GpssSettings gpss_project_get_settings(const GpssProject *project)
{
    return gpss_project_get_settings_over(project, gpss_settings_default());
}

static json_t *write_settings(const GpssSettings *settings, const GpssSettings *usual)
{
    json_t *object = json_object();
    int32_t count;
    const GpssSettingInfo *known = gpss_settings_list(&count);
    for (const GpssSettingInfo *setting = known; setting < known + count; setting++) {
        double value = gpss_settings_get_number(settings, setting);
        if (value != gpss_settings_get_number(usual, setting))
            json_object_set_new(object, setting->name,
                                setting->type == GPSS_SETTING_BOOLEAN
                                    ? json_boolean(value != 0)
                                    : gpss_json_new_number(value));
    }
    return object;
}

void gpss_project_set_settings_over(GpssProject *project, GpssSettings usual,
                                    const GpssSettings *settings)
{
    GpssSettings old = gpss_project_get_settings_over(project, usual);
    gpss_project_revise_member(project, "settings", write_settings(&old, &usual),
                               write_settings(settings, &usual));
}

static GpssProject *refuse_damaged(const char *name, const char *cause, GError **error)
{
    /* Translators: the second %s is the cause. */
    return gpss_refuse_file(
        error, _("“%s” is damaged, so it is neither used nor changed (%s). Mend it or remove it."),
        name, cause);
}

static const char *explain_syntax(const json_error_t *failure)
{
    switch (json_error_code(failure)) {
    case json_error_invalid_utf8:
        return _("it is not UTF-8 text");
    case json_error_stack_overflow:
        return _("it is nested too deeply");
    case json_error_premature_end_of_input:
        return _("it ends too soon");
    case json_error_duplicate_key:
        return _("a member is given twice");
    case json_error_numeric_overflow:
        return _("a number is too large");
    case json_error_null_character:
    case json_error_null_byte_in_key:
        return _("a text holds the character U+0000");
    default:
        return _("it is not standard JSON");
    }
}

static json_t *read_json(const char *json, gsize length, const char *name, GError **error)
{
    g_autoptr(GString) text = g_string_new_len(json, (gssize)length);
    /* Notepad adds a byte order mark. */
    if (g_str_has_prefix(text->str, "\uFEFF"))
        g_string_erase(text, 0, (gssize)strlen("\uFEFF"));
    /* The first release left this one control character, Word's soft hyphen, unescaped. */
    g_string_replace(text, "\x1F", "\\u001F", 0);

    json_error_t failure;
    json_t *root = json_loadb(text->str, text->len, JSON_REJECT_DUPLICATES, &failure);
    if (!root) {
        g_autofree char *cause = g_strdup_printf(_("line %d, column %d: %s"), failure.line,
                                                 MAX(failure.column, 1), explain_syntax(&failure));
        refuse_damaged(name, cause, error);
    }
    return root;
}

GpssProject *gpss_project_parse(const char *json, gsize length, const char *name, GError **error)
{
    g_autoptr(json_t) root = read_json(json, length, name, error);
    if (!root)
        return NULL;
    json_int_t version = json_integer_value(json_object_get(root, "version"));
    if (version < 1)
        return refuse_damaged(name, _("it has no version"), error);
    if (version > VERSION)
        return gpss_refuse_file(
            error,
            _("“%s” comes from a newer GPSS Workbench, so it is neither used nor changed. "
              "Update the program."),
            name);
    g_autofree char *flaw = gpss_schema_find_flaw(root);
    return flaw ? refuse_damaged(name, flaw, error) : wrap(g_steal_pointer(&root));
}

char *gpss_project_path_for(const char *model_path)
{
    g_autofree char *name = g_path_get_basename(model_path);
    const char *dot = strrchr(name, '.');
    /* The ".2" of "lab 1.2" is no suffix. */
    gsize suffix = dot && dot > name && g_ascii_isalpha(dot[1]) ? strlen(dot) : 0;
    g_autofree char *stem = g_strndup(model_path, strlen(model_path) - suffix);
    return gpss_path_add_suffix(stem, ".workbench");
}

GpssProject *gpss_project_load(const char *model_path, GError **error)
{
    g_autofree char *path = gpss_project_path_for(model_path);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return gpss_project_new();
    g_autoptr(GBytes) bytes = gpss_read_file(path, error);
    if (!bytes)
        return NULL;

    g_autofree char *name = g_filename_display_basename(path);
    gsize size;
    const char *json = g_bytes_get_data(bytes, &size);
    return gpss_project_parse(json, size, name, error);
}

char *gpss_project_to_json(const GpssProject *project)
{
    return gpss_json_dup_text(project->root, JSON_INDENT(2));
}

bool gpss_project_write(const GpssProject *project, const char *model_path, GError **error)
{
    g_autofree char *path = gpss_project_path_for(model_path);
    g_autofree char *json = gpss_project_to_json(project);
    if (strlen(json) > (gsize)GPSS_SOURCE_MAX_MIB << 20) {
        g_autofree char *name = g_filename_display_basename(path);
        return gpss_refuse_file(
            error,
            _("“%s” was not written: it would be too large to open again. Remove some "
              "kept runs."),
            name);
    }
    /* Even an empty one is written first: removing a file would not ask whether it is read-only. */
    if (!gpss_write_file(path, json, strlen(json), error))
        return false;
    if (gpss_project_is_empty(project) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        g_remove(path);
    return true;
}
