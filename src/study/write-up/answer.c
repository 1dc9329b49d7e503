/* What a study found, in a few sentences. */
#include "study/write-up/parts.h"

#include "base/lists.h"

#include <math.h>

/* Of a mean, as a share of it. */
#define MARKED_CHANGE 0.05

enum {
    MOST_NAMED = 5,
    MOST_RANGES = 3,
};

static char *describe_limits(const GpssStudyPlan *plan)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < plan->study->measures->len; i++) {
        const GpssStudyMeasure *measure = gpss_study_plan_get_measure(plan, i);
        if (!gpss_study_measure_has_limits(measure))
            continue;
        g_autofree char *limits = gpss_study_measure_describe_limits(measure);
        gpss_list_append(text, "; ", "%s", limits);
    }
    return g_string_free(text, FALSE);
}

char *gpss_write_limited_figures(const GpssStudyResults *results, guint point)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < results->plan->n_measures; i++) {
        const GpssStudyMeasure *measure = gpss_study_plan_get_measure(results->plan, i);
        if (!gpss_study_measure_has_limits(measure) ||
            !results->points[point].figures[i].estimate.count)
            continue;
        g_autofree char *figure = gpss_study_write_figure(results, point, i);
        g_autofree char *limits = gpss_study_measure_describe_limits(measure);
        gpss_list_append(list, "; ", "%s = %s (%s)", measure->name, figure, limits);
    }
    return g_string_free(list, FALSE);
}

static void say_doubt(GpssStudySection *section, const GpssStudyResults *results)
{
    gpss_section_say(section, _("Its interval crosses a limit; more runs would settle it."));
    for (guint i = 0; i < results->plan->n_points; i++) {
        guint point = results->ranking[i];
        if (results->points[point].feasibility != GPSS_FEASIBLE_YES ||
            !gpss_study_results_admit(results, point))
            continue;
        g_autofree char *name = gpss_study_plan_name_point(results->plan, point);
        gpss_section_say(section, _("The best that surely meets the limits is %s."), name);
        return;
    }
}

static void say_limits(GpssStudySection *section, const GpssStudyResults *results)
{
    guint n_meeting = 0, n_barely = 0, n_judged = 0, first = results->ranking[0];
    for (guint i = 0; i < results->plan->n_points; i++) {
        bool is_admitted = gpss_study_results_admit(results, i);
        n_meeting += is_admitted;
        n_barely += is_admitted && results->points[i].feasibility == GPSS_FEASIBLE_BARELY;
        n_judged += results->points[i].feasibility != GPSS_FEASIBLE_UNKNOWN;
    }
    bool has_best = results->best >= 0 && results->plan->n_points > 1;
    if (has_best && results->points[first].feasibility == GPSS_FEASIBLE_BARELY)
        say_doubt(section, results);
    g_autofree char *limits = describe_limits(results->plan);
    if (n_meeting)
        gpss_section_say(section, _("Points that meet the limits (%s): %u of %u."), limits,
                         n_meeting, results->plan->n_points);
    else if (n_judged)
        gpss_section_say(section, _("No point meets the limits (%s)."), limits);
    if (n_barely && !has_best)
        gpss_section_say(section, _("Where a point barely meets them, its interval crosses a "
                                    "limit; more runs would settle it."));
    if (!n_meeting && results->plan->n_points > 1 &&
        results->points[first].feasibility == GPSS_FEASIBLE_NO) {
        g_autofree char *name = gpss_study_plan_name_point(results->plan, first);
        g_autofree char *figures = gpss_write_limited_figures(results, first);
        gpss_section_say(section, _("The nearest is %s, where %s."), name, figures);
    }
}

/* Empty if there are none. */
static char *name_ties(const GpssStudyResults *results)
{
    GString *names = g_string_new(NULL);
    for (guint i = 0, count = 0; i < results->plan->n_points && count <= MOST_NAMED; i++) {
        if (!results->points[i].is_tied)
            continue;
        g_autofree char *name = gpss_study_plan_name_point(results->plan, i);
        gpss_list_append_capped(names, "; ", name, count++, MOST_NAMED);
    }
    return g_string_free(names, FALSE);
}

void gpss_write_best(GpssStudySection *section, const GpssStudyResults *results)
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
        g_autofree char *value =
            gpss_study_write_figure(results, (guint)results->best, (guint)plan->objective_measure);
        gpss_section_say(section,
                         least ? _("The best point is %s, with the least %s: %s.")
                               : _("The best point is %s, with the greatest %s: %s."),
                         best, plan->study->objective, value);
    }
    g_autofree char *figures = gpss_write_limited_figures(results, (guint)results->best);
    if (*figures)
        gpss_section_say(section, _("At that point %s."), figures);
    g_autofree char *ties = name_ties(results);
    if (*ties && gpss_study_plan_knows_objective(plan))
        gpss_section_say(section, _("Equally good: %s."), ties);
    else if (*ties)
        gpss_section_say(section, _("There is no detectable difference between it and: %s."), ties);
}

