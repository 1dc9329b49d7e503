/* The charts that show the answer of a study with many points. */
#include "figure/chart/study/parts.h"

#include "base/i18n.h"
#include "base/number.h"
#include "figure/chart/scale.h"
#include "study/write-up.h"

#include <math.h>

/* The frontier is followed so many times as far past the best point as up to it. */
#define PAST_BEST 2.0
/* A point off the scale may lie so many times as far from the best as the leaders in sight are
 * spread. */
#define FARTHEST_OFF_SCALE 3.0

enum {
    LEADERS_SHOWN = 8,
    MOST_OTHERS = 300, /* markers beside the frontier */
    LIMIT_COLOUR = 1,
    LEAST_RUNS_FOR_INTERVAL = 4,
};

bool gpss_study_can_chart_frontier(const GpssStudyResults *results)
{
    return results->plan->study->goal != GPSS_GOAL_NONE && results->service.measure >= 0 &&
           (results->plan->n_points > 1 || results->plan->levels);
}

static double get_service(const GpssStudyResults *results, guint point)
{
    return results->points[point].figures[results->service.measure].estimate.mean;
}

static bool is_off_scale(const GpssChart *chart, double y)
{
    return y > chart->ceiling || y < chart->floor;
}

/* The least and the greatest score to show. They take in the last point of the frontier that is off
 * the scale, unless it would squeeze the rest into a corner, and a few times as much on the other
 * side of the best point. */
static GpssRange choose_scores(const GpssChart *chart, const GpssStudyResults *results)
{
    double least = -INFINITY, least_in_sight = INFINITY, leaders = -INFINITY;
    for (guint rank = 0; rank < results->plan->n_points; rank++) {
        guint point = results->ranking[rank];
        double score = gpss_study_results_get_score(results, point);
        if (!is_off_scale(chart, get_service(results, point)))
            least_in_sight = fmin(least_in_sight, score);
        else if (results->points[point].is_on_frontier)
            least = fmax(least, score);
        if (rank < LEADERS_SHOWN && gpss_study_results_admit(results, point))
            leaders = fmax(leaders, score);
    }
    double best =
        results->best < 0 ? NAN : gpss_study_results_get_score(results, (guint)results->best);
    bool is_far = best > least_in_sight &&
                  best - least > FARTHEST_OFF_SCALE * (fmax(best, leaders) - least_in_sight);
    least = isinf(least) || is_far ? least_in_sight : fmin(least, least_in_sight);
    return (GpssRange){least,
                       best > least ? fmax(leaders, best + PAST_BEST * (best - least)) : INFINITY};
}

/* The scale is chosen for all the points, before any is left out. */
static void cut_scale(GpssChart *chart, const GpssStudyResults *results)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < results->plan->n_points; i++) {
        if (isfinite(get_service(results, i)))
            g_array_append_vals(values, &(double){get_service(results, i)}, 1);
    }
    gpss_chart_cut_scale_for(
        chart, values, results->best < 0 ? NAN : get_service(results, (guint)results->best),
        gpss_study_plan_get_measure(results->plan, (guint)results->service.measure));
}

static void add_marker(GpssChart *chart, GpssSeries *series, const GpssStudyResults *results,
                       guint point)
{
    double x = gpss_study_results_get_objective(results, point);
    if ((int)point == results->best)
        gpss_study_plot(series, x, results, point, (guint)results->service.measure);
    else
        gpss_study_mark(gpss_series_add_point(series, x, get_service(results, point)), results,
                        point);
    chart->x.from = fmin(chart->x.from, x);
    chart->x.to = fmax(chart->x.to, x);
    chart->x.whole &= x == trunc(x);
}

