#include "stats/fit/fits.h"

#include "base/i18n.h"
#include "base/number.h"
#include "stats/quantile.h"

#include <math.h>

static void note_order(GpssFits *fits)
{
    const GpssRanking *ranking = fits->ranking;
    if (ranking->has_trend)
        g_ptr_array_add(fits->notes,
                        g_strdup_printf(_("The values have a trend (rank correlation %s). "
                                          "Unless they were sorted, fit each period apart."),
                                        gpss_number_prose(ranking->trend, 2).text));
    if (ranking->has_dependence)
        g_ptr_array_add(fits->notes,
                        g_strdup_printf(_("Each value depends on the one before (rank correlation "
                                          "%s). The tests and the model’s draws assume that it "
                                          "does not."),
                                        gpss_number_prose(ranking->dependence, 2).text));
}

GpssFits *gpss_fits_new(const double *values, guint n, const char *heading, const GPtrArray *notes,
                        GError **error)
{
    GpssRanking *ranking = gpss_ranking_new(values, n, error);
    if (!ranking)
        return NULL;
    GpssFits *fits = g_atomic_rc_box_new(GpssFits);
    *fits = (GpssFits){g_strdup(heading), ranking, gpss_sample_new(),
                       g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; i < n; i++)
        gpss_sample_add(fits->sample, values[i], 1);
    gpss_sample_finish(fits->sample);
    for (guint i = 0; notes && i < notes->len; i++)
        g_ptr_array_add(fits->notes, g_strdup(notes->pdata[i]));
    note_order(fits);
    return fits;
}

GpssFits *gpss_fits_ref(GpssFits *fits)
{
    return g_atomic_rc_box_acquire(fits);
}

static void clear(gpointer data)
{
    GpssFits *fits = data;
    g_free(fits->heading);
    gpss_ranking_free(fits->ranking);
    gpss_sample_unref(fits->sample);
    g_ptr_array_unref(fits->notes);
}

void gpss_fits_unref(GpssFits *fits)
{
    g_atomic_rc_box_release_full(fits, clear);
}

const GpssCandidate *gpss_fits_get(const GpssFits *fits, guint index)
{
    return &g_array_index(fits->ranking->candidates, GpssCandidate, index);
}

guint gpss_fits_find(const GpssFits *fits, const char *name)
{
    for (guint i = 0; i < fits->ranking->candidates->len; i++)
        if (g_strcmp0(gpss_fits_get(fits, i)->name, name) == 0)
            return i;
    return 0;
}

const GpssCandidate *gpss_fits_find_tested(const GpssFits *fits, const char *name)
{
    const GpssCandidate *found = gpss_fits_get(fits, gpss_fits_find(fits, name));
    for (guint i = 0; !found->estimate.family && i < fits->ranking->candidates->len; i++)
        found = gpss_fits_get(fits, i);
    return found->estimate.family ? found : NULL;
}

char *gpss_fits_dup_answer(const GpssFits *fits, const GpssCandidate *candidate)
{
    GpssNumberText count = gpss_number_count(fits->ranking->data->n);
    bool is_first = candidate == gpss_fits_get(fits, 0);
    if (!candidate->estimate.family)
        return g_strdup_printf(is_first
                                   ? _("No distribution fits the values (%s). Use an empirical "
                                       "FUNCTION, which draws from the values themselves.")
                                   : _("An empirical FUNCTION draws from the values (%s) "
                                       "themselves, and never beyond them."),
                               count.text);
    return g_strdup_printf(is_first ? _("The best fit to the values (%s) is %s.")
                           : candidate->is_rejected
                               ? _("For these values (%s) the tests reject %s.")
                               : _("The values (%s) also fit %s, though it is not the best."),
                           count.text, candidate->operand);
}

static const char *judge(bool is_rejected)
{
    return is_rejected ? C_("fit", "rejected") : C_("fit", "fits");
}

