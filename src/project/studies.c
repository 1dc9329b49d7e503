#include "project/studies.h"

#include "project/fields.h"

#include <math.h>

static const char *const goal_keys[] = {
    [GPSS_GOAL_MINIMISE] = "minimise",
    [GPSS_GOAL_MAXIMISE] = "maximise",
};

static GList *list_member(JsonNode *node, const char *name)
{
    return gpss_json_list_elements(gpss_json_get_node(node, name));
}

static double number_of(JsonNode *node)
{
    GType type = json_node_get_value_type(node);
    return type == G_TYPE_INT64 || type == G_TYPE_DOUBLE ? json_node_get_double(node) : NAN;
}

static const char *text_of(JsonNode *node)
{
    return json_node_get_value_type(node) == G_TYPE_STRING ? json_node_get_string(node) : NULL;
}

static int32_t to_count(double number)
{
    return (int32_t)fmin(fmax(number, 0), INT32_MAX);
}

static int read_term(JsonNode *node, const char *name, const GpssTerm *terms, int count)
{
    return MAX(0, gpss_term_find(terms, count, gpss_json_get_text(node, name)));
}

static bool read_variant(GpssVariants *variants, JsonNode *row)
{
    g_autoptr(GList) cells = gpss_json_list_elements(row);
    if (g_list_length(cells) != variants->names->len + 1 || !text_of(cells->data))
        return false;
    g_ptr_array_add(variants->labels, g_strdup(text_of(cells->data)));
    for (GList *cell = cells->next; cell; cell = cell->next) {
        double value = number_of(cell->data);
        if (!isfinite(value))
            return false;
        g_array_append_val(variants->values, value);
    }
    return true;
}

static GpssVariants *read_variants(JsonNode *node)
{
    g_autoptr(GpssVariants) variants = gpss_variants_new();
    g_autoptr(GList) names = list_member(node, "names");
    g_autoptr(GList) rows = list_member(node, "rows");
    variants->label_name = g_strdup(gpss_json_get_text(node, "label"));
    for (GList *name = names; name; name = name->next) {
        if (!text_of(name->data))
            return NULL;
        g_ptr_array_add(variants->names, g_strdup(text_of(name->data)));
    }
    for (GList *row = rows; row; row = row->next) {
        if (!read_variant(variants, row->data))
            return NULL;
    }
    return names && rows ? g_steal_pointer(&variants) : NULL;
}

static void read_inputs_and_measures(GpssStudy *study, JsonNode *node)
{
    g_autoptr(GList) inputs = list_member(node, "inputs");
    for (GList *item = inputs; item; item = item->next) {
        GpssStudyInput *input = gpss_study_add_input(study, gpss_json_get_text(item->data, "name"),
                                                     gpss_json_get_text(item->data, "values"));
        if (!input->name)
            g_ptr_array_remove(study->inputs, input);
    }
    g_autoptr(GList) measures = list_member(node, "measures");
    for (GList *item = measures; item; item = item->next) {
        GpssStudyMeasure *measure =
            gpss_study_add_measure(study, gpss_json_get_text(item->data, "name"),
                                   gpss_json_get_text(item->data, "expression"));
        measure->at_least = gpss_json_get_number(item->data, "at_least", NAN);
        measure->at_most = gpss_json_get_number(item->data, "at_most", NAN);
        measure->quantity = read_term(item->data, "quantity", gpss_quantities, GPSS_N_QUANTITIES);
        gpss_study_set_text(&measure->formula, gpss_json_get_text(item->data, "formula"));
    }
}

static void read_runs(GpssStudy *study, JsonNode *node)
{
    study->runs = to_count(gpss_json_get_number(node, "runs", study->runs));
    study->precision = gpss_json_get_number(node, "precision", 0);
    study->is_relative = gpss_json_get_flag(node, "relative");
    study->max_runs = to_count(gpss_json_get_number(node, "max_runs", study->max_runs));
    study->confidence = gpss_json_get_number(node, "confidence", study->confidence);
    study->warmup = gpss_json_get_number(node, "warmup", 0);
    study->start = (int64_t)fmin(fmax(gpss_json_get_number(node, "start", 0), 0), 1e18);
    study->seed = to_count(gpss_json_get_number(node, "seed", study->seed));
}

static void read_questions(GpssStudy *study, JsonNode *node)
{
    for (GpssGoal goal = GPSS_GOAL_MINIMISE; goal <= GPSS_GOAL_MAXIMISE; goal++) {
        const char *objective = gpss_json_get_text(node, goal_keys[goal]);
        if (objective) {
            study->goal = goal;
            gpss_study_set_text(&study->objective, objective);
        }
    }
    JsonNode *theory = gpss_json_get_node(node, "theory");
    study->system = read_term(theory, "system", gpss_systems, GPSS_N_SYSTEMS);
    for (int i = 0; i < GPSS_N_PARAMETERS; i++)
        gpss_study_set_text(&study->parameters[i],
                            gpss_json_get_text(theory, gpss_parameters[i].key));
    study->wants_anova = gpss_json_get_flag(node, "anova");
    study->regression_degree = MIN(2, to_count(gpss_json_get_number(node, "regression", 0)));
    study->wants_key = gpss_json_get_flag(node, "key");
    g_autoptr(GList) compared = list_member(node, "compare");
    for (guint i = 0; g_list_length(compared) == 2 && i < 2; i++)
        study->compared[i] = to_count(number_of(g_list_nth_data(compared, i)));
}

