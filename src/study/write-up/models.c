/* How a study's models differ. Each run of a model counts as the mean over all its points. */
#include "study/write-up/parts.h"

#include "base/lists.h"
#include "report/line-changes.h"

#include <math.h>

enum {
    FEW_CONTRASTS = 4, /* of more measures, those that get a sentence, besides throughput */
    FEW_LINES = 8,
};

typedef struct {
    guint measure;
    guint least, most; /* the models with the extreme means */
    GpssEstimate estimates[GPSS_STUDY_MAX_MODELS];
    GpssEstimate excesses[GPSS_STUDY_MAX_MODELS]; /* of each model over the least */
} Contrast;

/* For each run, a mean for each model; NAN for all where any point lacks that run. */
static double *average_runs(const GpssStudyResults *results, guint measure, guint n_runs)
{
    const GpssStudyPlan *plan = results->plan;
    guint n_cases = gpss_study_plan_count_cases(plan);
    double *means = g_new0(double, (gsize)MAX(n_runs, 1) * plan->n_models);
    for (guint run = 0; run < n_runs; run++) {
        double *row = &means[(gsize)run * plan->n_models];
        bool is_whole = true;
        for (guint point = 0; is_whole && point < plan->n_points; point++) {
            double value = gpss_study_results_get_value(results, point, run, measure);
            row[point / n_cases] += value / n_cases;
            is_whole = isfinite(value);
        }
        for (guint model = 0; !is_whole && model < plan->n_models; model++)
            row[model] = NAN;
    }
    return means;
}

/* Bonferroni's rule, since the extremes are picked from among all the pairs. */
static double get_pair_confidence(const GpssStudyPlan *plan)
{
    return 1 - (1 - plan->study->confidence) / (plan->n_models * (plan->n_models - 1) / 2.0);
}

static Contrast find_contrast(const GpssStudyResults *results, guint measure)
{
    const GpssStudyPlan *plan = results->plan;
    guint n_runs = gpss_study_results_count_begun(results, 0);
    g_autofree double *means = average_runs(results, measure, n_runs);
    Contrast contrast = {measure};
    GpssEstimate *estimates = contrast.estimates;
    for (guint i = 0; i < plan->n_models; i++) {
        estimates[i] = gpss_estimate(&means[i], n_runs, plan->n_models, plan->study->confidence);
        contrast.least = estimates[i].mean < estimates[contrast.least].mean ? i : contrast.least;
        contrast.most = estimates[i].mean > estimates[contrast.most].mean ? i : contrast.most;
    }
    for (guint i = 0; i < plan->n_models; i++)
        contrast.excesses[i] = gpss_estimate_difference(&means[i], &means[contrast.least], n_runs,
                                                        plan->n_models, get_pair_confidence(plan));
    return contrast;
}

static void say_ties(GpssStudySection *section, const GpssStudyPlan *plan, const Contrast *contrast)
{
    g_autoptr(GString) ties = g_string_new(NULL);
    for (guint i = 0; i < plan->n_models; i++) {
        if (i != contrast->least && !gpss_estimate_excludes_zero(&contrast->excesses[i]))
            gpss_list_append(ties, "; ", "%s", plan->models[i].label);
    }
    if (ties->len)
        gpss_section_say(section, _("In that, %s does not differ detectably from: %s."),
                         plan->models[contrast->least].label, ties->str);
}

static void say_contrast(GpssStudySection *section, const GpssStudyResults *results,
                         const Contrast *contrast)
{
    const GpssStudyPlan *plan = results->plan;
    const GpssEstimate *gap = &contrast->excesses[contrast->most];
    int decimals = MIN(gpss_write_choose_decimals(results, contrast->measure),
                       MAX(gpss_write_count_decimals(gap->half_width, 2),
                           gpss_write_count_decimals(gap->mean, 3)));
    g_autofree char *difference = gpss_write_estimate(gap, decimals);
    gpss_section_say(
        section,
        plan->n_models == 2 ? _("%s is less in %s (%s) than in %s (%s), by %s.")
                            : _("%s is least in %s (%s) and greatest in %s (%s), a gap of %s."),
        gpss_study_plan_get_measure(plan, contrast->measure)->name,
        plan->models[contrast->least].label,
        gpss_number_prose(contrast->estimates[contrast->least].mean, decimals).text,
        plan->models[contrast->most].label,
        gpss_number_prose(contrast->estimates[contrast->most].mean, decimals).text, difference);
    say_ties(section, plan, contrast);
}

/* A mean over the inputs would hide that the other model wins at some of them. */
static void say_reversal(GpssStudySection *section, const GpssStudyResults *results,
                         const Contrast *contrast)
{
    const GpssStudyPlan *plan = results->plan;
    guint n_cases = gpss_study_plan_count_cases(plan);
    for (guint i = 0; n_cases > 1 && i < n_cases; i++) {
        GpssEstimate gap = gpss_study_results_compare_at(
            results, contrast->most * n_cases + i, contrast->least * n_cases + i, contrast->measure,
            1 - (1 - get_pair_confidence(plan)) / n_cases);
        if (!(gap.mean < 0) || !gpss_estimate_excludes_zero(&gap))
            continue;
        g_autofree char *inputs = gpss_study_plan_name_part(plan, i, 1);
        gpss_section_say(section, _("At %s, though, %s is less in %s than in %s."), inputs,
                         gpss_study_plan_get_measure(plan, contrast->measure)->name,
                         plan->models[contrast->most].label, plan->models[contrast->least].label);
        return;
    }
}

