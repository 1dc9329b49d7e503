/* The project's studies. Each table, chart or piece of working is an entry, as in
 * "study:Shifts:anova:Wait". */
#include "export/coursework/assembly.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/lists.h"
#include "figure/chart/study/study-chart.h"
#include "project/studies.h"
#include "study/filter.h"
#include "study/write-up.h"

#include <string.h>

/* The chooser of a part that otherwise takes whichever measure the results single out. */
#define OF_MEASURE ":of:"

enum {
    MOST_CHARTED_MEASURES = 8,
    MOST_BAR_CHARTS = 3, /* of models alone, which say no more than a row of the results each */
};

typedef enum {
    PART_ANSWER,
    PART_CONCLUSION,
    PART_ANSWER_CHART,
    PART_LEADERS,
    PART_BEST,
    PART_RESULTS,
    PART_MEANS,
    PART_SIDE_BY_SIDE,
    PART_CHANGED_LINES,
    PART_FAILURES,
    PART_CHART,
    PART_FRONTIER,
    PART_SLICES,
    PART_HEAT_MAP,
    PART_RUN_CHART,
    PART_RUNS,
    PART_PAIRED_RUNS,
    PART_MAIN_RUNS,
    PART_WORKING,
    PART_MAIN_WORKING,
    PART_ALL_WORKING,
    PART_THEORY,
    PART_COMPARISON,
    PART_ANOVA,
    PART_EFFECTS,
    PART_REGRESSION,
    PART_KEY,
    N_PARTS
} PartKind;

static const struct {
    const char *key, *title;
    bool of_measure, of_model; /* there is one for each */
    const char
        *chooser; /* what may follow its key, before the axis, point or filter that is wanted */
} kinds[N_PARTS] = {
    [PART_ANSWER] = {"answer", N_("What the study shows")},
    [PART_CONCLUSION] = {"conclusion", N_("Conclusion of the study")},
    [PART_ANSWER_CHART] = {"answer-chart", N_("Chart of the answer"), .chooser = OF_MEASURE},
    [PART_LEADERS] = {"leaders", N_("The best points")},
    [PART_BEST] = {"best", N_("Measures at the best point")},
    [PART_RESULTS] = {"results", N_("Results of the study"), .chooser = ":only:"},
    [PART_MEANS] = {"means", N_("Means and their intervals")},
    [PART_SIDE_BY_SIDE] = {"side-by-side", N_("The models side by side")},
    [PART_CHANGED_LINES] = {"changed-lines", N_("Changed lines")},
    [PART_FAILURES] = {"failures", N_("Runs that failed")},
    [PART_CHART] = {"chart", N_("Chart"), .of_measure = true, .chooser = ":by:"},
    [PART_FRONTIER] = {"frontier", N_("Frontier")},
    [PART_SLICES] = {"slices", N_("Slices through the best point"), .of_measure = true},
    [PART_HEAT_MAP] = {"heat-map", N_("Heat map"), .of_measure = true},
    [PART_RUN_CHART] = {"run-chart", N_("Chart of the runs"), .of_measure = true},
    [PART_RUNS] = {"runs", N_("Runs and their seeds"), .of_model = true, .chooser = ":at:"},
    [PART_PAIRED_RUNS] = {"runs-of", N_("Runs of all the models"), .of_measure = true},
    [PART_WORKING] = {"working", N_("Intervals and the number of runs"), true, true},
    [PART_MAIN_RUNS] = {"main-runs", N_("Runs of all the models"), .chooser = OF_MEASURE},
    [PART_MAIN_WORKING] = {"main-working", N_("Intervals and the number of runs"),
                           .chooser = OF_MEASURE},
    [PART_ALL_WORKING] = {"all-working", N_("Intervals of all the measures"), .chooser = ":at:"},
    [PART_THEORY] = {"theory", N_("Simulation and theory")},
    [PART_COMPARISON] = {"comparison", N_("Paired comparison"), .of_model = true},
    [PART_ANOVA] = {"anova", N_("Analysis of variance"), .of_measure = true},
    [PART_EFFECTS] = {"effects", N_("Analysis of variance of all the measures"),
                      .chooser = OF_MEASURE},
    [PART_REGRESSION] = {"regression", N_("Regression"), true, true},
    [PART_KEY] = {"key", N_("Answer key")},
};

