#include "figure/chart/study/parts.h"

#include "base/i18n.h"
#include "study/analysis.h"
#include "study/theory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_CURVES = GPSS_STUDY_MOST_CURVES,
    THEORY_STEPS = 48, /* along the axis */
    MOST_MARKERS = 500,
};

typedef struct {
    const GpssStudyResults *results;
    const GpssStudyPlan *plan;
    guint measure, factor;
    const GpssStudyFactor *axis;
    GpssChart *chart;
} Curves;

static double get_x(const Curves *curves, guint point)
{
    return curves->axis->column < 0
               ? gpss_study_plan_get_level(curves->plan, point, curves->factor)
               : gpss_study_plan_get_values(curves->plan, point)[curves->axis->column];
}

/* The levels of the other factors; NULL if none of them varies. */
static char *name_curve(const Curves *curves, guint first)
{
    uint64_t left_out = UINT64_C(1) << curves->factor;
    for (guint i = 0; i < curves->plan->factors->len; i++)
        left_out |= (uint64_t)(gpss_study_plan_get_factor(curves->plan, i)->n_levels < 2) << i;
    g_autofree char *name = gpss_study_plan_name_part(curves->plan, first, left_out);
    return *name ? g_steal_pointer(&name) : NULL;
}

/* Between whole values a formula may have no meaning, as with the number of servers; the curve then
 * joins the points' own values. */
static void add_theory_between(const Curves *curves, guint first, GpssSeries *line)
{
    double values[GPSS_STUDY_MAX_INPUTS];
    memcpy(values, gpss_study_plan_get_values(curves->plan, first),
           curves->plan->columns->len * sizeof *values);
    const GpssAxis *axis = &curves->chart->x;
    for (int i = 1; i < THEORY_STEPS; i++) {
        double x = axis->from + (axis->to - axis->from) * i / THEORY_STEPS;
        values[curves->axis->column] = x;
        g_autoptr(GError) error = NULL;
        GpssStudyTheory theory = gpss_study_theory_at(
            curves->plan, gpss_study_plan_get_model(curves->plan, first), values, &error);
        if (!error)
            gpss_series_add_point(line, x, theory.values[curves->measure]);
    }
}

static void add_theory(const Curves *curves, guint first, int colour)
{
    bool has_scale = curves->axis->column >= 0 && curves->axis->n_levels > 1;
    GpssSeries *line =
        gpss_chart_add_series(curves->chart, has_scale ? GPSS_SERIES_LINE : GPSS_SERIES_POINTS,
                              colour ? NULL : _("Theory"));
    line->colour = has_scale ? colour : MOST_CURVES - 1;
    line->dashed = true;
    for (guint level = 0; level < curves->axis->n_levels; level++) {
        guint point = first + level * curves->axis->stride;
        double theory = curves->results->points[point].figures[curves->measure].theory;
        if (isfinite(theory))
            gpss_series_add_point(line, get_x(curves, point), theory);
    }
    if (has_scale && curves->axis->n_levels < THEORY_STEPS &&
        !gpss_study_plan_is_capacity(curves->plan, (guint)curves->axis->column))
        add_theory_between(curves, first, line);
    line->secondary = has_scale;
    gpss_series_sort(line);
}

static void add_curve(const Curves *curves, guint first, int colour)
{
    bool has_theory = gpss_study_has_theory(curves->plan, curves->measure);
    g_autofree char *name = name_curve(curves, first);
    bool has_bars = curves->axis->column == GPSS_FACTOR_MODELS && !has_theory;
    GpssSeries *series =
        gpss_chart_add_series(curves->chart, has_bars ? GPSS_SERIES_BARS : GPSS_SERIES_POINTS,
                              name ? name : _("Simulation"));
    series->colour = colour;
    series->joined = curves->axis->column >= 0 && !has_theory;
    for (guint level = 0; level < curves->axis->n_levels; level++) {
        guint point = first + level * curves->axis->stride;
        gpss_study_plot(series, get_x(curves, point), curves->results, point, curves->measure);
    }
    gpss_series_sort(series);
    if (has_theory)
        add_theory(curves, first, colour);
}

static void add_categories(GpssAxis *axis, const GpssStudyPlan *plan, guint factor)
{
    for (guint level = 0; level < gpss_study_plan_get_factor(plan, factor)->n_levels; level++) {
        g_autofree char *name = gpss_study_plan_name_level(plan, factor, level);
        gpss_axis_add_category(axis, name);
    }
}

