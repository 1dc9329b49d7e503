/* The tables that have a row for each point. */
#include "study/theory.h"
#include "study/write-up/parts.h"
#include "study/write-up/remarks.h"

#include <math.h>

enum {
    MOST_LEADERS = 6,
    MOST_LEADERS_MEASURES = 2, /* of more, only the objective and those with limits are listed */
};

static void choose_decimals(const GpssStudyResults *results, int decimals[GPSS_STUDY_MAX_MEASURES])
{
    for (guint i = 0; i < results->plan->study->measures->len; i++)
        decimals[i] = gpss_write_choose_decimals(results, i);
}

/* Models or variants alone are told apart by their own column. */
static bool numbers_points(const GpssStudyPlan *plan)
{
    const GpssVariants *variants = plan->study->variants;
    return plan->study->inputs->len || (variants && (plan->n_models > 1 || !variants->label_name));
}

static bool decides_best(const GpssStudyPlan *plan, guint measure)
{
    return (int)measure == plan->objective_measure ||
           gpss_study_measure_has_limits(gpss_study_plan_get_measure(plan, measure));
}

/* A panel shows only the first few columns, so there the measures that decide come first. */
static void order_measures(const GpssStudyPlan *plan, GpssRemarkForm form,
                           guint order[GPSS_STUDY_MAX_MEASURES])
{
    guint count = 0;
    for (int leads = 1; leads >= 0; leads--) {
        for (guint i = 0; i < plan->study->measures->len; i++)
            if ((form == GPSS_REMARKS_IN_SIGNS && decides_best(plan, i)) == leads)
                order[count++] = i;
    }
}

static void add_result_columns(GpssSheet *sheet, const GpssStudyPlan *plan, GpssRemarkForm form,
                               const guint *order)
{
    bool is_narrow = form == GPSS_REMARKS_IN_SIGNS;
    if (numbers_points(plan))
        gpss_sheet_add_column(sheet, "point", C_("number of a row", "No."), NULL);
    gpss_write_point_columns(sheet, plan);
    gpss_sheet_add_column(sheet, "runs", C_("how many", "Runs"), NULL);
    for (guint place = 0; place < plan->study->measures->len; place++) {
        guint i = order[place];
        const GpssStudyMeasure *measure = gpss_study_plan_get_measure(plan, i);
        gpss_write_measure_column(sheet, measure, "_mean", measure->name, NULL);
        gpss_write_measure_column(sheet, measure, "_sd", "s", is_narrow ? NULL : DEVIATION_CAPTION);
        gpss_write_measure_column(sheet, measure, "_half_width", "±",
                                  is_narrow ? NULL : HALF_WIDTH_CAPTION);
        if (gpss_study_has_theory(plan, i))
            gpss_write_measure_column(sheet, measure, "_theory", _("Theory"), NULL);
    }
}

static void add_result_cells(GpssSheet *sheet, const GpssStudyResults *results, guint point,
                             const guint *order, const int *decimals)
{
    const GpssStudyPlan *plan = results->plan;
    if (numbers_points(plan))
        gpss_sheet_add_number(sheet, point + 1, 0);
    gpss_write_point_cells(sheet, plan, point);
    gpss_sheet_add_number(sheet, results->points[point].n_runs, 0);
    for (guint place = 0; place < plan->study->measures->len; place++) {
        guint i = order[place];
        const GpssStudyFigure *figure = &results->points[point].figures[i];
        gpss_sheet_add_number(sheet, figure->estimate.mean, decimals[i]);
        gpss_sheet_add_number(sheet, figure->estimate.deviation, decimals[i]);
        gpss_sheet_add_number(sheet, figure->estimate.half_width, decimals[i]);
        if (gpss_study_has_theory(plan, i))
            gpss_sheet_add_number(sheet, figure->theory, decimals[i]);
    }
}

/* Decided by the plan where it can be, so that the columns stay put while the runs come in. */
bool gpss_write_has_remarks(const GpssStudyResults *results)
{
    const GpssStudy *study = results->plan->study;
    bool found = gpss_study_has_limits(study) || study->goal != GPSS_GOAL_NONE ||
                 study->system != GPSS_SYSTEM_NONE;
    for (guint i = 0; !found && i < results->plan->n_points; i++)
        found = results->points[i].n_failed || results->points[i].lacks_precision ||
                gpss_study_point_grows(&results->points[i]);
    return found;
}

