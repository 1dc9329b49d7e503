#include "study/results.h"

#include "base/i18n.h"
#include "base/number.h"
#include "lang/streams.h"
#include "study/entities.h"
#include "study/ranking.h"
#include "study/seeds.h"
#include "study/tally.h"

#include <math.h>

#define WARN(results, ...) g_ptr_array_add((results)->warnings, g_strdup_printf(__VA_ARGS__))

GpssStudyResults *gpss_study_results_new(const GpssTally *tally)
{
    GpssStudyPlan *plan = tally->plan;
    GpssStudyResults *results = g_atomic_rc_box_new(GpssStudyResults);
    *results = (GpssStudyResults){
        .plan = gpss_study_plan_ref(plan),
        .ran = gpss_study_plan_ref(plan),
        .search = tally->search,
        .points = g_new(GpssStudyPoint, plan->n_points),
        .best = -1,
        .failures = gpss_study_failures_new(),
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .draws = g_array_new(FALSE, FALSE, sizeof(GpssStudyDraw)),
        .world_faults = tally->world_faults,
        .is_complete = tally->done == tally->total,
    };
    for (guint i = 0; i < plan->n_points; i++) {
        GpssStudyPoint *point = &results->points[i];
        *point = tally->rows[i].point;
        point->values = g_array_copy(point->values);
        point->figures = g_memdup2(point->figures, plan->n_measures * sizeof *point->figures);
    }
    gpss_study_failures_extend(results->failures, tally->failures);
    GHashTableIter draws;
    g_hash_table_iter_init(&draws, tally->draws);
    for (gpointer draw; g_hash_table_iter_next(&draws, &draw, NULL);)
        g_array_append_vals(results->draws, draw, 1);

    if (tally->world_faults)
        g_ptr_array_add(results->warnings, gpss_world_faults_describe(
                                               tally->world_faults,
                                               plan->models[0].model->settings.gpss_world_faults));
    if (tally->theory_error)
        WARN(results, _("The theory has no value at point %u: %s"), tally->theory_error_point + 1,
             tally->theory_error);
    return results;
}

bool gpss_study_point_grows(const GpssStudyPoint *point)
{
    return point->n_growing > 0 && 2 * point->n_growing >= point->n_runs;
}

bool gpss_study_point_may_vary(const GpssStudyPoint *point, guint measure)
{
    return point->is_random && point->model->kinds[measure] != GPSS_MEASURE_FIXED;
}

GpssEstimate gpss_study_point_estimate(const GpssStudyPoint *point, const GpssStudyPlan *plan,
                                       guint measure)
{
    guint n_measures = plan->n_measures;
    GpssEstimate estimate =
        gpss_estimate(&g_array_index(point->values, double, measure),
                      point->values->len / n_measures, n_measures, plan->study->confidence);
    /* An event that never came, or never failed to. */
    if (point->is_random && point->model->kinds[measure] == GPSS_MEASURE_COUNT &&
        estimate.deviation == 0 && (estimate.mean == 0 || estimate.mean == 1))
        gpss_estimate_allow_for_unseen(&estimate, plan->study->confidence);
    return estimate;
}

static GpssFeasibility judge_limits(const GpssStudyPlan *plan, const GpssStudyPoint *point)
{
    GpssFeasibility verdict = GPSS_FEASIBLE_UNKNOWN;
    bool lacks_figure = false;
    for (guint i = 0; i < plan->n_measures; i++) {
        const GpssStudyMeasure *measure = gpss_study_plan_get_measure(plan, i);
        const GpssEstimate *estimate = &point->figures[i].estimate;
        double margin = fmin(estimate->mean - measure->at_least, measure->at_most - estimate->mean);
        if (!gpss_study_measure_has_limits(measure))
            continue;
        lacks_figure |= !estimate->count;
        if (margin < 0)
            return GPSS_FEASIBLE_NO;
        verdict =
            MAX(verdict, margin < estimate->half_width ? GPSS_FEASIBLE_BARELY : GPSS_FEASIBLE_YES);
    }
    return lacks_figure ? GPSS_FEASIBLE_UNKNOWN : verdict;
}

GpssEstimate gpss_study_results_compare_at(const GpssStudyResults *results, guint a, guint b,
                                           guint measure, double confidence)
{
    return gpss_estimate_difference(
        &g_array_index(results->points[a].values, double, measure),
        &g_array_index(results->points[b].values, double, measure),
        MIN(gpss_study_results_count_begun(results, a), gpss_study_results_count_begun(results, b)),
        results->plan->n_measures, confidence);
}