GpssChart *gpss_study_chart_frontier(const GpssStudyResults *results)
{
    if (!gpss_study_can_chart_frontier(results))
        return NULL;
    const GpssStudyPlan *plan = results->plan;
    const GpssStudyMeasure *measure =
        gpss_study_plan_get_measure(plan, (guint)results->service.measure);
    g_autofree char *title =
        g_strdup_printf(_("%s against %s"), measure->name, plan->study->objective);
    GpssChart *chart = gpss_chart_new(title, plan->study->objective, measure->name);
    GpssSeries *others = gpss_chart_add_series(chart, GPSS_SERIES_POINTS, _("Other points"));
    GpssSeries *frontier = gpss_chart_add_series(chart, GPSS_SERIES_POINTS, _("Frontier"));
    others->faint = frontier->joined = chart->x.whole = true;
    frontier->colour = 0;
    cut_scale(chart, results);
    GpssRange scores = choose_scores(chart, results);
    g_autoptr(GArray) rest = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < plan->n_points; i++) {
        double score = gpss_study_results_get_score(results, i), y = get_service(results, i);
        if (!(score >= scores.from && score <= scores.to && isfinite(y)))
            continue;
        if (results->points[i].is_on_frontier || (int)i == results->best)
            add_marker(chart, frontier, results, i);
        else if (!is_off_scale(chart, y))
            g_array_append_val(rest, i);
    }
    for (guint i = 0, count = MIN(rest->len, MOST_OTHERS); i < count; i++)
        add_marker(chart, others, results,
                   g_array_index(rest, guint, (gsize)i * rest->len / count));
    bool has_arrow = false;
    for (guint i = 0; i < frontier->points->len; i++)
        has_arrow |= is_off_scale(chart, gpss_series_get_point(frontier, i)->y);
    /* So far the note tells only of the values off the scale. */
    if (!has_arrow)
        g_clear_pointer(&chart->note, g_free);
    gpss_series_sort(others);
    gpss_series_sort(frontier);
    gpss_chart_explain_marks(chart);
    guint n_shown = others->points->len + frontier->points->len;
    if (n_shown < plan->n_points)
        gpss_chart_remark(chart, _("Points shown: %s of %s."), gpss_number_count(n_shown).text,
                          gpss_number_count(plan->n_points).text);
    gpss_chart_add_limits(chart, measure, LIMIT_COLOUR);
    return chart;
}

static guint get_first_input(const GpssStudyPlan *plan)
{
    return plan->columns->len - plan->study->inputs->len;
}

/* The guint columns of the inputs that have several values. */
static GArray *list_varied_inputs(const GpssStudyPlan *plan)
{
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint column = get_first_input(plan); column < plan->columns->len; column++) {
        guint factor = plan->factors->len - (plan->columns->len - column);
        if ((plan->levels ? ((const GArray *)plan->levels->pdata[column])->len
                          : gpss_study_plan_get_factor(plan, factor)->n_levels) > 1)
            g_array_append_val(columns, column);
    }
    return columns;
}

bool gpss_study_can_chart_slices(const GpssStudyPlan *plan)
{
    g_autoptr(GArray) columns = list_varied_inputs(plan);
    return plan->levels || (columns->len > 1 && (plan->study->goal != GPSS_GOAL_NONE ||
                                                 gpss_study_has_limits(plan->study)));
}

static bool is_on_slice(const GpssStudyPlan *plan, guint point, guint focus, guint column)
{
    bool is_on =
        gpss_study_plan_get_model(plan, point) == gpss_study_plan_get_model(plan, focus) &&
        gpss_study_plan_get_variant(plan, point) == gpss_study_plan_get_variant(plan, focus);
    for (guint i = 0; is_on && i < plan->columns->len; i++)
        is_on = i == column || gpss_study_plan_get_values(plan, point)[i] ==
                                   gpss_study_plan_get_values(plan, focus)[i];
    return is_on;
}

/* How many of the input's values are below that one. */
static int count_below(const GpssStudyPlan *plan, guint point, guint column)
{
    if (plan->levels)
        return (int)gpss_study_plan_get_level(plan, point, column);
    const GpssStudyFactor *factor =
        gpss_study_plan_get_factor(plan, plan->factors->len - (plan->columns->len - column));
    int count = 0;
    for (guint level = 0; level < factor->n_levels; level++)
        count += gpss_study_plan_get_values(plan, level * factor->stride)[column] <
                 gpss_study_plan_get_values(plan, point)[column];
    return count;
}

