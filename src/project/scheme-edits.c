#include "project/scheme-edits.h"

#include <string.h>

static const char member[] = "diagram";

struct GpssSchemeEdits {
    json_t *elements; /* by key; or NULL */
};

GpssSchemeEdits *gpss_project_dup_scheme_edits(const GpssProject *project)
{
    GpssSchemeEdits *edits = g_new(GpssSchemeEdits, 1);
    edits->elements = json_incref(gpss_project_get_member(project, member));
    return edits;
}

void gpss_scheme_edits_free(GpssSchemeEdits *edits)
{
    json_decref(edits->elements);
    g_free(edits);
}

const char *gpss_scheme_edits_get_name(const GpssSchemeEdits *edits, const char *key)
{
    return edits ? gpss_json_get_text(json_object_get(edits->elements, key), "name") : NULL;
}

bool gpss_scheme_edits_is_buffer(const GpssSchemeEdits *edits, const char *key)
{
    return edits && gpss_json_get_flag(json_object_get(edits->elements, key), "buffer");
}

void gpss_project_edit_scheme(GpssProject *project, const char *key, const char *name,
                              bool is_buffer)
{
    json_t *elements = json_object(), *element = json_object();
    json_object_update(elements, gpss_project_get_member(project, member));
    json_object_update(element, json_object_get(elements, key));
    gpss_json_put(element, "name", name && *name ? gpss_json_new_text(name) : NULL);
    gpss_json_put(element, "buffer", is_buffer ? json_true() : NULL);
    gpss_json_put(elements, key, element);
    gpss_project_set_member(project, member, elements);
}

void gpss_project_rename_in_scheme(GpssProject *project, const char *old_label, const char *label)
{
    json_t *old = gpss_project_get_member(project, member), *elements = json_object(), *element;
    const char *key;
    json_object_foreach (old, key, element) {
        const char *colon = strchr(key, ':');
        g_autofree char *renamed = colon && g_str_equal(colon + 1, old_label)
                                       ? g_strdup_printf("%.*s:%s", (int)(colon - key), key, label)
                                       : g_strdup(key);
        json_object_set(elements, renamed, element);
    }
    gpss_project_set_member(project, member, elements);
}
