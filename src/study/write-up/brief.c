/* Short tables, for the document of a study with many measures. */
#include "base/lists.h"
#include "study/analysis.h"
#include "study/write-up/parts.h"
#include "study/write-up/remarks.h"

#include <math.h>

enum {
    FEW_POINTS = 8,
    FEW_FAILURES = 8,
};

static bool shows_only_deciding(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    return results->best >= 0 && plan->n_points > FEW_POINTS && plan->n_measures > FEW_MEASURES &&
           (plan->objective_measure >= 0 || gpss_study_has_limits(plan->study));
}

/* A row for each measure, and a column for each of those points, whose headings it has. */
static void list_measures(GpssStudySection *section, const GpssStudyResults *results,
                          const guint *points, const char *const *headings, guint count)
{
    GpssSheet *sheet = gpss_section_add_sheet(section);
    gpss_sheet_add_column(sheet, "measure", _("Measure"), NULL);
    for (guint i = 0; i < count; i++)
        gpss_sheet_add_column(sheet, headings[i], headings[i], NULL);
    for (guint measure = 0; measure < results->plan->n_measures; measure++) {
        if (gpss_write_is_idle(results, measure))
            continue;
        gpss_sheet_add_text(sheet, gpss_study_plan_get_measure(results->plan, measure)->name);
        for (guint i = 0; i < count; i++)
            gpss_write_figure_cell(sheet, results, points[i], measure);
    }
    gpss_sheet_add_text(sheet, C_("how many", "Runs"));
    for (guint i = 0; i < count; i++)
        gpss_sheet_add_text(sheet, gpss_number_count(results->points[points[i]].n_runs).text);
    gpss_write_figures_legend(section, results->plan);
    gpss_write_idle_measures(section, results, true);
}

GpssStudySection *gpss_study_write_best_means(const GpssStudyResults *results)
{
    if (results->best < 0)
        return NULL;
    GpssStudySection *section = gpss_section_new("best", _("Measures at the best point"));
    bool is_earlier;
    int own = gpss_write_find_baseline(results, &is_earlier);
    list_measures(section, results, (guint[]){(guint)results->best, (guint)own},
                  (const char *[]){_("The best point"), is_earlier ? _("The earlier values")
                                                                   : _("The model as written")},
                  own >= 0 && own != results->best ? 2 : 1);
    return section;
}

static bool is_shown(const GpssStudyResults *results, guint measure)
{
    if (!shows_only_deciding(results))
        return !gpss_write_is_idle(results, measure);
    return (int)measure == results->plan->objective_measure ||
           gpss_study_measure_has_limits(gpss_study_plan_get_measure(results->plan, measure));
}

GpssStudySection *gpss_study_write_means(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    GpssStudySection *section = gpss_section_new("means", _("Results of the study"));
    GpssSheet *sheet = gpss_section_add_sheet(section);
    GpssRemarkColumn column = {gpss_write_has_remarks(results) ? sheet : NULL,
                               GPSS_REMARKS_IN_WORDS};
    gpss_write_point_columns(sheet, plan);
    gpss_sheet_add_column(sheet, "runs", C_("how many", "Runs"), NULL);
    g_autoptr(GArray) measures = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < plan->n_measures; i++) {
        const GpssStudyMeasure *measure = gpss_study_plan_get_measure(plan, i);
        if (is_shown(results, i)) {
            g_array_append_val(measures, i);
            gpss_write_measure_column(sheet, measure, "_mean", measure->name, NULL);
        }
    }
    gpss_remarks_add_column(&column, GPSS_REMARKS_IN_WORDS);
    for (guint point = 0; point < plan->n_points; point++) {
        gpss_write_point_cells(sheet, plan, point);
        gpss_sheet_add_number(sheet, results->points[point].n_runs, 0);
        for (guint i = 0; i < measures->len; i++)
            gpss_write_figure_cell(sheet, results, point, g_array_index(measures, guint, i));
        GpssRemarks remarks = gpss_remarks_on_point(results, point);
        gpss_remarks_add_cell(&column, GPSS_REMARKS_IN_WORDS, &remarks);
    }
    gpss_write_figures_legend(section, plan);
    if (shows_only_deciding(results))
        gpss_section_say(section, _("Only the objective and the measures with limits are shown. "
                                    "An export to XLSX has the rest."));
    else
        gpss_write_idle_measures(section, results, true);
    return section;
}

