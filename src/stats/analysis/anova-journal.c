/* PLUS's ANOVA. Its tables are GPSS World's, and like the classic report are not translated. */
#include "base/i18n.h"
#include "base/number.h"
#include "stats/analysis/anova.h"
#include "stats/analysis/columns.h"

#include <math.h>

enum {
    RULE_LENGTH = 79
};

#define FIXED(value) gpss_number_fixed(value, 3).text

static void write_rule(GString *journal)
{
    g_autofree char *rule = g_strnfill(RULE_LENGTH, '_');
    g_string_append_printf(journal, "%s\n", rule);
}

static void write_term(GString *journal, const GpssAnovaTerm *term)
{
    g_autofree char *name = gpss_anova_name_term(term->factors);
    g_string_append_printf(journal, "%s\t%s\t%d", name, FIXED(term->sum_of_squares), term->degrees);
    if (term->degrees)
        g_string_append_printf(journal, "\t%s", FIXED(term->mean_square));
    if (!isnan(term->f))
        g_string_append_printf(journal, "\t%s\t%s", FIXED(term->f), FIXED(term->critical_f));
    g_string_append_c(journal, '\n');
}

static void write_variances(GString *journal, const GpssAnova *anova)
{
    g_string_append(journal, "ANOVA\n");
    write_rule(journal);
    g_string_append(journal, "Source of\tSum of\tDegrees of\tMean Square\tF\tCritical Value\n"
                             "Variance\tSquares\tFreedom\t\t\tof F (p=.05)\n");
    write_rule(journal);
    for (guint i = 0; i < anova->terms->len; i++)
        write_term(journal, &g_array_index(anova->terms, GpssAnovaTerm, i));
    write_rule(journal);
    g_string_append_printf(journal, "Error\t%s\t%d\t%s\nTotal\t%s\t%d\n",
                           FIXED(anova->error_sum_of_squares), anova->error_degrees,
                           FIXED(anova->standard_error * anova->standard_error),
                           FIXED(anova->total_sum_of_squares), anova->n_runs - 1);
    write_rule(journal);
}

static void write_cells(GString *journal, const GpssAnova *anova, bool two_standard_errors)
{
    write_rule(journal);
    g_string_append(journal, "Treatment Level\tCount\tMean\tMinimum\tMaximum\t95% C.I. (SE)\n");
    for (int32_t factor = 0; factor < anova->n_factors; factor++)
        g_string_append_printf(journal, factor ? " %c" : "%c", 'A' + factor);
    g_string_append_c(journal, '\n');
    write_rule(journal);
    for (guint i = 0; i < anova->cells->len; i++) {
        const GpssAnovaCell *cell = &g_array_index(anova->cells, GpssAnovaCell, i);
        for (int32_t factor = 0; factor < anova->n_factors; factor++)
            g_string_append_printf(journal, factor ? " %d" : "%d", cell->levels[factor]);
        g_string_append_printf(journal, "\t%d\t%s\t%s\t%s", cell->count, FIXED(cell->mean),
                               FIXED(cell->minimum), FIXED(cell->maximum));
        double half_width =
            two_standard_errors ? 2 * anova->standard_error / sqrt(cell->count) : cell->half_width;
        if (!isnan(cell->half_width))
            g_string_append_printf(journal, "\t( %s, %s )", FIXED(cell->mean - half_width),
                                   FIXED(cell->mean + half_width));
        g_string_append_c(journal, '\n');
    }
    write_rule(journal);
}

static const char *explain_missing_f(const GpssAnova *anova)
{
    if (!anova->error_degrees)
        return _("There is no F: no degrees of freedom are left for the error. Add replicates, or "
                 "leave out interactions.");
    if (!anova->is_orthogonal)
        return _("There is no F: the design is not orthogonal. Run every combination of levels "
                 "equally often.");
    return anova->standard_error > 0
               ? NULL
               : _("There is no F: the replicates do not differ. Give each run its own seeds.");
}

bool gpss_procedure_anova(const GpssGrid *results, int32_t replicate_dimension,
                          int32_t interaction_order, bool two_standard_errors,
                          double *standard_error, GArray *residuals, GString *journal,
                          GError **error)
{
    g_autoptr(GpssAnova) anova =
        gpss_anova_new(results, replicate_dimension, interaction_order, error);
    if (!anova)
        return false;
    g_autoptr(GString) variances = g_string_new(NULL), cells = g_string_new(NULL);
    write_variances(variances, anova);
    write_cells(cells, anova, two_standard_errors);
    gpss_append_in_columns(journal, variances->str);
    gpss_append_in_columns(journal, cells->str);
    if (explain_missing_f(anova))
        g_string_append_printf(journal, "%s\n", explain_missing_f(anova));
    *standard_error = anova->standard_error;
    g_array_append_vals(residuals, anova->residuals->data, anova->residuals->len);
    return true;
}
