/* What a search found, and how sure that is. */
#include "study/write-up/parts.h"

static void say_confirmation(GpssStudySection *section, const GpssStudyResults *results)
{
    g_autofree char *level = gpss_write_confidence(results->plan);
    guint count = results->points[results->best].n_runs;
    if (!gpss_study_has_limits(results->plan->study))
        gpss_section_say(section,
                         P_("Its figures come from %u fresh run, with intervals at %s.",
                            "Its figures come from %u fresh runs, with intervals at %s.", count),
                         count, level);
    else if (results->search.verdict == GPSS_SEARCH_CONFIRMED)
        gpss_section_say(section,
                         P_("%u fresh run confirms that it meets the limits, at %s confidence.",
                            "%u fresh runs confirm that it meets the limits, at %s confidence.",
                            count),
                         count, level);
    else
        gpss_section_say(section, _("On fresh runs its means meet the limits, but an interval "
                                    "crosses one. A larger budget may decide."));
}

/* A noisy objective from a few trials may look better by mere luck, and is not worth naming. */
static void say_rival(GpssStudySection *section, const GpssStudyResults *results)
{
    if (results->plan->n_points < 2 || !gpss_study_plan_knows_objective(results->plan))
        return;
    guint rival = results->ranking[1];
    if (!gpss_study_results_admit(results, rival) ||
        !(gpss_study_results_get_score(results, rival) <
          gpss_study_results_get_score(results, (guint)results->best)))
        return;
    g_autofree char *name = gpss_study_plan_name_point(results->plan, rival);
    gpss_section_say(section,
                     _("%s would be better still, but is too near a limit to be confirmed."), name);
}

static void say_no_answer(GpssStudySection *section, const GpssStudyResults *results)
{
    guint first = results->ranking[0];
    g_autofree char *name = gpss_study_plan_name_point(results->plan, first);
    bool has_runs = results->points[first].n_runs > 0;
    if (!results->search.is_over && has_runs)
        gpss_section_say(section, _("The search is under way. The best so far: %s."), name);
    else if (!results->search.is_over)
        gpss_section_say(section, _("Trying the most promising points…"));
    else if (results->search.verdict == GPSS_SEARCH_STOPPED && has_runs)
        gpss_section_say(section, _("The search was stopped. The best so far, not confirmed: %s."),
                         name);
    else if (results->search.verdict == GPSS_SEARCH_STOPPED)
        gpss_section_say(section, _("The search was stopped before it had a result."));
    else if (!has_runs)
        gpss_section_say(section, _("No run came to a result, so there is no answer."));
    else
        gpss_section_say(section,
                         _("No point that was tried meets the limits. The nearest: %s. Widen "
                           "the ranges, or ease a limit."),
                         name);
    g_autofree char *figures = gpss_write_limited_figures(results, first);
    if (*figures)
        gpss_section_say(section, _("At that point %s."), figures);
}

static GpssNumberText count_grid(const GpssStudyPlan *plan)
{
    double size = gpss_study_count_cases(plan->study);
    return size < 1e15 ? gpss_number_count((int64_t)size) : gpss_number_exact(size);
}

void gpss_write_search(GpssStudySection *section, const GpssStudyResults *results)
{
    if (results->best >= 0) {
        gpss_write_best(section, results);
        say_confirmation(section, results);
        say_rival(section, results);
        gpss_write_gain(section, results);
    } else {
        say_no_answer(section, results);
    }
    GpssStudyCounts counts = gpss_study_results_count(results);
    if (counts.n_failed)
        gpss_section_say(section, _("Runs that failed: %s. Their points were ruled out."),
                         gpss_number_count(counts.n_failed).text);
    g_autofree char *extent = g_strdup_printf(
        _("Runs: %s. Points tried: %s of %s."), gpss_number_count(counts.n_runs).text,
        gpss_number_count(counts.n_tried).text, count_grid(results->plan).text);
    if (!results->is_complete || counts.n_failed == counts.n_runs ||
        (results->search.has_settled &&
         (double)counts.n_tried == gpss_study_count_cases(results->plan->study)))
        gpss_section_say(section, "%s", extent);
    else
        gpss_section_say(section, "%s %s", extent,
                         results->search.has_settled
                             ? _("The search came to rest: it found no better point nearby, "
                                 "but one far off is possible.")
                             : _("The budget ran out while the search was still moving. A "
                                 "larger one may find a better point."));
}
