/* The paired comparison, the analysis of variance and the regression, with verdicts in words. */
#include "base/lists.h"
#include "study/analysis.h"
#include "study/write-up/parts.h"

#include <math.h>

static void say_difference(GpssStudySection *section, const char *measure,
                           const GpssEstimate *difference, int decimals)
{
    GpssEstimate size = *difference;
    size.mean = fabs(size.mean);
    g_autofree char *amount = gpss_write_estimate(&size, decimals);
    if (difference->count < 2)
        gpss_section_say(section, _("%s: an interval needs at least two runs."), measure);
    else if (!gpss_estimate_excludes_zero(difference))
        gpss_section_say(section, _("%s: no detectable difference, as the interval holds zero."),
                         measure);
    else
        gpss_section_say(section,
                         difference->mean > 0 ? _("%s is greater at A than at B, by %s.")
                                              : _("%s is less at A than at B, by %s."),
                         measure, amount);
}

/* In place of a sentence, where the measures are many. */
static const char *get_verdict(const GpssEstimate *difference)
{
    if (difference->count < 2)
        return NULL;
    return !gpss_estimate_excludes_zero(difference) ? "A\u00a0≈\u00a0B"
           : difference->mean > 0                   ? "A\u00a0>\u00a0B"
                                                    : "A\u00a0<\u00a0B";
}

GpssStudySection *gpss_study_write_comparison(const GpssStudyResults *results, guint a, guint b)
{
    const GpssStudyPlan *plan = results->plan;
    GpssStudySection *section = gpss_section_new("comparison", _("Paired comparison"));
    if (a == b) {
        gpss_section_say(section, _("A comparison needs two different points, from 1 to %u."),
                         plan->n_points);
        return section;
    }
    g_autofree char *name_a = gpss_study_plan_name_point(plan, a);
    g_autofree char *name_b = gpss_study_plan_name_point(plan, b);
    gpss_section_say(section,
                     _("A is %s; B is %s. Each pair of runs shares its random numbers, and the "
                       "interval is that of the differences within the pairs."),
                     name_a, name_b);
    GpssSheet *sheet = gpss_section_add_sheet(section);
    gpss_sheet_add_column(sheet, "measure", _("Measure"), NULL);
    gpss_sheet_add_column(sheet, "a", "A", NULL);
    gpss_sheet_add_column(sheet, "b", "B", NULL);
    gpss_sheet_add_column(sheet, "pairs", _("Pairs"), NULL);
    gpss_sheet_add_column(sheet, "difference", "A − B", NULL);
    gpss_sheet_add_column(sheet, "sd", "s", DEVIATION_CAPTION);
    gpss_sheet_add_column(sheet, "low", C_("band of values", "From"), NULL);
    gpss_sheet_add_column(sheet, "high", C_("band of values", "To"), NULL);
    bool has_many = plan->n_measures > FEW_MEASURES;
    if (has_many)
        gpss_sheet_add_column(sheet, "remark", _("Remark"), NULL);
    for (guint i = 0; i < plan->study->measures->len; i++) {
        if (gpss_write_is_idle(results, i))
            continue;
        const char *name = gpss_study_plan_get_measure(plan, i)->name;
        GpssEstimate difference = gpss_study_results_compare(results, a, b, i);
        int decimals = MAX(gpss_write_choose_decimals(results, i),
                           gpss_write_count_decimals(difference.half_width, 2));
        gpss_sheet_add_text(sheet, name);
        gpss_sheet_add_number(sheet, results->points[a].figures[i].estimate.mean, decimals);
        gpss_sheet_add_number(sheet, results->points[b].figures[i].estimate.mean, decimals);
        gpss_sheet_add_number(sheet, difference.count, 0);
        gpss_sheet_add_number(sheet, difference.mean, decimals);
        gpss_sheet_add_number(sheet, difference.deviation, decimals);
        gpss_sheet_add_number(sheet, difference.mean - difference.half_width, decimals);
        gpss_sheet_add_number(sheet, difference.mean + difference.half_width, decimals);
        if (has_many)
            gpss_sheet_add_text(sheet, get_verdict(&difference));
        else
            say_difference(section, name, &difference, decimals);
    }
    if (has_many)
        gpss_section_say(section,
                         _("A ≈ B means no detectable difference, as the interval holds zero."));
    gpss_write_idle_measures(section, results, false);
    return section;
}

