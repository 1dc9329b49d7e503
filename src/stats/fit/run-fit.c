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

static GpssFits *rank(const GArray *values, const char *name)
{
    GpssFits *fits = gpss_fits_new((const double *)values->data, values->len, "", NULL, NULL);
    const GpssCandidateFamily *family = gpss_candidate_family_find(name);
    if (fits && family && family->is_unranked)
        gpss_ranking_add_family(fits->ranking, family);
    return fits;
}

/* The best of those that answer to the name and can also have the values that were not ranked. */
static const GpssCandidate *choose(GpssRunFit *fit, const GpssFits *ranked, const char *name)
{
    for (guint i = 0; ranked && i < ranked->ranking->candidates->len; i++) {
        const GpssCandidate *candidate = gpss_fits_get(ranked, i);
        const GpssCandidateFamily *family = candidate->estimate.family;
        if (family && answers_to(family, name) &&
            gpss_candidate_fit(family, fit->values, &fit->fitted))
            return candidate;
    }
    return NULL;
}

static void refuse(const GpssRunFit *fit, const char *name, GError **error)
{
    const GpssCandidateFamily *family = gpss_candidate_family_find(name);
    g_set_error_literal(
        error, GPSS_ERROR, GPSS_ERROR_USAGE,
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
        fit->independent = rank(apart, family);
        fit->tested = choose(fit, fit->independent, family);
        g_autoptr(GpssFits) all =
            fit->tested || apart->len == values->len ? NULL : rank(values, family);
        choose(fit, all, family);
    }
    if (!fit->fitted.operand) {
        refuse(fit, family, error);
        return NULL;
    }
    fit->fitted.is_rejected = fit->tested && fit->tested->is_rejected;
    return g_steal_pointer(&fit);
}

void gpss_run_fit_free(GpssRunFit *fit)
{
    g_clear_pointer(&fit->values, gpss_grouped_free);
    gpss_candidate_clear(&fit->fitted);
    g_clear_pointer(&fit->independent, gpss_fits_unref);
    g_free(fit);
}
