#include "study/ranking.h"

#include <math.h>

typedef struct {
    guint point;
    double first, second;
} Key;

static int compare_keys(gconstpointer a, gconstpointer b)
{
    const Key *x = a, *y = b;
    if (x->first != y->first)
        return x->first < y->first ? -1 : 1;
    if (x->second != y->second)
        return x->second < y->second ? -1 : 1;
    return (x->point > y->point) - (x->point < y->point);
}

/* A search drops a point at its first failed run. */
static bool is_sound(const GpssStudyResults *results, guint index)
{
    const GpssStudyPoint *point = &results->points[index];
    return point->n_runs && !(results->plan->levels && point->n_failed);
}

bool gpss_study_results_admit(const GpssStudyResults *results, guint index)
{
    const GpssStudyPoint *point = &results->points[index];
    if (!is_sound(results, index) || point->is_unstable || point->feasibility == GPSS_FEASIBLE_NO)
        return false;
    return point->feasibility != GPSS_FEASIBLE_UNKNOWN ||
           !gpss_study_has_limits(results->plan->study);
}

static double get_mean(const GpssStudyResults *results, guint point, guint measure)
{
    return results->points[point].figures[measure].estimate.mean;
}

double gpss_study_results_get_objective(const GpssStudyResults *results, guint point)
{
    const GpssStudyPlan *plan = results->plan;
    if (plan->study->goal == GPSS_GOAL_NONE)
        return NAN;
    return plan->objective_measure < 0
               ? gpss_study_plan_get_values(plan, point)[plan->objective_column]
               : get_mean(results, point, (guint)plan->objective_measure);
}

double gpss_study_results_get_score(const GpssStudyResults *results, guint point)
{
    double value = gpss_study_results_get_objective(results, point);
    return results->plan->study->goal == GPSS_GOAL_MINIMISE ? value : -value;
}

guint gpss_study_results_get_focus(const GpssStudyResults *results)
{
    const GpssStudy *study = results->plan->study;
    return study->goal != GPSS_GOAL_NONE || gpss_study_has_limits(study) ? results->ranking[0] : 0;
}

/* How far the mean is beyond the upper limit or, with a sign of -1, the lower one, as a share of
 * that limit. */
static double get_excess(const GpssStudyResults *results, guint point, guint measure, double sign)
{
    const GpssStudyMeasure *limits = gpss_study_plan_get_measure(results->plan, measure);
    double limit = sign > 0 ? limits->at_most : limits->at_least;
    return fmax(0, sign * (get_mean(results, point, measure) - limit) / (limit ? fabs(limit) : 1));
}

static double sum_excess(const GpssStudyResults *results, guint point, int left_out)
{
    double sum = 0;
    for (guint i = 0; i < results->plan->n_measures; i++) {
        if ((int)i != left_out)
            sum += get_excess(results, point, i, 1) + get_excess(results, point, i, -1);
    }
    return sum;
}

static void order_points(GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    g_autoptr(GArray) keys = g_array_sized_new(FALSE, FALSE, sizeof(Key), plan->n_points);
    for (guint i = 0; i < plan->n_points; i++) {
        double excess = sum_excess(results, i, -1);
        Key key = {i, 0, fmin(gpss_study_results_get_score(results, i), INFINITY)};
        if (results->search.is_over && results->search.verdict != GPSS_SEARCH_NOTHING &&
            results->search.point == i)
            key.first = -1;
        else if (!gpss_study_results_admit(results, i))
            key.first = is_sound(results, i) && excess > 0 ? excess : INFINITY;
        g_array_append_val(keys, key);
    }
    g_array_sort(keys, compare_keys);
    results->ranking = g_new(guint, plan->n_points);
    for (guint i = 0; i < plan->n_points; i++)
        results->ranking[i] = g_array_index(keys, Key, i).point;
}

static bool contends(const GpssStudyResults *results, guint point)
{
    return gpss_study_results_admit(results, point) &&
           isfinite(gpss_study_results_get_score(results, point));
}

static void find_ties(GpssStudyResults *results, guint best)
{
    const GpssStudyPlan *plan = results->plan;
    guint n_admitted = 0;
    for (guint i = 0; i < plan->n_points; i++)
        n_admitted += contends(results, i);
    for (guint i = 0; i < plan->n_points; i++) {
        GpssStudyPoint *point = &results->points[i];
        /* A search's trials do not share their random numbers with its fresh runs. */
        if (i == best || !contends(results, i) ||
            point->first_run != results->points[best].first_run)
            continue;
        point->is_tied =
            gpss_study_results_get_score(results, i) == gpss_study_results_get_score(results, best);
        if (plan->objective_measure < 0)
            continue;
        /* Bonferroni's rule: the truly best point must outlast a comparison with each other one. */
        double confidence = 1 - (1 - plan->study->confidence) / MAX(n_admitted - 1, 1);
        GpssEstimate difference = gpss_study_results_compare_at(
            results, i, best, (guint)plan->objective_measure, confidence);
        point->is_tied |= fabs(difference.mean) <= difference.half_width;
    }
}

/* The limit that rules out the most points which would be better than the best. One that chance can
 * change comes before one that follows from the inputs. */
static GpssStudyService find_service(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    double bar =
        results->best < 0 ? NAN : gpss_study_results_get_score(results, (guint)results->best);
    GpssStudyService found = {-1};
    for (guint i = 0, most = 0; i < 2 * plan->n_measures; i++) {
        GpssStudyService service = {(int)i / 2, i % 2 ? -1 : 1};
        const GpssStudyMeasure *measure = gpss_study_plan_get_measure(plan, i / 2);
        if (isnan(i % 2 ? measure->at_least : measure->at_most) ||
            service.measure == plan->objective_measure)
            continue;
        guint weight = plan->models[0].kinds[i / 2] == GPSS_MEASURE_FIXED ? 1 : 2;
        for (guint point = 0; point < plan->n_points; point++) {
            if (!(gpss_study_results_get_score(results, point) >= bar) &&
                get_excess(results, point, i / 2, service.sign) > 0)
                weight += 2;
        }
        if (weight > most) {
            most = weight;
            found = service;
        }
    }
    return found;
}

/* Among the points that meet the other limits. */
static void find_frontier(GpssStudyResults *results)
{
    GpssStudyService service = results->service;
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(Key));
    for (guint i = 0; i < results->plan->n_points; i++) {
        Key key = {i, gpss_study_results_get_score(results, i),
                   service.sign * get_mean(results, i, (guint)service.measure)};
        if (is_sound(results, i) && isfinite(key.first) && isfinite(key.second) &&
            sum_excess(results, i, service.measure) == 0)
            g_array_append_val(keys, key);
    }
    g_array_sort(keys, compare_keys);
    double least = INFINITY;
    for (guint i = 0; i < keys->len; i++) {
        const Key *key = &g_array_index(keys, Key, i);
        results->points[key->point].is_on_frontier = key->second < least;
        least = fmin(least, key->second);
    }
}

void gpss_study_results_rank(GpssStudyResults *results)
{
    order_points(results);
    guint first = results->ranking[0];
    if (results->plan->levels ? results->search.verdict <= GPSS_SEARCH_BARELY
                              : contends(results, first)) {
        results->best = (int)first;
        find_ties(results, first);
    }
    results->service = find_service(results);
    if (results->service.measure >= 0)
        find_frontier(results);
}