/* The inputs in which it differs from the best point. */
static char *name_changes(const GpssStudyResults *results, guint own)
{
    const GpssStudyPlan *plan = results->plan;
    const double *values = gpss_study_plan_get_values(plan, own);
    const double *best = gpss_study_plan_get_values(plan, (guint)results->best);
    GString *names = g_string_new(plan->n_models > 1 ? plan->models[0].label : NULL);
    for (guint i = 0; i < plan->columns->len; i++)
        if (values[i] != best[i])
            gpss_list_append(names, ", ", "%s = %s", (char *)plan->columns->pdata[i],
                             gpss_number_brief(values[i], 9).text);
    return g_string_free(names, FALSE);
}

static void say_change(GpssStudySection *section, const GpssStudyResults *results, guint own)
{
    const GpssStudyPlan *plan = results->plan;
    guint best = (guint)results->best, measure = (guint)plan->objective_measure;
    double before = gpss_study_results_get_objective(results, own);
    GpssEstimate change = {.mean = gpss_study_results_get_objective(results, best) - before,
                           .half_width = NAN};
    if (!gpss_study_plan_knows_objective(plan)) {
        /* A search's trials do not pair with its fresh runs. */
        if (results->points[own].first_run != results->points[best].first_run)
            return;
        change = gpss_study_results_compare(results, best, own, measure);
        if (!gpss_estimate_excludes_zero(&change))
            return;
    }
    if (!(fabs(change.mean) > 0) || before == 0)
        return;
    bool is_less = change.mean < 0;
    change.mean = fabs(change.mean);
    g_autofree char *amount =
        gpss_write_estimate(&change, gpss_write_choose_decimals(results, measure));
    gpss_section_say(section,
                     is_less ? _("At the best point %s is less by %s, or %s%%.")
                             : _("At the best point %s is greater by %s, or %s%%."),
                     plan->study->objective, amount,
                     gpss_number_brief(100 * change.mean / fabs(before), 1).text);
}

void gpss_write_gain(GpssStudySection *section, const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    bool is_earlier = false;
    int found = results->is_complete ? gpss_write_find_baseline(results, &is_earlier) : -1;
    if (found < 0)
        return;
    if (found == results->best) {
        gpss_section_say(section, _("The model as written has the best values already."));
        return;
    }
    guint own = (guint)found, n_runs = results->points[own].n_runs;
    g_autoptr(GString) figures = g_string_new(NULL);
    int objective = plan->objective_measure;
    bool has_objective = objective >= 0 && results->points[own].figures[objective].estimate.count;
    if (has_objective &&
        !gpss_study_measure_has_limits(gpss_study_plan_get_measure(plan, (guint)objective))) {
        g_autofree char *value = gpss_study_write_figure(results, own, (guint)objective);
        g_string_printf(figures, "%s = %s", plan->study->objective, value);
    }
    g_autofree char *limited = gpss_write_limited_figures(results, own);
    if (*limited)
        gpss_list_append(figures, "; ", "%s", limited);
    if (!figures->len)
        return;
    g_autofree char *changes = name_changes(results, own);
    gpss_section_say(
        section,
        is_earlier ? P_("With its earlier values (%s) the model gives, over %u run: %s.",
                        "With its earlier values (%s) the model gives, over %u runs: %s.", n_runs)
                   : P_("The model as written (%s) gives, over %u run: %s.",
                        "The model as written (%s) gives, over %u runs: %s.", n_runs),
        changes, n_runs, figures->str);
    if (results->points[own].feasibility == GPSS_FEASIBLE_NO)
        gpss_section_say(section, _("On those runs it breaks a limit."));
    if (has_objective)
        say_change(section, results, own);
}

char *gpss_study_write_figure(const GpssStudyResults *results, guint point, guint measure)
{
    GpssEstimate estimate = results->points[point].figures[measure].estimate;
    if (results->points[point].model->kinds[measure] == GPSS_MEASURE_FIXED)
        estimate.half_width = NAN;
    return gpss_write_estimate(&estimate, gpss_write_choose_decimals(results, measure));
}

static void say_means(GpssStudySection *section, const GpssStudyResults *results)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0, count = 0; i < results->plan->n_measures && count <= MOST_NAMED; i++) {
        if (!results->points[0].figures[i].estimate.count)
            continue;
        g_autofree char *figure = gpss_study_write_figure(results, 0, i);
        g_autofree char *item =
            g_strconcat(gpss_study_plan_get_measure(results->plan, i)->name, " = ", figure, NULL);
        gpss_list_append_capped(list, "; ", item, count++, MOST_NAMED);
    }
    guint n_runs = results->points[0].n_runs;
    if (list->len)
        gpss_section_say(section, P_("Over %u run: %s.", "Over %u runs: %s.", n_runs), n_runs,
                         list->str);
}

static double get_mean(const GpssStudyResults *results, guint point, guint measure)
{
    return results->points[point].figures[measure].estimate.mean;
}

/* The points with the least and the greatest mean of a measure. */
typedef struct {
    guint least, most;
} Range;