char *gpss_write_name_source(const GpssStudyPlan *plan, uint32_t term)
{
    g_autoptr(GArray) factors = gpss_study_list_varied_factors(plan);
    GString *name = g_string_new(NULL);
    for (guint i = 0; i < factors->len; i++) {
        if (term >> i & 1)
            gpss_list_append(
                name, " × ", "%s",
                gpss_study_plan_get_factor(plan, g_array_index(factors, guint, i))->name);
    }
    return g_string_free(name, FALSE);
}

/* `test` is NULL for a source that is not tested. */
static void add_source(GpssSheet *sheet, const char *name, double sum_of_squares, int32_t degrees,
                       const GpssFTest *test, int decimals)
{
    gpss_sheet_add_text(sheet, name);
    gpss_sheet_add_number(sheet, sum_of_squares, decimals);
    gpss_sheet_add_number(sheet, degrees, 0);
    gpss_sheet_add_number(sheet, sum_of_squares / degrees, decimals);
    bool has_f = test && test->error_sum_of_squares > 0;
    gpss_sheet_add_number(sheet, has_f ? test->f : NAN, 3);
    gpss_sheet_add_number(sheet, has_f ? test->critical_f : NAN, 3);
}

static void say_effect(GpssStudySection *section, const char *source, const char *measure,
                       const GpssRepeatedTerm *term)
{
    GpssNumberText f = gpss_number_prose(term->test.f, 3);
    GpssNumberText critical = gpss_number_prose(term->test.critical_f, 3);
    bool matters = gpss_f_test_rejects(&term->test);
    if (term->test.error_sum_of_squares == 0)
        gpss_section_say(section,
                         matters ? _("%s affects %s, and by exactly as much in every run.")
                                 : _("%s has no detectable effect on %s: it changed no run."),
                         source, measure);
    else if (term->factors & (term->factors - 1))
        gpss_section_say(section,
                         matters ? _("The interaction %s affects %s: F = %s is above the critical "
                                     "%s. The effect of one factor depends on another.")
                                 : _("The interaction %s has no detectable effect on %s: F = %s is "
                                     "not above the critical %s."),
                         source, measure, f.text, critical.text);
    else
        gpss_section_say(section,
                         matters ? _("%s affects %s: F = %s is above the critical %s.")
                                 : _("%s has no detectable effect on %s: F = %s is not above the "
                                     "critical %s."),
                         source, measure, f.text, critical.text);
}

/* Enough for three digits of the least error. */
static int choose_anova_decimals(const GpssRepeatedAnova *anova)
{
    int decimals = REPORT_DECIMALS;
    for (guint i = 0; i < anova->terms->len; i++) {
        const GpssFTest *test = &g_array_index(anova->terms, GpssRepeatedTerm, i).test;
        decimals =
            MAX(decimals,
                gpss_write_count_decimals(test->error_sum_of_squares / test->error_degrees, 3));
    }
    return decimals;
}

