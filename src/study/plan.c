#include "study/plan.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "lang/streams.h"
#include "study/baseline.h"
#include "study/expression.h"
#include "study/fingerprint.h"
#include "study/measures.h"
#include "study/seeds.h"

#include <gsl/gsl_sort.h>
#include <math.h>

enum {
    BUDGET_FOR_AN_INPUT = 250,
    LEAST_USUAL_BUDGET = 750,
    MOST_USUAL_BUDGET = 3000,
};

int gpss_study_plan_find_column(const GpssStudyPlan *plan, const char *name)
{
    for (guint i = 0; i < plan->columns->len; i++) {
        if (gpss_study_names_match(plan->columns->pdata[i], name))
            return (int)i;
    }
    return -1;
}

static bool add_column(GpssStudyPlan *plan, char *name, GError **error)
{
    if (!name)
        return gpss_refuse(error, _("An input has no name. Choose a constant or a storage."));
    for (guint i = 0; i < plan->n_models; i++) {
        if (gpss_study_find_constant(plan->models[i].model, name))
            continue;
        gpss_refuse(error,
                    _("%s cannot be varied: the model has no EQU or STORAGE of that name. Check "
                      "the spelling, or make the number a constant with EQU."),
                    name);
        return gpss_study_blame(plan, &plan->models[i], error);
    }
    if (gpss_study_plan_find_column(plan, name) >= 0)
        return gpss_refuse(error, _("%s is varied twice. Keep one of the two."), name);
    if (plan->columns->len == GPSS_STUDY_MAX_INPUTS)
        return gpss_refuse(error, _("A study varies at most %d constants."), GPSS_STUDY_MAX_INPUTS);
    g_ptr_array_add(plan->columns, name);
    return true;
}

/* Crosses the points so far with the rows of `levels`, which hold the columns from `first` on. */
static bool add_factor(GpssStudyPlan *plan, GpssStudyFactor factor, guint first,
                       const GArray *levels, GError **error)
{
    if ((double)plan->n_points * factor.n_levels > GPSS_STUDY_MAX_POINTS)
        return gpss_refuse(error,
                           _("A study has at most %s points. Vary less, use longer steps, or "
                             "search for the best point instead."),
                           gpss_number_count(GPSS_STUDY_MAX_POINTS).text);
    guint width = plan->columns->len - first;
    GArray *values = g_array_sized_new(FALSE, FALSE, sizeof(double), 1);
    for (gsize point = 0; point < plan->n_points; point++) {
        for (gsize level = 0; level < factor.n_levels; level++) {
            g_array_append_vals(values, &g_array_index(plan->values, double, point *first), first);
            g_array_append_vals(values, &g_array_index(levels, double, level *width), width);
        }
    }
    g_array_unref(plan->values);
    plan->values = values;
    plan->n_points *= factor.n_levels;
    for (guint i = 0; i < plan->factors->len; i++)
        g_array_index(plan->factors, GpssStudyFactor, i).stride *= factor.n_levels;
    g_array_append_val(plan->factors, factor);
    return true;
}

static bool add_variants(GpssStudyPlan *plan, const GpssVariants *variants, GError **error)
{
    for (guint i = 0; i < variants->names->len; i++) {
        if (!add_column(plan, variants->names->pdata[i], error))
            return false;
    }
    GpssStudyFactor factor = {variants->label_name ? variants->label_name : _("Variant"),
                              GPSS_FACTOR_VARIANTS, variants->labels->len, 1};
    return add_factor(plan, factor, 0, variants->values, error);
}

static bool check_capacities(const GpssStudyPlan *plan, guint column, const double *values,
                             gsize count, gsize stride, GError **error)
{
    bool is_storage = gpss_study_plan_is_capacity(plan, column);
    for (gsize i = 0; is_storage && i < count; i++) {
        double value = values[i * stride];
        if (value < 1 || value != trunc(value))
            return gpss_refuse(
                error,
                _("%s is a storage, so its capacity cannot be %s. Give whole numbers "
                  "from 1 up."),
                (char *)plan->columns->pdata[column], gpss_number_brief(value, 9).text);
    }
    return true;
}

