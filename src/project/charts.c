#include "project/charts.h"

#include <math.h>

static const char *const kind_names[] = {"table",         "waits",       "plot", "utilisation",
                                         "queue_lengths", "queue_times", NULL};
const char *const gpss_histogram_show_names[] = {"counts", "shares", "cumulative", NULL};

typedef struct {
    const char *name;
    gsize offset;
} Field;

static const Field text_fields[] = {
    {"name", offsetof(GpssChartSpec, entity)},     {"title", offsetof(GpssChartSpec, title)},
    {"x_title", offsetof(GpssChartSpec, x_title)}, {"y_title", offsetof(GpssChartSpec, y_title)},
    {"x_unit", offsetof(GpssChartSpec, x_unit)},   {"y_unit", offsetof(GpssChartSpec, y_unit)},
    {"compare", offsetof(GpssChartSpec, compare)}, {0},
};

static const Field number_fields[] = {
    {"limit", offsetof(GpssChartSpec, limit)},
    {"from", offsetof(GpssChartSpec, from)},
    {"to", offsetof(GpssChartSpec, to)},
    {0},
};

#define TEXT(spec, field) G_STRUCT_MEMBER(char *, spec, (field)->offset)
#define NUMBER(spec, field) G_STRUCT_MEMBER(double, spec, (field)->offset)

GpssChartSpec *gpss_chart_spec_new(GpssChartKind kind, const char *entity)
{
    GpssChartSpec blank = {.kind = kind, .limit = NAN, .runs = 1, .from = NAN, .to = NAN};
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

bool gpss_chart_spec_is_histogram(const GpssChartSpec *spec)
{
    return spec->kind == GPSS_CHART_TABLE || spec->kind == GPSS_CHART_WAITS;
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

static bool holds(JsonNode *node, GType type)
{
    return node && JSON_NODE_HOLDS_VALUE(node) && json_node_get_value_type(node) == type;
}

/* NULL for anything but a string with something in it. */
static const char *as_text(JsonNode *node)
{
    const char *text = holds(node, G_TYPE_STRING) ? json_node_get_string(node) : NULL;
    return text && *text && g_utf8_validate(text, -1, NULL) ? text : NULL;
}

static double read_number(JsonObject *object, const char *name)
{
    JsonNode *node = json_object_get_member(object, name);
    bool numeric = holds(node, G_TYPE_DOUBLE) || holds(node, G_TYPE_INT64);
    return numeric && isfinite(json_node_get_double(node)) ? json_node_get_double(node) : NAN;
}

static int read_choice(JsonObject *object, const char *name, const char *const *choices,
                       int otherwise)
{
    const char *text = as_text(json_object_get_member(object, name));
    for (int i = 0; text && choices[i]; i++) {
        if (g_str_equal(text, choices[i]))
            return i;
    }
    return otherwise;
}

static void read_classes(GpssChartSpec *spec, JsonNode *node)
{
    if (!node)
        return;
    spec->binning = GPSS_BINNING_AUTOMATIC;
    if (!JSON_NODE_HOLDS_OBJECT(node))
        return;
    JsonObject *object = json_node_get_object(node);
    double count = read_number(object, "count");
    spec->classes = (GpssClasses){read_number(object, "first"), read_number(object, "width"),
                                  count >= 0 && count <= GPSS_MAX_CLASSES ? (int32_t)count : 0};
    if (gpss_classes_are_valid(spec->classes))
        spec->binning = GPSS_BINNING_CHOSEN;
}

static char **read_expressions(JsonNode *node)
{
    JsonArray *array = node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; array && i < json_array_get_length(array); i++) {
        const char *text = as_text(json_array_get_element(array, i));
        if (text)
            g_strv_builder_add(builder, text);
    }
    return g_strv_builder_end(builder);
}

static GpssChartSpec *read_spec(JsonNode *node)
{
    JsonObject *object = JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
    int kind = object ? read_choice(object, "kind", kind_names, -1) : -1;
    if (kind < 0)
        return NULL;
    g_autoptr(GpssChartSpec) spec =
        gpss_chart_spec_new(kind, as_text(json_object_get_member(object, "name")));
    for (const Field *field = text_fields; field->name; field++) {
        if (!TEXT(spec, field))
            TEXT(spec, field) = g_strdup(as_text(json_object_get_member(object, field->name)));
    }
    for (const Field *field = number_fields; field->name; field++)
        NUMBER(spec, field) = read_number(object, field->name);
    spec->show = read_choice(object, "show", gpss_histogram_show_names, GPSS_SHOW_COUNTS);
    spec->law = read_choice(object, "law", gpss_law_names, GPSS_LAW_NONE);
    read_classes(spec, json_object_get_member(object, "classes"));
    JsonNode *mean = json_object_get_member(object, "running_mean");
    spec->running_mean = holds(mean, G_TYPE_BOOLEAN) && json_node_get_boolean(mean);
    spec->runs = (int32_t)fmin(fmax(read_number(object, "runs"), 1), GPSS_PLOT_MAX_RUNS);
    if (spec->kind == GPSS_CHART_PLOT)
        spec->expressions = read_expressions(json_object_get_member(object, "expressions"));

    if ((spec->expressions && !spec->expressions[0]) ||
        (gpss_chart_spec_is_histogram(spec) && !spec->entity))
        return NULL;
    return g_steal_pointer(&spec);
}

static JsonArray *get_entries(const GpssProject *project)
{
    JsonNode *node = gpss_project_get_member(project, "charts");
    return node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
}

GPtrArray *gpss_project_dup_charts(const GpssProject *project)
{
    GPtrArray *specs = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_chart_spec_free);
    JsonArray *entries = get_entries(project);
    for (guint i = 0; entries && i < json_array_get_length(entries); i++) {
        GpssChartSpec *spec = read_spec(json_array_get_element(entries, i));
        if (spec)
            g_ptr_array_add(specs, spec);
    }
    return specs;
}