typedef struct {
    const GpssStudy *study;
    PartKind kind;
    guint measure;
    guint model;        /* 0 is the study's own; of a comparison, its number */
    const char *choice; /* what follows the chooser; NULL for the usual */
} Part;

static guint count_factors(const GpssStudy *study)
{
    return study->inputs->len + (study->variants != NULL);
}

static bool has_theory(const GpssStudy *study)
{
    bool found = study->system != GPSS_SYSTEM_NONE;
    for (guint i = 0; i < study->measures->len; i++)
        found |= ((const GpssStudyMeasure *)study->measures->pdata[i])->formula != NULL;
    return found;
}

/* With no objective or limit, only the results tell which of its measures matters most. */
static bool is_open(const GpssStudy *study)
{
    return study->goal == GPSS_GOAL_NONE && !gpss_study_has_limits(study) &&
           study->measures->len > 1 && (count_factors(study) || study->models->len);
}

static bool exists(const Part *part)
{
    const GpssStudy *study = part->study;
    bool has_goal = study->goal != GPSS_GOAL_NONE;
    if (study->searches &&
        (part->kind == PART_CHART || part->kind == PART_HEAT_MAP || part->kind >= PART_COMPARISON))
        return false;
    switch (part->kind) {
    case PART_LEADERS:
    case PART_BEST:
        return has_goal && (count_factors(study) || study->models->len);
    case PART_FRONTIER:
        return has_goal && gpss_study_has_limits(study) &&
               (count_factors(study) || study->models->len);
    case PART_SLICES:
        return study->searches ||
               (study->inputs->len > 1 && (has_goal || gpss_study_has_limits(study)));
    case PART_HEAT_MAP:
        return count_factors(study) >= 2 && !study->models->len;
    case PART_RUN_CHART:
        return !count_factors(study) && study->models->len;
    case PART_SIDE_BY_SIDE:
        return !count_factors(study) && study->models->len && !study->searches;
    case PART_CHANGED_LINES:
    case PART_PAIRED_RUNS:
        return study->models->len;
    case PART_MAIN_RUNS:
        return is_open(study) && study->models->len;
    case PART_MAIN_WORKING:
        return is_open(study);
    case PART_THEORY:
        return has_theory(study);
    case PART_COMPARISON:
        return part->model < gpss_study_count_comparisons(study);
    case PART_MEANS:
    case PART_ANOVA:
    case PART_EFFECTS:
        return count_factors(study) || study->models->len;
    case PART_REGRESSION:
        return study->regression_degree && count_factors(study);
    case PART_KEY:
        return study->wants_key;
    default:
        return true;
    }
}

static bool has_many_measures(const GpssStudy *study)
{
    return study->measures->len > MOST_CHARTED_MEASURES;
}

/* Its curves would be too many to show the answer. */
static bool is_wide(const GpssStudy *study)
{
    return study->searches || (study->goal != GPSS_GOAL_NONE && study->inputs->len > 2) ||
           (count_factors(study) ? has_many_measures(study)
                                 : study->models->len && study->measures->len > MOST_BAR_CHARTS);
}

/* Whether the chart of its answer is other than the curves of a measure. */
static bool has_own_answer_chart(const GpssStudy *study)
{
    return is_wide(study) ||
           (study->goal != GPSS_GOAL_NONE && study->inputs->len > 1 &&
            gpss_study_has_limits(study) && gpss_study_find_measure(study, study->objective) >= 0);
}

/* The one whose interval decides. Under a limit, the objective is often a cost, which has none. */
static guint choose_worked_measure(const GpssStudy *study)
{
    for (guint i = 0; i < study->measures->len; i++)
        if (gpss_study_measure_has_limits(study->measures->pdata[i]))
            return i;
    return (guint)MAX(gpss_study_find_measure(study, study->objective), 0);
}