/* Returns whether every effect has its F. */
static bool add_effects(GpssSheet *sheet, const GpssStudyPlan *plan, const char *measure,
                        const GpssRepeatedAnova *anova)
{
    bool is_full = true;
    for (guint i = 0; i < anova->terms->len; i++) {
        const GpssRepeatedTerm *term = &g_array_index(anova->terms, GpssRepeatedTerm, i);
        g_autofree char *source = gpss_write_name_source(plan, term->factors);
        bool has_f = term->test.error_sum_of_squares > 0;
        is_full &= has_f;
        gpss_sheet_add_text(sheet, measure);
        gpss_sheet_add_text(sheet, source);
        gpss_sheet_add_number(sheet, has_f ? term->test.f : NAN, 3);
        gpss_sheet_add_number(sheet, has_f ? term->test.critical_f : NAN, 3);
        gpss_sheet_add_text(sheet, gpss_f_test_rejects(&term->test) ? _("significant")
                                                                    : _("not significant"));
    }
    return is_full;
}

GpssStudySection *gpss_study_write_effects(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    GpssStudySection *section =
        gpss_section_new("effects", _("Analysis of variance of all the measures"));
    GpssSheet *sheet = gpss_section_add_sheet(section);
    gpss_sheet_add_column(sheet, "measure", _("Measure"), NULL);
    gpss_sheet_add_column(sheet, "source", _("Source of variance"), NULL);
    gpss_sheet_add_column(sheet, "f", "F", NULL);
    gpss_sheet_add_column(sheet, "critical_f", _("Critical F (5%)"), NULL);
    gpss_sheet_add_column(sheet, "remark", _("Remark"), NULL);
    bool is_full = true;
    for (guint i = 0; i < plan->n_measures; i++) {
        if (gpss_write_is_idle(results, i))
            continue;
        const char *name = gpss_study_plan_get_measure(plan, i)->name;
        g_autoptr(GError) error = NULL;
        g_autoptr(GpssRepeatedAnova) anova = gpss_study_analyse_variance(results, i, &error);
        if (anova)
            is_full &= add_effects(sheet, plan, name, anova);
        else
            gpss_section_say(section, "%s: %s", name, error->message);
    }
    if (!is_full)
        gpss_section_say(section, _("F is left empty where the effect is the same in every run."));
    if (plan->study->wants_anova)
        gpss_section_say(section, _("An export to XLSX has the sums of squares."));
    gpss_write_idle_measures(section, results, false);
    return section;
}

/* Failures that have the same message at the same line. */
typedef struct {
    const GpssStudyFailure *first;
    guint count;
    bool has_measure[GPSS_STUDY_MAX_MEASURES];
} Cause;

static GPtrArray *list_causes(const GArray *failures)
{
    GPtrArray *causes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < failures->len; i++) {
        const GpssStudyFailure *failure = &g_array_index(failures, GpssStudyFailure, i);
        char *key =
            g_strdup_printf("%d %d %s", failure->measure < 0, failure->span.line, failure->message);
        Cause *cause = g_hash_table_lookup(known, key);
        if (!cause)
            g_ptr_array_add(causes, cause = g_memdup2(&(Cause){failure}, sizeof *cause));
        g_hash_table_insert(known, key, cause);
        cause->count++;
        if (failure->measure >= 0)
            cause->has_measure[failure->measure] = true;
    }
    return causes;
}

GpssStudySection *gpss_study_write_brief_failures(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    if (results->failures->len <= FEW_FAILURES)
        return gpss_study_write_failures(results);
    GpssStudySection *section = gpss_section_new("failures", _("Failures, by their cause"));
    GpssSheet *sheet = gpss_section_add_sheet(section);
    gpss_sheet_add_column(sheet, "message", _("Cause"), NULL);
    gpss_sheet_add_column(sheet, "measure", _("Measure"), NULL);
    gpss_sheet_add_column(sheet, "line", _("Line"), NULL);
    gpss_sheet_add_column(sheet, "count", C_("of failures", "Times"), NULL);
    gpss_sheet_add_column(sheet, "point", C_("of failures", "First at"), NULL);
    g_autoptr(GPtrArray) causes = list_causes(results->failures);
    for (guint i = 0; i < causes->len; i++) {
        const Cause *cause = causes->pdata[i];
        const GpssStudyFailure *first = cause->first;
        g_autoptr(GString) measures = g_string_new(NULL);
        for (guint k = 0; k < plan->n_measures; k++)
            if (cause->has_measure[k])
                gpss_list_append(measures, "; ", "%s", gpss_study_plan_get_measure(plan, k)->name);
        g_autofree char *point = gpss_study_plan_name_point(plan, first->point);
        gpss_sheet_add_text(sheet, first->message);
        gpss_sheet_add_text(sheet, measures->str);
        gpss_sheet_add_number(sheet, first->span.line ? (double)first->span.line : NAN, 0);
        gpss_sheet_add_number(sheet, cause->count, 0);
        gpss_sheet_add_text(sheet, point);
    }
    return section;
}