static void list_points(GpssStudySection *section, const GpssStudyResults *results,
                        const GArray *points, GpssRemarkForm form)
{
    GpssSheet *sheet = gpss_section_add_sheet(section);
    GpssRemarkColumn column = {gpss_write_has_remarks(results) ? sheet : NULL, form};
    gpss_remarks_add_column(&column, GPSS_REMARKS_IN_SIGNS);
    guint order[GPSS_STUDY_MAX_MEASURES] = {0};
    order_measures(results->plan, form, order);
    add_result_columns(sheet, results->plan, form, order);
    gpss_remarks_add_column(&column, GPSS_REMARKS_IN_WORDS);
    int decimals[GPSS_STUDY_MAX_MEASURES] = {0};
    choose_decimals(results, decimals);
    for (guint i = 0; i < (points ? points->len : results->plan->n_points); i++) {
        guint point = points ? g_array_index(points, guint, i) : i;
        GpssRemarks remarks = gpss_remarks_on_point(results, point);
        gpss_remarks_add_cell(&column, GPSS_REMARKS_IN_SIGNS, &remarks);
        add_result_cells(sheet, results, point, order, decimals);
        gpss_remarks_add_cell(&column, GPSS_REMARKS_IN_WORDS, &remarks);
    }
    gpss_remarks_explain_signs(&column, section);
}

static void list_measures(GpssSheet *sheet, const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    bool has_theory = false;
    for (guint i = 0; i < plan->study->measures->len; i++)
        has_theory |= gpss_study_has_theory(plan, i);
    gpss_sheet_add_column(sheet, "measure", _("Measure"), NULL);
    gpss_write_point_columns(sheet, plan);
    gpss_sheet_add_column(sheet, "runs", C_("how many", "Runs"), NULL);
    gpss_sheet_add_column(sheet, "mean", C_("over runs", "Mean"), NULL);
    gpss_sheet_add_column(sheet, "sd", "s", DEVIATION_CAPTION);
    gpss_sheet_add_column(sheet, "half_width", "±", HALF_WIDTH_CAPTION);
    gpss_sheet_add_column(sheet, "low", C_("band of values", "From"), NULL);
    gpss_sheet_add_column(sheet, "high", C_("band of values", "To"), NULL);
    if (has_theory)
        gpss_sheet_add_column(sheet, "theory", _("Theory"), NULL);
    GpssRemarks remarks = {.applies[GPSS_REMARK_GROWING] = true};
    GpssRemarkColumn column = {gpss_study_point_grows(results->points) ? sheet : NULL,
                               GPSS_REMARKS_IN_WORDS};
    gpss_remarks_add_column(&column, GPSS_REMARKS_IN_WORDS);
    for (guint i = 0; i < plan->study->measures->len; i++) {
        const GpssStudyFigure *figure = &results->points[0].figures[i];
        const GpssEstimate *estimate = &figure->estimate;
        int decimals = gpss_write_choose_decimals(results, i);
        gpss_sheet_add_text(sheet, gpss_study_plan_get_measure(plan, i)->name);
        gpss_write_point_cells(sheet, plan, 0);
        gpss_sheet_add_number(sheet, estimate->count, 0);
        gpss_sheet_add_number(sheet, estimate->mean, decimals);
        gpss_sheet_add_number(sheet, estimate->deviation, decimals);
        gpss_sheet_add_number(sheet, estimate->half_width, decimals);
        gpss_sheet_add_number(sheet, estimate->mean - estimate->half_width, decimals);
        gpss_sheet_add_number(sheet, estimate->mean + estimate->half_width, decimals);
        if (has_theory)
            gpss_sheet_add_number(sheet, figure->theory, decimals);
        gpss_remarks_add_cell(&column, GPSS_REMARKS_IN_WORDS, &remarks);
    }
}

GpssStudySection *gpss_study_write_some_results(const GpssStudyResults *results,
                                                const GArray *points, GpssRemarkForm form)
{
    GpssStudySection *section = gpss_section_new("results", _("Results of the study"));
    if (results->plan->n_points == 1)
        list_measures(gpss_section_add_sheet(section), results);
    else
        list_points(section, results, points, form);
    g_autofree char *confidence = gpss_write_confidence(results->plan);
    gpss_section_say(section,
                     _("Each measure has its mean over the runs, the standard deviation s, and "
                       "the half-width ± of its %s confidence interval."),
                     confidence);
    gpss_write_warmup(section, results->plan);
    return section;
}

GpssStudySection *gpss_study_write_results(const GpssStudyResults *results, GpssRemarkForm form)
{
    return gpss_study_write_some_results(results, NULL, form);
}

static bool has_interval(const GpssStudyPlan *plan, guint measure)
{
    return plan->models[0].kinds[measure] != GPSS_MEASURE_FIXED;
}