/* Runs and working look alike for every measure and model, so only one's are usual. */
static bool is_extra(const Part *part)
{
    const GpssStudy *study = part->study;
    if (part->kind == PART_ANSWER_CHART)
        return !has_own_answer_chart(study);
    bool is_foremost =
        (int)part->measure == MAX(gpss_study_find_measure(study, study->objective), 0);
    if (part->kind == PART_CHART)
        return is_wide(study) || (!count_factors(study) && !study->models->len && !is_foremost);
    if (part->kind == PART_HEAT_MAP)
        return has_many_measures(study) && !is_foremost;
    if (part->kind == PART_LEADERS)
        return !study->searches && gpss_study_count_cases(study) <= GPSS_STUDY_LEADERS;
    if (part->kind == PART_FRONTIER || part->kind == PART_SLICES ||
        part->kind == PART_SIDE_BY_SIDE || part->kind == PART_CHANGED_LINES ||
        part->kind == PART_BEST || part->kind == PART_MEANS || part->kind == PART_EFFECTS ||
        part->kind == PART_ALL_WORKING || part->kind == PART_CONCLUSION)
        return true;
    if (part->kind == PART_WORKING || part->kind == PART_PAIRED_RUNS)
        return is_open(study) || part->model > 0 || part->measure != choose_worked_measure(study);
    return part->kind == PART_RUN_CHART || (part->kind == PART_RUNS && study->models->len) ||
           (part->kind == PART_ANOVA && !study->wants_anova);
}

static GArray *list_parts(const GPtrArray *studies)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
    for (guint i = 0; i < studies->len * N_PARTS; i++) {
        const GpssStudy *study = studies->pdata[i / N_PARTS];
        PartKind kind = i % N_PARTS;
        guint n_measures =
            kinds[kind].of_measure ? MIN(study->measures->len, GPSS_STUDY_MAX_MEASURES) : 1;
        guint n_models =
            kinds[kind].of_model ? MIN(study->models->len + 1, GPSS_STUDY_MAX_MODELS) : 1;
        for (guint j = 0; j < n_measures * n_models; j++) {
            Part part = {study, kind, j / n_models, j % n_models};
            if (exists(&part))
                g_array_append_val(parts, part);
        }
    }
    return parts;
}

/* `start`, and then the part's measure and its other model, where it has them. */
static char *name_part(const Part *part, const char *start, const char *separator)
{
    GString *name = g_string_new(start);
    if (kinds[part->kind].of_measure) {
        const GpssStudyMeasure *measure = part->study->measures->pdata[part->measure];
        g_string_append_printf(name, "%s%s", separator, measure->name ? measure->name : "");
    }
    if (part->model > 0)
        g_string_append_printf(
            name, "%s%s", separator,
            (char *)part->study->models->pdata[part->model - (part->kind != PART_COMPARISON)]);
    return g_string_free(name, FALSE);
}

static char *dup_argument(const Part *part)
{
    g_autofree char *start = g_strconcat(part->study->name, ":", kinds[part->kind].key, NULL);
    return name_part(part, start, ":");
}

/* What an argument chooses of that part; NULL if it is not one that does. */
static const char *find_choice(const Part *part, const char *argument)
{
    g_autofree char *own = dup_argument(part);
    g_autofree char *start = g_strconcat(own, kinds[part->kind].chooser, NULL);
    return kinds[part->kind].chooser && g_str_has_prefix(argument, start) ? argument + strlen(start)
                                                                          : NULL;
}

void gpss_list_studies(GpssAssembly *assembly, GPtrArray *entries)
{
    g_autoptr(GPtrArray) studies = gpss_project_dup_studies(assembly->project);
    g_autoptr(GArray) parts = list_parts(studies);
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        g_autofree char *title = name_part(part, _(kinds[part->kind].title), ": ");
        g_autofree char *argument = dup_argument(part);
        GpssEntry *entry = gpss_entries_add(entries, title, "study:%s", argument);
        /* A conclusion stands among the user's own, and so names its study itself. */
        entry->section = part->kind == PART_CONCLUSION ? NULL : g_strdup(part->study->name);
        entry->is_extra = is_extra(part);
        const char *choice = assembly->argument ? find_choice(part, assembly->argument) : NULL;
        g_autofree char *chosen = choice ? g_strdup_printf("%s (%s)", title, choice) : NULL;
        if (chosen)
            gpss_entries_add(entries, chosen, "%s", assembly->asked)->section =
                g_strdup(part->study->name);
    }
}

