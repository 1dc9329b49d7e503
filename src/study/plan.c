#include "study/plan.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "lang/warm-up.h"
#include "study/expression.h"
#include "study/seeds.h"

#include <math.h>

G_GNUC_PRINTF(2, 3)
static bool refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(GPSS_ERROR, GPSS_ERROR_USAGE, format, arguments));
    va_end(arguments);
    return false;
}

static int find_column(const GpssStudyPlan *plan, const char *name)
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
        return refuse(error, _("An input has no name. Choose a constant or a storage."));
    if (!gpss_study_find_constant(plan->model, name))
        return refuse(error,
                      _("%s cannot be varied: the model has no EQU or STORAGE of that name. Check "
                        "the spelling, or make the number a constant with EQU."),
                      name);
    if (find_column(plan, name) >= 0)
        return refuse(error, _("%s is varied twice. Keep one of the two."), name);
    if (plan->columns->len == GPSS_STUDY_MAX_INPUTS)
        return refuse(error, _("A study varies at most %d constants."), GPSS_STUDY_MAX_INPUTS);
    g_ptr_array_add(plan->columns, name);
    return true;
}

/* Crosses the points so far with the rows of `levels`, which hold the columns from `first` on. */
static bool add_factor(GpssStudyPlan *plan, GpssStudyFactor factor, guint first,
                       const GArray *levels, GError **error)
{
    if ((double)plan->n_points * factor.n_levels > GPSS_STUDY_MAX_POINTS)
        return refuse(error, _("A study has at most %s points. Vary less, or use longer steps."),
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
    GpssStudyFactor factor = {variants->label_name ? variants->label_name : _("Variant"), -1,
                              variants->labels->len, 1};
    return add_factor(plan, factor, 0, variants->values, error);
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
    GpssStudyFactor factor = {input->name, (int)column, levels->len, 1};
    return add_factor(plan, factor, column, levels, error);
}

static bool check_capacities(const GpssStudyPlan *plan, GError **error)
{
    for (guint column = 0; column < plan->columns->len; column++) {
        const char *name = plan->columns->pdata[column];
        bool is_storage = gpss_study_plan_is_capacity(plan, column);
        for (guint point = 0; is_storage && point < plan->n_points; point++) {
            double value = gpss_study_plan_get_values(plan, point)[column];
            if (value < 1 || value != trunc(value))
                return refuse(error,
                              _("%s is a storage, so its capacity cannot be %s. Give whole numbers "
                                "from 1 up."),
                              name, gpss_number_brief(value, 9).text);
        }
    }
    return true;
}

static bool lay_out_points(GpssStudyPlan *plan, GError **error)
{
    const GpssStudy *study = plan->study;
    if (study->variants && !add_variants(plan, study->variants, error))
        return false;
    for (guint i = 0; i < study->inputs->len; i++) {
        if (!add_input(plan, study->inputs->pdata[i], error))
            return false;
    }
    return check_capacities(plan, error);
}

static bool settle_runs(GpssStudyPlan *plan, GError **error)
{
    GpssStudy *study = plan->study;
    int32_t most = GPSS_STUDY_MAX_RUNS / (int32_t)plan->n_points;
    if (study->runs < (study->precision > 0 ? 2 : 1))
        return refuse(error, _("A study needs at least one run, and two to judge a precision."));
    if (study->runs > most)
        return refuse(error, _("A study makes at most %s runs in all. Use fewer runs or points."),
                      gpss_number_count(GPSS_STUDY_MAX_RUNS).text);
    if (!(study->confidence >= 0.5 && study->confidence <= 0.9999))
        return refuse(error, _("The confidence level must be from 50%% to 99.99%%."));
    study->max_runs = CLAMP(study->max_runs, study->runs, most);
    if (study->warmup > 0)
        plan->options->warmup = study->warmup;
    if (study->start > 0)
        plan->options->start_count = study->start;
    if (!gpss_model_starts_itself(plan->model) && plan->options->start_count <= 0 &&
        !plan->options->commands->len)
        return refuse(error, _("The model has no START. Add one, or give the study a count."));
    return true;
}

static bool check_period(const GpssStudyPlan *plan, const char *expression, GpssCounters **counters,
                         GError **error)
{
    g_autoptr(GpssModel) parsed = gpss_model_new_expression(expression, &plan->model->settings);
    g_autofree char *cause = gpss_warm_up_check(plan->model, parsed->commands[0]->operands[0],
                                                plan->options->warmup > 0, counters);
    return !cause || refuse(error, "%s", cause);
}

static bool add_measure(GpssStudyPlan *plan, const GpssSim *sim, guint index,
                        GpssCounters **counters, GError **error)
{
    const GpssStudyMeasure *measure = gpss_study_plan_get_measure(plan, index);
    if (!measure->name || !measure->expression)
        return refuse(error, _("Each measure needs a name and an expression, such as QT$Line."));
    if (gpss_study_find_measure(plan->study, measure->name) != (int)index)
        return refuse(error, _("Two measures are called %s. Rename one."), measure->name);
    if (measure->at_least > measure->at_most)
        return refuse(error, _("The lower limit of %s is above its upper limit."), measure->name);

    char *expression = gpss_study_expand(plan, sim, measure->expression, error);
    if (!expression || !check_period(plan, expression, counters, error)) {
        g_free(expression);
        g_prefix_error(error, _("Measure %s: "), measure->name);
        return false;
    }
    plan->kinds[index] = gpss_study_classify(plan, expression);
    char *formula = measure->formula ? gpss_study_expand(plan, sim, measure->formula, error) : NULL;
    g_ptr_array_add(plan->expressions, expression);
    g_ptr_array_add(plan->formulas, formula);
    if (measure->formula && !formula)
        g_prefix_error(error, _("Formula for %s: "), measure->name);
    return formula || !measure->formula;
}

static bool add_parameter(GpssStudyPlan *plan, const GpssSim *sim, GpssParameter parameter,
                          GError **error)
{
    const char *text = plan->study->parameters[parameter];
    if (!text && parameter != GPSS_PARAMETER_SERVERS)
        return refuse(error, _("The formulas of %s need a value for “%s” (%s)."),
                      gpss_systems[plan->study->system].key, _(gpss_parameters[parameter].title),
                      gpss_parameters[parameter].key);
    plan->parameters[parameter] = gpss_study_expand(plan, sim, text ? text : "1", error);
    if (!plan->parameters[parameter])
        g_prefix_error(error, "%s: ", _(gpss_parameters[parameter].title));
    return plan->parameters[parameter];
}

static bool translate_expressions(GpssStudyPlan *plan, GError **error)
{
    const GpssStudy *study = plan->study;
    if (!study->measures->len)
        return refuse(error,
                      _("The study has nothing to measure. Add a measure, such as QT$Line."));
    if (study->measures->len > GPSS_STUDY_MAX_MEASURES)
        return refuse(error, _("A study has at most %d measures."), GPSS_STUDY_MAX_MEASURES);
    g_autoptr(GpssSim) sim = gpss_sim_new(plan->model, plan->options, plan->files, error);
    if (!sim)
        return false;
    for (GpssParameter parameter = 0; parameter < GPSS_N_PARAMETERS; parameter++) {
        if (gpss_system_takes(study->system, parameter) &&
            !add_parameter(plan, sim, parameter, error))
            return false;
    }
    g_autoptr(GpssCounters) counters = NULL;
    for (guint i = 0; i < study->measures->len; i++) {
        if (!add_measure(plan, sim, i, &counters, error))
            return false;
    }
    return true;
}

static bool check_questions(GpssStudyPlan *plan, GError **error)
{
    const GpssStudy *study = plan->study;
    if (study->goal != GPSS_GOAL_NONE) {
        const char *name = study->objective ? study->objective : "";
        plan->objective_measure = gpss_study_find_measure(study, name);
        plan->objective_column = plan->objective_measure < 0 ? find_column(plan, name) : -1;
        if (plan->objective_measure < 0 && plan->objective_column < 0)
            return refuse(error, _("The objective “%s” is neither a measure nor an input."), name);
    }
    int32_t a = study->compared[0], b = study->compared[1];
    if ((a || b) && (MIN(a, b) < 1 || MAX(a, b) > (int32_t)plan->n_points || a == b))
        return refuse(error, _("A comparison needs two different points, from 1 to %u."),
                      plan->n_points);
    return true;
}

GpssStudyPlan *gpss_study_plan_new(const GpssStudy *study, GpssModel *model,
                                   const GpssRunOptions *options, GpssFiles *files, GError **error)
{
    if (!gpss_model_check(model, error))
        return NULL;
    g_autoptr(GpssStudyPlan) plan = g_atomic_rc_box_new(GpssStudyPlan);
    *plan = (GpssStudyPlan){
        .study = gpss_study_copy(study),
        .model = gpss_model_ref(model),
        .options = options ? gpss_run_options_copy(options) : gpss_run_options_new(),
        .files = files ? gpss_files_ref(files) : NULL,
        .columns = g_ptr_array_new(),
        .factors = g_array_new(FALSE, FALSE, sizeof(GpssStudyFactor)),
        .n_points = 1,
        .values = g_array_sized_new(FALSE, FALSE, sizeof(double), 1),
        .streams = gpss_seeds_list_streams(model),
        .expressions = g_ptr_array_new_with_free_func(g_free),
        .formulas = g_ptr_array_new_with_free_func(g_free),
        .objective_measure = -1,
        .objective_column = -1,
    };
    g_array_set_size(plan->options->seeds, 0);
    bool valid = lay_out_points(plan, error) && settle_runs(plan, error) &&
                 translate_expressions(plan, error) && check_questions(plan, error);
    return valid ? g_steal_pointer(&plan) : NULL;
}

GpssStudyPlan *gpss_study_plan_ref(GpssStudyPlan *plan)
{
    return g_atomic_rc_box_acquire(plan);
}

static void clear_plan(gpointer data)
{
    GpssStudyPlan *plan = data;
    gpss_study_free(plan->study);
    gpss_model_unref(plan->model);
    gpss_run_options_free(plan->options);
    g_clear_pointer(&plan->files, gpss_files_unref);
    g_ptr_array_unref(plan->columns);
    g_array_unref(plan->factors);
    g_array_unref(plan->values);
    g_array_unref(plan->streams);
    g_ptr_array_unref(plan->expressions);
    g_ptr_array_unref(plan->formulas);
    for (int i = 0; i < GPSS_N_PARAMETERS; i++)
        g_free(plan->parameters[i]);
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
    const GpssStudyFactor *direction = gpss_study_plan_get_factor(plan, factor);
    return point / direction->stride % direction->n_levels;
}

bool gpss_study_plan_is_capacity(const GpssStudyPlan *plan, guint column)
{
    return gpss_study_find_constant(plan->model, plan->columns->pdata[column])->verb ==
           GPSS_VERB_STORAGE;
}

char *gpss_study_plan_name_level(const GpssStudyPlan *plan, guint factor, guint level)
{
    const GpssStudyFactor *direction = gpss_study_plan_get_factor(plan, factor);
    if (direction->column < 0)
        return g_strdup(plan->study->variants->labels->pdata[level]);
    const double *values = gpss_study_plan_get_values(plan, level * direction->stride);
    return g_strdup(gpss_number_brief(values[direction->column], 9).text);
}

char *gpss_study_plan_name_point(const GpssStudyPlan *plan, guint point)
{
    GString *name = g_string_new(NULL);
    for (guint i = 0; i < plan->factors->len; i++) {
        g_autofree char *level =
            gpss_study_plan_name_level(plan, i, gpss_study_plan_get_level(plan, point, i));
        g_string_append_printf(name, "%s%s = %s", i ? ", " : "",
                               gpss_study_plan_get_factor(plan, i)->name, level);
    }
    return g_string_free(name, FALSE);
}

GpssRunOptions *gpss_study_plan_dup_options(const GpssStudyPlan *plan, const double *values)
{
    GpssRunOptions *options = gpss_run_options_copy(plan->options);
    for (guint i = 0; i < plan->columns->len; i++)
        gpss_run_options_override(options, plan->columns->pdata[i], values[i]);
    return options;
}
