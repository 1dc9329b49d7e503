#include "project/scheme-edits.h"

#include "project/fields.h"

static const char member[] = "diagram";

struct GpssSchemeEdits {
    GHashTable *names;   /* by key */
    GHashTable *buffers; /* a set of keys */
};

static JsonObject *get_object(JsonNode *node)
{
    return node && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

static void read_element(JsonObject *elements, const char *key, JsonNode *node, gpointer data)
{
    GpssSchemeEdits *edits = data;
    const char *name = gpss_json_get_text(node, "name");
    if (name)
        g_hash_table_insert(edits->names, g_strdup(key), g_utf8_make_valid(name, -1));
    if (gpss_json_get_flag(node, "buffer"))
        g_hash_table_add(edits->buffers, g_strdup(key));
}

GpssSchemeEdits *gpss_project_dup_scheme_edits(const GpssProject *project)
{
    GpssSchemeEdits *edits = g_new(GpssSchemeEdits, 1);
    edits->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    edits->buffers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    JsonObject *elements = get_object(gpss_project_get_member(project, member));
    if (elements)
        json_object_foreach_member(elements, read_element, edits);
    return edits;
}

void gpss_scheme_edits_free(GpssSchemeEdits *edits)
{
    g_hash_table_unref(edits->names);
    g_hash_table_unref(edits->buffers);
    g_free(edits);
}

const char *gpss_scheme_edits_get_name(const GpssSchemeEdits *edits, const char *key)
{
    return edits ? g_hash_table_lookup(edits->names, key) : NULL;
}

bool gpss_scheme_edits_is_buffer(const GpssSchemeEdits *edits, const char *key)
{
    return edits && g_hash_table_contains(edits->buffers, key);
}

void gpss_project_edit_scheme(GpssProject *project, const char *key, const char *name,
                              bool is_buffer)
{
    g_autoptr(JsonObject) element = json_object_new();
    if (name && *name)
        json_object_set_string_member(element, "name", name);
    if (is_buffer)
        json_object_set_boolean_member(element, "buffer", TRUE);

    JsonObject *kept = get_object(gpss_project_get_member(project, member));
    g_autoptr(JsonObject) elements = kept ? json_object_ref(kept) : json_object_new();
    json_object_remove_member(elements, key);
    if (json_object_get_size(element) > 0)
        json_object_set_object_member(elements, key, json_object_ref(element));
    gpss_project_set_member(project, member, json_node_init_object(json_node_alloc(), elements));
}