static void warn_of_points(GpssStudyResults *results)
{
    int64_t n_unstable = 0, n_growing = 0, n_rough = 0;
    for (guint i = 0; i < results->plan->n_points; i++) {
        n_unstable += results->points[i].is_unstable;
        n_growing += !results->points[i].is_unstable && gpss_study_point_grows(&results->points[i]);
        n_rough += results->points[i].lacks_precision;
    }
    if (n_unstable)
        WARN(results,
             _("Points with an unstable load: %s. At a load of 1 or more the queue grows without "
               "end, so the results depend on the length of the run."),
             gpss_number_count(n_unstable).text);
    /* A search tries such points on its way, and its answer tells if the best is one. */
    if (n_growing && !results->plan->levels)
        WARN(results,
             _("Points where a queue keeps growing: %s. Their means hold only for this length of "
               "run. The findings in the report of such a run name the queue."),
             gpss_number_count(n_growing).text);
    if (n_rough)
        WARN(results,
             _("Points that did not reach the precision: %s. Allow more runs than %s, lengthen "
               "them, or ask for less."),
             gpss_number_count(n_rough).text,
             gpss_number_count(results->plan->study->max_runs).text);
}

static void warn_of_failures(GpssStudyResults *results)
{
    /* A search rules their points out, and its answer says so. */
    if (results->plan->levels)
        return;
    int64_t n_runs = 0;
    for (guint i = 0; i < results->failures->len; i++)
        n_runs += g_array_index(results->failures, GpssStudyFailure, i).measure < 0;
    if (n_runs)
        WARN(results, _("Runs that failed: %s. The means leave them out, and so may be biased."),
             gpss_number_count(n_runs).text);
    if (results->failures->len > n_runs)
        WARN(results,
             _("Times that a measure had no value in a run: %s. The means leave them out."),
             gpss_number_count(results->failures->len - n_runs).text);
}

/* Whether no measure differs between the runs of any point, though chance might have changed one.
 * Zeros alone do not count: a loss that never happens needs no explaining. */
static bool are_runs_alike(const GpssStudyResults *results)
{
    bool is_surprising = false;
    for (guint i = 0; i < results->plan->n_points; i++) {
        const GpssStudyPoint *point = &results->points[i];
        for (guint measure = 0; measure < results->plan->n_measures; measure++) {
            const GpssEstimate *estimate = &point->figures[measure].estimate;
            if (estimate->deviation != 0)
                return false;
            is_surprising |= estimate->mean != 0 && gpss_study_point_may_vary(point, measure);
        }
    }
    return is_surprising;
}

static void warn_of_streams(GpssStudyResults *results)
{
    int64_t used = 0, shared = gpss_seeds_count_shared(results->plan, results->draws);
    for (guint i = 0; i < results->draws->len; i++)
        used += g_array_index(results->draws, GpssStudyDraw, i).states;
    bool is_repeated =
        results->is_complete && !results->plan->levels && results->points[0].n_runs > 1;
    if (shared)
        WARN(results,
             _("The study has outgrown the random number generator: %s of its %s numbers repeat "
               "others, so the runs are not quite independent. Use fewer or shorter runs."),
             gpss_number_count(shared).text, gpss_number_count(used).text);
    else if (is_repeated && !used)
        WARN(results, _("The model draws no random numbers, so one run at each point is enough."));
    else if (is_repeated && are_runs_alike(results))
        WARN(results,
             _("At each point all runs gave the same values: other random numbers changed nothing. "
               "If that is a surprise, check that the times in GENERATE and ADVANCE are random."));
}

static bool is_always_zero(const GpssStudyResults *results, guint first, guint count, guint measure)
{
    bool is_zero = true;
    for (guint i = first; is_zero && i < first + count; i++) {
        const GpssEstimate *estimate = &results->points[i].figures[measure].estimate;
        is_zero = estimate->mean == 0 && !(estimate->deviation > 0);
    }
    return is_zero;
}

/* An entity of another kind, as in QT$Barber for a facility, reads as zero. But so does a loss that
 * never happens, and that is a result. */
static bool may_be_mistaken(const GpssStudyModel *subject, guint measure)
{
    g_autoptr(GpssModel) parsed =
        gpss_model_new_expression(subject->expressions[measure], &subject->model->settings);
    g_autoptr(GpssNames) names = gpss_names_new(subject->model);
    return parsed->n_errors ||
           !gpss_study_knows_entities(subject->model, names, parsed->commands[0]->operands[0]);
}

static void warn_of_zeros(GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    guint n_cases = gpss_study_plan_count_cases(plan);
    for (guint measure = 0; results->is_complete && measure < plan->n_measures; measure++) {
        const char *name = gpss_study_plan_get_measure(plan, measure)->name;
        bool is_zero = is_always_zero(results, 0, plan->n_points, measure);
        if (is_zero && may_be_mistaken(&plan->models[0], measure))
            WARN(results,
                 _("%s is 0 in every run. If that is a surprise, check that its expression names "
                   "the right entity."),
                 name);
        for (guint i = 0; !is_zero && i < plan->n_models; i++) {
            if (is_always_zero(results, i * n_cases, n_cases, measure) &&
                may_be_mistaken(&plan->models[i], measure))
                WARN(results,
                     _("%s is 0 in every run of %s. If that is a surprise, check that the model "
                       "uses the entity."),
                     name, plan->models[i].label);
        }
    }
}

