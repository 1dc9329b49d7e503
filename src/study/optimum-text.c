#include "study/optimise.h"

#include "base/i18n.h"
#include "base/json.h"
#include "base/number.h"
#include "study/json.h"
#include "study/write-up.h"

static void append_verdict(GString *out, const GpssOptimum *optimum)
{
    const GpssSearchOutcome *outcome = &optimum->outcome;
    const GpssStudy *study = optimum->plan->study;
    g_autofree char *point = gpss_study_plan_name_point(optimum->plan, 0);
    if (outcome->verdict == GPSS_SEARCH_STOPPED)
        g_string_append_printf(
            out, _("The search was stopped. The best so far, not confirmed: %s."), point);
    else if (outcome->verdict == GPSS_SEARCH_NOTHING && optimum->n_failed == outcome->n_runs)
        g_string_append(out, _("No run came to a result, so there is no answer."));
    else if (outcome->verdict == GPSS_SEARCH_NOTHING)
        g_string_append_printf(out,
                               _("No point that was tried meets the limits. The nearest: %s. Widen "
                                 "the ranges, or ease a limit."),
                               point);
    else
        g_string_append_printf(out,
                               study->goal == GPSS_GOAL_MINIMISE
                                   ? _("The least %s that was found is at %s.")
                                   : _("The greatest %s that was found is at %s."),
                               study->objective, point);
    g_string_append_c(out, '\n');
    if (optimum->results && gpss_study_has_limits(study))
        g_string_append_printf(out, "%s\n",
                               outcome->verdict == GPSS_SEARCH_CONFIRMED
                                   ? _("Fresh runs confirm that it meets the limits.")
                                   : _("On fresh runs its means meet the limits, but an interval "
                                       "crosses one. A larger budget may decide."));
}

char *gpss_optimum_dup_answer(const GpssOptimum *optimum)
{
    GString *out = g_string_new(NULL);
    append_verdict(out, optimum);
    return g_strchomp(g_string_free(out, FALSE));
}

static void append_measures(GString *out, const GpssStudyResults *results)
{
    g_string_append_printf(out, _("Means of the fresh runs (%u), with intervals at %s%%:"),
                           results->points[0].n_runs,
                           gpss_number_brief(100 * results->plan->study->confidence, 4).text);
    for (guint i = 0; i < results->plan->n_measures; i++) {
        const GpssStudyMeasure *measure = gpss_study_plan_get_measure(results->plan, i);
        g_autofree char *figure = gpss_study_write_figure(results, 0, i);
        g_autofree char *limits = gpss_study_measure_has_limits(measure)
                                      ? gpss_study_measure_describe_limits(measure)
                                      : NULL;
        g_string_append_printf(out, "\n%s = %s", measure->name, figure);
        if (limits)
            g_string_append_printf(out, " (%s)", limits);
    }
    g_string_append(out, "\n\n");
}

char *gpss_optimum_dup_figures(const GpssOptimum *optimum)
{
    GString *out = g_string_new(NULL);
    if (optimum->results)
        append_measures(out, optimum->results);
    if (optimum->n_failed)
        g_string_append_printf(out, _("Runs that failed: %s. Their points were ruled out."),
                               gpss_number_count(optimum->n_failed).text);
    g_string_append(out, optimum->n_failed ? " " : "");
    g_string_append_printf(out, _("Runs: %s. Points tried: %s of %s."),
                           gpss_number_count(optimum->outcome.n_runs).text,
                           gpss_number_count(optimum->outcome.n_points).text,
                           (optimum->grid_size < 1e15
                                ? gpss_number_count((int64_t)optimum->grid_size)
                                : gpss_number_exact(optimum->grid_size))
                               .text);
    if (optimum->outcome.verdict != GPSS_SEARCH_STOPPED &&
        optimum->n_failed < optimum->outcome.n_runs)
        g_string_append_printf(out, " %s",
                               optimum->outcome.has_settled
                                   ? _("The search came to rest: it found no better point nearby, "
                                       "but one far off is possible.")
                                   : _("The budget ran out while the search was still moving. A "
                                       "larger one may find a better point."));
    return g_string_free(out, FALSE);
}

char *gpss_optimum_to_json(const GpssOptimum *optimum)
{
    static const char *const verdicts[] = {"confirmed", "barely", "nothing", "stopped"};
    const GpssSearchOutcome *outcome = &optimum->outcome;
    g_autoptr(json_t) json =
        json_pack("{so ss sb sI sI sI so}", "model",
                  gpss_json_new_text(optimum->plan->models[0].model->files[0].name), "verdict",
                  verdicts[outcome->verdict], "settled", outcome->has_settled, "runs",
                  (json_int_t)outcome->n_runs, "failed_runs", (json_int_t)optimum->n_failed,
                  "points_tried", (json_int_t)outcome->n_points, "best",
                  optimum->results ? gpss_study_point_to_json(optimum->results, 0) : json_null());
    return gpss_json_dup_text(json, JSON_COMPACT);
}
