/* The single runs, and how their figures become an interval. */
#include "stats/precision.h"
#include "study/seeds.h"
#include "study/write-up/parts.h"

#include <math.h>

enum {
    MOST_SUMMANDS = 5,
    LONGEST_SUM = 90, /* characters: under a root, it cannot be broken to fit a page */
};

/* The next from `*index` on that belongs to that run, or NULL. */
static const GpssStudyFailure *find_failure(const GpssStudyResults *results, guint *index,
                                            guint point, int32_t run)
{
    for (; *index < results->failures->len; ++*index) {
        const GpssStudyFailure *failure =
            &g_array_index(results->failures, GpssStudyFailure, *index);
        if (failure->point > point || (failure->point == point && failure->run >= run))
            return failure->point == point && failure->run == run ? failure : NULL;
    }
    return NULL;
}

static void add_seed_columns(GpssSheet *sheet, const GArray *streams)
{
    gpss_sheet_add_column(sheet, "run", C_("one of several", "Run"), NULL);
    for (guint i = 0; i < streams->len; i++) {
        g_autofree char *name = g_strdup_printf("RN%d", g_array_index(streams, int32_t, i));
        gpss_sheet_add_column(sheet, name, name, NULL);
    }
}

static void add_seed_cells(GpssSheet *sheet, const GpssStudyPlan *plan, const GArray *streams,
                           guint run)
{
    gpss_sheet_add_number(sheet, run + 1, 0);
    for (guint i = 0; i < streams->len; i++)
        gpss_sheet_add_number(
            sheet, gpss_seeds_get_seed(plan, (int32_t)run, g_array_index(streams, int32_t, i)), 0);
}

static void explain_seeds(GpssStudySection *section, const GpssStudyPlan *plan,
                          const GArray *streams)
{
    if (streams->len)
        gpss_section_say(section, _("Each RN column holds the seed of that random stream. Given to "
                                    "RMULT, the seeds of a row repeat its run."));
    gpss_write_warmup(section, plan);
}

GpssStudySection *gpss_study_write_runs(const GpssStudyResults *results, guint point)
{
    const GpssStudyPlan *plan = results->plan;
    g_autofree char *title = gpss_write_title_at(plan, _("Runs and their seeds"), point);
    GpssStudySection *section = gpss_section_new("runs", title);
    GpssSheet *sheet = gpss_section_add_sheet(section);
    g_autoptr(GArray) streams = gpss_study_results_list_streams(results);
    add_seed_columns(sheet, streams);
    int decimals[GPSS_STUDY_MAX_MEASURES] = {0};
    for (guint i = 0; i < plan->n_measures; i++) {
        const GpssStudyMeasure *measure = gpss_study_plan_get_measure(plan, i);
        gpss_write_measure_column(sheet, measure, "", measure->name, NULL);
        decimals[i] = gpss_write_choose_decimals(results, i);
    }
    gpss_sheet_add_column(sheet, "remark", _("Remark"), NULL);

    for (guint run = 0, next = 0; run < gpss_study_results_count_begun(results, point); run++) {
        int32_t number = results->points[point].first_run + (int32_t)run;
        add_seed_cells(sheet, plan, streams, (guint)number);
        for (guint i = 0; i < plan->n_measures; i++)
            gpss_sheet_add_number(sheet, gpss_study_results_get_value(results, point, run, i),
                                  decimals[i]);
        const GpssStudyFailure *failure = find_failure(results, &next, point, number);
        g_autofree char *remark = failure ? gpss_study_failure_describe(failure, plan) : NULL;
        gpss_sheet_add_text(sheet, remark);
    }
    explain_seeds(section, plan, streams);
    return section;
}

