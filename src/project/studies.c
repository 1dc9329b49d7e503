#include "project/studies.h"

#include <math.h>

static const char *const goal_keys[] = {
    [GPSS_GOAL_MINIMISE] = "minimise",
    [GPSS_GOAL_MAXIMISE] = "maximise",
};

static int32_t read_count(const json_t *node, const char *name, int32_t otherwise)
{
    return (int32_t)gpss_json_get_whole(node, name, otherwise);
}

static int read_term(const json_t *node, const char *name, const GpssTerm *terms, int count)
{
    return MAX(0, gpss_term_find(terms, count, gpss_json_get_text(node, name)));
}

static GpssVariants *read_variants(const json_t *node)
{
    if (!json_is_object(node))
        return NULL;
    GpssVariants *variants = gpss_variants_new();
    variants->label_name = g_strdup(gpss_json_get_text(node, "label"));
    const json_t *rows = json_object_get(node, "rows");
    gpss_json_read_texts(node, "names", variants->names);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        g_ptr_array_add(variants->labels, g_strdup(json_string_value(json_array_get(row, 0))));
        for (size_t column = 1; column < json_array_size(row); column++) {
            double value = json_number_value(json_array_get(row, column));
            g_array_append_val(variants->values, value);
        }
    }
    return variants;
}

static void read_inputs_and_measures(GpssStudy *study, const json_t *node)
{
    const json_t *models = json_object_get(node, "models"), *item;
    size_t i;
    json_array_foreach (models, i, item)
        gpss_study_add_model(study, json_string_value(item));
    const json_t *inputs = json_object_get(node, "inputs");
    json_array_foreach (inputs, i, item) {
        GpssStudyInput *input = gpss_study_add_input(study, gpss_json_get_text(item, "name"),
                                                     gpss_json_get_text(item, "values"));
        input->applied = gpss_json_get_number(item, "applied", NAN);
        input->earlier = gpss_json_get_number(item, "earlier", NAN);
    }
    const json_t *measures = json_object_get(node, "measures");
    json_array_foreach (measures, i, item) {
        GpssStudyMeasure *measure = gpss_study_add_measure(study, gpss_json_get_text(item, "name"),
                                                           gpss_json_get_text(item, "expression"));
        measure->at_least = gpss_json_get_number(item, "at_least", NAN);
        measure->at_most = gpss_json_get_number(item, "at_most", NAN);
        measure->quantity = read_term(item, "quantity", gpss_quantities, GPSS_N_QUANTITIES);
        gpss_study_set_text(&measure->formula, gpss_json_get_text(item, "formula"));
    }
}

static void read_runs(GpssStudy *study, const json_t *node)
{
    study->runs = read_count(node, "runs", study->runs);
    study->precision = gpss_json_get_number(node, "precision", 0);
    study->is_relative = gpss_json_get_flag(node, "relative");
    study->max_runs = read_count(node, "max_runs", study->max_runs);
    study->confidence = gpss_json_get_number(node, "confidence", study->confidence);
    study->warmup = gpss_json_get_number(node, "warmup", 0);
    study->start = gpss_json_get_whole(node, "start", 0);
    gpss_study_set_text(&study->commands, gpss_json_get_text(node, "commands"));
    study->seed = read_count(node, "seed", study->seed);
}

static void read_questions(GpssStudy *study, const json_t *node)
{
    for (GpssGoal goal = GPSS_GOAL_MINIMISE; goal <= GPSS_GOAL_MAXIMISE; goal++) {
        const char *objective = gpss_json_get_text(node, goal_keys[goal]);
        if (objective) {
            study->goal = goal;
            gpss_study_set_text(&study->objective, objective);
        }
    }
    study->searches = gpss_json_get_flag(node, "search");
    study->budget = read_count(node, "budget", 0);
    const json_t *theory = json_object_get(node, "theory");
    study->system = read_term(theory, "system", gpss_systems, GPSS_N_SYSTEMS);
    for (int i = 0; i < GPSS_N_PARAMETERS; i++)
        gpss_study_set_text(&study->parameters[i],
                            gpss_json_get_text(theory, gpss_parameters[i].key));
    study->wants_anova = gpss_json_get_flag(node, "anova");
    study->regression_degree = read_count(node, "regression", 0);
    study->wants_key = gpss_json_get_flag(node, "key");
    for (size_t i = 0; i < 2; i++)
        study->compared[i] =
            (int32_t)json_number_value(json_array_get(json_object_get(node, "compare"), i));
}

GPtrArray *gpss_project_dup_studies(const GpssProject *project)
{
    GPtrArray *studies = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_study_free);
    const json_t *list = gpss_project_get_member(project, "studies"), *node;
    size_t i;
    json_array_foreach (list, i, node) {
        GpssStudy *study = gpss_study_new(gpss_json_get_text(node, "name"));
        study->variants = read_variants(json_object_get(node, "variants"));
        read_inputs_and_measures(study, node);
        read_runs(study, node);
        read_questions(study, node);
        g_ptr_array_add(studies, study);
    }
    return studies;
}