static GpssStudySection *write_anova(const GpssStudyResults *results, guint measure, bool explains)
{
    const char *name = gpss_study_plan_get_measure(results->plan, measure)->name;
    g_autofree char *title = g_strdup_printf(_("Analysis of variance: %s"), name);
    GpssStudySection *section = gpss_section_new("anova", title);
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssRepeatedAnova) anova = gpss_study_analyse_variance(results, measure, &error);
    if (!anova) {
        gpss_section_say(section, "%s", error->message);
        return section;
    }
    GpssSheet *sheet = gpss_section_add_sheet(section);
    gpss_sheet_add_column(sheet, "source", _("Source of variance"), NULL);
    gpss_sheet_add_column(sheet, "sum_of_squares", _("Sum of squares"), NULL);
    gpss_sheet_add_column(sheet, "degrees", _("Degrees of freedom"), NULL);
    gpss_sheet_add_column(sheet, "mean_square", _("Mean square"), NULL);
    gpss_sheet_add_column(sheet, "f", "F", NULL);
    gpss_sheet_add_column(sheet, "critical_f", _("Critical F (5%)"), NULL);
    int decimals = choose_anova_decimals(anova);
    for (guint i = 0; i < anova->terms->len; i++) {
        const GpssRepeatedTerm *term = &g_array_index(anova->terms, GpssRepeatedTerm, i);
        const GpssFTest *test = &term->test;
        g_autofree char *source = gpss_write_name_source(results->plan, term->factors);
        g_autofree char *its_error =
            g_strdup_printf(C_("source of variance", "Error (%s)"), source);
        add_source(sheet, source, test->sum_of_squares, test->degrees, test, decimals);
        add_source(sheet, its_error, test->error_sum_of_squares, test->error_degrees, NULL,
                   decimals);
        say_effect(section, source, name, term);
    }
    add_source(sheet, C_("source of variance", "Between runs"), anova->runs_sum_of_squares,
               anova->n_runs - 1, NULL, decimals);
    add_source(sheet, C_("source of variance", "Total"), anova->total_sum_of_squares,
               anova->total_degrees, NULL, decimals);
    if (explains)
        gpss_section_say(section,
                         _("The points share their random numbers, so each effect is tested "
                           "against how it differs from run to run. The critical F has "
                           "Huynh and Feldt's correction."));
    gpss_section_say(section, _("Runs used at each point: %u."), (guint)anova->n_runs);
    return section;
}

GpssStudySection *gpss_study_write_anova(const GpssStudyResults *results, guint measure)
{
    return write_anova(results, measure, true);
}

GpssStudySection *gpss_study_write_nth_anova(const GpssStudyResults *results, guint measure)
{
    return write_anova(results, measure, measure == 0);
}

/* Empty for the constant. */
static char *name_term(const GpssStudyPlan *plan, const GpssRegressionTerm *term)
{
    const char *first = term->first < 0 ? "" : plan->columns->pdata[term->first];
    if (term->second < 0)
        return g_strdup(first);
    return term->first == term->second
               ? g_strconcat(first, "²", NULL)
               : g_strconcat(first, " · ", plan->columns->pdata[term->second], NULL);
}

static void add_term(GpssSheet *sheet, GString *equation, const char *name,
                     const GpssEstimate *coefficient)
{
    /* Six digits, since the terms of a polynomial largely cancel. */
    int decimals = gpss_write_count_decimals(coefficient->mean, 6);
    gpss_sheet_add_text(sheet, *name ? name : _("Constant term"));
    gpss_sheet_add_number(sheet, coefficient->mean, decimals);
    gpss_sheet_add_number(sheet, coefficient->half_width, decimals);
    /* What rounding leaves of an exact zero shows as 0. */
    bool is_zero = fabs(coefficient->mean) < pow(10, -decimals);
    bool counts = !is_zero && gpss_estimate_excludes_zero(coefficient);
    gpss_sheet_add_text(sheet, counts ? _("significant") : _("not significant"));
    if (*name)
        g_string_append_printf(equation, " %s %s · %s",
                               coefficient->mean < 0 && !is_zero ? "−" : "+",
                               gpss_number_brief(fabs(coefficient->mean), decimals).text, name);
    else
        g_string_append(equation, gpss_number_brief(coefficient->mean, decimals).text);
}

