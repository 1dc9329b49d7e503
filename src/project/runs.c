#include "project/runs.h"

#include <math.h>
#include <string.h>

enum {
    /* Of the engine. Release 0.1 wrote none. */
    PRESENT_RULES = 2
};

static void read_options(const json_t *entry, GpssRunOptions *options)
{
    options->old_rules = gpss_json_get_whole(entry, "rules", 1) < PRESENT_RULES;
    options->start_count = gpss_json_get_whole(entry, "start", 0);
    options->skips_own_runs = gpss_json_get_flag(entry, "skip_own_runs");
    options->warmup = gpss_json_get_number(entry, "warmup", 0);

    json_t *set = json_object_get(entry, "set"), *item;
    const char *name;
    json_object_foreach (set, name, item)
        gpss_run_options_override(options, name, json_number_value(item));

    const json_t *seeds = json_object_get(entry, "seeds");
    size_t i;
    json_array_foreach (seeds, i, item) {
        GpssSeed seed = {(int32_t)gpss_json_get_whole(item, "stream", 0),
                         (int32_t)gpss_json_get_whole(item, "seed", 0)};
        g_array_append_val(options->seeds, seed);
    }
    gpss_json_read_texts(entry, "commands", options->commands);
}

static GpssKeptRun *read_run(const json_t *entry)
{
    GpssKeptRun *run =
        gpss_kept_run_new(gpss_json_get_text(entry, "name"), gpss_json_get_text(entry, "text"));
    gpss_json_read_settings(json_object_get(entry, "settings"), &run->settings, NULL);
    const char *time = gpss_json_get_text(entry, "time");
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    run->time = time ? g_date_time_new_from_iso8601(time, zone) : NULL;
    run->pinned = gpss_json_get_flag(entry, "pinned");
    run->end = gpss_json_get_whole(entry, "end", GPSS_POSITION_END);
    read_options(entry, run->options);

    const json_t *typed = json_object_get(entry, "typed"), *item;
    size_t i;
    const json_t *files = json_object_get(entry, "files");
    json_array_foreach (files, i, item)
        gpss_kept_files_add(run->files, gpss_json_get_text(item, "name"),
                            gpss_json_get_text(item, "text"), gpss_json_get_text(item, "checksum"));
    json_array_foreach (typed, i, item)
        gpss_kept_run_add_sent(run, gpss_json_get_whole(item, "position", 0),
                               gpss_json_get_flag(item, "at_rest"),
                               gpss_json_get_text(item, "text"));
    return run;
}

GPtrArray *gpss_project_dup_runs(const GpssProject *project)
{
    GPtrArray *runs = gpss_history_new();
    const json_t *list = gpss_project_get_member(project, "runs");
    for (size_t i = 0; i < json_array_size(list); i++)
        g_ptr_array_add(runs, read_run(json_array_get(list, i)));
    return runs;
}

static json_t *write_settings(const GpssSettings *settings)
{
    json_t *object = json_object();
    GpssSettings defaults = gpss_settings_default();
    int32_t count;
    const GpssSettingInfo *list = gpss_settings_list(&count);
    for (int32_t i = 0; i < count; i++) {
        g_autofree char *value = gpss_settings_dup_text(settings, &list[i]);
        g_autofree char *usual = gpss_settings_dup_text(&defaults, &list[i]);
        if (strcmp(value, usual) != 0)
            gpss_json_put_text(object, list[i].name, value);
    }
    return object;
}

static void write_options(json_t *entry, const GpssRunOptions *options)
{
    if (!options->old_rules)
        gpss_json_put(entry, "rules", json_integer(PRESENT_RULES));
    if (options->start_count > 0)
        gpss_json_put(entry, "start", json_integer(options->start_count));
    gpss_json_put_flag(entry, "skip_own_runs", options->skips_own_runs);
    gpss_json_put_number(entry, "warmup", MAX(options->warmup, 0), 0);

    json_t *set = json_object(), *seeds = json_array();
    for (guint i = 0; i < options->overrides->len; i++) {
        const GpssOverride *override = &g_array_index(options->overrides, GpssOverride, i);
        gpss_json_put_number(set, override->name, override->value, NAN);
    }
    for (guint i = 0; i < options->seeds->len; i++) {
        const GpssSeed *seed = &g_array_index(options->seeds, GpssSeed, i);
        json_array_append_new(seeds,
                              json_pack("{sisi}", "stream", seed->stream, "seed", seed->seed));
    }
    gpss_json_put(entry, "set", set);
    gpss_json_put(entry, "seeds", seeds);
    gpss_json_put_texts(entry, "commands", options->commands->pdata, options->commands->len);
}

static json_t *write_typed(const GArray *log)
{
    json_t *list = json_array();
    for (guint i = 0; i < log->len; i++) {
        const GpssSent *sent = &g_array_index(log, GpssSent, i);
        json_t *item = gpss_json_add_object(list);
        gpss_json_put(item, "position", json_integer(sent->position));
        gpss_json_put(item, "at_rest", json_boolean(sent->at_rest));
        gpss_json_put_text(item, "text", sent->text);
    }
    return list;
}

static json_t *write_files(const GArray *files)
{
    json_t *list = json_array();
    for (guint i = 0; i < files->len; i++) {
        const GpssKeptFile *file = &g_array_index(files, GpssKeptFile, i);
        json_t *item = gpss_json_add_object(list);
        gpss_json_put_text(item, "name", file->name);
        gpss_json_put_text(item, "text", file->text);
        gpss_json_put_text(item, "checksum", file->checksum);
    }
    return list;
}

json_t *gpss_kept_run_to_json(const GpssKeptRun *run)
{
    json_t *entry = json_object();
    gpss_json_put_text(entry, "name", run->name);
    gpss_json_put_flag(entry, "pinned", run->pinned);
    if (run->time) {
        g_autofree char *time = g_date_time_format(run->time, "%Y-%m-%dT%H:%M:%S%:z");
        gpss_json_put_text(entry, "time", time);
    }
    gpss_json_put_text(entry, "text", run->text);
    gpss_json_put(entry, "files", write_files(run->files));
    gpss_json_put(entry, "settings", write_settings(&run->settings));
    write_options(entry, run->options);
    gpss_json_put(entry, "typed", write_typed(run->sent));
    if (run->end != GPSS_POSITION_END)
        gpss_json_put(entry, "end", json_integer(run->end));
    return entry;
}

static json_t *write_runs(const GPtrArray *runs)
{
    json_t *list = json_array();
    for (guint i = 0; i < runs->len; i++)
        json_array_append_new(list, gpss_kept_run_to_json(runs->pdata[i]));
    return list;
}

void gpss_project_set_runs(GpssProject *project, const GPtrArray *runs)
{
    g_autoptr(GPtrArray) old = gpss_project_dup_runs(project);
    gpss_project_revise_member(project, "runs", write_runs(old), write_runs(runs));
}
