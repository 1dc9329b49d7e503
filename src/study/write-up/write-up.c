#include "study/write-up/parts.h"

static void add(GPtrArray *sections, GpssStudySection *section)
{
    if (section)
        g_ptr_array_add(sections, section);
}

GPtrArray *gpss_study_write_up(const GpssStudyResults *results)
{
    const GpssStudy *study = results->plan->study;
    GPtrArray *sections = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_study_section_free);
    add(sections, gpss_study_write_results(results, GPSS_REMARKS_IN_WORDS));
    if (study->wants_key)
        add(sections, gpss_study_write_key(results));
    add(sections, gpss_study_write_working(results, (guint)MAX(results->best, 0)));
    add(sections, gpss_study_write_theory(results, GPSS_REMARKS_IN_WORDS));
    if (study->compared[0])
        add(sections, gpss_study_write_comparison(results, (guint)study->compared[0] - 1,
                                                  (guint)study->compared[1] - 1));
    for (guint i = 0; study->wants_anova && i < study->measures->len; i++)
        add(sections, gpss_study_write_anova(results, i));
    for (guint i = 0; study->regression_degree && i < study->measures->len; i++)
        add(sections, gpss_study_write_regression(results, i, study->regression_degree));
    add(sections, gpss_study_write_failures(results));
    return sections;
}