/* By its number or its name; with neither, the best or else the only one. -1 if there is none. */
static int find_point(const GpssStudyResults *results, const char *text)
{
    guint n_points = results->plan->n_points;
    guint64 number;
    if (!*text)
        return n_points == 1 && !results->plan->levels ? 0 : results->best;
    if (g_ascii_string_to_unsigned(text, 10, 1, n_points, &number, NULL))
        return (int)number - 1;
    for (guint i = 0; i < n_points; i++) {
        g_autofree char *name = gpss_study_plan_name_point(results->plan, i);
        if (gpss_study_names_match(name, text))
            return (int)i;
    }
    return -1;
}

/* -1 if it has none of that name. */
static int find_factor(const GpssStudyPlan *plan, const char *name)
{
    for (guint i = 0; i < plan->factors->len; i++)
        if (gpss_study_names_match(gpss_study_plan_get_factor(plan, i)->name, name))
            return (int)i;
    return -1;
}

/* `choice` is the name of a set and, after a colon, any conditions. */
static GArray *filter_points(const GpssStudyResults *results, const char *choice)
{
    g_auto(GStrv) words = g_strsplit(choice, ":", 2);
    for (GpssPointSet set = 0; words[0] && set < GPSS_N_POINT_SETS; set++)
        if (g_str_equal(words[0], gpss_point_set_names[set]) &&
            gpss_study_has_point_set(results, set))
            return gpss_study_filter_points(results, set, words[1] ? words[1] : "", NULL);
    return NULL;
}

static bool chooses_measure(const Part *part)
{
    return g_strcmp0(kinds[part->kind].chooser, OF_MEASURE) == 0;
}

/* The one that the key names, unless that has since been renamed or removed. */
static guint find_main_measure(const Part *part, const GpssStudyResults *results)
{
    int named = part->choice ? gpss_study_find_measure(part->study, part->choice) : -1;
    return named >= 0 ? (guint)named : gpss_study_choose_measure(results);
}

/* The user will write about this measure, so Refresh must keep to it whatever the results become.
 */
static void name_measure_in_key(GpssPaper *paper, const Part *part, const GpssStudyResults *results)
{
    if (!chooses_measure(part) || part->choice || !is_open(part->study) || paper->is_for_refresh)
        return;
    const GpssStudyMeasure *measure =
        gpss_study_plan_get_measure(results->plan, find_main_measure(part, results));
    g_autofree char *key = g_strconcat(paper->key, OF_MEASURE, measure->name, NULL);
    gpss_paper_set_entry(paper, key, paper->model);
}

static bool check_choice(const Part *part, const GpssStudyResults *results, GError **error)
{
    if (!part->choice || chooses_measure(part))
        return true;
    g_autoptr(GArray) points =
        part->kind == PART_RESULTS ? filter_points(results, part->choice) : NULL;
    return points ||
           (part->kind == PART_CHART
                ? find_factor(results->plan, part->choice) >= 0
                : part->kind != PART_RESULTS && find_point(results, part->choice) >= 0) ||
           gpss_refuse(error,
                       _("The study has no “%s” now. Add the item again from the Study panel."),
                       part->choice);
}

/* NULL where the results have no such thing. */
static GpssChart *make_chart(const Part *part, const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    if (part->kind == PART_ANSWER_CHART) {
        GpssStudyChartChoice choice = gpss_study_chart_choose(results);
        if (part->choice)
            choice.measure = find_main_measure(part, results);
        return gpss_study_chart_new(results, choice);
    }
    if (part->kind == PART_FRONTIER)
        return gpss_study_chart_frontier(results);
    if (part->kind == PART_SLICES)
        return gpss_study_chart_slices(results, part->measure);
    if (part->kind == PART_CHART)
        return gpss_study_chart_curves(results, part->measure,
                                       part->choice ? (guint)find_factor(plan, part->choice)
                                                    : gpss_study_chart_choose_factor(plan));
    if (part->kind == PART_RUN_CHART && gpss_study_can_chart_runs(plan))
        return gpss_study_chart_runs(results, part->measure);
    return part->kind == PART_HEAT_MAP ? gpss_study_chart_heat_map(results, part->measure) : NULL;
}