/* One input alone is drawn on its own scale. */
static void add_slice(GpssChart *chart, const GpssStudyResults *results, guint measure,
                      guint column, bool is_alone)
{
    const GpssStudyPlan *plan = results->plan;
    guint focus = gpss_study_results_get_focus(results);
    g_autofree char *name =
        g_strdup_printf("%s (%s)", (char *)plan->columns->pdata[column],
                        gpss_number_brief(gpss_study_plan_get_values(plan, focus)[column], 9).text);
    GpssSeries *series =
        gpss_chart_add_series(chart, GPSS_SERIES_POINTS, is_alone ? _("Simulation") : name);
    series->joined = true;
    int centre = count_below(plan, focus, column);
    for (guint point = 0; point < plan->n_points; point++) {
        if (!is_on_slice(plan, point, focus, column))
            continue;
        double x = is_alone ? gpss_study_plan_get_values(plan, point)[column]
                            : count_below(plan, point, column) - centre;
        /* The interval of a search's first few trials would dwarf the means. */
        if (!plan->levels || results->points[point].n_runs >= LEAST_RUNS_FOR_INTERVAL)
            gpss_study_plot(series, x, results, point, measure);
        else if (results->points[point].figures[measure].estimate.count)
            gpss_study_mark(gpss_series_add_point(
                                series, x, results->points[point].figures[measure].estimate.mean),
                            results, point);
        chart->x.from = fmin(chart->x.from, x);
        chart->x.to = fmax(chart->x.to, x);
        chart->x.whole &= x == trunc(x);
    }
    gpss_series_sort(series);
}

GpssChart *gpss_study_chart_slices(const GpssStudyResults *results, guint index)
{
    const GpssStudyPlan *plan = results->plan;
    if (!gpss_study_can_chart_slices(plan))
        return NULL;
    const GpssStudyMeasure *measure = gpss_study_plan_get_measure(plan, index);
    g_autoptr(GArray) columns = list_varied_inputs(plan);
    if (columns->len == 0)
        g_array_append_vals(columns, &(guint){0}, 1);
    bool is_alone = columns->len == 1;
    const char *input = plan->columns->pdata[g_array_index(columns, guint, 0)];
    g_autofree char *point =
        gpss_study_plan_name_point(plan, gpss_study_results_get_focus(results));
    g_autofree char *title = is_alone ? g_strdup_printf(_("%s against %s"), measure->name, input)
                             : results->best >= 0
                                 ? g_strdup_printf(_("%s around the best point"), measure->name)
                                 : g_strdup_printf(_("%s around %s"), measure->name, point);
    GpssChart *chart = gpss_chart_new(
        title, is_alone ? input : _("Steps of one input, with the others held"), measure->name);
    chart->x.whole = true;
    for (guint i = 0; i < columns->len; i++)
        add_slice(chart, results, index, g_array_index(columns, guint, i), is_alone);
    gpss_chart_add_limits(chart, measure, (int)columns->len);
    gpss_chart_explain_marks(chart);
    gpss_chart_cut_scale(chart, measure);
    return chart;
}

GpssStudyChartChoice gpss_study_chart_choose(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    GpssStudyChartChoice choice = {GPSS_STUDY_CHART_CURVES, gpss_study_choose_measure(results),
                                   gpss_study_chart_choose_factor(plan)};
    /* That a cost rises with the staff is no news; the question is where the limit is crossed. */
    if (results->service.measure >= 0 && gpss_study_plan_knows_objective(plan) &&
        plan->n_points > plan->n_models)
        choice.measure = (guint)results->service.measure;
    g_autoptr(GArray) inputs = list_varied_inputs(plan);
    guint n_curves =
        plan->factors->len == 0
            ? 1
            : plan->n_points / gpss_study_plan_get_factor(plan, choice.factor)->n_levels;
    bool is_crowded = plan->levels ? inputs->len > 1 : n_curves > GPSS_STUDY_MOST_CURVES;
    if (gpss_study_can_chart_frontier(results) &&
        (is_crowded || (inputs->len > 1 && plan->objective_measure >= 0)))
        choice.kind = GPSS_STUDY_CHART_FRONTIER;
    else if (gpss_study_can_chart_slices(plan) && (is_crowded || plan->levels))
        choice.kind = GPSS_STUDY_CHART_SLICES;
    return choice;
}

GpssChart *gpss_study_chart_new(const GpssStudyResults *results, GpssStudyChartChoice choice)
{
    switch (choice.kind) {
    case GPSS_STUDY_CHART_FRONTIER:
        return gpss_study_chart_frontier(results);
    case GPSS_STUDY_CHART_SLICES:
        return gpss_study_chart_slices(results, choice.measure);
    case GPSS_STUDY_CHART_HEAT_MAP:
        return gpss_study_chart_heat_map(results, choice.measure);
    case GPSS_STUDY_CHART_RUNS:
        return gpss_study_can_chart_runs(results->plan)
                   ? gpss_study_chart_runs(results, choice.measure)
                   : NULL;
    default:
        return gpss_study_chart_curves(results, choice.measure, choice.factor);
    }
}