/* The level nearest to the value that the best is compared with, or else the middle one. */
static double find_own_level(const GpssStudyPlan *plan, const char *name, const GArray *levels)
{
    const GpssModel *model = plan->models[0].model;
    const GpssExpr *own = gpss_study_find_constant(model, name)->operands[0];
    const double *level = &g_array_index(levels, double, 0), *last = level + levels->len - 1;
    if (!gpss_expr_is_number(own))
        return level[levels->len / 2];
    double earlier = gpss_study_get_earlier_value(plan->study, model, name);
    double value = isnan(earlier) ? own->number : earlier;
    while (level < last && level[0] + level[1] < 2 * value)
        level++;
    return *level;
}

static bool add_input(GpssStudyPlan *plan, const GpssStudyInput *input, GError **error)
{
    guint column = plan->columns->len;
    if (!add_column(plan, input->name, error))
        return false;
    g_autoptr(GArray) levels = gpss_study_parse_values(input->values, error);
    if (!levels) {
        g_prefix_error(error, "%s: ", input->name);
        return false;
    }
    double *values = &g_array_index(levels, double, 0);
    if (!check_capacities(plan, column, values, levels->len, 1, error))
        return false;
    if (!plan->levels)
        return add_factor(plan, (GpssStudyFactor){input->name, (int)column, levels->len, 1}, column,
                          levels, error);
    gsl_sort(values, 1, levels->len);
    double start = find_own_level(plan, input->name, levels);
    g_array_append_val(plan->values, start);
    g_ptr_array_add(plan->levels, g_steal_pointer(&levels));
    return true;
}

/* What only a whole grid can give is switched off. */
static bool settle_search(GpssStudyPlan *plan, GError **error)
{
    GpssStudy *study = plan->study;
    if (study->goal == GPSS_GOAL_NONE || study->variants || study->models->len)
        return gpss_refuse(
            error, _("A search needs an objective, and takes no variants or other models."));
    if (study->inputs->len == 0)
        return gpss_refuse(error, _("A search varies from 1 to %d constants."),
                           GPSS_STUDY_MAX_INPUTS);
    if (study->budget && study->budget < GPSS_STUDY_LEAST_BUDGET)
        return gpss_refuse(error, _("A search needs a budget of at least %d runs."),
                           GPSS_STUDY_LEAST_BUDGET);
    study->budget = study->budget ? MIN(study->budget, GPSS_STUDY_MAX_RUNS)
                                  : (int32_t)CLAMP(BUDGET_FOR_AN_INPUT * study->inputs->len,
                                                   LEAST_USUAL_BUDGET, MOST_USUAL_BUDGET);
    study->runs = 1;
    study->precision = 0;
    study->wants_key = study->wants_anova = false;
    study->compared[0] = study->compared[1] = study->regression_degree = 0;
    plan->levels = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    return true;
}

static bool lay_out_points(GpssStudyPlan *plan, GError **error)
{
    const GpssStudy *study = plan->study;
    GpssStudyFactor models = {_("Model"), GPSS_FACTOR_MODELS, plan->n_models, 1};
    if (plan->n_models > 1 && !add_factor(plan, models, 0, plan->values, error))
        return false;
    if (study->variants && !add_variants(plan, study->variants, error))
        return false;
    for (guint i = 0; i < study->inputs->len; i++) {
        if (!add_input(plan, study->inputs->pdata[i], error))
            return false;
    }
    for (guint point = 0; point < plan->n_points; point++) {
        guint model = point / gpss_study_plan_count_cases(plan);
        g_array_append_val(plan->point_models, model);
    }
    guint n_columns = study->variants ? study->variants->names->len : 0;
    for (guint i = 0; i < n_columns; i++) {
        if (!check_capacities(plan, i, &g_array_index(study->variants->values, double, i),
                              study->variants->labels->len, n_columns, error))
            return false;
    }
    return true;
}