static void write_classes(JsonObject *object, const GpssChartSpec *spec)
{
    if (spec->binning == GPSS_BINNING_AUTOMATIC)
        json_object_set_string_member(object, "classes", "auto");
    if (spec->binning != GPSS_BINNING_CHOSEN)
        return;
    JsonObject *classes = json_object_new();
    json_object_set_double_member(classes, "first", spec->classes.first_limit);
    json_object_set_double_member(classes, "width", spec->classes.width);
    json_object_set_int_member(classes, "count", spec->classes.count);
    json_object_set_object_member(object, "classes", classes);
}

static JsonObject *write_spec(const GpssChartSpec *spec)
{
    JsonObject *object = json_object_new();
    json_object_set_string_member(object, "kind", kind_names[spec->kind]);
    if (spec->expressions) {
        JsonArray *array = json_array_new();
        for (char **expression = spec->expressions; *expression; expression++)
            json_array_add_string_element(array, *expression);
        json_object_set_array_member(object, "expressions", array);
    }
    for (const Field *field = text_fields; field->name; field++) {
        if (TEXT(spec, field))
            json_object_set_string_member(object, field->name, TEXT(spec, field));
    }
    for (const Field *field = number_fields; field->name; field++) {
        if (isfinite(NUMBER(spec, field)))
            json_object_set_double_member(object, field->name, NUMBER(spec, field));
    }
    if (spec->show != GPSS_SHOW_COUNTS)
        json_object_set_string_member(object, "show", gpss_histogram_show_names[spec->show]);
    if (spec->law != GPSS_LAW_NONE)
        json_object_set_string_member(object, "law", gpss_law_names[spec->law]);
    if (spec->running_mean)
        json_object_set_boolean_member(object, "running_mean", TRUE);
    if (spec->runs > 1)
        json_object_set_int_member(object, "runs", spec->runs);
    write_classes(object, spec);
    return object;
}

void gpss_project_set_charts(GpssProject *project, const GPtrArray *specs)
{
    JsonArray *array = json_array_new(), *old = get_entries(project);
    for (guint i = 0; i < specs->len; i++)
        json_array_add_object_element(array, write_spec(g_ptr_array_index(specs, i)));
    for (guint i = 0; old && i < json_array_get_length(old); i++) {
        g_autoptr(GpssChartSpec) known = read_spec(json_array_get_element(old, i));
        if (!known)
            json_array_add_element(array, json_array_dup_element(old, i));
    }
    JsonNode *node = json_node_new(JSON_NODE_ARRAY);
    json_node_take_array(node, array);
    gpss_project_set_member(project, "charts", node);
}
