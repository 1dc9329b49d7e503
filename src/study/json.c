#include "study/json.h"

#include "study/seeds.h"

static void set_number(json_t *object, const char *name, double number)
{
    gpss_json_set(object, name, gpss_json_new_number(number));
}

static json_t *measure_to_json(const GpssStudyResults *results, guint point, guint measure)
{
    const GpssStudyFigure *figure = &results->points[point].figures[measure];
    json_t *json = json_object();
    set_number(json, "mean", figure->estimate.mean);
    set_number(json, "sd", figure->estimate.deviation);
    set_number(json, "low", figure->estimate.mean - figure->estimate.half_width);
    set_number(json, "high", figure->estimate.mean + figure->estimate.half_width);
    set_number(json, "theory", figure->theory);
    set_number(json, "own", figure->own);
    json_t *values = gpss_json_set(json, "values", json_array());
    for (guint run = 0; run < gpss_study_results_count_begun(results, point); run++)
        json_array_append_new(values, gpss_json_new_number(gpss_study_results_get_value(
                                          results, point, run, measure)));
    return json;
}

static json_t *point_to_json(const GpssStudyResults *results, guint index)
{
    const GpssStudyPlan *plan = results->plan;
    const GpssStudyPoint *point = &results->points[index];
    json_t *json = json_object();
    if (plan->n_models > 1)
        gpss_json_set(json, "model", gpss_json_new_text(point->model->model->files[0].name));
    gpss_json_set(json, "variant", gpss_json_new_text(gpss_study_plan_get_variant(plan, index)));
    json_t *inputs = gpss_json_set(json, "inputs", json_object());
    for (guint i = 0; i < plan->columns->len; i++)
        set_number(inputs, plan->columns->pdata[i], gpss_study_plan_get_values(plan, index)[i]);
    set_number(json, "runs", point->n_runs);
    if (plan->levels)
        set_number(json, "first_run", point->first_run + 1);
    gpss_json_set(json, "feasible", json_boolean(gpss_study_results_admit(results, index)));
    gpss_json_set(json, "best", json_boolean(results->best == (int)index));
    set_number(json, "load", point->load);
    json_t *measures = gpss_json_set(json, "measures", json_object());
    for (guint i = 0; i < plan->n_measures; i++)
        gpss_json_set(measures, gpss_study_plan_get_measure(plan, i)->name,
                      measure_to_json(results, index, i));
    return json;
}

static json_t *seeds_to_json(const GpssStudyResults *results)
{
    guint n_runs = 0;
    for (guint point = 0; point < results->plan->n_points; point++)
        n_runs = MAX(n_runs, (guint)results->points[point].first_run +
                                 gpss_study_results_count_begun(results, point));
    g_autoptr(GArray) streams = gpss_study_results_list_streams(results);
    json_t *json = json_object();
    for (guint i = 0; i < streams->len; i++) {
        int32_t stream = g_array_index(streams, int32_t, i);
        g_autofree char *name = g_strdup_printf("RN%d", stream);
        json_t *seeds = gpss_json_set(json, name, json_array());
        for (guint run = 0; run < n_runs; run++)
            json_array_append_new(
                seeds, json_integer(gpss_seeds_get_seed(results->plan, (int32_t)run, stream)));
    }
    return json;
}

static json_t *failure_to_json(const GpssStudyPlan *plan, const GpssStudyFailure *failure)
{
    const char *measure = failure->measure < 0
                              ? NULL
                              : gpss_study_plan_get_measure(plan, (guint)failure->measure)->name;
    return json_pack("{si si so so}", "point", (int)failure->point + 1, "run", failure->run + 1,
                     "measure", gpss_json_new_text(measure), "message",
                     gpss_json_new_text(failure->message));
}

char *gpss_study_results_to_json(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    g_autoptr(json_t) json = json_object();
    gpss_json_set(json, "model", gpss_json_new_text(plan->models[0].model->files[0].name));
    set_number(json, "confidence", plan->study->confidence);
    json_t *points = gpss_json_set(json, "points", json_array());
    for (guint i = 0; i < plan->n_points; i++)
        json_array_append_new(points, point_to_json(results, i));
    gpss_json_set(json, "seeds", seeds_to_json(results));
    json_t *failures = gpss_json_set(json, "failures", json_array());
    for (guint i = 0; i < results->failures->len; i++)
        json_array_append_new(failures, failure_to_json(plan, &g_array_index(results->failures,
                                                                             GpssStudyFailure, i)));
    json_t *warnings = gpss_json_set(json, "warnings", json_array());
    for (guint i = 0; i < results->warnings->len; i++)
        json_array_append_new(warnings, gpss_json_new_text(results->warnings->pdata[i]));
    return gpss_json_dup_text(json, JSON_COMPACT);
}

char *gpss_study_search_to_json(const GpssStudyResults *results)
{
    static const char *const verdicts[] = {"confirmed", "barely", "nothing", "stopped"};
    const GpssStudySearch *search = &results->search;
    GpssStudyCounts counts = gpss_study_results_count(results);
    g_autoptr(json_t) json =
        json_pack("{so ss sb sI sI sI so}", "model",
                  gpss_json_new_text(results->plan->models[0].model->files[0].name), "verdict",
                  verdicts[search->verdict], "settled", search->has_settled, "runs",
                  (json_int_t)search->n_runs, "failed_runs", (json_int_t)counts.n_failed,
                  "points_tried", (json_int_t)counts.n_tried, "best",
                  results->best < 0 ? json_null() : point_to_json(results, (guint)results->best));
    return gpss_json_dup_text(json, JSON_COMPACT);
}