static bool settle_start(GpssStudyPlan *plan, GError **error)
{
    GpssRunOptions *options = plan->options;
    if (plan->study->commands) {
        options->skips_own_runs = true;
        options->start_count = 0;
        g_ptr_array_insert(options->commands, 0, g_strdup(plan->study->commands));
    } else if (plan->study->start > 0) {
        options->start_count = plan->study->start;
    }
    for (guint i = 0; options->start_count <= 0 && !options->commands->len && i < plan->n_models;
         i++) {
        if (gpss_model_starts_itself(plan->models[i].model))
            continue;
        gpss_refuse(error, _("The model has no START. Add one, or give the study a count."));
        return gpss_study_blame(plan, &plan->models[i], error);
    }
    return true;
}

static bool settle_runs(GpssStudyPlan *plan, GError **error)
{
    GpssStudy *study = plan->study;
    int32_t most = GPSS_STUDY_MAX_RUNS / (int32_t)plan->n_points;
    if (study->runs < (study->precision > 0 ? 2 : 1))
        return gpss_refuse(error,
                           _("A study needs at least one run, and two to judge a precision."));
    if (study->runs > most)
        return gpss_refuse(error,
                           _("A study makes at most %s runs in all. Use fewer runs or points."),
                           gpss_number_count(GPSS_STUDY_MAX_RUNS).text);
    if (!(study->confidence >= 0.5 && study->confidence <= 0.9999))
        return gpss_refuse(error, _("The confidence level must be from 50%% to 99.99%%."));
    study->max_runs = CLAMP(study->max_runs, study->runs, most);
    if (study->warmup > 0)
        plan->options->warmup = study->warmup;
    return settle_start(plan, error);
}

static bool check_questions(GpssStudyPlan *plan, GError **error)
{
    const GpssStudy *study = plan->study;
    if (study->goal != GPSS_GOAL_NONE) {
        const char *name = study->objective ? study->objective : "";
        plan->objective_measure = gpss_study_find_measure(study, name);
        plan->objective_column =
            plan->objective_measure < 0 ? gpss_study_plan_find_column(plan, name) : -1;
        if (plan->objective_measure < 0 && plan->objective_column < 0)
            return gpss_refuse(error, _("The objective “%s” is neither a measure nor an input."),
                               name);
    }
    int32_t a = study->compared[0], b = study->compared[1];
    if ((a || b) && (MIN(a, b) < 1 || MAX(a, b) > (int32_t)plan->n_points || a == b))
        return gpss_refuse(error, _("A comparison needs two different points, from 1 to %u."),
                           plan->n_points);
    return true;
}

static char *choose_label(const GpssStudySubject *subjects, guint count, guint index)
{
    const GpssModelFile *file = subjects[index].model->files;
    for (guint i = 0; i < count; i++) {
        if (i != index && g_str_equal(file->base_name, subjects[i].model->files[0].base_name))
            return g_strdup(file->name);
    }
    return g_strdup(file->base_name);
}

static bool add_model(GpssStudyPlan *plan, const GpssStudySubject *subjects, guint index,
                      GError **error)
{
    const GpssStudySubject *subject = &subjects[index];
    GpssStudyModel *model = &plan->models[index];
    model->label = choose_label(subjects, plan->n_models, index);
    model->model = gpss_model_ref(subject->model);
    model->files = subject->files ? gpss_files_ref(subject->files) : NULL;
    for (guint i = 0; i < index; i++) {
        if (g_str_equal(plan->models[i].label, model->label))
            return gpss_refuse(error, _("%s is in the study twice. Keep one of the two."),
                               model->label);
    }
    if (!gpss_model_check(model->model, error))
        return false;
    /* A stream's place depends on the whole list, so all the models must share one. */
    g_autoptr(GArray) streams = gpss_seeds_list_streams(model->model);
    for (guint i = 0; i < streams->len; i++)
        gpss_streams_add(plan->streams, g_array_index(streams, int32_t, i));
    return true;
}

