#include "study/search/points.h"

#include <math.h>
#include <string.h>

static guint hash_levels(gconstpointer levels)
{
    guint hash = 0;
    for (int i = 0; i < GPSS_STUDY_MAX_INPUTS; i++)
        hash = hash * 31 + ((const GpssLevels *)levels)->of[i];
    return hash;
}

static gboolean levels_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(GpssLevels)) == 0;
}

static void free_point(gpointer data)
{
    GpssSearchPoint *point = data;
    g_array_unref(point->values[GPSS_RUNS_SEARCH]);
    g_array_unref(point->values[GPSS_RUNS_FRESH]);
    g_free(point);
}

void gpss_search_points_init(GpssSearchPoints *points, const GpssSearchProblem *problem)
{
    *points =
        (GpssSearchPoints){problem, g_ptr_array_new_with_free_func(free_point),
                           g_hash_table_new(hash_levels, levels_equal), .budget = problem->budget};
}

void gpss_search_points_clear(GpssSearchPoints *points)
{
    g_hash_table_unref(points->by_levels);
    g_ptr_array_unref(points->list);
}

GpssSearchPoint *gpss_search_points_get(GpssSearchPoints *points, const GpssLevels *levels)
{
    GpssSearchPoint *point = g_hash_table_lookup(points->by_levels, levels);
    if (point)
        return point;
    point = g_new0(GpssSearchPoint, 1);
    point->levels = *levels;
    point->values[GPSS_RUNS_SEARCH] = g_array_new(FALSE, FALSE, sizeof(double));
    point->values[GPSS_RUNS_FRESH] = g_array_new(FALSE, FALSE, sizeof(double));
    points->problem->work_out(points->problem->data, levels, point->known);
    for (guint i = 0; i < points->problem->n_responses; i++)
        point->has_failed |= points->problem->is_known[i] && !isfinite(point->known[i]);
    g_ptr_array_add(points->list, point);
    g_hash_table_insert(points->by_levels, &point->levels, point);
    return point;
}

guint gpss_search_count_runs(const GpssSearchPoints *points, const GpssSearchPoint *point,
                             GpssRunSet set)
{
    return point->values[set]->len / points->problem->n_responses;
}

bool gpss_search_top_up(GpssSearchPoints *points, GpssSearchPoint *const *some, guint count,
                        GpssRunSet set, guint n_runs)
{
    const GpssSearchProblem *problem = points->problem;
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(GpssSearchRun));
    for (guint i = 0; i < count; i++) {
        GpssSearchRun run = {some[i]->levels};
        for (guint n = gpss_search_count_runs(points, some[i], set);
             n < n_runs && !some[i]->has_failed; n++) {
            run.run = (int32_t)n + (set == GPSS_RUNS_SEARCH ? GPSS_SEARCH_FIRST_RUN : 0);
            g_array_append_val(runs, run);
        }
    }
    if (runs->len == 0)
        return true;
    points->is_spent |= points->is_stopped || points->n_runs + runs->len > points->budget;
    if (points->is_spent)
        return false;
    if (!problem->make_runs(problem->data, (GpssSearchRun *)runs->data, runs->len)) {
        points->is_stopped = points->is_spent = true;
        return false;
    }
    points->n_runs += runs->len;
    for (guint i = 0; i < runs->len; i++) {
        const GpssSearchRun *run = &g_array_index(runs, GpssSearchRun, i);
        GpssSearchPoint *point = g_hash_table_lookup(points->by_levels, &run->levels);
        g_array_append_vals(point->values[set], run->responses, problem->n_responses);
        for (guint k = 0; k < problem->n_responses; k++)
            point->has_failed |= !isfinite(run->responses[k]);
    }
    return true;
}

static GpssEstimate of_the_mean(GpssEstimate estimate)
{
    estimate.deviation /= sqrt(estimate.count);
    return estimate;
}

GpssEstimate gpss_search_estimate(const GpssSearchPoints *points, const GpssSearchPoint *point,
                                  GpssRunSet set, guint response)
{
    guint count = gpss_search_count_runs(points, point, set);
    if (points->problem->is_known[response] || count == 0)
        return (GpssEstimate){.mean = points->problem->is_known[response] ? point->known[response]
                                                                          : NAN};
    return of_the_mean(gpss_estimate(&g_array_index(point->values[set], double, response), count,
                                     points->problem->n_responses, points->problem->confidence));
}

GpssEstimate gpss_search_compare(const GpssSearchPoints *points, const GpssSearchPoint *a,
                                 const GpssSearchPoint *b, guint response)
{
    guint count = MIN(gpss_search_count_runs(points, a, GPSS_RUNS_SEARCH),
                      gpss_search_count_runs(points, b, GPSS_RUNS_SEARCH));
    if (points->problem->is_known[response] || count == 0)
        return (GpssEstimate){.mean = points->problem->is_known[response]
                                          ? a->known[response] - b->known[response]
                                          : NAN};
    return of_the_mean(
        gpss_estimate_difference(&g_array_index(a->values[GPSS_RUNS_SEARCH], double, response),
                                 &g_array_index(b->values[GPSS_RUNS_SEARCH], double, response),
                                 count, points->problem->n_responses, points->problem->confidence));
}

double gpss_search_sum_excess(const GpssSearchPoints *points, const GpssSearchPoint *point,
                              GpssRunSet set, double errors)
{
    double sum = point->has_failed ? INFINITY : 0;
    for (guint i = 1; !point->has_failed && i < points->problem->n_responses; i++) {
        GpssEstimate estimate = gpss_search_estimate(points, point, set, i);
        /* A response with no runs yet adds nothing. */
        sum += fmax(0, estimate.mean + errors * estimate.deviation);
    }
    return sum;
}

bool gpss_search_is_safe(const GpssSearchPoints *points, const GpssSearchPoint *point,
                         GpssRunSet set)
{
    bool is_safe = !point->has_failed;
    for (guint i = 1; is_safe && i < points->problem->n_responses; i++) {
        GpssEstimate estimate = gpss_search_estimate(points, point, set, i);
        is_safe = estimate.mean + estimate.half_width <= 0;
    }
    return is_safe;
}
