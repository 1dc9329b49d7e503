#include "project/project.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "source/source.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    VERSION = 1,
    MAX_DEPTH = 100
};

struct GpssProject {
    JsonObject *members; /* "version" first */
};

GpssProject *gpss_project_new(void)
{
    GpssProject *project = g_new0(GpssProject, 1);
    project->members = json_object_new();
    json_object_set_int_member(project->members, "version", VERSION);
    return project;
}

void gpss_project_free(GpssProject *project)
{
    if (!project)
        return;
    json_object_unref(project->members);
    g_free(project);
}

bool gpss_project_is_empty(const GpssProject *project)
{
    return json_object_get_size(project->members) == 1;
}

JsonNode *gpss_project_get_member(const GpssProject *project, const char *name)
{
    return json_object_get_member(project->members, name);
}

static bool holds_nothing(JsonNode *node)
{
    return (JSON_NODE_HOLDS_ARRAY(node) && json_array_get_length(json_node_get_array(node)) == 0) ||
           (JSON_NODE_HOLDS_OBJECT(node) && json_object_get_size(json_node_get_object(node)) == 0);
}

void gpss_project_set_member(GpssProject *project, const char *name, JsonNode *node)
{
    if (node && !holds_nothing(node)) {
        json_object_set_member(project->members, name, node);
        return;
    }
    g_clear_pointer(&node, json_node_unref);
    json_object_remove_member(project->members, name);
}

static void add_if_missing(JsonObject *from, const char *name, JsonNode *node, gpointer to)
{
    if (!json_object_has_member(to, name))
        json_object_set_member(to, name, json_node_copy(node));
}

void gpss_project_add_missing(GpssProject *project, const GpssProject *other)
{
    json_object_foreach_member(other->members, add_if_missing, project->members);
}

static JsonObject *find_settings(const GpssProject *project)
{
    JsonNode *node = gpss_project_get_member(project, "settings");
    return node && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

static char *setting_to_text(JsonNode *node)
{
    GType type = json_node_get_value_type(node);
    if (type == G_TYPE_BOOLEAN)
        return g_strdup(json_node_get_boolean(node) ? "on" : "off");
    if (type == G_TYPE_INT64 || type == G_TYPE_DOUBLE)
        return g_strdup(gpss_number_exact(json_node_get_double(node)).text);
    return type == G_TYPE_STRING ? json_node_dup_string(node) : g_strdup("");
}

static JsonNode *setting_to_node(const GpssSettingInfo *setting, double value)
{
    if (setting->type == GPSS_SETTING_REAL)
        return json_node_init_double(json_node_alloc(), value);
    if (setting->type == GPSS_SETTING_INTEGER)
        return json_node_init_int(json_node_alloc(), (gint64)value);
    return json_node_init_boolean(json_node_alloc(), value != 0);
}

static bool read_settings(const GpssProject *project, GpssSettings *settings, GError **error)
{
    *settings = gpss_settings_default();
    JsonObject *stored = find_settings(project);
    int32_t count;
    const GpssSettingInfo *known = gpss_settings_list(&count);
    for (int32_t i = 0; stored && i < count; i++) {
        JsonNode *node = json_object_get_member(stored, known[i].name);
        g_autofree char *text = node ? setting_to_text(node) : NULL;
        if (text && !gpss_settings_set(settings, known[i].name, text, error))
            return false;
    }
    return true;
}

GpssSettings gpss_project_get_settings(const GpssProject *project)
{
    GpssSettings settings;
    read_settings(project, &settings, NULL);
    return settings;
}

void gpss_project_set_settings(GpssProject *project, const GpssSettings *settings)
{
    g_autoptr(JsonObject) stored = json_object_new();
    if (find_settings(project))
        json_object_foreach_member(find_settings(project), add_if_missing, stored);

    GpssSettings defaults = gpss_settings_default();
    int32_t count;
    const GpssSettingInfo *known = gpss_settings_list(&count);
    for (const GpssSettingInfo *setting = known; setting < known + count; setting++) {
        double value = gpss_settings_get_number(settings, setting);
        if (value == gpss_settings_get_number(&defaults, setting))
            json_object_remove_member(stored, setting->name);
        else
            json_object_set_member(stored, setting->name, setting_to_node(setting, value));
    }
    gpss_project_set_member(project, "settings", json_node_init_object(json_node_alloc(), stored));
}

static GpssProject *refuse_damaged(const char *name, const char *cause, GError **error)
{
    /* Translators: the second %s is the cause. */
    g_set_error(error, GPSS_ERROR, GPSS_ERROR_FILE,
                _("“%s” is damaged, so it is neither used nor changed (%s). Mend it or remove it."),
                name, cause);
    return NULL;
}

/* json-glib recurses without a limit, and drops comments and all values but the first.
 * Gives the cause of refusing such a file, or NULL. */
static const char *check_outline(const char *json, gsize length)
{
    int depth = 0;
    bool quoted = false, ended = false;
    for (gsize i = 0; i < length && depth <= MAX_DEPTH; i++) {
        char next = json[i];
        if (quoted) {
            i += next == '\\';
            quoted = next != '"';
        } else if (strchr("'/#", next) || (ended && !g_ascii_isspace(next))) {
            return _("it is not standard JSON");
        } else if (next == '[' || next == '{') {
            depth++;
        } else if (next == ']' || next == '}') {
            ended = --depth <= 0;
        } else if (depth == 0 && g_ascii_isgraph(next)) {
            return _("it is not standard JSON");
        } else {
            quoted = next == '"';
        }
    }
    return depth > MAX_DEPTH ? _("it is nested too deeply") : NULL;
}

/* json-glib takes in half a surrogate pair or an infinite number, and then writes what it cannot
 * read. */
static bool reads_back(const GpssProject *project)
{
    g_autofree char *json = gpss_project_to_json(project);
    g_autoptr(JsonParser) parser = json_parser_new();
    return json_parser_load_from_data(parser, json, -1, NULL);
}

static int64_t read_version(JsonNode *root)
{
    JsonNode *version = root && JSON_NODE_HOLDS_OBJECT(root)
                            ? json_object_get_member(json_node_get_object(root), "version")
                            : NULL;
    bool is_integer = version && json_node_get_value_type(version) == G_TYPE_INT64;
    return is_integer ? json_node_get_int(version) : 0;
}

GpssProject *gpss_project_parse(const char *json, gsize length, const char *name, GError **error)
{
    const char *flaw = check_outline(json, length);
    if (flaw)
        return refuse_damaged(name, flaw, error);
    g_autoptr(JsonParser) parser = json_parser_new();
    g_autoptr(GError) cause = NULL;
    if (!json_parser_load_from_data(parser, json, (gssize)length, &cause)) {
        g_autofree char *place = g_utf8_make_valid(cause->message, -1);
        const char *prefix = "<data>:";
        return refuse_damaged(name, place + (g_str_has_prefix(place, prefix) ? strlen(prefix) : 0),
                              error);
    }

    JsonNode *root = json_parser_get_root(parser);
    if (read_version(root) < 1)
        return refuse_damaged(name, _("it has no version"), error);
    if (read_version(root) > VERSION) {
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_FILE,
                    _("“%s” comes from a newer GPSS Workbench, so it is neither used nor changed. "
                      "Update the program."),
                    name);
        return NULL;
    }

    g_autoptr(GpssProject) project = gpss_project_new();
    json_object_foreach_member(json_node_get_object(root), add_if_missing, project->members);
    if (!reads_back(project))
        return refuse_damaged(name, _("it is not standard JSON"), error);
    GpssSettings settings;
    if (!read_settings(project, &settings, &cause))
        return refuse_damaged(name, cause->message, error);
    return g_steal_pointer(&project);
}

