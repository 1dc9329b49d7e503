#include "project/measures.h"

GArray *gpss_project_dup_measures(const GpssProject *project)
{
    GArray *measures = gpss_user_measures_new();
    const json_t *list = gpss_project_get_member(project, "measures");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        gpss_user_measures_put(measures, -1, gpss_json_get_text(entry, "name"),
                               gpss_json_get_text(entry, "expression"))
            ->expected = g_strdup(json_string_value(json_object_get(entry, "expected")));
    }
    return measures;
}

static json_t *write_measures(const GArray *measures)
{
    json_t *list = json_array();
    for (guint i = 0; i < measures->len; i++) {
        const GpssUserMeasure *measure = &g_array_index(measures, GpssUserMeasure, i);
        json_t *entry = gpss_json_add_object(list);
        gpss_json_put_text(entry, "name", measure->name);
        gpss_json_put_text(entry, "expression", measure->expression);
        if (measure->expected)
            gpss_json_put_text(entry, "expected", measure->expected);
    }
    return list;
}

void gpss_project_set_measures(GpssProject *project, const GArray *measures)
{
    g_autoptr(GArray) old = gpss_project_dup_measures(project);
    gpss_project_revise_member(project, "measures", write_measures(old), write_measures(measures));
}

const char *gpss_project_get_time_unit(const GpssProject *project)
{
    return json_string_value(gpss_project_get_member(project, "time_unit"));
}

void gpss_project_set_time_unit(GpssProject *project, const char *unit)
{
    gpss_project_set_member(project, "time_unit", unit && *unit ? gpss_json_new_text(unit) : NULL);
}
