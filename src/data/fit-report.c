#include "data/fit-report.h"

#include "base/i18n.h"
#include "base/json-writer.h"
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

static void add_candidate(GString *out, const GpssCandidate *candidate)
{
    const GpssGoodness *goodness = &candidate->goodness;
    g_string_append_c(gpss_json_next(out), '{');
    gpss_json_add_text(gpss_json_member(out, "distribution"), candidate->name);
    gpss_json_add_text(gpss_json_member(out, "operand"), candidate->operand);
    gpss_json_add_text(gpss_json_member(out, "definitions"), candidate->definitions);
    gpss_json_add_flag(gpss_json_member(out, "rejected"), candidate->is_rejected);
    gpss_json_add_number(gpss_json_member(out, "bic"), candidate->estimate.bic);
    gpss_json_add_number(gpss_json_member(out, "chi_square"), goodness->chi_square);
    gpss_json_add_number(gpss_json_member(out, "chi_square_classes"), goodness->n_classes);
    gpss_json_add_number(gpss_json_member(out, "chi_square_p"), goodness->chi_square_p);
    gpss_json_add_number(gpss_json_member(out, "ks"), goodness->distance);
    gpss_json_add_number(gpss_json_member(out, "ks_p"), goodness->distance_p);
    g_string_append_c(out, '}');
}

char *gpss_ranking_to_json(const GpssRanking *ranking, const GpssDataColumn *column)
{
    GString *out = g_string_new("{");
    gpss_json_add_number(gpss_json_member(out, "n"), ranking->data->n);
    g_string_append_c(gpss_json_member(out, "candidates"), '[');
    for (guint i = 0; i < ranking->candidates->len; i++)
        add_candidate(out, get_candidate(ranking, i));
    g_string_append_c(out, ']');
    g_autoptr(GPtrArray) notes = list_notes(ranking, column);
    g_string_append_c(gpss_json_member(out, "notes"), '[');
    for (guint i = 0; i < notes->len; i++)
        gpss_json_add_text(out, notes->pdata[i]);
    g_string_append(out, "]}\n");
    return g_string_free(out, FALSE);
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
