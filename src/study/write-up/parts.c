#include "study/write-up/parts.h"

#include "base/lists.h"
#include "study/baseline.h"

#include <math.h>

static void clear_formula(gpointer data)
{
    GpssStudyFormula *formula = data;
    g_free(formula->lead);
    g_free(formula->text);
}

GpssStudySection *gpss_section_new(const char *key, const char *title)
{
    GpssStudySection *section = g_new(GpssStudySection, 1);
    *section =
        (GpssStudySection){key, g_strdup(title), NULL, g_ptr_array_new_with_free_func(g_free),
                           gpss_array_new(sizeof(GpssStudyFormula), clear_formula)};
    return section;
}

void gpss_study_section_free(GpssStudySection *section)
{
    g_free(section->title);
    g_clear_pointer(&section->sheet, gpss_sheet_unref);
    g_ptr_array_unref(section->paragraphs);
    g_array_unref(section->formulas);
    g_free(section);
}

GpssSheet *gpss_section_add_sheet(GpssStudySection *section)
{
    section->sheet = gpss_sheet_new(section->title);
    return section->sheet;
}

void gpss_section_say(GpssStudySection *section, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(section->paragraphs, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void gpss_section_set_formula(GpssStudySection *section, const char *lead, const char *text)
{
    GpssStudyFormula formula = {section->paragraphs->len - 1, g_strconcat(lead, ":", NULL),
                                g_strdup(text)};
    g_array_append_val(section->formulas, formula);
}

void gpss_section_work_out(GpssStudySection *section, const char *lead, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    gpss_section_say(section, "%s: %s", lead, text);
    gpss_section_set_formula(section, lead, text);
}

char *gpss_write_title_at(const GpssStudyPlan *plan, const char *title, guint point)
{
    g_autofree char *name = gpss_study_plan_name_point(plan, point);
    return *name ? g_strdup_printf("%s (%s)", title, name) : g_strdup(title);
}

char *gpss_write_confidence(const GpssStudyPlan *plan)
{
    return g_strconcat(gpss_number_brief(100 * plan->study->confidence, 2).text, "%", NULL);
}

void gpss_write_warmup(GpssStudySection *section, const GpssStudyPlan *plan)
{
    if (plan->options->warmup > 0)
        gpss_section_say(section,
                         _("The warm-up is left out: each run resets its statistics at time %s."),
                         gpss_number_brief(plan->options->warmup, 9).text);
}

char *gpss_write_estimate(const GpssEstimate *estimate, int decimals)
{
    return g_strconcat(gpss_number_prose(estimate->mean, decimals).text,
                       isnan(estimate->half_width) ? NULL : " ± ",
                       gpss_number_prose(estimate->half_width, decimals).text, NULL);
}

int gpss_write_count_decimals(double value, int digits)
{
    return fabs(value) > 0 ? (int)CLAMP(digits - 1 - floor(log10(fabs(value))), 0, 12) : 0;
}

/* Enough for four digits of the greatest mean and two of the widest interval; and, within the
 * report's three decimals, for two of the narrowest. None for whole constants. */
int gpss_write_choose_decimals(const GpssStudyResults *results, guint measure)
{
    double greatest = 0, widest = 0;
    int decimals = 1;
    bool is_whole = results->plan->models[0].kinds[measure] == GPSS_MEASURE_FIXED;
    for (guint i = 0; i < results->plan->n_points; i++) {
        const GpssEstimate *estimate = &results->points[i].figures[measure].estimate;
        is_whole &= !(fabs(estimate->mean - round(estimate->mean)) > 0);
        greatest = fmax(greatest, fabs(estimate->mean));
        widest = fmax(widest, estimate->half_width);
        int wanted = estimate->half_width > 0 ? gpss_write_count_decimals(estimate->half_width, 2)
                                              : REPORT_DECIMALS;
        decimals = MAX(decimals, MIN(wanted, REPORT_DECIMALS));
    }
    int for_mean = gpss_write_count_decimals(greatest, 4);
    int for_interval = widest > 1e-9 * greatest ? gpss_write_count_decimals(widest, 2) : 0;
    return is_whole ? 0 : MAX(decimals, MAX(for_mean, for_interval));
}

static const char *get_label_name(const GpssStudyPlan *plan)
{
    return plan->study->variants ? plan->study->variants->label_name : NULL;
}

void gpss_write_point_columns(GpssSheet *sheet, const GpssStudyPlan *plan)
{
    if (plan->n_models > 1)
        gpss_sheet_add_column(sheet, "model", _("Model"), NULL);
    if (get_label_name(plan))
        gpss_sheet_add_column(sheet, get_label_name(plan), get_label_name(plan), NULL);
    for (guint i = 0; i < plan->columns->len; i++)
        gpss_sheet_add_column(sheet, plan->columns->pdata[i], plan->columns->pdata[i], NULL);
}

void gpss_write_point_cells(GpssSheet *sheet, const GpssStudyPlan *plan, guint point)
{
    if (plan->n_models > 1)
        gpss_sheet_add_text(sheet, gpss_study_plan_get_model(plan, point)->label);
    gpss_write_input_cells(sheet, plan, point);
}

void gpss_write_input_cells(GpssSheet *sheet, const GpssStudyPlan *plan, guint point)
{
    if (get_label_name(plan))
        gpss_sheet_add_text(sheet, gpss_study_plan_get_variant(plan, point));
    for (guint i = 0; i < plan->columns->len; i++)
        gpss_sheet_add_number(sheet, gpss_study_plan_get_values(plan, point)[i], -1);
}

void gpss_write_figure_cell(GpssSheet *sheet, const GpssStudyResults *results, guint point,
                            guint measure)
{
    bool has_value = results->points[point].figures[measure].estimate.count > 0;
    g_autofree char *figure = has_value ? gpss_study_write_figure(results, point, measure) : NULL;
    gpss_sheet_add_text(sheet, figure);
}

void gpss_write_measure_column(GpssSheet *sheet, const GpssStudyMeasure *measure,
                               const char *suffix, const char *heading, const char *caption)
{
    g_autofree char *key = g_strconcat(measure->name, suffix, NULL);
    gpss_sheet_add_column(sheet, key, heading, caption);
}

bool gpss_write_is_idle(const GpssStudyResults *results, guint measure)
{
    const GpssStudyPlan *plan = results->plan;
    bool is_idle = results->is_complete && plan->n_measures > FEW_MEASURES &&
                   (int)measure != plan->objective_measure &&
                   !gpss_study_measure_has_limits(gpss_study_plan_get_measure(plan, measure));
    for (guint i = 0; is_idle && i < plan->n_points; i++) {
        const GpssStudyFigure *figure = &results->points[i].figures[measure];
        is_idle = !(fabs(figure->estimate.mean) > 0 || figure->estimate.deviation > 0 ||
                    fabs(figure->theory) > 0);
    }
    return is_idle;
}

void gpss_write_idle_measures(GpssStudySection *section, const GpssStudyResults *results,
                              bool by_name)
{
    g_autoptr(GString) names = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < results->plan->n_measures; i++) {
        if (!gpss_write_is_idle(results, i))
            continue;
        gpss_list_append(names, "; ", "%s", gpss_study_plan_get_measure(results->plan, i)->name);
        count++;
    }
    if (count)
        gpss_section_say(section, _("Measures left out, as every run gave 0 or no value: %s."),
                         by_name ? names->str : gpss_number_count(count).text);
}

/* Or -1. */
static int find_point(const GpssStudyResults *results, const double *own)
{
    const GpssStudyPlan *plan = results->plan;
    guint n_columns = plan->columns->len;
    for (guint point = 0;
         n_columns && !plan->is_outdated && point < gpss_study_plan_count_cases(plan); point++) {
        const double *values = gpss_study_plan_get_values(plan, point);
        guint i = 0;
        while (i < n_columns && fabs(values[i] - own[i]) <= 1e-12 * fabs(own[i]))
            i++;
        if (i == n_columns && results->points[point].n_runs > 0)
            return (int)point;
    }
    return -1;
}

void gpss_write_figures_legend(GpssStudySection *section, const GpssStudyPlan *plan)
{
    g_autofree char *confidence = gpss_write_confidence(plan);
    gpss_section_say(section,
                     _("Each figure is a mean ± the half-width of its %s confidence interval."),
                     confidence);
    gpss_write_warmup(section, plan);
}

int gpss_write_find_baseline(const GpssStudyResults *results, bool *is_earlier)
{
    const GpssStudyPlan *plan = results->plan;
    const GpssModel *model = plan->models[0].model;
    double own[GPSS_STUDY_MAX_INPUTS] = {0}, earlier[GPSS_STUDY_MAX_INPUTS] = {0};
    for (guint i = 0; i < plan->columns->len; i++) {
        own[i] = gpss_study_read_own_value(model, plan->columns->pdata[i]);
        earlier[i] = gpss_study_get_earlier_value(plan->study, model, plan->columns->pdata[i]);
        if (isnan(earlier[i]))
            earlier[i] = own[i];
    }
    int now = find_point(results, own), before = find_point(results, earlier);
    *is_earlier = before >= 0 && before != now && before != results->best;
    return *is_earlier ? before : now;
}
