#include "data/fit-report.h"

#include "base/json.h"

GpssFits *gpss_fits_new_for_column(const GpssDataColumn *column, GError **error)
{
    return gpss_fits_new((const double *)column->values->data, column->values->len, column->heading,
                         column->notes, error);
}

char *gpss_fits_to_text(const GpssFits *fits)
{
    const GpssCandidate *best = gpss_fits_get(fits, 0);
    GString *out = g_string_new(NULL);
    if (*fits->heading)
        g_string_append_printf(out, "%s\n", fits->heading);
    g_autofree char *answer = gpss_fits_dup_answer(fits, best);
    g_string_append_printf(out, "%s\n%s%s", answer, *best->definitions ? "\n" : "",
                           best->definitions);
    for (guint i = 0; i < fits->notes->len; i++)
        g_string_append_printf(out, "%s%s\n", i ? "" : "\n", (const char *)fits->notes->pdata[i]);
    g_autoptr(GpssSheet) sheet = gpss_fits_tabulate_ranking(fits);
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

char *gpss_fits_to_json(const GpssFits *fits)
{
    const GpssRanking *ranking = fits->ranking;
    g_autoptr(json_t) json = json_object();
    gpss_json_set(json, "n", gpss_json_new_number(ranking->data->n));
    json_t *candidates = gpss_json_set(json, "candidates", json_array());
    for (guint i = 0; i < ranking->candidates->len; i++)
        json_array_append_new(candidates, candidate_to_json(gpss_fits_get(fits, i)));
    gpss_json_set(json, "notes", gpss_json_new_texts(fits->notes));
    return gpss_json_dup_text(json, JSON_COMPACT);
}
