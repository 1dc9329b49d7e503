#include "project/data.h"

#include <string.h>

const char *const gpss_date_order_names[] = {"auto", "day-first", "month-first", NULL};
const char *const gpss_times_form_names[] = {"auto", "clock", "h:mm", "m:ss", NULL};
const char *const gpss_duration_unit_names[] = {"minutes", "seconds", "hours", NULL};

GpssDataUse *gpss_data_use_new(void)
{
    GpssDataUse *use = g_new0(GpssDataUse, 1);
    use->look = GPSS_USUAL_FIT_LOOK;
    return use;
}

GpssDataUse *gpss_data_use_copy(const GpssDataUse *use)
{
    GpssDataUse *copy = g_memdup2(use, sizeof *use);
    copy->name = g_strdup(use->name);
    copy->file = g_strdup(use->file);
    copy->sheet = g_strdup(use->sheet);
    copy->column = g_strdup(use->column);
    copy->values = g_strdup(use->values);
    copy->operands = g_strdupv(use->operands);
    return copy;
}

void gpss_data_use_free(GpssDataUse *use)
{
    g_free(use->name);
    g_free(use->file);
    g_free(use->sheet);
    g_free(use->column);
    g_free(use->values);
    g_strfreev(use->operands);
    g_free(use);
}

static GpssDataUse *read_use(const json_t *entry)
{
    GpssDataUse *use = gpss_data_use_new();
    use->name = g_strdup(gpss_json_get_text(entry, "name"));
    use->file = g_strdup(gpss_json_get_text(entry, "file"));
    use->sheet = g_strdup(gpss_json_get_text(entry, "sheet"));
    use->column = g_strdup(gpss_json_get_text(entry, "column"));
    use->values = g_strdup(gpss_json_get_text(entry, "values"));
    use->is_timestamps = gpss_json_get_flag(entry, "timestamps");
    use->is_current = gpss_json_get_flag(entry, "current");
    use->look.distribution = g_intern_string(gpss_json_get_text(entry, "distribution"));
    use->dates = gpss_json_get_choice(entry, "dates", gpss_date_order_names, 0);
    use->times = gpss_json_get_choice(entry, "times", gpss_times_form_names, 0);
    use->unit = gpss_json_get_choice(entry, "unit", gpss_duration_unit_names, 0);
    use->look.show = gpss_json_get_choice(entry, "show", gpss_histogram_show_names, 0);
    use->look.width = gpss_json_get_number(entry, "width", NAN);
    use->look.limit = gpss_json_get_number(entry, "limit", NAN);
    use->operands = gpss_json_dup_texts(entry, "operands");
    use->count = gpss_json_get_whole(entry, "count", 0);
    use->is_rejected = gpss_json_get_flag(entry, "rejected");
    return use;
}

GPtrArray *gpss_project_dup_data(const GpssProject *project)
{
    GPtrArray *uses = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_data_use_free);
    const json_t *list = gpss_project_get_member(project, "data");
    for (size_t i = 0; i < json_array_size(list); i++)
        g_ptr_array_add(uses, read_use(json_array_get(list, i)));
    return uses;
}

static json_t *write_uses(const GPtrArray *uses)
{
    json_t *list = json_array();
    for (guint i = 0; i < uses->len; i++) {
        const GpssDataUse *use = uses->pdata[i];
        json_t *entry = gpss_json_add_object(list);
        gpss_json_put_text(entry, "name", use->name);
        gpss_json_put_text(entry, "file", use->file);
        gpss_json_put_text(entry, "sheet", use->sheet);
        gpss_json_put_text(entry, "column", use->column);
        gpss_json_put_text(entry, "values", use->values);
        gpss_json_put_flag(entry, "timestamps", use->is_timestamps);
        gpss_json_put_flag(entry, "current", use->is_current);
        gpss_json_put_text(entry, "distribution", use->look.distribution);
        gpss_json_put_choice(entry, "dates", gpss_date_order_names, use->dates);
        gpss_json_put_choice(entry, "times", gpss_times_form_names, use->times);
        gpss_json_put_choice(entry, "unit", gpss_duration_unit_names, use->unit);
        gpss_json_put_choice(entry, "show", gpss_histogram_show_names, use->look.show);
        gpss_json_put_number(entry, "width", use->look.width, NAN);
        gpss_json_put_number(entry, "limit", use->look.limit, NAN);
        gpss_json_put_texts(entry, "operands", use->operands, -1);
        gpss_json_put_number(entry, "count", (double)use->count, 0);
        gpss_json_put_flag(entry, "rejected", use->is_rejected);
    }
    return list;
}

void gpss_project_set_data(GpssProject *project, const GPtrArray *uses)
{
    g_autoptr(GPtrArray) old = gpss_project_dup_data(project);
    gpss_project_revise_member(project, "data", write_uses(old), write_uses(uses));
}

GpssDataUse *gpss_data_uses_find(const GPtrArray *uses, const char *name)
{
    for (guint i = 0; i < uses->len; i++)
        if (g_strcmp0(((GpssDataUse *)uses->pdata[i])->name, name) == 0)
            return uses->pdata[i];
    return NULL;
}

char *gpss_data_uses_dup_new_name(const GPtrArray *uses, const char *heading)
{
    /* Colons, commas and braces would end a key or a placeholder. */
    g_autofree char *stem = g_strstrip(g_strndup(heading, strcspn(heading, "([,:{}|\n")));
    const char *start = *stem ? stem : "data";
    char *name = g_strdup(start);
    for (int number = 2; gpss_data_uses_find(uses, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s %d", start, number);
    }
    return name;
}
