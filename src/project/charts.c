#include "project/charts.h"

#include "stats/fit/run-fit.h"

#include <math.h>

static const char *const kind_names[] = {"table",         "waits",       "plot", "utilisation",
                                         "queue_lengths", "queue_times", NULL};
const char *const gpss_histogram_show_names[] = {"counts", "shares", "cumulative", NULL};

typedef struct {
    const char *name;
    gsize offset;
} Field;

static const Field text_fields[] = {
    {"name", offsetof(GpssChartSpec, entity)},
    {"title", offsetof(GpssChartSpec, title)},
    {"x_title", offsetof(GpssChartSpec, x_title)},
    {"y_title", offsetof(GpssChartSpec, y_title)},
    {"x_unit", offsetof(GpssChartSpec, x_unit)},
    {"y_unit", offsetof(GpssChartSpec, y_unit)},
    {"compare", offsetof(GpssChartSpec, compare)},
    {"observed", offsetof(GpssChartSpec, observed)},
    {0},
};

static const Field number_fields[] = {
    {"limit", offsetof(GpssChartSpec, limit)},
    {"from", offsetof(GpssChartSpec, from)},
    {"to", offsetof(GpssChartSpec, to)},
    {"period", offsetof(GpssChartSpec, period)},
    {0},
};

#define TEXT(spec, field) G_STRUCT_MEMBER(char *, spec, (field)->offset)
#define NUMBER(spec, field) G_STRUCT_MEMBER(double, spec, (field)->offset)

const char *const *gpss_chart_list_laws(void)
{
    static GStrv names;
    if (g_once_init_enter(&names)) {
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        g_strv_builder_add_many(builder, "none", GPSS_FIT_BEST, NULL);
        for (const GpssCandidateFamily *family = gpss_candidate_families; family->name; family++)
            g_strv_builder_add(builder, family->name);
        g_once_init_leave(&names, g_strv_builder_end(builder));
    }
    return (const char *const *)names;
}

GpssChartSpec *gpss_chart_spec_new(GpssChartKind kind, const char *entity)
{
    GpssChartSpec blank = {
        .kind = kind, .limit = NAN, .period = NAN, .runs = 1, .from = NAN, .to = NAN};
    blank.entity = entity ? g_utf8_strup(entity, -1) : NULL;
    return g_memdup2(&blank, sizeof blank);
}

GpssChartSpec *gpss_chart_spec_copy(const GpssChartSpec *spec)
{
    GpssChartSpec *copy = g_memdup2(spec, sizeof *spec);
    for (const Field *field = text_fields; field->name; field++)
        TEXT(copy, field) = g_strdup(TEXT(spec, field));
    copy->expressions = g_strdupv(spec->expressions);
    return copy;
}

void gpss_chart_spec_free(GpssChartSpec *spec)
{
    for (const Field *field = text_fields; field->name; field++)
        g_free(TEXT(spec, field));
    g_strfreev(spec->expressions);
    g_free(spec);
}

void gpss_chart_spec_set_observed(GpssChartSpec *spec, const char *name)
{
    g_clear_pointer(&spec->compare, g_free);
    g_free(spec->observed);
    spec->observed = g_strdup(name);
    /* The counts of two samples of different sizes cannot be compared. */
    if (name && spec->show == GPSS_SHOW_COUNTS)
        spec->show = GPSS_SHOW_SHARES;
}

bool gpss_chart_spec_is_histogram(const GpssChartSpec *spec)
{
    return spec->kind == GPSS_CHART_TABLE || spec->kind == GPSS_CHART_WAITS;
}

char *gpss_chart_spec_dup_key(const GpssChartSpec *spec)
{
    g_autofree char *subject = spec->kind == GPSS_CHART_PLOT && spec->expressions
                                   ? g_strjoinv(";", spec->expressions)
                                   : g_strdup(spec->entity);
    return g_strjoin(":", "chart", kind_names[spec->kind], subject, NULL);
}

bool gpss_chart_specs_match(const GpssChartSpec *a, const GpssChartSpec *b)
{
    return a->kind == b->kind && g_strcmp0(a->entity, b->entity) == 0 &&
           (a->kind != GPSS_CHART_PLOT ||
            g_strv_equal((const char *const *)a->expressions, (const char *const *)b->expressions));
}

int gpss_chart_specs_find(const GPtrArray *specs, const GpssChartSpec *spec)
{
    for (guint i = 0; spec && i < specs->len; i++) {
        if (gpss_chart_specs_match(g_ptr_array_index(specs, i), spec))
            return (int)i;
    }
    return -1;
}

/* NULL for anything but a string with something in it. */
static const char *read_text(const json_t *object, const char *name)
{
    const char *text = gpss_json_get_text(object, name);
    return text && *text ? text : NULL;
}