GpssSheet *gpss_fits_tabulate_ranking(const GpssFits *fits)
{
    GpssSheet *sheet = gpss_sheet_new(_("Ranking of distributions"));
    gpss_sheet_add_column(sheet, "operand", C_("fit", "Operand"), NULL);
    gpss_sheet_add_column(sheet, "remark", _("Remark"), NULL);
    gpss_sheet_add_column(sheet, "delta_bic", "ΔBIC", NULL);
    gpss_sheet_add_column(sheet, "chi_square", "χ²", NULL);
    gpss_sheet_add_column(sheet, "chi_square_p", "p", NULL);
    gpss_sheet_add_column(sheet, "ks", "D", NULL);
    gpss_sheet_add_column(sheet, "ks_p", "p", NULL);
    double least = INFINITY;
    for (guint i = 0; i < fits->ranking->candidates->len; i++)
        least = fmin(least, gpss_fits_get(fits, i)->estimate.bic);
    for (guint i = 0; i < fits->ranking->candidates->len; i++) {
        const GpssCandidate *candidate = gpss_fits_get(fits, i);
        gpss_sheet_add_text(sheet, candidate->operand);
        gpss_sheet_add_text(sheet, candidate->estimate.family ? judge(candidate->is_rejected)
                                                              : C_("fit", "empirical"));
        gpss_sheet_add_number(sheet, candidate->estimate.bic - least, 1);
        gpss_sheet_add_number(sheet, candidate->goodness.chi_square, 1);
        gpss_sheet_add_number(sheet, candidate->goodness.chi_square_p, 3);
        gpss_sheet_add_number(sheet, candidate->goodness.distance, 4);
        gpss_sheet_add_number(sheet, candidate->goodness.distance_p, 3);
    }
    return sheet;
}

static void add_test(GpssSheet *sheet, const char *name, double statistic, double critical,
                     int decimals, double p_value)
{
    gpss_sheet_add_text(sheet, name);
    gpss_sheet_add_number(sheet, statistic, decimals);
    gpss_sheet_add_number(sheet, critical, decimals);
    gpss_sheet_add_number(sheet, p_value, 3);
    gpss_sheet_add_text(sheet, isnan(p_value) ? _("too few classes")
                                              : judge(p_value <= GPSS_TEST_LEVEL / 2));
}

GpssSheet *gpss_fits_tabulate_tests(const GpssCandidate *candidate)
{
    g_autofree char *title = g_strdup_printf(_("Tests of %s"), candidate->operand);
    GpssSheet *sheet = gpss_sheet_new(title);
    gpss_sheet_add_column(sheet, "test", C_("fit", "Test"), NULL);
    gpss_sheet_add_column(sheet, "statistic", C_("fit", "Statistic"), NULL);
    gpss_sheet_add_column(sheet, "critical", C_("fit", "Critical"), NULL);
    gpss_sheet_add_column(sheet, "p", "p", NULL);
    gpss_sheet_add_column(sheet, "remark", _("Remark"), NULL);
    const GpssGoodness *result = &candidate->goodness;
    add_test(sheet, _("Pearson, χ²"), result->chi_square, result->chi_square_critical, 2,
             result->chi_square_p);
    add_test(sheet, _("Kolmogorov-Smirnov, D"), result->distance, result->distance_critical, 4,
             result->distance_p);
    return sheet;
}

GpssSheet *gpss_fits_tabulate_classes(const GpssFits *fits, const GpssCandidate *candidate)
{
    g_autoptr(GArray) classes = gpss_fitted_list_classes(&candidate->exact, fits->ranking->data);
    GpssSheet *sheet = gpss_sheet_new(_("Chi-square test"));
    gpss_sheet_add_column(sheet, "over", C_("class limit", "Over"), NULL);
    gpss_sheet_add_column(sheet, "up_to", C_("class limit", "Up to"), NULL);
    gpss_sheet_add_column(sheet, "observed", _("Observed, O"), NULL);
    gpss_sheet_add_column(sheet, "expected", _("Expected, E"), NULL);
    gpss_sheet_add_column(sheet, "term", "(O − E)² / E", NULL);
    const GpssGrouped *data = fits->ranking->data;
    /* A limit lies halfway between two values, and may have any number of digits. */
    double scale = pow(10, fmax(1, 4 - floor(log10(data->sorted[data->n - 1] - data->sorted[0]))));
    for (guint i = 0; i < classes->len; i++) {
        const GpssMergedClass *class = &g_array_index(classes, GpssMergedClass, i);
        gpss_sheet_add_number(sheet, round(class->low * scale) / scale, -1);
        gpss_sheet_add_number(sheet, round(class->high * scale) / scale, -1);
        gpss_sheet_add_number(sheet, class->observed, 0);
        gpss_sheet_add_number(sheet, class->expected, 2);
        gpss_sheet_add_number(sheet, pow(class->observed - class->expected, 2) / class->expected,
                              3);
    }
    return sheet;
}

const char *gpss_fits_explain_tests(void)
{
    return _("The parameters were estimated from the same values, and the critical values allow "
             "for that. Each test has the level 0.025, so that together they reject a true "
             "distribution at most about once in 20 times.");
}