GpssStudySection *gpss_study_write_leaders(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    bool has_any = gpss_study_results_admit(results, results->ranking[0]);
    GpssStudySection *section = gpss_section_new(
        "leaders", has_any ? _("The best points") : _("The points nearest to the limits"));
    GpssSheet *sheet = gpss_section_add_sheet(section);
    GpssRemarkColumn column = {sheet, GPSS_REMARKS_IN_SIGNS};
    gpss_remarks_add_column(&column, GPSS_REMARKS_IN_SIGNS);
    gpss_write_point_columns(sheet, plan);
    g_autoptr(GArray) measures = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < plan->n_measures; i++) {
        const GpssStudyMeasure *measure = gpss_study_plan_get_measure(plan, i);
        if (plan->n_measures > MOST_LEADERS_MEASURES && !decides_best(plan, i))
            continue;
        g_array_append_val(measures, i);
        gpss_write_measure_column(sheet, measure, "_mean", measure->name, NULL);
        if (has_interval(plan, i))
            gpss_write_measure_column(sheet, measure, "_half_width", "±", HALF_WIDTH_CAPTION);
    }
    gpss_sheet_add_column(sheet, "runs", C_("how many", "Runs"), NULL);
    int decimals[GPSS_STUDY_MAX_MEASURES] = {0};
    choose_decimals(results, decimals);
    for (guint rank = 0; rank < MIN(plan->n_points, MOST_LEADERS); rank++) {
        guint point = results->ranking[rank];
        if (has_any && !gpss_study_results_admit(results, point))
            break;
        GpssRemarks remarks = gpss_remarks_on_point(results, point);
        gpss_remarks_add_cell(&column, GPSS_REMARKS_IN_SIGNS, &remarks);
        gpss_write_point_cells(sheet, plan, point);
        for (guint i = 0; i < measures->len; i++) {
            guint measure = g_array_index(measures, guint, i);
            const GpssEstimate *estimate = &results->points[point].figures[measure].estimate;
            gpss_sheet_add_number(sheet, estimate->mean, decimals[measure]);
            if (has_interval(plan, measure))
                gpss_sheet_add_number(sheet, estimate->half_width, decimals[measure]);
        }
        gpss_sheet_add_number(sheet, results->points[point].n_runs, 0);
    }
    gpss_remarks_explain_signs(&column, section);
    return section;
}

GpssSheet *gpss_study_to_sheet(const GpssStudyResults *results)
{
    static const char *const suffixes[] = {"_mean", "_sd", "_low", "_high"};
    const GpssStudyPlan *plan = results->plan;
    GpssSheet *sheet = gpss_sheet_new(plan->study->name);
    gpss_write_point_columns(sheet, plan);
    gpss_sheet_add_column(sheet, "runs", "runs", NULL);
    for (guint i = 0; i < plan->study->measures->len; i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(suffixes); j++) {
            g_autofree char *key =
                g_strconcat(gpss_study_plan_get_measure(plan, i)->name, suffixes[j], NULL);
            gpss_sheet_add_column(sheet, key, key, NULL);
        }
    }
    for (guint point = 0; point < plan->n_points; point++) {
        if (plan->n_models > 1)
            gpss_sheet_add_text(sheet, results->points[point].model->model->files[0].name);
        gpss_write_input_cells(sheet, plan, point);
        gpss_sheet_add_number(sheet, results->points[point].n_runs, 0);
        for (guint i = 0; i < plan->study->measures->len; i++) {
            const GpssEstimate *estimate = &results->points[point].figures[i].estimate;
            gpss_sheet_add_number(sheet, estimate->mean, -1);
            gpss_sheet_add_number(sheet, estimate->deviation, -1);
            gpss_sheet_add_number(sheet, estimate->mean - estimate->half_width, -1);
            gpss_sheet_add_number(sheet, estimate->mean + estimate->half_width, -1);
        }
    }
    return sheet;
}

static GpssRemarks judge_agreement(const GpssStudyPoint *point, guint measure)
{
    const GpssStudyFigure *figure = &point->figures[measure];
    /* Runs that all missed a rare event cannot refute its probability. */
    bool is_blind = figure->estimate.half_width == 0 && figure->estimate.mean == 0 &&
                    gpss_study_point_may_vary(point, measure);
    GpssRemarks remarks = {0};
    double distance = fabs(figure->estimate.mean - figure->theory);
    double reach = figure->estimate.half_width + 1e-9 * fabs(figure->theory);
    if (point->is_unstable)
        remarks.applies[GPSS_REMARK_UNSTABLE] = true;
    else if (distance <= reach)
        remarks.applies[GPSS_REMARK_AGREES] = true;
    else if (distance > reach && !is_blind)
        remarks.applies[GPSS_REMARK_DISAGREES] = true;
    return remarks;
}

