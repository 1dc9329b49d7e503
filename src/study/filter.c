#include "study/filter.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

#define SIGNS "<>=≤≥≠!"

typedef struct {
    int measure, column; /* one of them is -1 */
    bool takes_less, takes_equal, takes_more;
    double value;
} Condition;

const char *const gpss_point_set_names[] = {"all", "best", "within", "frontier"};

bool gpss_study_has_point_set(const GpssStudyResults *results, GpssPointSet set)
{
    const GpssStudy *study = results->plan->study;
    if (set == GPSS_POINTS_LEADING)
        return study->goal != GPSS_GOAL_NONE;
    if (set == GPSS_POINTS_FRONTIER)
        return study->goal != GPSS_GOAL_NONE && results->service.measure >= 0;
    return set == GPSS_POINTS_ALL || gpss_study_has_limits(study);
}

static bool refuse(GError **error)
{
    return gpss_refuse(error,
                       _("Compare an input or a measure with a number, as in “Wait<4; Tills=3”."));
}

static bool add_condition(GArray *conditions, const GpssStudyPlan *plan, const GMatchInfo *match,
                          GError **error)
{
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    const char *name = parts[1], *sign = parts[2];
    bool differs = strchr(sign, '!') || strstr(sign, "≠");
    Condition condition = {
        gpss_study_find_measure(plan->study, name),
        gpss_study_plan_find_column(plan, name),
        .takes_less = differs || strchr(sign, '<') || strstr(sign, "≤"),
        .takes_equal = !differs && (strchr(sign, '=') || strstr(sign, "≤") || strstr(sign, "≥")),
        .takes_more = differs || strchr(sign, '>') || strstr(sign, "≥"),
    };
    if (condition.measure < 0 && condition.column < 0)
        return gpss_refuse(error, _("“%s” is neither a measure nor an input."), name);
    if (!gpss_number_parse(parts[3], &condition.value))
        return refuse(error);
    g_array_append_val(conditions, condition);
    return true;
}

static bool parse(GArray *conditions, const GpssStudyPlan *plan, const char *text, GError **error)
{
    g_autoptr(GRegex) pattern = g_regex_new("\\G([^;" SIGNS "]+?)\\s*([" SIGNS "]{1,2})\\s*"
                                            "([-+]?[\\d.,]*\\d(?:[eE][-+]?\\d+)?)[\\s,;]*",
                                            0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        if (!add_condition(conditions, plan, match, error))
            return false;
        g_match_info_fetch_pos(match, 0, NULL, &end);
    }
    return !text[end] || refuse(error);
}

static bool meets(const GpssStudyResults *results, guint point, const Condition *condition)
{
    double value = condition->measure < 0
                       ? gpss_study_plan_get_values(results->plan, point)[condition->column]
                       : results->points[point].figures[condition->measure].estimate.mean;
    if (fabs(value - condition->value) <= 1e-9 * fabs(condition->value))
        return condition->takes_equal;
    return value < condition->value ? condition->takes_less
                                    : value > condition->value && condition->takes_more;
}

/* Inputs are found by comparisons, so only the names of models and variants are looked at. */
static bool is_named(const GpssStudyPlan *plan, guint point, const char *folded_word)
{
    g_autofree char *names =
        g_strjoin(" ", plan->n_models > 1 ? gpss_study_plan_get_model(plan, point)->label : "",
                  gpss_study_plan_get_variant(plan, point), NULL);
    g_autofree char *folded = g_utf8_casefold(names, -1);
    return strstr(folded, folded_word);
}

GArray *gpss_study_filter_points(const GpssStudyResults *results, GpssPointSet set,
                                 const char *text, GError **error)
{
    const GpssStudyPlan *plan = results->plan;
    g_autofree char *typed = g_strstrip(g_strdup(text));
    g_autoptr(GArray) conditions = g_array_new(FALSE, FALSE, sizeof(Condition));
    bool is_word = *typed && (plan->n_models > 1 || plan->study->variants) &&
                   !g_regex_match_simple("[" SIGNS "]", typed, 0, 0);
    g_autofree char *word = is_word ? g_utf8_casefold(typed, -1) : NULL;
    if (!word && !parse(conditions, plan, typed, error))
        return NULL;
    GArray *points = g_array_new(FALSE, FALSE, sizeof(guint));
    guint most = set == GPSS_POINTS_LEADING ? GPSS_STUDY_LEADERS : plan->n_points;
    for (guint i = 0; i < plan->n_points && points->len < most; i++) {
        guint point = set == GPSS_POINTS_ALL ? i : results->ranking[i];
        bool passes = (set != GPSS_POINTS_ADMITTED || gpss_study_results_admit(results, point)) &&
                      (set != GPSS_POINTS_FRONTIER || results->points[point].is_on_frontier) &&
                      (!word || is_named(plan, point, word));
        for (guint k = 0; passes && k < conditions->len; k++)
            passes = meets(results, point, &g_array_index(conditions, Condition, k));
        if (passes)
            g_array_append_val(points, point);
    }
    return points;
}