/* Says why the equation is not to be used, if it is not. */
static bool refuse_equation(GpssStudySection *section, const GpssStudyResults *results,
                            guint measure, const GpssRegression *fit, int32_t degree)
{
    const GpssFTest *test = &fit->lack_of_fit;
    double outside;
    if (isinf(test->f))
        gpss_section_say(section,
                         _("The equation does not fit: every run leaves it in the same way."));
    else if (gpss_f_test_rejects(test))
        gpss_section_say(
            section,
            _("The equation does not fit: for lack of fit, F = %s is above the critical %s."),
            gpss_number_prose(test->f, 3).text, gpss_number_prose(test->critical_f, 3).text);
    else if (gpss_study_regression_strays(results, measure, fit, &outside))
        gpss_section_say(section,
                         _("The equation does not fit: it reaches %s within the values studied, "
                           "though every run gave from 0 to 1."),
                         gpss_number_prose(outside, 3).text);
    else
        return false;
    gpss_section_say(
        section, "%s",
        degree < 2
            ? _("No formula is offered. Try the second degree, or a narrower range of the inputs.")
            : _("No formula is offered. Try a narrower range of the inputs."));
    return true;
}

GpssStudySection *gpss_study_write_regression(const GpssStudyResults *results, guint model,
                                              guint measure, int32_t degree)
{
    const GpssStudyPlan *plan = results->plan;
    const char *name = gpss_study_plan_get_measure(plan, measure)->name;
    g_autofree char *subject = plan->n_models > 1
                                   ? g_strdup_printf("%s (%s)", name, plan->models[model].label)
                                   : g_strdup(name);
    g_autofree char *title = g_strdup_printf(_("Regression: %s"), subject);
    GpssStudySection *section = gpss_section_new("regression", title);
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssRegression) fit =
        gpss_study_fit_regression(results, model, measure, degree, &error);
    if (!fit) {
        gpss_section_say(section, "%s", error->message);
        return section;
    }
    if (refuse_equation(section, results, measure, fit, degree))
        return section;
    GpssSheet *sheet = gpss_section_add_sheet(section);
    gpss_sheet_add_column(sheet, "term", C_("of an equation", "Term"), NULL);
    gpss_sheet_add_column(sheet, "coefficient", _("Coefficient"), NULL);
    gpss_sheet_add_column(sheet, "half_width", "±", HALF_WIDTH_CAPTION);
    gpss_sheet_add_column(sheet, "remark", _("Remark"), NULL);
    g_autoptr(GString) equation = g_string_new(NULL);
    for (guint i = 0; i < fit->terms->len; i++) {
        const GpssRegressionTerm *term = &g_array_index(fit->terms, GpssRegressionTerm, i);
        g_autofree char *term_name = name_term(plan, term);
        add_term(sheet, equation, term_name, &term->coefficient);
    }
    gpss_section_say(section, "%s = %s", name, equation->str);
    g_autofree char *lead = g_strdup_printf(_("The equation, in which y is %s"), name);
    gpss_section_set_formula(section, lead, g_string_prepend(equation, "y = ")->str);
    if (fit->terms->len == gpss_study_plan_count_cases(plan))
        gpss_section_say(section, _("The equation has as many terms as there are points, so it "
                                    "passes through them all. Add points to test its form."));
    else if (!isnan(fit->r_squared))
        gpss_section_say(section,
                         _("R² = %s is the share of the variation between the points' means that "
                           "the equation explains. It holds only within the values studied."),
                         gpss_number_prose(fit->r_squared, 4).text);
    if (fit->lack_of_fit.error_sum_of_squares > 0)
        gpss_section_say(section,
                         _("No lack of fit is detectable: F = %s is not above the critical %s."),
                         gpss_number_prose(fit->lack_of_fit.f, 3).text,
                         gpss_number_prose(fit->lack_of_fit.critical_f, 3).text);
    return section;
}
