#include "study/measures.h"

#include "base/error.h"
#include "base/i18n.h"
#include "lang/warm-up.h"
#include "study/entities.h"
#include "study/expression.h"
#include "study/spread.h"

typedef struct {
    const GpssStudyPlan *plan;
    GpssStudyModel *subject;
    const GPtrArray *names; /* of each model, if there are several */
    const GpssSim *sim;
    GpssCounters *counters; /* made when it is first needed */
} Translation;

bool gpss_study_blame(const GpssStudyPlan *plan, const GpssStudyModel *model, GError **error)
{
    if (plan->n_models > 1)
        g_prefix_error(error, "%s: ", model->label);
    return false;
}

static char *expand(const Translation *translation, const char *text, GError **error)
{
    return gpss_study_expand(translation->plan->study, translation->subject, translation->sim, text,
                             error);
}

/* A formula is worked out with no run. */
static char *expand_formula(const Translation *translation, const char *text, GError **error)
{
    g_autofree char *formula = expand(translation, text, error);
    g_autofree char *stand_in =
        formula ? gpss_spread_dup_stand_in(translation->subject->model, formula) : NULL;
    if (g_strcmp0(formula, stand_in) == 0)
        return g_steal_pointer(&formula);
    return gpss_refuse(error,
                       _("Percentile and Within need a run, so only a measure can use them."));
}

static bool check_period(Translation *translation, const char *expression, GError **error)
{
    const GpssModel *model = translation->subject->model;
    g_autofree char *stand_in = gpss_spread_dup_stand_in(model, expression);
    g_autoptr(GpssModel) parsed = gpss_model_new_expression(stand_in, &model->settings);
    g_autofree char *cause =
        gpss_warm_up_check(model, parsed->commands[0]->operands[0],
                           translation->plan->options->warmup > 0, &translation->counters);
    return !cause || gpss_refuse(error, "%s", cause);
}

static bool lacks(const Translation *translation, guint model, const GpssExpr *expr)
{
    return gpss_study_lacks_entity(translation->plan->models[model].model,
                                   translation->names->pdata[model], expr);
}

/* An entity that does not exist reads as zero, which would make the model that lacks it win. */
static bool check_entities(const Translation *translation, const GpssModel *parsed,
                           const GpssExpr *expr, GError **error)
{
    const GpssStudyPlan *plan = translation->plan;
    bool is_lacking = lacks(translation, (guint)(translation->subject - plan->models), expr);
    for (guint i = 0; is_lacking && i < plan->n_models; i++) {
        if (lacks(translation, i, expr))
            continue;
        g_autofree char *text = gpss_model_dup_text(parsed, expr->span);
        return gpss_refuse(
            error,
            _("%s has a value in %s, but this model has no such entity. Give it the same name in "
              "both, or measure a VARIABLE that each defines in its own way."),
            text, plan->models[i].label);
    }
    for (int32_t i = 0; i < expr->n_args; i++) {
        if (!check_entities(translation, parsed, expr->args[i], error))
            return false;
    }
    return true;
}

static bool check_shared(const Translation *translation, const char *text, GError **error)
{
    if (translation->plan->n_models == 1)
        return true;
    g_autoptr(GpssModel) parsed =
        gpss_model_new_expression(text, &translation->subject->model->settings);
    return parsed->n_errors ||
           check_entities(translation, parsed, parsed->commands[0]->operands[0], error);
}

static bool add_measure(Translation *translation, guint index, GError **error)
{
    const GpssStudyMeasure *measure = gpss_study_plan_get_measure(translation->plan, index);
    GpssStudyModel *subject = translation->subject;
    g_autofree char *expression = check_shared(translation, measure->expression, error)
                                      ? expand(translation, measure->expression, error)
                                      : NULL;
    if (!expression || !check_period(translation, expression, error)) {
        g_prefix_error(error, _("Measure %s: "), measure->name);
        return false;
    }
    subject->kinds[index] = gpss_study_classify(subject->model, expression);
    if (measure->formula &&
        !(subject->formulas[index] = expand_formula(translation, measure->formula, error))) {
        g_prefix_error(error, _("Formula for %s: "), measure->name);
        return false;
    }
    subject->expressions[index] = g_steal_pointer(&expression);
    return true;
}

static bool add_parameter(const Translation *translation, GpssParameter parameter, GError **error)
{
    const GpssStudy *study = translation->plan->study;
    const char *text = study->parameters[parameter];
    if (!text && parameter != GPSS_PARAMETER_SERVERS)
        return gpss_refuse(error, _("The formulas of %s need a value for “%s” (%s)."),
                           gpss_systems[study->system].key, _(gpss_parameters[parameter].title),
                           gpss_parameters[parameter].key);
    char *expression = expand_formula(translation, text ? text : "1", error);
    translation->subject->parameters[parameter] = expression;
    if (!expression)
        g_prefix_error(error, "%s: ", _(gpss_parameters[parameter].title));
    return expression;
}

static bool translate_for(const GpssStudyPlan *plan, GpssStudyModel *subject,
                          const GPtrArray *names, GError **error)
{
    g_autoptr(GpssSim) sim = gpss_sim_new(subject->model, plan->options, subject->files, error);
    Translation translation = {plan, subject, names, sim};
    bool is_valid = sim;
    for (GpssParameter parameter = 0; is_valid && parameter < GPSS_N_PARAMETERS; parameter++)
        is_valid = !gpss_system_takes(plan->study->system, parameter) ||
                   add_parameter(&translation, parameter, error);
    for (guint i = 0; is_valid && i < plan->n_measures; i++)
        is_valid = add_measure(&translation, i, error);
    g_clear_pointer(&translation.counters, gpss_counters_free);
    return is_valid;
}

static bool check_form(const GpssStudy *study, guint index, GError **error)
{
    const GpssStudyMeasure *measure = study->measures->pdata[index];
    if (!measure->name || !measure->expression)
        return gpss_refuse(error,
                           _("Each measure needs a name and an expression, such as QT$Line."));
    if (gpss_study_find_measure(study, measure->name) != (int)index)
        return gpss_refuse(error, _("Two measures are called %s. Rename one."), measure->name);
    if (measure->at_least > measure->at_most)
        return gpss_refuse(error, _("The lower limit of %s is above its upper limit."),
                           measure->name);
    return true;
}

bool gpss_study_translate_measures(GpssStudyPlan *plan, GError **error)
{
    if (!plan->n_measures)
        return gpss_refuse(error,
                           _("The study has nothing to measure. Add a measure, such as QT$Line."));
    if (plan->n_measures > GPSS_STUDY_MAX_MEASURES)
        return gpss_refuse(error, _("A study has at most %d measures."), GPSS_STUDY_MAX_MEASURES);
    for (guint i = 0; i < plan->n_measures; i++) {
        if (!check_form(plan->study, i, error))
            return false;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_names_free);
    for (guint i = 0; plan->n_models > 1 && i < plan->n_models; i++)
        g_ptr_array_add(names, gpss_names_new(plan->models[i].model));
    for (guint i = 0; i < plan->n_models; i++) {
        if (!translate_for(plan, &plan->models[i], names, error))
            return gpss_study_blame(plan, &plan->models[i], error);
    }
    return true;
}
