/* The same runs under other limits, objective or theory. */
#include "study/tally.h"

#include <string.h>

static bool same_bytes(const GArray *a, const GArray *b, gsize size)
{
    return a->len == b->len && (!a->len || memcmp(a->data, b->data, a->len * size) == 0);
}

static bool same_texts(const GPtrArray *a, const GPtrArray *b)
{
    bool same = a->len == b->len;
    for (guint i = 0; same && i < a->len; i++)
        same = g_str_equal(a->pdata[i], b->pdata[i]);
    return same;
}

static bool same_model(const GpssModel *a, const GpssModel *b)
{
    return gpss_settings_equal(&a->settings, &b->settings) && gpss_model_has_same_text(a, b);
}

static bool same_subjects(const GpssStudyPlan *a, const GpssStudyPlan *b)
{
    bool same = a->n_models == b->n_models && a->n_measures == b->n_measures;
    for (guint i = 0; same && i < a->n_models; i++) {
        same = same_model(a->models[i].model, b->models[i].model);
        for (guint measure = 0; same && measure < a->n_measures; measure++)
            same =
                g_str_equal(a->models[i].expressions[measure], b->models[i].expressions[measure]);
    }
    return same;
}

static bool same_options(const GpssRunOptions *a, const GpssRunOptions *b)
{
    bool same = a->start_count == b->start_count && a->warmup == b->warmup &&
                a->skips_own_runs == b->skips_own_runs && a->max_blocks == b->max_blocks &&
                a->timeout == b->timeout && same_texts(a->commands, b->commands) &&
                a->overrides->len == b->overrides->len;
    for (guint i = 0; same && i < a->overrides->len; i++) {
        const GpssOverride *first = &g_array_index(a->overrides, GpssOverride, i);
        const GpssOverride *second = &g_array_index(b->overrides, GpssOverride, i);
        same = g_str_equal(first->name, second->name) && first->value == second->value;
    }
    return same;
}

static bool same_replications(const GpssStudy *a, const GpssStudy *b)
{
    return a->runs == b->runs && a->seed == b->seed && a->precision == b->precision &&
           a->wants_key == b->wants_key &&
           (!(a->precision > 0) || (a->is_relative == b->is_relative &&
                                    a->max_runs == b->max_runs && a->confidence == b->confidence));
}

bool gpss_study_plans_make_same_runs(const GpssStudyPlan *a, const GpssStudyPlan *b)
{
    return a->n_points == b->n_points && same_texts(a->columns, b->columns) &&
           same_bytes(a->values, b->values, sizeof(double)) &&
           same_replications(a->study, b->study) && same_options(a->options, b->options) &&
           same_subjects(a, b);
}

GpssStudyResults *gpss_study_results_revise(const GpssStudyResults *results, GpssStudyPlan *plan)
{
    if (!gpss_study_plans_make_same_runs(results->plan, plan))
        return NULL;
    GpssTally *tally = gpss_tally_new(plan);
    gpss_tally_restore(tally, results);
    for (guint point = 0; point < plan->n_points; point++) {
        g_autoptr(GError) error = NULL;
        GpssStudyTheory theory =
            gpss_study_theory_at(plan, gpss_study_plan_get_model(plan, point),
                                 gpss_study_plan_get_values(plan, point), &error);
        gpss_tally_record_theory(tally, point, &theory, error);
    }
    GpssStudyResults *revised = gpss_study_results_new(tally);
    gpss_tally_free(tally);
    gpss_study_results_judge(revised);
    return revised;
}
