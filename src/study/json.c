/* Written directly, since a tree of nodes for a million runs would take gigabytes. */
#include "study/json.h"

#include "base/number.h"
#include "study/seeds.h"

#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>

/* Adds the comma, if one is due. */
static GString *next(GString *out)
{
    return strchr("{[:", out->str[out->len - 1]) ? out : g_string_append_c(out, ',');
}

static void add_text(GString *out, const char *text)
{
    g_autoptr(JsonNode) node = text ? json_node_init_string(json_node_alloc(), text) : NULL;
    g_autofree char *quoted = node ? json_to_string(node, FALSE) : NULL;
    g_string_append(next(out), quoted ? quoted : "null");
}

static void add_number(GString *out, double number)
{
    g_string_append(next(out), isfinite(number) ? gpss_number_exact(number).text : "null");
}

/* Begins a member of an object. */
static GString *member(GString *out, const char *name)
{
    add_text(out, name);
    return g_string_append_c(out, ':');
}

static void put_flag(GString *out, const char *name, bool flag)
{
    g_string_append(member(out, name), flag ? "true" : "false");
}

static void add_measure(GString *out, const GpssStudyResults *results, guint point, guint measure)
{
    const GpssStudyFigure *figure = &results->points[point].figures[measure];
    g_string_append_c(out, '{');
    add_number(member(out, "mean"), figure->estimate.mean);
    add_number(member(out, "sd"), figure->estimate.deviation);
    add_number(member(out, "low"), figure->estimate.mean - figure->estimate.half_width);
    add_number(member(out, "high"), figure->estimate.mean + figure->estimate.half_width);
    add_number(member(out, "theory"), figure->theory);
    add_number(member(out, "own"), figure->own);
    g_string_append_c(member(out, "values"), '[');
    for (guint run = 0; run < gpss_study_results_count_begun(results, point); run++)
        add_number(out, gpss_study_results_get_value(results, point, run, measure));
    g_string_append(out, "]}");
}

static void add_point(GString *out, const GpssStudyResults *results, guint index)
{
    const GpssStudyPlan *plan = results->plan;
    const GpssStudyPoint *point = &results->points[index];
    g_autofree char *variant =
        plan->study->variants
            ? gpss_study_plan_name_level(plan, 0, gpss_study_plan_get_level(plan, index, 0))
            : NULL;
    g_string_append_c(next(out), '{');
    add_text(member(out, "variant"), variant);
    g_string_append_c(member(out, "inputs"), '{');
    for (guint i = 0; i < plan->columns->len; i++)
        add_number(member(out, plan->columns->pdata[i]),
                   gpss_study_plan_get_values(plan, index)[i]);
    g_string_append_c(out, '}');
    add_number(member(out, "runs"), point->n_runs);
    put_flag(out, "feasible", gpss_study_results_admit(results, index));
    put_flag(out, "best", results->best == (int)index);
    add_number(member(out, "load"), point->load);
    g_string_append_c(member(out, "measures"), '{');
    for (guint i = 0; i < plan->study->measures->len; i++)
        add_measure(member(out, gpss_study_plan_get_measure(plan, i)->name), results, index, i);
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
        g_string_append_printf(next(out), "\"RN%d\":[", stream);
        for (guint run = 0; run < n_runs; run++)
            add_number(out, gpss_seeds_get_seed(results->plan, (int32_t)run, stream));
        g_string_append_c(out, ']');
    }
    g_string_append_c(out, '}');
}

static void add_failure(GString *out, const GpssStudyPlan *plan, const GpssStudyFailure *failure)
{
    g_string_append_c(next(out), '{');
    add_number(member(out, "point"), failure->point + 1);
    add_number(member(out, "run"), failure->run + 1);
    add_text(member(out, "measure"),
             failure->measure < 0
                 ? NULL
                 : gpss_study_plan_get_measure(plan, (guint)failure->measure)->name);
    add_text(member(out, "message"), failure->message);
    g_string_append_c(out, '}');
}

char *gpss_study_results_to_json(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    GString *out = g_string_new("{");
    add_text(member(out, "model"), plan->model->files[0].name);
    add_number(member(out, "confidence"), plan->study->confidence);
    g_string_append_c(member(out, "points"), '[');
    for (guint i = 0; i < plan->n_points; i++)
        add_point(out, results, i);
    add_seeds(member(g_string_append_c(out, ']'), "seeds"), results);
    g_string_append_c(member(out, "failures"), '[');
    for (guint i = 0; i < results->failures->len; i++)
        add_failure(out, plan, &g_array_index(results->failures, GpssStudyFailure, i));
    g_string_append_c(member(g_string_append_c(out, ']'), "warnings"), '[');
    for (guint i = 0; i < results->warnings->len; i++)
        add_text(out, results->warnings->pdata[i]);
    return g_string_free(g_string_append(out, "]}\n"), FALSE);
}