static void add_theory_rows(GpssRemarkColumn *column, const GpssStudyResults *results,
                            guint measure)
{
    GpssSheet *sheet = column->sheet;
    const GpssStudyPlan *plan = results->plan;
    int decimals = gpss_write_choose_decimals(results, measure);
    for (guint i = 0; i < plan->n_points; i++) {
        const GpssStudyPoint *point = &results->points[i];
        const GpssStudyFigure *figure = &point->figures[measure];
        GpssRemarks remarks = judge_agreement(point, measure);
        gpss_remarks_add_cell(column, GPSS_REMARKS_IN_SIGNS, &remarks);
        gpss_sheet_add_text(sheet, gpss_study_plan_get_measure(plan, measure)->name);
        gpss_write_point_cells(sheet, plan, i);
        if (plan->study->system != GPSS_SYSTEM_NONE)
            gpss_sheet_add_number(sheet, point->load, 3);
        gpss_sheet_add_number(sheet, figure->estimate.mean, decimals);
        gpss_sheet_add_number(sheet, figure->estimate.half_width, decimals);
        gpss_sheet_add_number(sheet, figure->theory, decimals);
        gpss_sheet_add_number(sheet, gpss_study_figure_get_difference(figure), 1);
        gpss_remarks_add_cell(column, GPSS_REMARKS_IN_WORDS, &remarks);
    }
}

GpssStudySection *gpss_study_write_theory(const GpssStudyResults *results, GpssRemarkForm form)
{
    const GpssStudyPlan *plan = results->plan;
    g_autoptr(GpssStudySection) section = gpss_section_new("theory", _("Simulation and theory"));
    GpssSheet *sheet = gpss_section_add_sheet(section);
    GpssRemarkColumn column = {sheet, form};
    gpss_remarks_add_column(&column, GPSS_REMARKS_IN_SIGNS);
    gpss_sheet_add_column(sheet, "measure", _("Measure"), NULL);
    gpss_write_point_columns(sheet, plan);
    /* Of two words, so that no input has the same heading. */
    if (plan->study->system != GPSS_SYSTEM_NONE)
        gpss_sheet_add_column(sheet, "load", C_("of a server", "Load ρ"), NULL);
    gpss_sheet_add_column(sheet, "mean", _("Simulation"), NULL);
    gpss_sheet_add_column(sheet, "half_width", "±", HALF_WIDTH_CAPTION);
    gpss_sheet_add_column(sheet, "theory", _("Theory"), NULL);
    gpss_sheet_add_column(sheet, "difference", _("Difference, %"), NULL);
    gpss_remarks_add_column(&column, GPSS_REMARKS_IN_WORDS);
    for (guint i = 0; i < plan->study->measures->len; i++) {
        if (gpss_study_has_theory(plan, i) && !gpss_write_is_idle(results, i))
            add_theory_rows(&column, results, i);
    }
    gpss_remarks_explain_signs(&column, section);
    gpss_write_idle_measures(section, results, false);
    if (plan->study->system != GPSS_SYSTEM_NONE)
        gpss_section_say(section,
                         _("The formulas of %s describe the steady state. Short runs that begin "
                           "with an empty system give shorter queues, the more so at high load."),
                         gpss_systems[plan->study->system].key);
    return gpss_sheet_count_rows(sheet) ? g_steal_pointer(&section) : NULL;
}

GpssStudySection *gpss_study_write_key(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    GpssStudySection *section = gpss_section_new("key", _("Answer key"));
    GpssSheet *sheet = gpss_section_add_sheet(section);
    gpss_write_point_columns(sheet, plan);
    for (guint i = 0; i < plan->study->measures->len; i++) {
        const GpssStudyMeasure *measure = gpss_study_plan_get_measure(plan, i);
        gpss_write_measure_column(sheet, measure, "_own", measure->name, NULL);
        gpss_write_measure_column(sheet, measure, "_mean", C_("over runs", "Mean"), NULL);
        gpss_write_measure_column(sheet, measure, "_from", C_("band of values", "From"), NULL);
        gpss_write_measure_column(sheet, measure, "_to", C_("band of values", "To"), NULL);
    }
    int decimals[GPSS_STUDY_MAX_MEASURES] = {0};
    choose_decimals(results, decimals);
    for (guint point = 0; point < plan->n_points; point++) {
        gpss_write_point_cells(sheet, plan, point);
        for (guint i = 0; i < plan->study->measures->len; i++) {
            const GpssStudyFigure *figure = &results->points[point].figures[i];
            double band = gpss_estimate_predict(&figure->estimate);
            gpss_sheet_add_number(sheet, figure->own, MAX(decimals[i], REPORT_DECIMALS));
            gpss_sheet_add_number(sheet, figure->estimate.mean, decimals[i]);
            gpss_sheet_add_number(sheet, figure->estimate.mean - band, decimals[i]);
            gpss_sheet_add_number(sheet, figure->estimate.mean + band, decimals[i]);
        }
    }
    g_autofree char *confidence = gpss_write_confidence(plan);
    gpss_section_say(section,
                     _("The first figure of each measure is what this very model gives with its "
                       "own seeds. A right model with other random numbers falls within the band "
                       "in about %s of runs."),
                     confidence);
    return section;
}
