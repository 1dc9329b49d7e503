#include "data/fit-report.h"

#include "base/i18n.h"
#include "base/json.h"
#include "base/number.h"
#include "stats/fit/histogram.h"

#include <math.h>

static const GpssCandidate *get_candidate(const GpssRanking *ranking, guint index)
{
    return &g_array_index(ranking->candidates, GpssCandidate, index);
}

static GPtrArray *list_notes(const GpssRanking *ranking, const GpssDataColumn *column)
{
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < column->notes->len; i++)
        g_ptr_array_add(notes, g_strdup(column->notes->pdata[i]));
    if (ranking->has_trend)
        g_ptr_array_add(notes, g_strdup_printf(_("The values have a trend (rank correlation %s). "
                                                 "Unless they were sorted, fit each period apart."),
                                               gpss_number_prose(ranking->trend, 2).text));
    if (ranking->has_dependence)
        g_ptr_array_add(notes,
                        g_strdup_printf(_("Each value depends on the one before (rank correlation "
                                          "%s). The tests and the model’s draws assume that it "
                                          "does not."),
                                        gpss_number_prose(ranking->dependence, 2).text));
    return notes;
}

static GpssSheet *make_sheet(const GpssRanking *ranking)
{
    GpssSheet *sheet = gpss_sheet_new(NULL);
    const char *headings[] = {C_("fit", "Operand"), "ΔBIC", "χ²", "p", "D", "p", _("Remark")};
    for (gsize i = 0; i < G_N_ELEMENTS(headings); i++)
        gpss_sheet_add_column(sheet, headings[i], headings[i], NULL);
    double least = INFINITY;
    for (guint i = 0; i < ranking->candidates->len; i++)
        least = fmin(least, get_candidate(ranking, i)->estimate.bic);
    for (guint i = 0; i < ranking->candidates->len; i++) {
        const GpssCandidate *candidate = get_candidate(ranking, i);
        gpss_sheet_add_text(sheet, candidate->operand);
        gpss_sheet_add_number(sheet, candidate->estimate.bic - least, 1);
        gpss_sheet_add_number(sheet, candidate->goodness.chi_square, 1);
        gpss_sheet_add_number(sheet, candidate->goodness.chi_square_p, 3);
        gpss_sheet_add_number(sheet, candidate->goodness.distance, 4);
        gpss_sheet_add_number(sheet, candidate->goodness.distance_p, 3);
        gpss_sheet_add_text(sheet, candidate->is_rejected       ? C_("fit", "rejected")
                                   : candidate->estimate.family ? C_("fit", "fits")
                                                                : C_("fit", "empirical"));
    }
    return sheet;
}

char *gpss_ranking_to_text(const GpssRanking *ranking, const GpssDataColumn *column)
{
    const GpssCandidate *best = get_candidate(ranking, 0);
    GString *out = g_string_new(NULL);
    if (*column->heading)
        g_string_append_printf(out, "%s\n", column->heading);
    g_string_append_printf(out,
                           best->estimate.family
                               ? _("The best fit to the values (%s) is %s.")
                               : _("No distribution fits the values (%s). Use %s, which draws "
                                   "from the values themselves:"),
                           gpss_number_count(ranking->data->n).text, best->operand);
    g_string_append_printf(out, "\n%s%s", *best->definitions ? "\n" : "", best->definitions);
    g_autoptr(GPtrArray) notes = list_notes(ranking, column);
    for (guint i = 0; i < notes->len; i++)
        g_string_append_printf(out, "%s%s\n", i ? "" : "\n", (const char *)notes->pdata[i]);
    g_autoptr(GpssSheet) sheet = make_sheet(ranking);
    g_autofree char *table = gpss_sheet_to_text(sheet);
    g_string_append_printf(out, "\n%s", table);
    return g_string_free(out, FALSE);
}