GpssStudyPlan *gpss_study_plan_new_for_models(const GpssStudy *study,
                                              const GpssStudySubject *subjects,
                                              const GpssRunOptions *options, GError **error)
{
    guint n_models = study->models->len + 1;
    if (!gpss_study_check_models(study, error))
        return NULL;
    g_autoptr(GpssStudyPlan) plan = g_atomic_rc_box_new(GpssStudyPlan);
    *plan = (GpssStudyPlan){
        .study = gpss_study_copy(study),
        .models = g_new0(GpssStudyModel, n_models),
        .n_models = n_models,
        .n_measures = study->measures->len,
        .options = options ? gpss_run_options_copy(options) : gpss_run_options_new(),
        .streams = g_array_new(FALSE, FALSE, sizeof(int32_t)),
        .columns = g_ptr_array_new(),
        .n_points = 1,
        .values = g_array_sized_new(FALSE, FALSE, sizeof(double), 1),
        .point_models = g_array_new(FALSE, FALSE, sizeof(guint)),
        .factors = g_array_new(FALSE, FALSE, sizeof(GpssStudyFactor)),
        .objective_measure = -1,
        .objective_column = -1,
    };
    g_array_set_size(plan->options->seeds, 0);
    for (guint i = 0; i < n_models; i++) {
        if (!add_model(plan, subjects, i, error))
            return NULL;
    }
    bool valid = (!study->searches || settle_search(plan, error)) && lay_out_points(plan, error) &&
                 settle_runs(plan, error) && gpss_study_translate_measures(plan, error) &&
                 check_questions(plan, error);
    if (!valid)
        return NULL;
    plan->fingerprint = gpss_study_plan_take_fingerprint(plan);
    return g_steal_pointer(&plan);
}

GpssStudyPlan *gpss_study_plan_new(const GpssStudy *study, GpssModel *model,
                                   const GpssRunOptions *options, GpssFiles *files, GError **error)
{
    g_return_val_if_fail(!study->models->len, NULL);
    return gpss_study_plan_new_for_models(study, &(GpssStudySubject){model, files}, options, error);
}

GpssStudyPlan *gpss_study_plan_new_for_points(GpssStudyPlan *plan, GArray *values)
{
    GpssStudyPlan *copy = g_atomic_rc_box_dup(sizeof *plan, plan);
    copy->source = gpss_study_plan_ref(plan->source ? plan->source : plan);
    copy->values = g_array_ref(values);
    copy->n_points = values->len / plan->columns->len;
    copy->point_models = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint)), copy->n_points);
    return copy;
}

GpssStudyPlan *gpss_study_plan_ref(GpssStudyPlan *plan)
{
    return g_atomic_rc_box_acquire(plan);
}

static void clear_model(GpssStudyModel *model)
{
    g_free(model->label);
    g_clear_pointer(&model->model, gpss_model_unref);
    g_clear_pointer(&model->files, gpss_files_unref);
    for (int i = 0; i < GPSS_STUDY_MAX_MEASURES; i++) {
        g_free(model->expressions[i]);
        g_free(model->formulas[i]);
    }
    for (int i = 0; i < GPSS_N_PARAMETERS; i++)
        g_free(model->parameters[i]);
}

static void clear_plan(gpointer data)
{
    GpssStudyPlan *plan = data;
    g_array_unref(plan->values);
    g_array_unref(plan->point_models);
    if (plan->source) {
        gpss_study_plan_unref(plan->source);
        return;
    }
    gpss_study_free(plan->study);
    for (guint i = 0; i < plan->n_models; i++)
        clear_model(&plan->models[i]);
    g_free(plan->models);
    gpss_run_options_free(plan->options);
    g_array_unref(plan->streams);
    g_ptr_array_unref(plan->columns);
    g_array_unref(plan->factors);
    g_clear_pointer(&plan->levels, g_ptr_array_unref);
    g_free(plan->fingerprint);
}

void gpss_study_plan_unref(GpssStudyPlan *plan)
{
    g_atomic_rc_box_release_full(plan, clear_plan);
}

const double *gpss_study_plan_get_values(const GpssStudyPlan *plan, guint point)
{
    gsize first = (gsize)point * plan->columns->len;
    return &g_array_index(plan->values, double, first);
}

guint gpss_study_plan_get_level(const GpssStudyPlan *plan, guint point, guint factor)
{
    if (plan->levels) {
        const GArray *levels = plan->levels->pdata[factor];
        guint level = 0;
        while (level + 1 < levels->len && g_array_index(levels, double, level) <
                                              gpss_study_plan_get_values(plan, point)[factor])
            level++;
        return level;
    }
    const GpssStudyFactor *direction = gpss_study_plan_get_factor(plan, factor);
    return point / direction->stride % direction->n_levels;
}

