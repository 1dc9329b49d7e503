#include "project/scheme-edits.h"

#include <string.h>

static const char member[] = "diagram";
static const char whole[] = "scheme"; /* the key of what holds for all of it */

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

GpssElementEdit gpss_scheme_edits_get(const GpssSchemeEdits *edits, const char *key)
{
    const json_t *element = edits ? json_object_get(edits->elements, key) : NULL;
    return (GpssElementEdit){
        gpss_json_get_text(element, "name"),    gpss_json_get_text(element, "group"),
        gpss_json_get_flag(element, "buffer"),  gpss_json_get_flag(element, "hidden"),
        gpss_json_get_number(element, "dx", 0), gpss_json_get_number(element, "dy", 0)};
}

bool gpss_scheme_edits_have(const GpssSchemeEdits *edits, const char *key)
{
    return edits && json_object_get(edits->elements, key);
}

bool gpss_scheme_edits_want_detail(const GpssSchemeEdits *edits)
{
    return edits && gpss_json_get_flag(json_object_get(edits->elements, whole), "detailed");
}

static json_t *copy_element(const GpssProject *project, const char *key)
{
    json_t *element = json_object();
    json_object_update(element, json_object_get(gpss_project_get_member(project, member), key));
    return element;
}

static void put_element(GpssProject *project, const char *key, json_t *element)
{
    json_t *elements = json_object();
    json_object_update(elements, gpss_project_get_member(project, member));
    gpss_json_put(elements, key, element);
    gpss_project_set_member(project, member, elements);
}

void gpss_project_edit_scheme(GpssProject *project, const char *key, const GpssElementEdit *edit)
{
    json_t *element = copy_element(project, key);
    gpss_json_put(element, "name",
                  edit->name && *edit->name ? gpss_json_new_text(edit->name) : NULL);
    gpss_json_put(element, "group",
                  edit->group && *edit->group ? gpss_json_new_text(edit->group) : NULL);
    gpss_json_put(element, "buffer", edit->is_buffer ? json_true() : NULL);
    gpss_json_put(element, "hidden", edit->is_hidden ? json_true() : NULL);
    gpss_json_put(element, "dx", edit->dx != 0 ? gpss_json_new_number(edit->dx) : NULL);
    gpss_json_put(element, "dy", edit->dy != 0 ? gpss_json_new_number(edit->dy) : NULL);
    put_element(project, key, element);
}

void gpss_project_set_scheme_detail(GpssProject *project, bool wants_detail)
{
    json_t *element = copy_element(project, whole);
    gpss_json_put(element, "detailed", wants_detail ? json_true() : NULL);
    put_element(project, whole, element);
}

void gpss_project_restore_scheme(GpssProject *project)
{
    g_autoptr(GpssSchemeEdits) edits = gpss_project_dup_scheme_edits(project);
    const char *key;
    json_t *element;
    json_object_foreach (edits->elements, key, element) {
        GpssElementEdit edit = gpss_scheme_edits_get(edits, key);
        gpss_project_edit_scheme(project, key,
                                 &(GpssElementEdit){edit.name, edit.group, edit.is_buffer});
    }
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