static json_t *candidate_to_json(const GpssCandidate *candidate)
{
    const GpssGoodness *goodness = &candidate->goodness;
    json_t *json = json_object();
    gpss_json_set(json, "distribution", gpss_json_new_text(candidate->name));
    gpss_json_set(json, "operand", gpss_json_new_text(candidate->operand));
    gpss_json_set(json, "definitions", gpss_json_new_text(candidate->definitions));
    gpss_json_set(json, "rejected", json_boolean(candidate->is_rejected));
    gpss_json_set(json, "bic", gpss_json_new_number(candidate->estimate.bic));
    gpss_json_set(json, "chi_square", gpss_json_new_number(goodness->chi_square));
    gpss_json_set(json, "chi_square_classes", gpss_json_new_number(goodness->n_classes));
    gpss_json_set(json, "chi_square_p", gpss_json_new_number(goodness->chi_square_p));
    gpss_json_set(json, "ks", gpss_json_new_number(goodness->distance));
    gpss_json_set(json, "ks_p", gpss_json_new_number(goodness->distance_p));
    return json;
}

char *gpss_ranking_to_json(const GpssRanking *ranking, const GpssDataColumn *column)
{
    g_autoptr(json_t) json = json_object();
    gpss_json_set(json, "n", gpss_json_new_number(ranking->data->n));
    json_t *candidates = gpss_json_set(json, "candidates", json_array());
    for (guint i = 0; i < ranking->candidates->len; i++)
        json_array_append_new(candidates, candidate_to_json(get_candidate(ranking, i)));
    g_autoptr(GPtrArray) notes = list_notes(ranking, column);
    json_t *list = gpss_json_set(json, "notes", json_array());
    for (guint i = 0; i < notes->len; i++)
        json_array_append_new(list, gpss_json_new_text(notes->pdata[i]));
    return gpss_json_dup_text(json, JSON_COMPACT);
}

GpssChart *gpss_ranking_to_chart(const GpssRanking *ranking, const GpssDataColumn *column)
{
    const GpssGrouped *data = ranking->data;
    g_autoptr(GpssSample) sample = gpss_sample_new();
    for (guint i = 0; i < data->n; i++)
        gpss_sample_add(sample, data->sorted[i], 1);
    gpss_sample_finish(sample);
    GpssClasses classes = gpss_classes_suggest(sample, NULL);
    /* A rounded value stands for those up to half a step above it. */
    double half = data->is_whole ? 0.5 : fmin(data->resolution, classes.width) / 2;
    double first = classes.first_limit + half - classes.width;
    int32_t from = data->sorted[0] < first + classes.width ? 0 : 1;

    GpssChart *chart =
        gpss_chart_new(NULL, *column->heading ? column->heading : _("Value"), _("Frequency"));
    GpssSeries *bars = gpss_chart_add_series(chart, GPSS_SERIES_CLASSES, _("Observed"));
    for (int32_t i = from; i + 1 < classes.count; i++) {
        double low = first + i * classes.width, high = low + classes.width;
        guint count = gpss_grouped_count_below(data, high) - gpss_grouped_count_below(data, low);
        gpss_series_add_interval(bars, (low + high) / 2, count, low, high);
    }
    for (guint k = 0; k < ranking->candidates->len && chart->series->len == 1; k++) {
        const GpssCandidate *candidate = get_candidate(ranking, k);
        if (!candidate->estimate.family)
            continue;
        GpssSeries *curve = gpss_chart_add_series(chart, GPSS_SERIES_LINE, candidate->operand);
        curve->dashed = candidate->is_rejected;
        for (guint i = 0; i < bars->points->len; i++) {
            const GpssChartPoint *bar = gpss_series_get_point(bars, i);
            double share = gpss_fitted_cumulative(&candidate->estimate, bar->high) -
                           gpss_fitted_cumulative(&candidate->estimate, bar->low);
            gpss_series_add_point(curve, bar->x, share * data->n);
        }
    }
    return chart;
}