/* It takes in every level from the start, so that it stays still while the points come in. */
static void lay_out_axis(const Curves *curves)
{
    GpssAxis *axis = &curves->chart->x;
    if (curves->axis->column < 0)
        add_categories(axis, curves->plan, curves->factor);
    axis->whole = true;
    for (guint level = 0; level < curves->axis->n_levels; level++) {
        double x = get_x(curves, level * curves->axis->stride);
        axis->from = fmin(axis->from, x);
        axis->to = fmax(axis->to, x);
        axis->whole &= x == trunc(x);
    }
}

/* With one point, the mean so far is drawn too; with several, a line joins the runs of each. */
static void add_runs(GpssChart *chart, const GpssStudyResults *results, guint point, guint measure,
                     guint step)
{
    bool is_alone = results->plan->n_points == 1;
    g_autofree char *name = gpss_study_plan_name_point(results->plan, point);
    GpssSeries *runs =
        gpss_chart_add_series(chart, GPSS_SERIES_POINTS, is_alone ? _("Single runs") : name);
    runs->joined = !is_alone;
    GpssSeries *means =
        is_alone ? gpss_chart_add_series(chart, GPSS_SERIES_LINE, _("Mean so far")) : NULL;
    double mean = 0;
    for (guint run = 0, n_values = 0; run < gpss_study_results_count_begun(results, point); run++) {
        double value = gpss_study_results_get_value(results, point, run, measure);
        if (!isfinite(value))
            continue;
        mean += (value - mean) / ++n_values;
        if (run % step == 0)
            gpss_series_add_point(runs, run + 1, value);
        if (run % step == 0 && means)
            gpss_series_add_point(means, run + 1, mean);
    }
}

bool gpss_study_can_chart_runs(const GpssStudyPlan *plan)
{
    return !plan->levels && plan->n_points == plan->n_models && plan->n_models <= MOST_CURVES;
}

GpssChart *gpss_study_chart_runs(const GpssStudyResults *results, guint index)
{
    const GpssStudyPlan *plan = results->plan;
    const GpssStudyMeasure *measure = gpss_study_plan_get_measure(plan, index);
    g_autofree char *title = g_strdup_printf(_("%s, run by run"), measure->name);
    GpssChart *chart = gpss_chart_new(title, C_("one of several", "Run"), measure->name);
    guint count = 0;
    for (guint point = 0; point < plan->n_points; point++)
        count = MAX(count, gpss_study_results_count_begun(results, point));
    guint step = count / MOST_MARKERS + 1;
    chart->x.whole = true;
    chart->x.from = 1;
    chart->x.to = MAX(count, (guint)plan->study->runs);
    for (guint point = 0; point < plan->n_points; point++)
        add_runs(chart, results, point, index, step);
    if (step > 1)
        chart->note = g_strdup_printf(_("One run in %u is shown."), step);
    int colour = (int)chart->series->len;
    if (plan->n_points == 1)
        gpss_chart_add_level(chart, _("Theory"), results->points[0].figures[index].theory, colour,
                             true);
    gpss_chart_add_limits(chart, measure, colour + 1);
    return chart;
}

bool gpss_study_can_chart_heat_map(const GpssStudyPlan *plan)
{
    g_autoptr(GArray) factors = gpss_study_list_varied_factors(plan);
    return factors->len == 2 && plan->n_models == 1;
}

/* In steps along the other factors. The models count for none, so that all are among the nearest.
 */
static guint measure_distance(const Curves *curves, guint a, guint b)
{
    guint distance = 0;
    for (guint i = curves->plan->n_models > 1; i < curves->plan->factors->len; i++) {
        if (i != curves->factor)
            distance += (guint)abs((int)gpss_study_plan_get_level(curves->plan, a, i) -
                                   (int)gpss_study_plan_get_level(curves->plan, b, i));
    }
    return distance;
}

static gint compare_nearness(gconstpointer a, gconstpointer b, gpointer data)
{
    const Curves *curves = data;
    guint focus = gpss_study_results_get_focus(curves->results);
    return (int)measure_distance(curves, *(const guint *)a, focus) -
           (int)measure_distance(curves, *(const guint *)b, focus);
}