static void warn_of_columns(GpssStudyResults *results)
{
    const GpssVariants *variants = results->plan->study->variants;
    for (guint i = 0; variants && i < variants->ignored->len; i++)
        WARN(results, _("The variants' column “%s” is not used: the model has no such constant."),
             (const char *)variants->ignored->pdata[i]);
}

static gint compare_failures(gconstpointer a, gconstpointer b)
{
    const GpssStudyFailure *first = a, *second = b;
    if (first->point != second->point)
        return (int)first->point - (int)second->point;
    return first->run != second->run ? first->run - second->run : first->measure - second->measure;
}

static gint compare_draws(gconstpointer a, gconstpointer b)
{
    const GpssStudyDraw *first = a, *second = b;
    return first->run != second->run ? first->run - second->run : first->stream - second->stream;
}

void gpss_study_results_judge(GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    guint n_measures = plan->n_measures;
    for (guint i = 0; i < plan->n_points; i++) {
        GpssStudyPoint *point = &results->points[i];
        for (guint measure = 0; measure < n_measures; measure++)
            point->figures[measure].estimate = gpss_study_point_estimate(point, plan, measure);
        point->feasibility = judge_limits(plan, point);
    }
    gpss_study_results_rank(results);
    g_array_sort(results->failures, compare_failures);
    g_array_sort(results->draws, compare_draws);
    warn_of_columns(results);
    warn_of_failures(results);
    warn_of_points(results);
    warn_of_zeros(results);
    warn_of_streams(results);
}

GpssStudyResults *gpss_study_results_ref(GpssStudyResults *results)
{
    return g_atomic_rc_box_acquire(results);
}

static void clear_results(gpointer data)
{
    GpssStudyResults *results = data;
    for (guint i = 0; i < results->plan->n_points; i++) {
        g_array_unref(results->points[i].values);
        g_free(results->points[i].figures);
    }
    g_free(results->points);
    g_free(results->ranking);
    gpss_study_plan_unref(results->ran);
    g_array_unref(results->failures);
    g_ptr_array_unref(results->warnings);
    g_array_unref(results->draws);
    gpss_study_plan_unref(results->plan);
}

void gpss_study_results_unref(GpssStudyResults *results)
{
    g_atomic_rc_box_release_full(results, clear_results);
}

GpssRecipe *gpss_study_results_dup_recipe(const GpssStudyResults *results, guint point, int32_t run)
{
    const GpssStudyPlan *plan = results->plan;
    g_autoptr(GpssRunOptions) options = gpss_trial_dup_options(plan, point, run);
    for (guint i = 0; i < results->draws->len; i++) {
        const GpssStudyDraw *draw = &g_array_index(results->draws, GpssStudyDraw, i);
        if (draw->run == run)
            gpss_seeds_pin(plan, run, draw->stream, options);
    }
    const GpssStudyModel *subject = gpss_study_plan_get_model(plan, point);
    return gpss_recipe_new(subject->model, options, subject->files);
}

GpssStudyCounts gpss_study_results_count(const GpssStudyResults *results)
{
    GpssStudyCounts counts = {0};
    for (guint i = 0; i < results->plan->n_points; i++) {
        const GpssStudyPoint *point = &results->points[i];
        bool has_key = point->is_complete || !isnan(point->figures[0].own);
        counts.n_runs +=
            point->n_runs + point->n_failed + (results->plan->study->wants_key && has_key);
        counts.n_failed += point->n_failed;
        counts.n_tried += point->n_runs || point->n_failed;
    }
    if (results->plan->levels)
        counts.n_runs = results->search.n_runs;
    return counts;
}

guint gpss_study_results_count_begun(const GpssStudyResults *results, guint point)
{
    return results->points[point].values->len / results->plan->n_measures;
}

double gpss_study_results_get_value(const GpssStudyResults *results, guint point, guint run,
                                    guint measure)
{
    const GArray *values = results->points[point].values;
    guint index = run * results->plan->n_measures + measure;
    return index < values->len ? g_array_index(values, double, index) : NAN;
}

GpssEstimate gpss_study_results_compare(const GpssStudyResults *results, guint a, guint b,
                                        guint measure)
{
    return gpss_study_results_compare_at(results, a, b, measure, results->plan->study->confidence);
}

GArray *gpss_study_results_list_streams(const GpssStudyResults *results)
{
    GArray *streams = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (guint i = 0; i < results->draws->len; i++)
        gpss_streams_add(streams, g_array_index(results->draws, GpssStudyDraw, i).stream);
    return streams;
}

double gpss_study_figure_get_difference(const GpssStudyFigure *figure)
{
    return 100 * (figure->estimate.mean - figure->theory) / fabs(figure->theory);
}

char *gpss_study_failure_describe(const GpssStudyFailure *failure, const GpssStudyPlan *plan)
{
    if (failure->measure < 0)
        return g_strdup(failure->message);
    return g_strdup_printf("%s: %s",
                           gpss_study_plan_get_measure(plan, (guint)failure->measure)->name,
                           failure->message);
}
