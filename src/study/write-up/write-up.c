#include "study/filter.h"
#include "study/write-up/parts.h"

static void add(GPtrArray *sections, GpssStudySection *section)
{
    if (section)
        g_ptr_array_add(sections, section);
}

guint gpss_study_choose_point(const GpssStudyResults *results, guint model)
{
    guint n_cases = gpss_study_plan_count_cases(results->plan);
    return model * n_cases + gpss_study_results_get_focus(results) % n_cases;
}

guint gpss_study_count_comparisons(const GpssStudy *study)
{
    return study->searches ? 0 : study->compared[0] ? 1 : study->models->len;
}

GpssStudySection *gpss_study_write_nth_comparison(const GpssStudyResults *results, guint index)
{
    const int32_t *compared = results->plan->study->compared;
    if (compared[0])
        return gpss_study_write_comparison(results, (guint)compared[0] - 1, (guint)compared[1] - 1);
    return gpss_study_write_comparison(results, gpss_study_choose_point(results, 0),
                                       gpss_study_choose_point(results, index + 1));
}

GPtrArray *gpss_study_write_up(const GpssStudyResults *results)
{
    const GpssStudy *study = results->plan->study;
    GPtrArray *sections = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_study_section_free);
    add(sections, gpss_study_write_answer(results));
    if (study->goal != GPSS_GOAL_NONE && results->plan->n_points > GPSS_STUDY_LEADERS)
        add(sections, gpss_study_write_leaders(results));
    add(sections, gpss_study_write_results(results, GPSS_REMARKS_IN_WORDS));
    if (study->wants_key)
        add(sections, gpss_study_write_key(results));
    add(sections, gpss_study_write_working(results, gpss_study_results_get_focus(results)));
    add(sections, gpss_study_write_theory(results, GPSS_REMARKS_IN_WORDS));
    for (guint i = 0; i < gpss_study_count_comparisons(study); i++)
        add(sections, gpss_study_write_nth_comparison(results, i));
    for (guint i = 0; study->wants_anova && i < study->measures->len; i++)
        add(sections, gpss_study_write_nth_anova(results, i));
    for (guint i = 0; study->regression_degree && i < study->measures->len; i++) {
        for (guint model = 0; model < results->plan->n_models; model++)
            add(sections, gpss_study_write_regression(results, model, i, study->regression_degree));
    }
    add(sections, gpss_study_write_failures(results));
    return sections;
}