static void say_basis(GpssStudySection *section, const GpssStudyPlan *plan, int32_t n_runs)
{
    g_autofree char *confidence = gpss_write_confidence(plan);
    gpss_section_say(
        section,
        P_("The models were compared on %d run with the same seeds, at %s confidence.",
           "The models were compared on %d runs with the same seeds, at %s confidence.", n_runs),
        n_runs, confidence);
    if (gpss_study_plan_count_cases(plan) > 1)
        gpss_section_say(section, _("The figures of a model are its means over all the values "
                                    "of the inputs."));
}

guint gpss_study_choose_measure(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    if (plan->objective_measure >= 0)
        return (guint)plan->objective_measure;
    for (guint i = 0; results->is_complete && plan->n_models > 1 && i < plan->n_measures; i++) {
        Contrast contrast = find_contrast(results, i);
        if (contrast.estimates[0].count > 1 &&
            gpss_estimate_excludes_zero(&contrast.excesses[contrast.most]))
            return i;
    }
    bool is_open = results->is_complete && !gpss_study_has_limits(plan->study);
    for (guint i = 0; is_open && i < plan->n_measures; i++) {
        if (gpss_write_changes_markedly(results, i))
            return i;
    }
    return 0;
}

void gpss_write_models(GpssStudySection *section, const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    g_autoptr(GString) alike = g_string_new(NULL);
    int32_t n_runs = 0;
    guint n_alike = 0, n_said = 0, n_unsaid = 0;
    guint first = (guint)MAX(plan->objective_measure, 0);
    for (guint i = 0; i < plan->n_measures; i++) {
        /* The objective, and then the others in their order. */
        Contrast contrast = find_contrast(results, i == 0 ? first : i - (i <= first));
        n_runs = MAX(n_runs, contrast.estimates[0].count);
        if (contrast.estimates[0].count < 2 || gpss_write_is_idle(results, contrast.measure))
            continue;
        const GpssStudyMeasure *measure = gpss_study_plan_get_measure(plan, contrast.measure);
        if (!gpss_estimate_excludes_zero(&contrast.excesses[contrast.most])) {
            n_alike++;
            gpss_list_append(alike, "; ", "%s", measure->name);
        } else if (plan->n_measures <= FEW_MEASURES || n_said < FEW_CONTRASTS ||
                   measure->quantity == GPSS_QUANTITY_THROUGHPUT) {
            n_said++;
            say_contrast(section, results, &contrast);
        } else {
            n_unsaid++;
            continue;
        }
        say_reversal(section, results, &contrast);
    }
    if (n_unsaid)
        gpss_section_say(section,
                         P_("The models differ in %u more measure.",
                            "The models differ in %u more measures.", n_unsaid),
                         n_unsaid);
    if (n_alike > FEW_MEASURES)
        gpss_section_say(section,
                         P_("The models show no detectable difference in %u measure.",
                            "The models show no detectable difference in %u measures.", n_alike),
                         n_alike);
    else if (n_alike)
        gpss_section_say(section, _("The models show no detectable difference in: %s."),
                         alike->str);
    gpss_write_idle_measures(section, results, false);
    if (n_runs > 1)
        say_basis(section, plan, n_runs);
    else if (results->is_complete)
        gpss_section_say(section,
                         _("This analysis needs at least two finished runs at every point."));
}

GpssStudySection *gpss_study_write_side_by_side(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    bool differs[GPSS_STUDY_MAX_MEASURES] = {0}, is_abridged = false;
    for (guint i = 0; plan->n_measures > FEW_MEASURES && i < plan->n_measures; i++) {
        Contrast contrast = find_contrast(results, i);
        differs[i] = gpss_estimate_excludes_zero(&contrast.excesses[contrast.most]);
        is_abridged |= differs[i];
    }
    GpssStudySection *section =
        gpss_section_new("side-by-side", is_abridged ? _("Measures in which the models differ")
                                                     : _("The models side by side"));
    GpssSheet *sheet = gpss_section_add_sheet(section);
    gpss_sheet_add_column(sheet, "measure", _("Measure"), NULL);
    for (guint i = 0; i < plan->n_models; i++)
        gpss_sheet_add_column(sheet, plan->models[i].label, plan->models[i].label, NULL);
    for (guint i = 0; i < plan->n_measures; i++) {
        if (is_abridged && !differs[i])
            continue;
        gpss_sheet_add_text(sheet, gpss_study_plan_get_measure(plan, i)->name);
        for (guint point = 0; point < plan->n_models; point++)
            gpss_write_figure_cell(sheet, results, point, i);
    }
    gpss_write_figures_legend(section, plan);
    return section;
}

GpssStudySection *gpss_study_write_changed_lines(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    GpssStudySection *section = gpss_section_new("changed-lines", _("Changed lines"));
    GpssSheet *sheet = gpss_section_add_sheet(section);
    const char *texts[GPSS_STUDY_MAX_MODELS] = {0};
    gpss_sheet_add_column(sheet, "line", _("Line"), NULL);
    for (guint i = 0; i < plan->n_models; i++) {
        gpss_sheet_add_column(sheet, plan->models[i].label, plan->models[i].label, NULL);
        texts[i] = plan->models[i].model->files[0].text;
    }
    gpss_sheet_add_line_changes(sheet, texts, plan->n_models, true);
    guint count = gpss_sheet_count_rows(sheet);
    if (count == 0 || count > FEW_LINES) {
        g_clear_pointer(&section->sheet, gpss_sheet_unref);
        g_clear_pointer(&section->title, g_free);
    }
    if (count > FEW_LINES)
        gpss_section_say(section,
                         P_("The texts of the models differ in %u line.",
                            "The texts of the models differ in %u lines.", count),
                         count);
    return section;
}