GPtrArray *gpss_project_dup_studies(const GpssProject *project)
{
    GPtrArray *studies = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_study_free);
    g_autoptr(GList) nodes = gpss_json_list_elements(gpss_project_get_member(project, "studies"));
    for (GList *node = nodes; node; node = node->next) {
        const char *name = gpss_json_get_text(node->data, "name");
        if (!name)
            continue;
        GpssStudy *study = gpss_study_new(name);
        study->variants = read_variants(gpss_json_get_node(node->data, "variants"));
        read_inputs_and_measures(study, node->data);
        read_runs(study, node->data);
        read_questions(study, node->data);
        g_ptr_array_add(studies, study);
    }
    return studies;
}

static void put_text(JsonObject *object, const char *name, const char *text)
{
    if (text)
        json_object_set_string_member(object, name, text);
}

/* Leaves out NAN and the usual value. */
static void put_number(JsonObject *object, const char *name, double number, double usual)
{
    if (isfinite(number) && number != usual)
        json_object_set_member(object, name, gpss_json_new_number(number));
}

static void put_flag(JsonObject *object, const char *name, bool flag)
{
    if (flag)
        json_object_set_boolean_member(object, name, TRUE);
}

static JsonArray *put_array(JsonObject *object, const char *name)
{
    JsonArray *array = json_array_new();
    json_object_set_array_member(object, name, array);
    return array;
}

static JsonObject *add_object(JsonArray *array)
{
    JsonObject *object = json_object_new();
    json_array_add_object_element(array, object);
    return object;
}

static JsonObject *write_variants(const GpssVariants *variants)
{
    JsonObject *object = json_object_new();
    put_text(object, "label", variants->label_name);
    JsonArray *names = put_array(object, "names"), *rows = put_array(object, "rows");
    for (guint i = 0; i < variants->names->len; i++)
        json_array_add_string_element(names, variants->names->pdata[i]);
    const double *value = &g_array_index(variants->values, double, 0);
    for (guint i = 0; i < variants->labels->len; i++) {
        JsonArray *row = json_array_new();
        json_array_add_string_element(row, variants->labels->pdata[i]);
        for (guint column = 0; column < variants->names->len; column++)
            json_array_add_element(row, gpss_json_new_number(*value++));
        json_array_add_array_element(rows, row);
    }
    return object;
}

static void write_inputs_and_measures(JsonObject *object, const GpssStudy *study)
{
    JsonArray *inputs = put_array(object, "inputs"), *measures = put_array(object, "measures");
    for (guint i = 0; i < study->inputs->len; i++) {
        const GpssStudyInput *input = study->inputs->pdata[i];
        JsonObject *item = add_object(inputs);
        put_text(item, "name", input->name);
        put_text(item, "values", input->values);
    }
    for (guint i = 0; i < study->measures->len; i++) {
        const GpssStudyMeasure *measure = study->measures->pdata[i];
        JsonObject *item = add_object(measures);
        put_text(item, "name", measure->name);
        put_text(item, "expression", measure->expression);
        put_number(item, "at_least", measure->at_least, NAN);
        put_number(item, "at_most", measure->at_most, NAN);
        put_text(item, "quantity",
                 measure->quantity ? gpss_quantities[measure->quantity].key : NULL);
        put_text(item, "formula", measure->formula);
    }
}

static void write_runs(JsonObject *object, const GpssStudy *study)
{
    g_autoptr(GpssStudy) usual = gpss_study_new(NULL);
    put_number(object, "runs", study->runs, NAN);
    put_number(object, "precision", study->precision, 0);
    put_flag(object, "relative", study->is_relative);
    put_number(object, "max_runs", study->max_runs, usual->max_runs);
    put_number(object, "confidence", study->confidence, usual->confidence);
    put_number(object, "warmup", study->warmup, 0);
    put_number(object, "start", (double)study->start, 0);
    put_number(object, "seed", study->seed, usual->seed);
}

static void write_questions(JsonObject *object, const GpssStudy *study)
{
    if (study->goal != GPSS_GOAL_NONE)
        put_text(object, goal_keys[study->goal], study->objective ? study->objective : "");
    if (study->system != GPSS_SYSTEM_NONE) {
        JsonObject *theory = json_object_new();
        put_text(theory, "system", gpss_systems[study->system].key);
        for (int i = 0; i < GPSS_N_PARAMETERS; i++)
            put_text(theory, gpss_parameters[i].key, study->parameters[i]);
        json_object_set_object_member(object, "theory", theory);
    }
    put_flag(object, "anova", study->wants_anova);
    put_number(object, "regression", study->regression_degree, 0);
    put_flag(object, "key", study->wants_key);
    if (study->compared[0] || study->compared[1]) {
        JsonArray *compared = put_array(object, "compare");
        json_array_add_int_element(compared, study->compared[0]);
        json_array_add_int_element(compared, study->compared[1]);
    }
}

JsonNode *gpss_study_to_json(const GpssStudy *study)
{
    g_autoptr(JsonObject) object = json_object_new();
    put_text(object, "name", study->name ? study->name : "");
    if (study->variants)
        json_object_set_object_member(object, "variants", write_variants(study->variants));
    write_inputs_and_measures(object, study);
    write_runs(object, study);
    write_questions(object, study);
    return json_node_init_object(json_node_alloc(), object);
}

void gpss_project_set_studies(GpssProject *project, const GPtrArray *studies)
{
    g_autoptr(JsonArray) array = json_array_new();
    for (guint i = 0; i < studies->len; i++)
        json_array_add_element(array, gpss_study_to_json(studies->pdata[i]));
    gpss_project_set_member(project, "studies", json_node_init_array(json_node_alloc(), array));
}