static json_t *put_array(json_t *object, const char *name)
{
    json_t *array = json_array();
    json_object_set_new(object, name, array);
    return array;
}

static json_t *write_variants(const GpssVariants *variants)
{
    json_t *object = json_object();
    gpss_json_put_text(object, "label", variants->label_name);
    json_t *names = put_array(object, "names"), *rows = put_array(object, "rows");
    for (guint i = 0; i < variants->names->len; i++)
        json_array_append_new(names, gpss_json_new_text(variants->names->pdata[i]));
    const double *value = &g_array_index(variants->values, double, 0);
    for (guint i = 0; i < variants->labels->len; i++) {
        json_t *row = json_pack("[o]", gpss_json_new_text(variants->labels->pdata[i]));
        for (guint column = 0; column < variants->names->len; column++)
            json_array_append_new(row, gpss_json_new_number(*value++));
        json_array_append_new(rows, row);
    }
    return object;
}

static void write_inputs_and_measures(json_t *object, const GpssStudy *study)
{
    json_t *inputs = put_array(object, "inputs"), *measures = put_array(object, "measures");
    for (guint i = 0; i < study->inputs->len; i++) {
        const GpssStudyInput *input = study->inputs->pdata[i];
        json_t *item = gpss_json_add_object(inputs);
        gpss_json_put_text(item, "name", input->name ? input->name : "");
        gpss_json_put_text(item, "values", input->values);
        gpss_json_put_number(item, "applied", input->applied, NAN);
        gpss_json_put_number(item, "earlier", input->earlier, NAN);
    }
    for (guint i = 0; i < study->measures->len; i++) {
        const GpssStudyMeasure *measure = study->measures->pdata[i];
        json_t *item = gpss_json_add_object(measures);
        gpss_json_put_text(item, "name", measure->name);
        gpss_json_put_text(item, "expression", measure->expression);
        gpss_json_put_number(item, "at_least", measure->at_least, NAN);
        gpss_json_put_number(item, "at_most", measure->at_most, NAN);
        gpss_json_put_text(item, "quantity",
                           measure->quantity ? gpss_quantities[measure->quantity].key : NULL);
        gpss_json_put_text(item, "formula", measure->formula);
    }
}

static void write_runs(json_t *object, const GpssStudy *study)
{
    g_autoptr(GpssStudy) usual = gpss_study_new(NULL);
    gpss_json_put_number(object, "runs", study->runs, NAN);
    gpss_json_put_number(object, "precision", study->precision, 0);
    gpss_json_put_flag(object, "relative", study->is_relative);
    gpss_json_put_number(object, "max_runs", study->max_runs, usual->max_runs);
    gpss_json_put_number(object, "confidence", study->confidence, usual->confidence);
    gpss_json_put_number(object, "warmup", study->warmup, 0);
    gpss_json_put_number(object, "start", (double)study->start, 0);
    gpss_json_put_text(object, "commands", study->commands);
    gpss_json_put_number(object, "seed", study->seed, usual->seed);
}

static void write_questions(json_t *object, const GpssStudy *study)
{
    if (study->goal != GPSS_GOAL_NONE)
        gpss_json_put_text(object, goal_keys[study->goal],
                           study->objective ? study->objective : "");
    gpss_json_put_flag(object, "search", study->searches);
    gpss_json_put_number(object, "budget", study->budget, 0);
    if (study->system != GPSS_SYSTEM_NONE) {
        json_t *theory = json_object();
        gpss_json_put_text(theory, "system", gpss_systems[study->system].key);
        for (int i = 0; i < GPSS_N_PARAMETERS; i++)
            gpss_json_put_text(theory, gpss_parameters[i].key, study->parameters[i]);
        gpss_json_put(object, "theory", theory);
    }
    gpss_json_put_flag(object, "anova", study->wants_anova);
    gpss_json_put_number(object, "regression", study->regression_degree, 0);
    gpss_json_put_flag(object, "key", study->wants_key);
    if (study->compared[0] || study->compared[1])
        gpss_json_put(object, "compare", json_pack("[ii]", study->compared[0], study->compared[1]));
}

json_t *gpss_study_to_json(const GpssStudy *study)
{
    json_t *object = json_object();
    gpss_json_put_text(object, "name", study->name ? study->name : "");
    gpss_json_put_texts(object, "models", study->models->pdata, study->models->len);
    if (study->variants)
        gpss_json_put(object, "variants", write_variants(study->variants));
    write_inputs_and_measures(object, study);
    write_runs(object, study);
    write_questions(object, study);
    return object;
}

static json_t *write_studies(const GPtrArray *studies)
{
    json_t *list = json_array();
    for (guint i = 0; i < studies->len; i++)
        json_array_append_new(list, gpss_study_to_json(studies->pdata[i]));
    return list;
}

void gpss_project_set_studies(GpssProject *project, const GPtrArray *studies)
{
    g_autoptr(GPtrArray) old = gpss_project_dup_studies(project);
    gpss_project_revise_member(project, "studies", write_studies(old), write_studies(studies));
}
