/* The same runs under other limits, objective or theory. */
#include "study/tally.h"

bool gpss_study_plans_make_same_runs(const GpssStudyPlan *a, const GpssStudyPlan *b)
{
    return g_str_equal(a->fingerprint, b->fingerprint);
}

GpssStudyResults *gpss_tally_conclude(GpssTally *tally)
{
    const GpssStudyPlan *plan = tally->plan;
    for (guint point = 0; point < plan->n_points; point++) {
        g_autoptr(GError) error = NULL;
        GpssStudyTheory theory =
            gpss_study_theory_at(plan, gpss_study_plan_get_model(plan, point),
                                 gpss_study_plan_get_values(plan, point), &error);
        gpss_tally_record_theory(tally, point, &theory, error);
    }
    GpssStudyResults *results = gpss_study_results_new(tally);
    gpss_tally_free(tally);
    gpss_study_results_judge(results);
    return results;
}

GpssStudyResults *gpss_study_results_revise(const GpssStudyResults *results, GpssStudyPlan *plan)
{
    if (!gpss_study_plans_make_same_runs(results->plan, plan))
        return NULL;
    g_autoptr(GpssStudyPlan) tried =
        plan->levels ? gpss_study_plan_new_for_points(plan, results->plan->values) : NULL;
    GpssTally *tally = gpss_tally_new(tried ? tried : plan);
    gpss_tally_restore(tally, results);
    GpssStudyResults *revised = gpss_tally_conclude(tally);
    gpss_study_plan_unref(revised->ran);
    revised->ran = gpss_study_plan_ref(results->ran);
    return revised;
}