GpssStudySection *gpss_study_write_paired_runs(const GpssStudyResults *results, guint measure)
{
    const GpssStudyPlan *plan = results->plan;
    g_autofree char *title = g_strdup_printf("%s: %s", _("Runs and their seeds"),
                                             gpss_study_plan_get_measure(plan, measure)->name);
    GpssStudySection *section = gpss_section_new("runs", title);
    GpssSheet *sheet = gpss_section_add_sheet(section);
    g_autoptr(GArray) streams = gpss_study_results_list_streams(results);
    add_seed_columns(sheet, streams);
    guint n_runs = 0;
    for (guint model = 0; model < plan->n_models; model++) {
        guint point = gpss_study_choose_point(results, model);
        g_autofree char *name = gpss_study_plan_name_point(plan, point);
        gpss_sheet_add_column(sheet, name, name, NULL);
        n_runs = MAX(n_runs, gpss_study_results_count_begun(results, point));
    }
    int decimals = gpss_write_choose_decimals(results, measure);
    for (guint run = 0; run < n_runs; run++) {
        add_seed_cells(sheet, plan, streams, run);
        for (guint model = 0; model < plan->n_models; model++) {
            guint point = gpss_study_choose_point(results, model);
            gpss_sheet_add_number(sheet, gpss_study_results_get_value(results, point, run, measure),
                                  decimals);
        }
    }
    explain_seeds(section, plan, streams);
    return section;
}

GpssStudySection *gpss_study_write_failures(const GpssStudyResults *results)
{
    if (!results->failures->len)
        return NULL;
    GpssStudySection *section = gpss_section_new("failures", _("Runs that failed"));
    GpssSheet *sheet = gpss_section_add_sheet(section);
    gpss_write_point_columns(sheet, results->plan);
    gpss_sheet_add_column(sheet, "run", C_("one of several", "Run"), NULL);
    gpss_sheet_add_column(sheet, "line", _("Line"), NULL);
    gpss_sheet_add_column(sheet, "message", _("Cause"), NULL);
    for (guint i = 0; i < results->failures->len; i++) {
        const GpssStudyFailure *failure = &g_array_index(results->failures, GpssStudyFailure, i);
        gpss_write_point_cells(sheet, results->plan, failure->point);
        if (failure->run == GPSS_STUDY_OWN_SEEDS)
            gpss_sheet_add_text(sheet, _("own seeds"));
        else
            gpss_sheet_add_number(sheet, failure->run + 1, 0);
        gpss_sheet_add_number(sheet, failure->span.line ? (double)failure->span.line : NAN, 0);
        g_autofree char *message = gpss_study_failure_describe(failure, results->plan);
        gpss_sheet_add_text(sheet, message);
    }
    return section;
}

typedef struct {
    const GpssStudyResults *results;
    guint point, measure;
    const GpssEstimate *estimate;
    int decimals;
} Working;

/* As a term of a formula, with a negative one in brackets. */
static GpssNumberText term(const Working *working, double value)
{
    GpssNumberText number = gpss_number_prose(value, working->decimals), result = number;
    if (number.text[0] == '-')
        g_snprintf(result.text, sizeof result.text, "(%s)", number.text);
    return result;
}

/* The values added up, or their squared distances from the mean; a long sum loses its middle. */
static char *write_sum(const Working *working, bool squares, bool is_whole)
{
    GString *sum = g_string_new(NULL);
    int32_t count = working->estimate->count;
    for (guint run = 0, i = 0; i < (guint)count; run++) {
        double value =
            gpss_study_results_get_value(working->results, working->point, run, working->measure);
        if (!isfinite(value))
            continue;
        bool is_shown = is_whole || i < 2 || i + 1 == (guint)count;
        if (i && (is_shown || i == 2))
            g_string_append(sum, is_shown ? " + " : " + …");
        if (is_shown && squares)
            g_string_append_printf(sum, "(%s − %s)²", term(working, value).text,
                                   term(working, working->estimate->mean).text);
        else if (is_shown)
            g_string_append(sum, term(working, value).text);
        i++;
    }
    g_autofree char *text = g_string_free(sum, FALSE);
    return is_whole && g_utf8_strlen(text, -1) > LONGEST_SUM ? write_sum(working, squares, false)
                                                             : g_steal_pointer(&text);
}