int gpss_json_get_chart_kind(const json_t *entry)
{
    return gpss_json_get_choice(entry, "kind", kind_names, -1);
}

GpssClasses gpss_json_get_classes(const json_t *object)
{
    return (GpssClasses){gpss_json_get_number(object, "first", 0),
                         gpss_json_get_number(object, "width", 0),
                         (int32_t)gpss_json_get_whole(object, "count", 0)};
}

static GpssChartSpec *read_spec(const json_t *entry)
{
    GpssChartSpec *spec =
        gpss_chart_spec_new(gpss_json_get_chart_kind(entry), gpss_json_get_text(entry, "name"));
    for (const Field *field = text_fields; field->name; field++) {
        if (!TEXT(spec, field))
            TEXT(spec, field) = g_strdup(read_text(entry, field->name));
    }
    for (const Field *field = number_fields; field->name; field++)
        NUMBER(spec, field) = gpss_json_get_number(entry, field->name, NAN);
    spec->show = gpss_json_get_choice(entry, "show", gpss_histogram_show_names, GPSS_SHOW_COUNTS);
    spec->distribution = gpss_json_get_choice(entry, "law", gpss_chart_list_laws(), 0);
    const json_t *classes = json_object_get(entry, "classes");
    spec->classes = gpss_json_get_classes(classes);
    spec->binning = json_is_object(classes)   ? GPSS_BINNING_CHOSEN
                    : json_is_string(classes) ? GPSS_BINNING_AUTOMATIC
                                              : GPSS_BINNING_DECLARED;
    spec->running_mean = gpss_json_get_flag(entry, "running_mean");
    spec->second_axis = gpss_json_get_flag(entry, "second_axis");
    spec->runs = (int32_t)gpss_json_get_whole(entry, "runs", 1);
    if (spec->kind == GPSS_CHART_PLOT)
        spec->expressions = gpss_json_dup_texts(entry, "expressions");
    return spec;
}

GPtrArray *gpss_project_dup_charts(const GpssProject *project)
{
    GPtrArray *specs = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_chart_spec_free);
    const json_t *list = gpss_project_get_member(project, "charts");
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (gpss_json_get_chart_kind(json_array_get(list, i)) >= 0)
            g_ptr_array_add(specs, read_spec(json_array_get(list, i)));
    }
    return specs;
}

static json_t *write_classes(const GpssChartSpec *spec)
{
    if (spec->binning == GPSS_BINNING_DECLARED)
        return NULL;
    if (spec->binning == GPSS_BINNING_AUTOMATIC || !gpss_classes_are_valid(spec->classes))
        return json_string("auto");
    return json_pack("{sososi}", "first", gpss_json_new_number(spec->classes.first_limit), "width",
                     gpss_json_new_number(spec->classes.width), "count", spec->classes.count);
}

static json_t *write_spec(const GpssChartSpec *spec)
{
    json_t *entry = json_pack("{ss}", "kind", kind_names[spec->kind]);
    gpss_json_put_texts(entry, "expressions", spec->expressions, -1);
    for (const Field *field = text_fields; field->name; field++)
        gpss_json_put_text(entry, field->name, TEXT(spec, field));
    for (const Field *field = number_fields; field->name; field++)
        gpss_json_put_number(entry, field->name, NUMBER(spec, field), NAN);
    gpss_json_put_choice(entry, "show", gpss_histogram_show_names, spec->show);
    gpss_json_put_choice(entry, "law", gpss_chart_list_laws(), spec->distribution);
    gpss_json_put_flag(entry, "running_mean", spec->running_mean);
    gpss_json_put_flag(entry, "second_axis", spec->second_axis);
    gpss_json_put_number(entry, "runs", MAX(spec->runs, 1), 1);
    gpss_json_put(entry, "classes", write_classes(spec));
    return entry;
}

void gpss_project_set_charts(GpssProject *project, const GPtrArray *specs)
{
    json_t *as_read = json_array(), *now = json_array();
    for (guint i = 0; i < specs->len; i++)
        json_array_append_new(now, write_spec(g_ptr_array_index(specs, i)));
    const json_t *stored = gpss_project_get_member(project, "charts");
    for (size_t i = 0; i < json_array_size(stored); i++) {
        json_t *entry = json_array_get(stored, i);
        g_autoptr(GpssChartSpec) spec =
            gpss_json_get_chart_kind(entry) >= 0 ? read_spec(entry) : NULL;
        json_array_append_new(as_read, spec ? write_spec(spec) : json_incref(entry));
        if (!spec)
            json_array_append(now, entry);
    }
    gpss_project_revise_member(project, "charts", as_read, now);
}