static GpssStudySection *make_section(const Part *part, const GpssStudyResults *results)
{
    if (part->kind == PART_RESULTS && part->choice) {
        g_autoptr(GArray) points = filter_points(results, part->choice);
        return gpss_study_write_some_results(results, points, GPSS_REMARKS_IN_WORDS);
    }
    guint point = part->choice && !chooses_measure(part)
                      ? (guint)find_point(results, part->choice)
                      : gpss_study_choose_point(results, part->model);
    switch (part->kind) {
    case PART_ANSWER:
    case PART_CONCLUSION:
        return gpss_study_write_answer(results);
    case PART_LEADERS:
        return gpss_study_write_leaders(results);
    case PART_RESULTS:
        return gpss_study_write_results(results, GPSS_REMARKS_IN_WORDS);
    case PART_SIDE_BY_SIDE:
        return gpss_study_write_side_by_side(results);
    case PART_CHANGED_LINES:
        return gpss_study_write_changed_lines(results);
    case PART_FAILURES:
        return gpss_study_write_brief_failures(results);
    case PART_BEST:
        return gpss_study_write_best_means(results);
    case PART_MEANS:
        return gpss_study_write_means(results);
    case PART_EFFECTS:
        return gpss_study_write_effects(results);
    case PART_RUNS:
        return gpss_study_write_runs(results, point);
    case PART_PAIRED_RUNS:
        return gpss_study_write_paired_runs(results, part->measure);
    case PART_WORKING:
        return gpss_study_write_working_of(results, point, part->measure);
    case PART_MAIN_RUNS:
        return gpss_study_write_paired_runs(results, find_main_measure(part, results));
    case PART_MAIN_WORKING:
        return gpss_study_write_working_of(results, point, find_main_measure(part, results));
    case PART_ALL_WORKING:
        return gpss_study_write_working(results, point);
    case PART_THEORY:
        return gpss_study_write_theory(results, GPSS_REMARKS_IN_WORDS);
    case PART_COMPARISON:
        return gpss_study_write_nth_comparison(results, part->model);
    case PART_ANOVA:
        return part->study->wants_anova ? gpss_study_write_nth_anova(results, part->measure)
                                        : gpss_study_write_anova(results, part->measure);
    case PART_REGRESSION:
        return gpss_study_write_regression(results, part->model, part->measure,
                                           part->study->regression_degree);
    case PART_KEY:
        return gpss_study_write_key(results);
    default:
        return NULL;
    }
}

static void add_prose(GpssPaper *paper, const char *text)
{
    g_autofree char *bound = gpss_text_bind_intervals(text);
    gpss_paper_add_text(paper, bound);
}

static void write_section(GpssPaper *paper, const GpssStudySection *section)
{
    if (section->sheet) {
        gpss_paper_add_table(paper, section->title, section->sheet);
    } else {
        /* The colon also keeps it on one page with what follows. */
        g_autofree char *lead = g_strconcat(section->title, ":", NULL);
        gpss_paper_add_text(paper, section->title ? lead : NULL);
    }
    for (guint i = 0, next = 0; i < section->paragraphs->len; i++) {
        const GpssStudyFormula *formula =
            next < section->formulas->len
                ? &g_array_index(section->formulas, GpssStudyFormula, next)
                : NULL;
        if (formula && formula->paragraph == i) {
            gpss_paper_add_text(paper, formula->lead);
            gpss_paper_add_formula(paper, formula->text);
            next++;
        } else {
            add_prose(paper, section->paragraphs->pdata[i]);
        }
    }
}

/* Such as "Study 2", which says by itself what it names. */
static bool has_numbered_name(const GpssStudy *study)
{
    const char *digits = study->name + strcspn(study->name, "0123456789");
    g_autofree char *usual =
        g_strdup_printf(_("Study %u"), (guint)g_ascii_strtoull(digits, NULL, 10));
    return g_str_equal(study->name, usual);
}

static void write_as_paragraph(GpssPaper *paper, const Part *part, const GpssStudySection *section)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (part->kind == PART_CONCLUSION && section->paragraphs->len > 0)
        g_string_printf(text, has_numbered_name(part->study) ? "%s." : _("The study “%s”."),
                        part->study->name);
    for (guint i = 0; i < section->paragraphs->len; i++)
        gpss_list_append(text, " ", "%s", (char *)section->paragraphs->pdata[i]);
    add_prose(paper, text->str);
}