static void say_interval(GpssStudySection *section, const Working *working)
{
    const GpssEstimate *estimate = working->estimate;
    int decimals = working->decimals;
    g_autofree char *sum = write_sum(working, false, estimate->count <= MOST_SUMMANDS);
    g_autofree char *squares = write_sum(working, true, estimate->count <= MOST_SUMMANDS);
    g_autofree char *confidence = gpss_write_confidence(working->results->plan);
    GpssNumberText deviation = term(working, estimate->deviation);
    GpssNumberText t = gpss_number_prose(estimate->t, 3);
    gpss_section_work_out(section, C_("working", "Mean"), "m = Σx / n = (%s) / %d = %s", sum,
                          estimate->count, gpss_number_prose(estimate->mean, decimals).text);
    gpss_section_work_out(section, C_("working", "Deviation"),
                          "s = √(Σ(x − m)² / (n − 1)) = √((%s) / %d) = %s", squares,
                          estimate->count - 1, deviation.text);
    gpss_section_say(section,
                     P_("Student's quantile for %s and %d degree of freedom: t = %s",
                        "Student's quantile for %s and %d degrees of freedom: t = %s",
                        estimate->count - 1),
                     confidence, estimate->count - 1, t.text);
    gpss_section_work_out(
        section, C_("working", "Half-width"), "ε = t · s / √n = %s · %s / √%d = %s", t.text,
        deviation.text, estimate->count,
        term(working, estimate->t * estimate->deviation / sqrt(estimate->count)).text);
    if (estimate->is_widened)
        gpss_section_say(
            section,
            _("Runs that differ from the rest: %d of %d. That is too few for Student's "
              "interval, so ε is widened to Wilson's bound on the share of events of "
              "size %s: ε = %s"),
            estimate->n_events, estimate->count,
            gpss_number_brief(estimate->event_size, decimals).text,
            term(working, estimate->half_width).text);
    g_autofree char *interval = gpss_write_estimate(estimate, decimals);
    gpss_section_say(section, _("Confidence interval: m ± ε = %s, or from %s to %s"), interval,
                     gpss_number_prose(estimate->mean - estimate->half_width, decimals).text,
                     gpss_number_prose(estimate->mean + estimate->half_width, decimals).text);
}

/* A study that asks for no precision is shown the usual 5%. */
static GpssStudy with_precision(const GpssStudy *study)
{
    GpssStudy asked = *study;
    if (!(asked.precision > 0)) {
        asked.precision = 0.05;
        asked.is_relative = true;
    }
    return asked;
}

/* 0 where the formula does not apply. */
static double count_runs_needed(const GpssStudy *asked, const GpssEstimate *estimate)
{
    double goal = gpss_study_get_half_width(asked, estimate->mean);
    return goal > 0 && estimate->count > 1 && !estimate->is_widened
               ? gpss_estimate_count_for(estimate, goal)
               : 0;
}

static void say_runs_needed(GpssStudySection *section, const Working *working)
{
    const GpssEstimate *estimate = working->estimate;
    GpssStudy asked = with_precision(working->results->plan->study);
    double needed = count_runs_needed(&asked, estimate);
    if (needed == 0)
        return;
    double goal = gpss_study_get_half_width(&asked, estimate->mean);
    GpssNumberText wanted = gpss_number_brief(goal, asked.is_relative ? working->decimals + 1 : 9);
    g_autofree char *relative = g_strdup_printf(_("A relative precision of %s%%"),
                                                gpss_number_brief(100 * asked.precision, 7).text);
    if (asked.is_relative)
        gpss_section_work_out(section, relative, "δ = %s · %s = %s",
                              gpss_number_brief(asked.precision, 9).text,
                              term(working, fabs(estimate->mean)).text, wanted.text);
    else
        gpss_section_work_out(section, _("An absolute precision"), "δ = %s", wanted.text);
    gpss_section_work_out(
        section, _("Runs needed, rounded up"), "N = (t · s / δ)² = (%s · %s / %s)² ≈ %s",
        gpss_number_prose(estimate->t, 3).text, term(working, estimate->deviation).text,
        wanted.text, gpss_number_prose(needed, 0).text);
    if (asked.is_relative && needed > estimate->count)
        gpss_section_say(
            section, _("Fewer runs were made (n = %d), so the relative precision is %s%%."),
            estimate->count,
            gpss_number_brief(100 * estimate->half_width / fabs(estimate->mean), 1).text);
}

