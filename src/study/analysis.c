#include "study/analysis.h"

#include "base/error.h"
#include "base/i18n.h"
#include "stats/analysis/anova.h"

#include <math.h>

/* What does not show in the three decimals of a report. */
#define SHARE_TOLERANCE 0.0005

GArray *gpss_study_list_varied_factors(const GpssStudyPlan *plan)
{
    GArray *factors = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < plan->factors->len; i++) {
        if (gpss_study_plan_get_factor(plan, i)->n_levels > 1)
            g_array_append_val(factors, i);
    }
    return factors;
}

/* Doubles: for each run that all those points have, a value for each of them. */
static GArray *gather_shared_runs(const GpssStudyResults *results, guint first, guint n_points,
                                  guint measure, GError **error)
{
    if (n_points < 2)
        return gpss_refuse(error, _("Nothing varies in this study. Give an input several values."));
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint run = 0; run < gpss_study_results_count_begun(results, first); run++) {
        guint before = values->len;
        for (guint point = first; point < first + n_points; point++) {
            double value = gpss_study_results_get_value(results, point, run, measure);
            if (!isfinite(value)) {
                g_array_set_size(values, before);
                break;
            }
            g_array_append_val(values, value);
        }
    }
    if (values->len < 2 * n_points)
        return gpss_refuse(error,
                           _("This analysis needs at least two finished runs at every point."));
    return g_steal_pointer(&values);
}

GpssRepeatedAnova *gpss_study_analyse_variance(const GpssStudyResults *results, guint measure,
                                               GError **error)
{
    g_autoptr(GArray) factors = gpss_study_list_varied_factors(results->plan);
    if (factors->len > GPSS_ANOVA_MAX_FACTORS)
        return gpss_refuse(error, _("Analysis of variance takes at most %d factors."),
                           GPSS_ANOVA_MAX_FACTORS);
    g_autoptr(GArray) values =
        gather_shared_runs(results, 0, results->plan->n_points, measure, error);
    if (!values)
        return NULL;
    int32_t sizes[GPSS_ANOVA_MAX_FACTORS + 1] = {(int32_t)(values->len / results->plan->n_points)};
    for (guint i = 0; i < factors->len; i++)
        sizes[i + 1] =
            (int32_t)gpss_study_plan_get_factor(results->plan, g_array_index(factors, guint, i))
                ->n_levels;
    GpssGrid grid = {(int32_t)factors->len + 1, sizes, &g_array_index(values, double, 0)};
    return gpss_repeated_anova_new(&grid);
}

GpssRegression *gpss_study_fit_regression(const GpssStudyResults *results, guint model,
                                          guint measure, int32_t degree, GError **error)
{
    const GpssStudyPlan *plan = results->plan;
    guint n_cases = gpss_study_plan_count_cases(plan);
    g_autoptr(GArray) values =
        gather_shared_runs(results, model * n_cases, n_cases, measure, error);
    if (!values)
        return NULL;
    GpssRegressionData data = {n_cases, plan->columns->len, values->len / n_cases,
                               gpss_study_plan_get_values(plan, 0),
                               &g_array_index(values, double, 0)};
    GpssRegression *regression = gpss_regression_new(&data, degree, plan->study->confidence);
    return regression
               ? regression
               : gpss_refuse(error, _("These points cannot tell the terms of the equation apart. "
                                      "Add values, vary fewer inputs, or lower the degree."));
}

bool gpss_study_regression_strays(const GpssStudyResults *results, guint measure,
                                  const GpssRegression *regression, double *outside)
{
    for (guint point = 0; point < results->plan->n_points; point++) {
        for (guint run = 0; run < gpss_study_results_count_begun(results, point); run++) {
            if (fabs(gpss_study_results_get_value(results, point, run, measure) - 0.5) > 0.5)
                return false;
        }
    }
    *outside =
        regression->greatest - 1 > -regression->least ? regression->greatest : regression->least;
    return fabs(*outside - 0.5) > 0.5 + SHARE_TOLERANCE;
}