static void write_part(GpssPaper *paper, const Part *part, const GpssStudyResults *results)
{
    for (guint i = 0; i < results->warnings->len; i++) {
        if (part->kind == PART_RESULTS || part->kind == PART_MEANS ||
            part->kind == PART_SIDE_BY_SIDE)
            gpss_paper_add_text(paper, results->warnings->pdata[i]);
        gpss_paper_warn(paper, "%s: %s", part->study->name, (char *)results->warnings->pdata[i]);
    }
    g_autoptr(GpssChart) chart = make_chart(part, results);
    if (chart)
        gpss_paper_add_chart(paper, chart);
    if (part->kind == PART_EFFECTS) {
        g_autoptr(GpssStudySection) in_full =
            gpss_study_write_anova(results, find_main_measure(part, results));
        write_section(paper, in_full);
    }
    g_autoptr(GpssStudySection) section = make_section(part, results);
    if (section && (part->kind == PART_ANSWER || part->kind == PART_CONCLUSION))
        write_as_paragraph(paper, part, section);
    else if (section)
        write_section(paper, section);
}

static bool carry_out(GpssAssembly *assembly, const Part *part, GError **error)
{
    const GpssStudyResults *results = gpss_assembly_run_study(assembly, part->study, error);
    if (!results || !check_choice(part, results, error))
        return false;
    name_measure_in_key(assembly->paper, part, results);
    write_part(assembly->paper, part, results);
    g_autofree char *seed = g_strdup_printf(C_("the seed of a study", "%d"), part->study->seed);
    /* The record of how the document was made then has their fingerprints too. */
    for (guint i = 0; !assembly->name && i < part->study->models->len; i++) {
        GpssAssembly *other =
            gpss_catalogue_get_assembly(assembly->catalogue, part->study->models->pdata[i], NULL);
        if (!other)
            continue;
        other->is_shown = true;
        gpss_assembly_add_seeds(other, part->study->name, seed);
    }
    gpss_assembly_add_seeds(assembly, part->study->name, seed);
    return true;
}

bool gpss_write_study(GpssAssembly *assembly, const char *argument, GError **error)
{
    g_autoptr(GPtrArray) studies = gpss_project_dup_studies(assembly->project);
    g_autoptr(GArray) parts = list_parts(studies);
    for (guint i = 0; i < parts->len; i++) {
        Part *part = &g_array_index(parts, Part, i);
        g_autofree char *own = dup_argument(part);
        part->choice = find_choice(part, argument);
        if (part->choice || g_str_equal(own, argument))
            return carry_out(assembly, part, error);
    }
    g_return_val_if_reached(true);
}

char *gpss_write_study_mean(GpssAssembly *assembly, const char *argument, GError **error)
{
    g_autoptr(GPtrArray) studies = gpss_project_dup_studies(assembly->project);
    for (guint i = 0; i < studies->len * GPSS_STUDY_MAX_MEASURES; i++) {
        const GpssStudy *study = studies->pdata[i / GPSS_STUDY_MAX_MEASURES];
        guint measure = i % GPSS_STUDY_MAX_MEASURES;
        if (measure >= study->measures->len)
            continue;
        g_autofree char *start = g_strconcat(
            study->name, ":", ((GpssStudyMeasure *)study->measures->pdata[measure])->name, NULL);
        const char *rest = g_str_has_prefix(argument, start) ? argument + strlen(start) : NULL;
        if (!rest || (*rest && *rest != ':'))
            continue;
        const GpssStudyResults *results = gpss_assembly_run_study(assembly, study, error);
        int point = results ? find_point(results, rest + (*rest == ':')) : -1;
        if (point >= 0)
            return gpss_study_write_figure(results, (guint)point, measure);
        if (results)
            gpss_refuse(
                error,
                _("Name a point of the study after another colon, by its number from 1 to %u."),
                results->plan->n_points);
        return NULL;
    }
    return gpss_refuse(error, _("No study has such a measure. Write mean:STUDY:MEASURE, with the "
                                "names that the Study panel shows."));
}
