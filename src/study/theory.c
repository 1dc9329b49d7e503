#include "study/theory.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "study/expression.h"

#include <math.h>

bool gpss_study_has_theory(const GpssStudyPlan *plan, guint measure)
{
    return gpss_study_plan_get_measure(plan, measure)->formula ||
           (plan->study->system != GPSS_SYSTEM_NONE &&
            gpss_study_plan_get_measure(plan, measure)->quantity != GPSS_QUANTITY_NONE);
}

/* Also true of a queueing system that no measure is compared with: it still tells the load. */
static bool has_any_theory(const GpssStudyPlan *plan)
{
    bool found = plan->study->system != GPSS_SYSTEM_NONE;
    for (guint i = 0; !found && i < plan->n_measures; i++)
        found = gpss_study_has_theory(plan, i);
    return found;
}

static double evaluate(GpssSim *sim, const char *expression, GError **error)
{
    return gpss_study_evaluate(sim, expression, NULL, error && !*error ? error : NULL);
}

static bool read_parameters(const GpssStudyModel *subject, GpssSim *sim, double *parameters,
                            GError **error)
{
    for (GpssParameter i = 0; i < GPSS_N_PARAMETERS; i++) {
        if (!subject->parameters[i])
            continue;
        parameters[i] = evaluate(sim, subject->parameters[i], error);
        if (gpss_parameter_allows(i, parameters[i]))
            continue;
        if (!isnan(parameters[i]))
            gpss_refuse(error, _("“%s” cannot be %s."), _(gpss_parameters[i].title),
                        gpss_number_brief(parameters[i], 6).text);
        return false;
    }
    return true;
}

GpssStudyTheory gpss_study_theory_at(const GpssStudyPlan *plan, const GpssStudyModel *subject,
                                     const double *values, GError **error)
{
    GpssStudyTheory theory = {.load = NAN};
    for (int i = 0; i < GPSS_STUDY_MAX_MEASURES; i++)
        theory.values[i] = NAN;
    if (!has_any_theory(plan))
        return theory;
    g_autoptr(GpssRunOptions) options = gpss_study_plan_dup_options(plan, values);
    g_autoptr(GpssSim) sim = gpss_sim_new(subject->model, options, subject->files, error);
    if (!sim)
        return theory;
    gpss_sim_run(sim, 1);

    double parameters[GPSS_N_PARAMETERS] = {0};
    if (plan->study->system != GPSS_SYSTEM_NONE &&
        read_parameters(subject, sim, parameters, error)) {
        GpssSteadyState state = gpss_system_solve(plan->study->system, parameters);
        theory.load = state.load;
        theory.is_unstable = state.unstable;
        for (guint i = 0; i < plan->n_measures; i++)
            theory.values[i] = state.values[gpss_study_plan_get_measure(plan, i)->quantity];
    }
    for (guint i = 0; !theory.is_unstable && i < plan->n_measures; i++) {
        if (subject->formulas[i])
            theory.values[i] = evaluate(sim, subject->formulas[i], error);
    }
    return theory;
}

void gpss_study_work_out_fixed(const GpssStudyPlan *plan, const double *values, double *measures)
{
    const GpssStudyModel *subject = &plan->models[0];
    g_autoptr(GpssRunOptions) options = gpss_study_plan_dup_options(plan, values);
    g_autoptr(GpssSim) sim = gpss_sim_new(subject->model, options, subject->files, NULL);
    if (sim)
        gpss_sim_run(sim, 1);
    for (guint i = 0; i < plan->n_measures; i++)
        measures[i] = sim && subject->kinds[i] == GPSS_MEASURE_FIXED
                          ? evaluate(sim, subject->expressions[i], NULL)
                          : NAN;
}
