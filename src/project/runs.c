#include "project/runs.h"

#include "project/fields.h"

#include <math.h>
#include <string.h>

/* Up to here a double holds every whole number. */
#define LARGEST_COUNT 9e15

static int64_t get_count(JsonNode *node, const char *name, int64_t otherwise)
{
    double count = gpss_json_get_number(node, name, -1);
    return count >= 0 && count <= LARGEST_COUNT ? (int64_t)count : otherwise;
}

static bool read_settings(JsonNode *node, GpssSettings *settings)
{
    g_autoptr(GList) names = gpss_json_list_names(node);
    for (GList *name = names; name; name = name->next) {
        const char *value = gpss_json_get_text(node, name->data);
        if (!value || !gpss_settings_set(settings, name->data, value, NULL))
            return false;
    }
    return true;
}

static void read_options(JsonNode *node, GpssRunOptions *options)
{
    options->start_count = get_count(node, "start", 0);
    options->warmup = gpss_json_get_number(node, "warmup", 0);

    JsonNode *set = gpss_json_get_node(node, "set");
    g_autoptr(GList) names = gpss_json_list_names(set);
    for (GList *name = names; name; name = name->next) {
        double value = gpss_json_get_number(set, name->data, NAN);
        if (!isnan(value))
            gpss_run_options_override(options, name->data, value);
    }
    g_autoptr(GList) seeds = gpss_json_list_elements(gpss_json_get_node(node, "seeds"));
    for (GList *item = seeds; item; item = item->next) {
        int64_t stream = get_count(item->data, "stream", 0),
                seed = get_count(item->data, "seed", 0);
        if (MIN(stream, seed) > 0 && MAX(stream, seed) <= G_MAXINT32)
            g_array_append_vals(options->seeds, &(GpssSeed){(int32_t)stream, (int32_t)seed}, 1);
    }
    g_autoptr(GList) commands = gpss_json_list_elements(gpss_json_get_node(node, "commands"));
    for (GList *command = commands; command; command = command->next)
        if (json_node_get_value_type(command->data) == G_TYPE_STRING)
            g_ptr_array_add(options->commands, json_node_dup_string(command->data));
}

static void read_typed(JsonNode *node, GpssKeptRun *run)
{
    g_autoptr(GList) items = gpss_json_list_elements(node);
    for (GList *item = items; item; item = item->next) {
        const char *text = gpss_json_get_text(item->data, "text");
        if (text)
            gpss_kept_run_add_sent(run, get_count(item->data, "position", 0),
                                   gpss_json_get_flag(item->data, "at_rest"), text);
    }
}

static GpssKeptRun *read_run(JsonNode *node)
{
    const char *name = gpss_json_get_text(node, "name"), *text = gpss_json_get_text(node, "text");
    if (!name || !text || !g_utf8_validate(name, -1, NULL) || !g_utf8_validate(text, -1, NULL))
        return NULL;
    g_autoptr(GpssKeptRun) run = gpss_kept_run_new(name, text);
    if (!read_settings(gpss_json_get_node(node, "settings"), &run->settings))
        return NULL;
    const char *time = gpss_json_get_text(node, "time");
    run->time = time ? g_date_time_new_from_iso8601(time, NULL) : NULL;
    run->pinned = gpss_json_get_flag(node, "pinned");
    run->end = get_count(node, "end", GPSS_POSITION_END);
    read_options(node, run->options);
    read_typed(gpss_json_get_node(node, "typed"), run);
    return g_steal_pointer(&run);
}

GPtrArray *gpss_project_dup_runs(const GpssProject *project)
{
    GPtrArray *runs = gpss_history_new();
    g_autoptr(GList) nodes = gpss_json_list_elements(gpss_project_get_member(project, "runs"));
    for (GList *node = nodes; node; node = node->next) {
        GpssKeptRun *run = read_run(node->data);
        if (run)
            g_ptr_array_add(runs, run);
    }
    return runs;
}