char *gpss_project_path_for(const char *model_path)
{
    g_autofree char *name = g_path_get_basename(model_path);
    const char *dot = strrchr(name, '.');
    /* The ".2" of "lab 1.2" is no suffix. */
    gsize suffix = dot && dot > name && g_ascii_isalpha(dot[1]) ? strlen(dot) : 0;
    g_autofree char *stem = g_strndup(model_path, strlen(model_path) - suffix);
    return g_strconcat(stem, ".workbench", NULL);
}

GpssProject *gpss_project_load(const char *model_path, GError **error)
{
    g_autofree char *path = gpss_project_path_for(model_path);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return gpss_project_new();
    g_autoptr(GBytes) bytes = gpss_read_file(path, error);
    if (!bytes)
        return NULL;

    /* Notepad may have added a byte order mark. */
    g_autofree char *base = g_filename_display_basename(path);
    g_autoptr(GpssSource) source = gpss_source_decode(bytes, base, "UTF-8", NULL);
    if (!source)
        return refuse_damaged(base, _("it is not UTF-8 text"), error);
    return gpss_project_parse(source->text, strlen(source->text), base, error);
}

char *gpss_project_to_json(const GpssProject *project)
{
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), project->members);
    g_autofree char *json = json_to_string(root, TRUE);
    /* json-glib 1.6 writes 1e+30 as 1e+30.0. No line ends inside a string. */
    g_autoptr(GRegex) stray = g_regex_new("(e[+-]\\d+)\\.0(?=,?\\n)", G_REGEX_RAW, 0, NULL);
    g_autofree char *mended = g_regex_replace(stray, json, -1, 0, "\\1", 0, NULL);
    return g_strconcat(mended, "\n", NULL);
}

bool gpss_project_save(const GpssProject *project, const char *model_path, GError **error)
{
    g_autoptr(GpssProject) old = gpss_project_load(model_path, error);
    if (!old)
        return false;
    g_autofree char *path = gpss_project_path_for(model_path);
    if (gpss_project_is_empty(project) &&
        (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || g_remove(path) == 0))
        return true;

    g_autofree char *json = gpss_project_to_json(project);
    if (strlen(json) > (gsize)GPSS_SOURCE_MAX_MIB << 20 || !reads_back(project)) {
        g_autofree char *name = g_filename_display_basename(path);
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_FILE,
                    _("“%s” was not written: it would be too large to open again, or hold an "
                      "infinite number. Remove some kept runs."),
                    name);
        return false;
    }
    return gpss_write_file(path, json, strlen(json), error);
}