/* The working of one steady measure would pass for proof that the study made enough runs. */
static void say_most_runs_needed(GpssStudySection *section, const GpssStudyResults *results,
                                 guint shown_point, guint shown_measure)
{
    const GpssStudyPlan *plan = results->plan;
    GpssStudy asked = with_precision(plan->study);
    guint point = shown_point, measure = shown_measure;
    double most = count_runs_needed(&asked, &results->points[point].figures[measure].estimate);
    for (guint model = 0; model < plan->n_models; model++) {
        guint at = gpss_study_choose_point(results, model);
        for (guint i = 0; i < plan->n_measures; i++) {
            double needed = count_runs_needed(&asked, &results->points[at].figures[i].estimate);
            if (needed > MAX(most, 1)) {
                most = needed;
                point = at;
                measure = i;
            }
        }
    }
    if (point == shown_point && measure == shown_measure)
        return;
    const char *name = gpss_study_plan_get_measure(plan, measure)->name;
    g_autofree char *subject =
        plan->n_models > 1 ? g_strdup_printf("%s (%s)", name, results->points[point].model->label)
                           : g_strdup(name);
    gpss_section_say(
        section, _("Of all the measures, %s needs the most runs: N ≈ %s, with %d made."), subject,
        gpss_number_prose(most, 0).text, results->points[point].figures[measure].estimate.count);
}

/* At the point where they are most: by the formula, or by the floors under it. */
static double count_runs_asked_by(const GpssStudyResults *results, guint measure)
{
    const GpssStudy *study = results->plan->study;
    double most = 0;
    for (guint i = 0; i < results->plan->n_points; i++) {
        const GpssStudyPoint *point = &results->points[i];
        const GpssEstimate *estimate = &point->figures[measure].estimate;
        bool may_vary = gpss_study_point_may_vary(point, measure);
        if (estimate->count < 2 || (estimate->deviation == 0 && !may_vary))
            continue;
        double goal = gpss_study_get_half_width(study, estimate->mean);
        double needed = count_runs_needed(study, estimate);
        if (gpss_precision_is_reached(estimate, goal) || needed == 0)
            needed = fmax(needed, gpss_precision_count_wanted(estimate, goal, may_vary));
        most = fmax(most, needed);
    }
    return fmin(most, 1e15);
}

void gpss_write_neediest_measure(GpssStudySection *section, const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    double most = 0, others = 0;
    guint neediest = 0;
    for (guint i = 0; plan->study->precision > 0 && i < plan->n_measures; i++) {
        double runs = count_runs_asked_by(results, i);
        others = fmax(others, fmin(runs, most));
        neediest = runs > most ? i : neediest;
        most = fmax(most, runs);
    }
    if (others > 0 && most > fmax(others, plan->study->runs))
        gpss_section_say(section,
                         _("For the precision, %s needs the most runs: about %s, against %s for "
                           "the other measures."),
                         gpss_study_plan_get_measure(plan, neediest)->name,
                         gpss_number_count((int64_t)most).text,
                         gpss_number_count((int64_t)others).text);
}

static void say_working(GpssStudySection *section, const GpssStudyResults *results, guint point,
                        guint index)
{
    const GpssStudyMeasure *measure = gpss_study_plan_get_measure(results->plan, index);
    Working working = {results, point, index, &results->points[point].figures[index].estimate,
                       gpss_write_choose_decimals(results, index)};
    if (working.estimate->count < 2) {
        gpss_section_say(section, _("%s: an interval needs at least two runs."), measure->name);
        return;
    }
    gpss_section_say(section, _("%s = %s; the number of runs n = %d"), measure->name,
                     measure->expression, working.estimate->count);
    say_interval(section, &working);
    say_runs_needed(section, &working);
}

static GpssStudySection *begin_working(const GpssStudyPlan *plan, guint point)
{
    g_autofree char *title = gpss_write_title_at(plan, _("Working of the intervals"), point);
    return gpss_section_new("working", title);
}

GpssStudySection *gpss_study_write_working(const GpssStudyResults *results, guint point)
{
    GpssStudySection *section = begin_working(results->plan, point);
    for (guint i = 0; i < results->plan->n_measures; i++)
        say_working(section, results, point, i);
    return section;
}

GpssStudySection *gpss_study_write_working_of(const GpssStudyResults *results, guint point,
                                              guint measure)
{
    GpssStudySection *section = begin_working(results->plan, point);
    say_working(section, results, point, measure);
    say_most_runs_needed(section, results, point, measure);
    return section;
}
