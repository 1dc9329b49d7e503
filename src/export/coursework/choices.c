#include "export/coursework/choices.h"

#include "project/fields.h"

static char *read_path(JsonNode *node, const char *folder)
{
    const char *file = gpss_json_get_text(node, "file");
    GpssPaperFormat format;
    if (!file || !gpss_paper_format_for_path(file, &format, NULL) ||
        (!folder && !g_path_is_absolute(file)))
        return NULL;
    return g_canonicalize_filename(file, folder);
}

static GpssTopics read_topics(JsonNode *node)
{
    GpssTopics topics = 0, topic;
    g_autoptr(GList) parts = gpss_json_list_elements(gpss_json_get_node(node, "parts"));
    for (GList *part = parts; part; part = part->next)
        if (json_node_get_value_type(part->data) == G_TYPE_STRING &&
            gpss_topics_parse(json_node_get_string(part->data), &topic, NULL))
            topics |= topic;
    return topics ? topics : GPSS_ALL_TOPICS;
}

GpssExportChoices *gpss_project_dup_export_choices(const GpssProject *project, const char *folder)
{
    JsonNode *node = gpss_project_get_member(project, "export");
    double chapter = gpss_json_get_number(node, "chapter", 0);
    GpssExportChoices *choices = g_new(GpssExportChoices, 1);
    *choices = (GpssExportChoices){
        .path = read_path(node, folder),
        .checksum = g_strdup(gpss_json_get_text(node, "checksum")),
        .topics = read_topics(node),
        .chapter = chapter >= 1 && chapter <= GPSS_MAX_CHAPTER ? (guint)chapter : 0,
        .in_colour = gpss_json_get_flag(node, "colour"),
    };
    return choices;
}

/* A file in or below the model's folder moves with it. */
static char *write_path(const char *path, const char *folder)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFile) parent = folder ? g_file_new_for_path(folder) : NULL;
    char *relative = parent ? g_file_get_relative_path(parent, file) : NULL;
    return relative ? relative : g_strdup(path);
}

void gpss_project_set_export_choices(GpssProject *project, const GpssExportChoices *choices,
                                     const char *folder)
{
    g_autoptr(JsonObject) object = json_object_new();
    g_autofree char *file = write_path(choices->path, folder);
    if (g_utf8_validate(file, -1, NULL))
        json_object_set_string_member(object, "file", file);
    JsonArray *parts = json_array_new();
    for (GpssTopic topic = 0; topic < GPSS_N_TOPICS; topic++)
        if (choices->topics & GPSS_TOPIC_BIT(topic))
            json_array_add_string_element(parts, gpss_topic_get_key(topic));
    json_object_set_array_member(object, "parts", parts);
    if (choices->chapter)
        json_object_set_int_member(object, "chapter", choices->chapter);
    if (choices->in_colour)
        json_object_set_boolean_member(object, "colour", TRUE);
    if (choices->checksum)
        json_object_set_string_member(object, "checksum", choices->checksum);
    gpss_project_set_member(project, "export", json_node_init_object(json_node_alloc(), object));
}

void gpss_export_choices_free(GpssExportChoices *choices)
{
    g_free(choices->path);
    g_free(choices->checksum);
    g_free(choices);
}

static char *dup_checksum(const char *path)
{
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
    return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : NULL;
}

void gpss_export_choices_seal(GpssExportChoices *choices)
{
    g_free(choices->checksum);
    choices->checksum = dup_checksum(choices->path);
}

bool gpss_export_choices_is_edited(const GpssExportChoices *choices)
{
    g_autofree char *now = dup_checksum(choices->path);
    return g_file_test(choices->path, G_FILE_TEST_EXISTS) &&
           (!now || g_strcmp0(now, choices->checksum) != 0);
}