/* These two take `value` over, and leave an empty one out. */
static void set_object(JsonObject *object, const char *name, JsonObject *value)
{
    if (json_object_get_size(value) > 0)
        json_object_set_object_member(object, name, value);
    else
        json_object_unref(value);
}

static void set_array(JsonObject *object, const char *name, JsonArray *value)
{
    if (json_array_get_length(value) > 0)
        json_object_set_array_member(object, name, value);
    else
        json_array_unref(value);
}

static JsonObject *write_settings(const GpssSettings *settings)
{
    JsonObject *object = json_object_new();
    GpssSettings defaults = gpss_settings_default();
    int32_t count;
    const GpssSettingInfo *list = gpss_settings_list(&count);
    for (int32_t i = 0; i < count; i++) {
        g_autofree char *value = gpss_settings_dup_text(settings, &list[i]);
        g_autofree char *usual = gpss_settings_dup_text(&defaults, &list[i]);
        if (strcmp(value, usual) != 0)
            json_object_set_string_member(object, list[i].name, value);
    }
    return object;
}

static void write_options(JsonObject *object, const GpssRunOptions *options)
{
    if (options->start_count > 0)
        json_object_set_int_member(object, "start", options->start_count);
    if (options->warmup > 0)
        json_object_set_double_member(object, "warmup", options->warmup);

    JsonObject *set = json_object_new();
    for (guint i = 0; i < options->overrides->len; i++) {
        const GpssOverride *override = &g_array_index(options->overrides, GpssOverride, i);
        json_object_set_double_member(set, override->name, override->value);
    }
    set_object(object, "set", set);

    JsonArray *seeds = json_array_new();
    for (guint i = 0; i < options->seeds->len; i++) {
        JsonObject *seed = json_object_new();
        json_object_set_int_member(seed, "stream",
                                   g_array_index(options->seeds, GpssSeed, i).stream);
        json_object_set_int_member(seed, "seed", g_array_index(options->seeds, GpssSeed, i).seed);
        json_array_add_object_element(seeds, seed);
    }
    set_array(object, "seeds", seeds);

    JsonArray *commands = json_array_new();
    for (guint i = 0; i < options->commands->len; i++)
        json_array_add_string_element(commands, options->commands->pdata[i]);
    set_array(object, "commands", commands);
}

static JsonArray *write_typed(const GArray *log)
{
    JsonArray *array = json_array_new();
    for (guint i = 0; i < log->len; i++) {
        const GpssSent *sent = &g_array_index(log, GpssSent, i);
        JsonObject *object = json_object_new();
        json_object_set_int_member(object, "position", sent->position);
        json_object_set_boolean_member(object, "at_rest", sent->at_rest);
        json_object_set_string_member(object, "text", sent->text);
        json_array_add_object_element(array, object);
    }
    return array;
}

static JsonObject *write_run(const GpssKeptRun *run)
{
    JsonObject *object = json_object_new();
    json_object_set_string_member(object, "name", run->name);
    if (run->pinned)
        json_object_set_boolean_member(object, "pinned", TRUE);
    if (run->time) {
        g_autofree char *time = g_date_time_format(run->time, "%Y-%m-%dT%H:%M:%S%:z");
        json_object_set_string_member(object, "time", time);
    }
    json_object_set_string_member(object, "text", run->text);
    set_object(object, "settings", write_settings(&run->settings));
    write_options(object, run->options);
    set_array(object, "typed", write_typed(run->sent));
    if (run->end != GPSS_POSITION_END)
        json_object_set_int_member(object, "end", run->end);
    return object;
}

void gpss_project_set_runs(GpssProject *project, const GPtrArray *runs)
{
    g_autoptr(JsonArray) array = json_array_new();
    for (guint i = 0; i < runs->len; i++)
        json_array_add_object_element(array, write_run(runs->pdata[i]));
    gpss_project_set_member(project, "runs", json_node_init_array(json_node_alloc(), array));
}
