#include "stats/fit/run-fit.h"

#include "base/error.h"
#include "base/i18n.h"

/* A die is uniform, and an exponential time that is cut to a whole number is geometric. */
static bool answers_to(const GpssCandidateFamily *family, const char *name)
{
    static const char *const relatives[][2] = {{"discrete-uniform", "uniform"},
                                               {"geometric", "exponential"},
                                               {"shifted-geometric", "exponential"}};
    for (gsize i = 0; i < G_N_ELEMENTS(relatives); i++) {
        if (g_str_equal(family->name, relatives[i][0]) && g_str_equal(name, relatives[i][1]))
            return true;
    }
    return g_str_equal(name, family->name) || g_str_equal(name, GPSS_FIT_BEST);
}

/* Whether any candidate answers to the name. */
static bool rank(GpssRunFit *fit, const GArray *tested, const char *name)
{
    g_clear_pointer(&fit->fits, gpss_fits_unref);
    fit->fits = gpss_fits_new((const double *)tested->data, tested->len, "", NULL, NULL);
    if (!fit->fits)
        return false;
    const GpssCandidateFamily *family = gpss_candidate_family_find(name);
    if (family && family->is_unranked)
        gpss_ranking_add_family(fit->fits->ranking, family);
    gpss_ranking_refit(fit->fits->ranking, fit->values);
    for (guint i = 0; !fit->chosen && i < fit->fits->ranking->candidates->len; i++) {
        if (answers_to(gpss_fits_get(fit->fits, i)->estimate.family, name))
            fit->chosen = gpss_fits_get(fit->fits, i);
    }
    return fit->chosen;
}

static void refuse(const GpssRunFit *fit, const char *name, GError **error)
{
    const GpssCandidateFamily *family = gpss_candidate_family_find(name);
    gpss_refuse(
        error, "%s",
        !fit->values
            ? _("No distribution can be fitted until there are 10 values, and they differ.")
        : family && family->is_discrete && !fit->values->is_whole
            ? _("This distribution cannot be fitted, because some values are not whole.")
        : fit->values->sorted[0] < 0
            ? _("This distribution cannot be fitted, because some values are negative.")
            : _("This distribution cannot have such values. Choose another, or the best fit."));
}

GpssRunFit *gpss_run_fit_new(const GpssSample *sample, const char *family, GError **error)
{
    g_autoptr(GpssRunFit) fit = g_new0(GpssRunFit, 1);
    g_autoptr(GArray) values = gpss_sequence_dup_values(gpss_sample_get_sequence(sample));
    if (gpss_ranking_check_values((const double *)values->data, values->len, NULL)) {
        fit->values = gpss_grouped_new((const double *)values->data, values->len);
        g_autoptr(GArray) apart = gpss_values_pick_independent(values);
        fit->is_tested = rank(fit, apart, family);
        if (!fit->is_tested && apart->len < values->len)
            rank(fit, values, family);
    }
    if (!fit->chosen) {
        refuse(fit, family, error);
        return NULL;
    }
    return g_steal_pointer(&fit);
}

void gpss_run_fit_free(GpssRunFit *fit)
{
    g_clear_pointer(&fit->values, gpss_grouped_free);
    g_clear_pointer(&fit->fits, gpss_fits_unref);
    g_free(fit);
}
