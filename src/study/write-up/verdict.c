/* Which points meet the limits, and which is the best. */
#include "study/write-up/parts.h"

enum {
    MOST_NAMED = 5
};

static void add_to_list(GString *list, const char *item)
{
    g_string_append_printf(list, "%s%s", list->len ? "; " : "", item);
}

static char *describe_limits(const GpssStudyPlan *plan)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < plan->study->measures->len; i++) {
        const GpssStudyMeasure *measure = gpss_study_plan_get_measure(plan, i);
        if (!gpss_study_measure_has_limits(measure))
            continue;
        g_autofree char *limits = gpss_study_measure_describe_limits(measure);
        add_to_list(text, limits);
    }
    return g_string_free(text, FALSE);
}

static void say_limits(GpssStudySection *section, const GpssStudyResults *results)
{
    guint n_meeting = 0, n_barely = 0, n_judged = 0;
    for (guint i = 0; i < results->plan->n_points; i++) {
        bool is_admitted = gpss_study_results_admit(results, i);
        n_meeting += is_admitted;
        n_barely += is_admitted && results->points[i].feasibility == GPSS_FEASIBLE_BARELY;
        n_judged += results->points[i].feasibility != GPSS_FEASIBLE_UNKNOWN;
    }
    g_autofree char *limits = describe_limits(results->plan);
    if (n_meeting)
        gpss_section_say(section, _("Points that meet the limits (%s): %u of %u."), limits,
                         n_meeting, results->plan->n_points);
    else if (n_judged)
        gpss_section_say(section, _("No point meets the limits (%s)."), limits);
    if (n_barely)
        gpss_section_say(section, _("Where a point barely meets them, its interval crosses a "
                                    "limit; more runs would settle it."));
}

/* Empty if there are none. */
static char *name_ties(const GpssStudyResults *results)
{
    GString *names = g_string_new(NULL);
    for (guint i = 0, count = 0; i < results->plan->n_points && count <= MOST_NAMED; i++) {
        if (!results->points[i].is_tied)
            continue;
        g_autofree char *name = gpss_study_plan_name_point(results->plan, i);
        add_to_list(names, count++ < MOST_NAMED ? name : "…");
    }
    return g_string_free(names, FALSE);
}

static void say_best(GpssStudySection *section, const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    bool least = plan->study->goal == GPSS_GOAL_MINIMISE;
    g_autofree char *best = gpss_study_plan_name_point(plan, (guint)results->best);
    if (plan->objective_measure < 0) {
        /* The point's name already gives the input's value. */
        gpss_section_say(section,
                         least ? _("The best point is %s, with the least %s.")
                               : _("The best point is %s, with the greatest %s."),
                         best, plan->study->objective);
    } else {
        g_autofree char *value = gpss_write_estimate(
            &results->points[results->best].figures[plan->objective_measure].estimate,
            gpss_write_choose_decimals(results, (guint)plan->objective_measure));
        gpss_section_say(section,
                         least ? _("The best point is %s, with the least %s: %s.")
                               : _("The best point is %s, with the greatest %s: %s."),
                         best, plan->study->objective, value);
    }
    g_autofree char *ties = name_ties(results);
    if (*ties && plan->objective_measure < 0)
        gpss_section_say(section, _("Equally good: %s."), ties);
    else if (*ties)
        gpss_section_say(section, _("There is no detectable difference between it and: %s."), ties);
}

void gpss_write_verdict(GpssStudySection *section, const GpssStudyResults *results)
{
    if (gpss_study_has_limits(results->plan->study))
        say_limits(section, results);
    if (results->best >= 0 && results->plan->n_points > 1)
        say_best(section, results);
    if (!results->is_complete)
        gpss_section_say(section, _("The study is not finished, so these figures may change."));
}
