#include "study/json.h"

#include "base/json-writer.h"
#include "study/seeds.h"

static void add_measure(GString *out, const GpssStudyResults *results, guint point, guint measure)
{
    const GpssStudyFigure *figure = &results->points[point].figures[measure];
    g_string_append_c(out, '{');
    gpss_json_add_number(gpss_json_member(out, "mean"), figure->estimate.mean);
    gpss_json_add_number(gpss_json_member(out, "sd"), figure->estimate.deviation);
    gpss_json_add_number(gpss_json_member(out, "low"),
                         figure->estimate.mean - figure->estimate.half_width);
    gpss_json_add_number(gpss_json_member(out, "high"),
                         figure->estimate.mean + figure->estimate.half_width);
    gpss_json_add_number(gpss_json_member(out, "theory"), figure->theory);
    gpss_json_add_number(gpss_json_member(out, "own"), figure->own);
    g_string_append_c(gpss_json_member(out, "values"), '[');
    for (guint run = 0; run < gpss_study_results_count_begun(results, point); run++)
        gpss_json_add_number(out, gpss_study_results_get_value(results, point, run, measure));
    g_string_append(out, "]}");
}

void gpss_study_add_point_to_json(GString *out, const GpssStudyResults *results, guint index)
{
    const GpssStudyPlan *plan = results->plan;
    const GpssStudyPoint *point = &results->points[index];
    g_string_append_c(gpss_json_next(out), '{');
    if (plan->n_models > 1)
        gpss_json_add_text(gpss_json_member(out, "model"), point->model->model->files[0].name);
    gpss_json_add_text(gpss_json_member(out, "variant"), gpss_study_plan_get_variant(plan, index));
    g_string_append_c(gpss_json_member(out, "inputs"), '{');
    for (guint i = 0; i < plan->columns->len; i++)
        gpss_json_add_number(gpss_json_member(out, plan->columns->pdata[i]),
                             gpss_study_plan_get_values(plan, index)[i]);
    g_string_append_c(out, '}');
    gpss_json_add_number(gpss_json_member(out, "runs"), point->n_runs);
    gpss_json_add_flag(gpss_json_member(out, "feasible"), gpss_study_results_admit(results, index));
    gpss_json_add_flag(gpss_json_member(out, "best"), results->best == (int)index);
    gpss_json_add_number(gpss_json_member(out, "load"), point->load);
    g_string_append_c(gpss_json_member(out, "measures"), '{');
    for (guint i = 0; i < plan->study->measures->len; i++)
        add_measure(gpss_json_member(out, gpss_study_plan_get_measure(plan, i)->name), results,
                    index, i);
    g_string_append(out, "}}");
}

static void add_seeds(GString *out, const GpssStudyResults *results)
{
    guint n_runs = 0;
    for (guint point = 0; point < results->plan->n_points; point++)
        n_runs = MAX(n_runs, gpss_study_results_count_begun(results, point));
    g_autoptr(GArray) streams = gpss_study_results_list_streams(results);
    g_string_append_c(out, '{');
    for (guint i = 0; i < streams->len; i++) {
        int32_t stream = g_array_index(streams, int32_t, i);
        g_string_append_printf(gpss_json_next(out), "\"RN%d\":[", stream);
        for (guint run = 0; run < n_runs; run++)
            gpss_json_add_number(out, gpss_seeds_get_seed(results->plan, (int32_t)run, stream));
        g_string_append_c(out, ']');
    }
    g_string_append_c(out, '}');
}

static void add_failure(GString *out, const GpssStudyPlan *plan, const GpssStudyFailure *failure)
{
    g_string_append_c(gpss_json_next(out), '{');
    gpss_json_add_number(gpss_json_member(out, "point"), failure->point + 1);
    gpss_json_add_number(gpss_json_member(out, "run"), failure->run + 1);
    gpss_json_add_text(gpss_json_member(out, "measure"),
                       failure->measure < 0
                           ? NULL
                           : gpss_study_plan_get_measure(plan, (guint)failure->measure)->name);
    gpss_json_add_text(gpss_json_member(out, "message"), failure->message);
    g_string_append_c(out, '}');
}

char *gpss_study_results_to_json(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    GString *out = g_string_new("{");
    gpss_json_add_text(gpss_json_member(out, "model"), plan->models[0].model->files[0].name);
    gpss_json_add_number(gpss_json_member(out, "confidence"), plan->study->confidence);
    g_string_append_c(gpss_json_member(out, "points"), '[');
    for (guint i = 0; i < plan->n_points; i++)
        gpss_study_add_point_to_json(out, results, i);
    add_seeds(gpss_json_member(g_string_append_c(out, ']'), "seeds"), results);
    g_string_append_c(gpss_json_member(out, "failures"), '[');
    for (guint i = 0; i < results->failures->len; i++)
        add_failure(out, plan, &g_array_index(results->failures, GpssStudyFailure, i));
    g_string_append_c(gpss_json_member(g_string_append_c(out, ']'), "warnings"), '[');
    for (guint i = 0; i < results->warnings->len; i++)
        gpss_json_add_text(out, results->warnings->pdata[i]);
    return g_string_free(g_string_append(out, "]}\n"), FALSE);
}