/* Within one model, so that it shows what the inputs do. */
static Range find_range(const GpssStudyResults *results, guint model, guint measure)
{
    guint n_cases = results->plan->n_points / results->plan->n_models, first = model * n_cases;
    Range range = {first, first};
    for (guint i = first + 1; i < first + n_cases; i++) {
        double mean = get_mean(results, i, measure);
        if (!isnan(mean) && !(get_mean(results, range.least, measure) <= mean))
            range.least = i;
        if (!isnan(mean) && !(get_mean(results, range.most, measure) >= mean))
            range.most = i;
    }
    return range;
}

/* In the first model where the inputs change the measure markedly; empty if there is none. */
static Range find_marked_range(const GpssStudyResults *results, guint measure)
{
    const GpssStudyPlan *plan = results->plan;
    /* Bonferroni's rule, since the extremes are picked from all the pairs of all the measures. */
    double n_cases = (double)plan->n_points / plan->n_models;
    double n_pairs = plan->n_points * (n_cases - 1) / 2 * plan->n_measures;
    for (guint model = 0; model < plan->n_models; model++) {
        Range range = find_range(results, model, measure);
        if (range.least == range.most)
            continue;
        GpssEstimate gap = gpss_study_results_compare_at(
            results, range.most, range.least, measure, 1 - (1 - plan->study->confidence) / n_pairs);
        if (gpss_estimate_excludes_zero(&gap) &&
            gap.mean >= MARKED_CHANGE * fabs(get_mean(results, range.most, measure)))
            return range;
    }
    return (Range){0};
}

bool gpss_write_changes_markedly(const GpssStudyResults *results, guint measure)
{
    Range range = find_marked_range(results, measure);
    return range.least != range.most;
}

static void say_range(GpssStudySection *section, const GpssStudyResults *results, guint measure,
                      Range range)
{
    const GpssStudyPlan *plan = results->plan;
    guint least = range.least, most = range.most;
    if (least == most)
        return;
    g_autofree char *low = gpss_study_write_figure(results, least, measure);
    g_autofree char *high = gpss_study_write_figure(results, most, measure);
    const char *name = gpss_study_plan_get_measure(plan, measure)->name;
    bool has_rivals = plan->n_models > 1;
    g_autofree char *at_low = gpss_study_plan_name_part(plan, least, has_rivals);
    g_autofree char *at_high = gpss_study_plan_name_part(plan, most, has_rivals);
    if (has_rivals)
        gpss_section_say(section, _("In %s, %s ranges from %s (%s) to %s (%s)."),
                         plan->models[least / gpss_study_plan_count_cases(plan)].label, name, low,
                         at_low, high, at_high);
    else
        gpss_section_say(section, _("%s ranges from %s (%s) to %s (%s)."), name, low, at_low, high,
                         at_high);
}

/* Of the measures that the inputs change markedly; or, with nothing else to say, of the first. */
static void say_ranges(GpssStudySection *section, const GpssStudyResults *results)
{
    guint n_measures = results->plan->n_measures, most = section->paragraphs->len + MOST_RANGES;
    for (guint i = 0; results->is_complete && i < n_measures && section->paragraphs->len < most;
         i++)
        say_range(section, results, i, find_marked_range(results, i));
    if (section->paragraphs->len)
        return;
    for (guint i = 0; i < n_measures && section->paragraphs->len < most; i++)
        say_range(section, results, i, find_range(results, 0, i));
}

/* In the order of the ranking, so that the best is named if it is one. Of a search, only that. */
static void say_growth(GpssStudySection *section, const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    g_autoptr(GString) names = g_string_new(NULL);
    guint count = 0, n_points = plan->levels ? 1 : plan->n_points;
    for (guint i = 0; i < n_points && count <= MOST_NAMED; i++) {
        if (!gpss_study_point_grows(&results->points[results->ranking[i]]))
            continue;
        g_autofree char *name = gpss_study_plan_name_point(plan, results->ranking[i]);
        gpss_list_append_capped(names, "; ", name, count++, MOST_NAMED);
    }
    if (count && plan->n_points == 1)
        gpss_section_say(section,
                         _("A queue keeps growing, so the figures depend on how long a run is."));
    else if (count)
        gpss_section_say(
            section,
            _("A queue keeps growing, so the figures depend on how long a run is, at: %s."),
            names->str);
}

GpssStudySection *gpss_study_write_answer(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    GpssStudySection *section = gpss_section_new("answer", _("What the study shows"));
    if (plan->levels) {
        gpss_write_search(section, results);
        say_growth(section, results);
        return section;
    }
    if (results->best >= 0 && plan->n_points > 1)
        gpss_write_best(section, results);
    if (gpss_study_has_limits(plan->study))
        say_limits(section, results);
    if (results->best >= 0 && plan->n_points > 1)
        gpss_write_gain(section, results);
    bool is_open = !section->paragraphs->len;
    if (plan->n_models > 1)
        gpss_write_models(section, results);
    else if (plan->n_points == 1)
        say_means(section, results);
    if (is_open)
        say_ranges(section, results);
    say_growth(section, results);
    gpss_write_neediest_measure(section, results);
    if (!results->is_complete)
        gpss_section_say(section, _("The study is not finished, so these figures may change."));
    return section;
}
