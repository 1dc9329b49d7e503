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

static void write_point(GpssJsonWriter *out, const char *name, const GpssStudyResults *results,
                        guint index)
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
    set_number(json, "growing_runs", point->n_growing);
    if (plan->levels)
        set_number(json, "first_run", point->first_run + 1);
    gpss_json_set(json, "feasible", json_boolean(gpss_study_results_admit(results, index)));
    gpss_json_set(json, "best", json_boolean(results->best == (int)index));
    set_number(json, "load", point->load);
    gpss_json_open_object(out, name, json);
    gpss_json_open_object(out, "measures", json_object());
    for (guint i = 0; i < plan->n_measures; i++)
        gpss_json_write(out, gpss_study_plan_get_measure(plan, i)->name,
                        measure_to_json(results, index, i));
    gpss_json_close_object(out);
    gpss_json_close_object(out);
}

static void write_seeds(GpssJsonWriter *out, const GpssStudyResults *results)
{
    guint n_runs = 0;
    for (guint point = 0; point < results->plan->n_points; point++)
        n_runs = MAX(n_runs, (guint)results->points[point].first_run +
                                 gpss_study_results_count_begun(results, point));
    g_autoptr(GArray) streams = gpss_study_results_list_streams(results);
    gpss_json_open_object(out, "seeds", json_object());
    for (guint i = 0; i < streams->len; i++) {
        int32_t stream = g_array_index(streams, int32_t, i);
        g_autofree char *name = g_strdup_printf("RN%d", stream);
        json_t *seeds = json_array();
        for (guint run = 0; run < n_runs; run++)
            json_array_append_new(
                seeds, json_integer(gpss_seeds_get_seed(results->plan, (int32_t)run, stream)));
        gpss_json_write(out, name, seeds);
    }
    gpss_json_close_object(out);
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

static char *finish(GpssJsonWriter *out)
{
    gpss_json_close_object(out);
    return g_string_free(g_string_append_c(out->text, '\n'), FALSE);
}

/* Returns what it has not printed. */
static char *write_results(const GpssStudyResults *results, GpssPrintFunc *print)
{
    const GpssStudyPlan *plan = results->plan;
    GpssJsonWriter out = {g_string_new(NULL), print};
    gpss_json_open_object(&out, NULL,
                          json_pack("{so so}", "model",
                                    gpss_json_new_text(plan->models[0].model->files[0].name),
                                    "confidence", gpss_json_new_number(plan->study->confidence)));
    gpss_json_open_array(&out, "points");
    for (guint i = 0; i < plan->n_points; i++)
        write_point(&out, NULL, results, i);
    gpss_json_close_array(&out);
    write_seeds(&out, results);
    gpss_json_open_array(&out, "failures");
    for (guint i = 0; i < results->failures->len; i++)
        gpss_json_write(
            &out, NULL,
            failure_to_json(plan, &g_array_index(results->failures, GpssStudyFailure, i)));
    gpss_json_close_array(&out);
    gpss_json_write(&out, "warnings", gpss_json_new_texts(results->warnings));
    return finish(&out);
}

char *gpss_study_results_to_json(const GpssStudyResults *results)
{
    return write_results(results, NULL);
}

void gpss_study_results_print_json(const GpssStudyResults *results, GpssPrintFunc *print)
{
    g_autofree char *rest = write_results(results, print);
    print(rest);
}

char *gpss_study_search_to_json(const GpssStudyResults *results)
{
    static const char *const verdicts[] = {"confirmed", "barely", "nothing", "stopped"};
    const GpssStudySearch *search = &results->search;
    GpssStudyCounts counts = gpss_study_results_count(results);
    GpssJsonWriter out = {g_string_new(NULL)};
    gpss_json_open_object(
        &out, NULL,
        json_pack("{so ss sb sI sI sI}", "model",
                  gpss_json_new_text(results->plan->models[0].model->files[0].name), "verdict",
                  verdicts[search->verdict], "settled", search->has_settled, "runs",
                  (json_int_t)search->n_runs, "failed_runs", (json_int_t)counts.n_failed,
                  "points_tried", (json_int_t)counts.n_tried));
    if (results->best < 0)
        gpss_json_write(&out, "best", json_null());
    else
        write_point(&out, "best", results, (guint)results->best);
    return finish(&out);
}