bool gpss_study_plan_is_capacity(const GpssStudyPlan *plan, guint column)
{
    bool found = false;
    for (guint i = 0; i < plan->n_models; i++)
        found |=
            gpss_study_find_constant(plan->models[i].model, plan->columns->pdata[column])->verb ==
            GPSS_VERB_STORAGE;
    return found;
}

char *gpss_study_plan_name_level(const GpssStudyPlan *plan, guint factor, guint level)
{
    const GpssStudyFactor *direction = gpss_study_plan_get_factor(plan, factor);
    if (direction->column == GPSS_FACTOR_MODELS)
        return g_strdup(plan->models[level].label);
    if (direction->column == GPSS_FACTOR_VARIANTS)
        return g_strdup(plan->study->variants->labels->pdata[level]);
    const double *values = gpss_study_plan_get_values(plan, level * direction->stride);
    return g_strdup(gpss_number_brief(values[direction->column], 9).text);
}

char *gpss_study_plan_name_part(const GpssStudyPlan *plan, guint point, uint64_t left_out)
{
    GString *name = g_string_new(NULL);
    for (guint i = 0; plan->levels && i < plan->columns->len; i++)
        g_string_append_printf(
            name, "%s%s = %s", i ? ", " : "", (char *)plan->columns->pdata[i],
            gpss_number_brief(gpss_study_plan_get_values(plan, point)[i], 9).text);
    for (guint i = 0; i < plan->factors->len; i++) {
        const GpssStudyFactor *factor = gpss_study_plan_get_factor(plan, i);
        if (left_out >> i & 1)
            continue;
        g_autofree char *level =
            gpss_study_plan_name_level(plan, i, gpss_study_plan_get_level(plan, point, i));
        g_string_append(name, name->len ? ", " : "");
        if (factor->column != GPSS_FACTOR_MODELS)
            g_string_append_printf(name, "%s = ", factor->name);
        g_string_append(name, level);
    }
    return g_string_free(name, FALSE);
}

char *gpss_study_plan_name_point(const GpssStudyPlan *plan, guint point)
{
    return gpss_study_plan_name_part(plan, point, 0);
}

const char *gpss_study_plan_get_variant(const GpssStudyPlan *plan, guint point)
{
    const GpssVariants *variants = plan->study->variants;
    return variants
               ? variants->labels->pdata[gpss_study_plan_get_level(plan, point, plan->n_models > 1)]
               : NULL;
}

GpssRunOptions *gpss_study_plan_dup_options(const GpssStudyPlan *plan, const double *values)
{
    GpssRunOptions *options = gpss_run_options_copy(plan->options);
    for (guint i = 0; i < plan->columns->len; i++)
        gpss_run_options_override(options, plan->columns->pdata[i], values[i]);
    return options;
}

GPtrArray *gpss_study_list_definitions(const GpssModel *model, const char *name)
{
    const GpssStatement *constant = gpss_study_find_constant(model, name);
    GPtrArray *values = g_ptr_array_new();
    for (int32_t i = 0; constant && i < model->n_commands; i++) {
        const GpssStatement *command = model->commands[i];
        if (command->verb == constant->verb && g_strcmp0(command->label, constant->label) == 0)
            g_ptr_array_add(values, (gpointer)command->operands[0]);
    }
    return values;
}

GpssEdits *gpss_study_plan_dup_edits(const GpssStudyPlan *plan, guint point, GpssModel *model,
                                     GError **error)
{
    if (!gpss_model_check(model, error))
        return NULL;
    g_autoptr(GpssEdits) edits = gpss_edits_new(model);
    for (guint column = 0; column < plan->columns->len; column++) {
        const char *name = plan->columns->pdata[column];
        g_autoptr(GPtrArray) values = gpss_study_list_definitions(model, name);
        if (values->len == 0)
            return gpss_refuse(error, _("The model no longer has the constant %s."), name);
        for (guint i = 0; i < values->len; i++)
            gpss_edits_replace(
                edits, ((const GpssExpr *)values->pdata[i])->span,
                gpss_number_exact(gpss_study_plan_get_values(plan, point)[column]).text);
    }
    return g_steal_pointer(&edits);
}
