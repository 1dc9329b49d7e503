#include "project/measures.h"

#include "project/fields.h"

GArray *gpss_project_dup_measures(const GpssProject *project)
{
    GArray *measures = gpss_user_measures_new();
    g_autoptr(GList) nodes = gpss_json_list_elements(gpss_project_get_member(project, "measures"));
    for (GList *node = nodes; node; node = node->next) {
        const char *name = gpss_json_get_text(node->data, "name");
        const char *expression = gpss_json_get_text(node->data, "expression");
        if (name && expression)
            gpss_user_measures_put(measures, -1, name, expression);
    }
    return measures;
}

void gpss_project_set_measures(GpssProject *project, const GArray *measures)
{
    g_autoptr(JsonArray) array = json_array_new();
    for (guint i = 0; i < measures->len; i++) {
        const GpssUserMeasure *measure = &g_array_index(measures, GpssUserMeasure, i);
        JsonObject *object = json_object_new();
        json_object_set_string_member(object, "name", measure->name);
        json_object_set_string_member(object, "expression", measure->expression);
        json_array_add_object_element(array, object);
    }
    gpss_project_set_member(project, "measures", json_node_init_array(json_node_alloc(), array));
}

const char *gpss_project_get_time_unit(const GpssProject *project)
{
    JsonNode *node = gpss_project_get_member(project, "time_unit");
    return node && json_node_get_value_type(node) == G_TYPE_STRING ? json_node_get_string(node)
                                                                   : NULL;
}

void gpss_project_set_time_unit(GpssProject *project, const char *unit)
{
    gpss_project_set_member(project, "time_unit",
                            unit && *unit ? json_node_init_string(json_node_alloc(), unit) : NULL);
}