/* The guint first points of the curves to draw. */
static GArray *choose_curves(Curves *curves)
{
    const GpssStudyPlan *plan = curves->plan;
    GArray *firsts = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < plan->n_points; i++) {
        guint point = i % plan->n_models * gpss_study_plan_count_cases(plan) + i / plan->n_models;
        if (gpss_study_plan_get_level(plan, point, curves->factor) == 0)
            g_array_append_val(firsts, point);
    }
    if (firsts->len > MOST_CURVES)
        g_array_sort_with_data(firsts, compare_nearness, curves);
    return g_array_set_size(firsts, MIN(firsts->len, MOST_CURVES));
}

GpssChart *gpss_study_chart_curves(const GpssStudyResults *results, guint measure, guint factor)
{
    const GpssStudyPlan *plan = results->plan;
    if (plan->levels)
        return gpss_study_chart_slices(results, measure);
    if (plan->n_points == 1)
        return gpss_study_chart_runs(results, measure);
    const char *name = gpss_study_plan_get_measure(plan, measure)->name;
    Curves curves = {results, plan, measure, factor, gpss_study_plan_get_factor(plan, factor)};
    g_autofree char *title = curves.axis->column == GPSS_FACTOR_MODELS
                                 ? g_strdup_printf(_("%s in each model"), name)
                                 : g_strdup_printf(_("%s against %s"), name, curves.axis->name);
    curves.chart = gpss_chart_new(title, curves.axis->name, name);
    lay_out_axis(&curves);
    g_autoptr(GArray) firsts = choose_curves(&curves);
    for (guint i = 0; i < firsts->len; i++)
        add_curve(&curves, g_array_index(firsts, guint, i), (int)i);
    gpss_chart_add_limits(curves.chart, gpss_study_plan_get_measure(plan, measure),
                          (int)firsts->len);
    guint n_curves = plan->n_points / curves.axis->n_levels;
    if (n_curves > MOST_CURVES && results->best >= 0)
        gpss_chart_remark(curves.chart,
                          _("Of %u curves, the %d nearest to the best point are shown."), n_curves,
                          MOST_CURVES);
    else if (n_curves > MOST_CURVES)
        gpss_chart_remark(curves.chart, _("Of %u curves, %d are shown."), n_curves, MOST_CURVES);
    gpss_chart_explain_marks(curves.chart);
    gpss_chart_cut_scale(curves.chart, gpss_study_plan_get_measure(plan, measure));
    return curves.chart;
}

GpssChart *gpss_study_chart_heat_map(const GpssStudyResults *results, guint measure)
{
    const GpssStudyPlan *plan = results->plan;
    g_autoptr(GArray) factors = gpss_study_list_varied_factors(plan);
    if (!gpss_study_can_chart_heat_map(plan))
        return NULL;
    guint across = gpss_study_chart_choose_factor(plan);
    guint up = g_array_index(factors, guint, g_array_index(factors, guint, 0) == across);
    const char *name = gpss_study_plan_get_measure(plan, measure)->name;
    const char *x_name = gpss_study_plan_get_factor(plan, across)->name;
    const char *y_name = gpss_study_plan_get_factor(plan, up)->name;
    g_autofree char *title = g_strdup_printf(_("%s against %s and %s"), name, x_name, y_name);
    GpssChart *chart = gpss_chart_new(title, x_name, y_name);
    add_categories(&chart->x, plan, across);
    add_categories(&chart->y, plan, up);
    GpssSeries *cells = gpss_chart_add_series(chart, GPSS_SERIES_CELLS, name);
    for (guint point = 0; point < plan->n_points; point++) {
        const GpssEstimate *estimate = &results->points[point].figures[measure].estimate;
        if (estimate->count)
            gpss_study_mark(gpss_series_add_cell(
                                cells, (int)gpss_study_plan_get_level(plan, point, across),
                                (int)gpss_study_plan_get_level(plan, point, up), estimate->mean),
                            results, point);
    }
    gpss_series_sort(cells);
    gpss_chart_explain_marks(chart);
    gpss_chart_cut_scale(chart, gpss_study_plan_get_measure(plan, measure));
    return chart;
}

guint gpss_study_chart_choose_factor(const GpssStudyPlan *plan)
{
    /* The models are better overlaid than set along the axis. */
    guint chosen = plan->n_models > 1 && plan->n_points > plan->n_models;
    for (guint i = chosen + 1; i < plan->factors->len; i++) {
        if (gpss_study_plan_get_factor(plan, i)->n_levels >=
            gpss_study_plan_get_factor(plan, chosen)->n_levels)
            chosen = i;
    }
    return chosen;
}
