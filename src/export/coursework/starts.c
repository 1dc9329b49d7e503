/* The starting outlines, which are made anew from what the project offers. None gives a thing
 * twice: the report, for one, comes as classic text or as tables, but not as both. */
#include "export/coursework/coursework.h"

#include "base/i18n.h"
#include "export/coursework/assembly.h"
#include "export/coursework/run-keys.h"
#include "export/structure.h"
#include "project/charts.h"
#include "project/data.h"
#include "project/measures.h"
#include "project/other-models.h"
#include "project/studies.h"

#include <math.h>

enum {
    FEW_CHARTS = 3,
    FEW_MEASURES = 3,       /* whose deviations and half-widths fit a page as columns */
    MOST_BODY_BLOCKS = 150, /* whose diagram and listing do not swamp a lab report */
    MOST_ANOVAS = 4,
    FEW_POINTS = 8,        /* whose table fits a summary */
    MOST_BODY_POINTS = 40, /* whose table does not swamp a chapter */
};

typedef struct {
    GpssOutline *outline;
    GpssCatalogue *catalogue;
    const GpssAssembly *own;
    GPtrArray *models;    /* what their keys begin with; the own model's "" is first */
    GPtrArray *studies;   /* GpssStudy */
    GHashTable *contents; /* of the schemes, fragments and listings so far */
} Maker;

const char *gpss_outline_start_get_title(GpssOutlineStart start)
{
    static const char *const titles[] = {N_("Lab report"), N_("Term paper"), N_("Summary")};
    return _(titles[start]);
}

static void add(Maker *self, GpssLineKind kind, const char *text)
{
    gpss_outline_append(self->outline, kind, text);
}

static void add_heading(Maker *self, GpssLineKind kind, const char *title, const char *prompt)
{
    add(self, kind, title);
    add(self, GPSS_LINE_PROMPT, prompt);
}

/* Where the entries cannot be listed, the key itself stands for them, and the export says why. */
static GPtrArray *list(Maker *self, const char *start, const char *ending)
{
    g_autofree char *key = g_strconcat(start, ending, NULL);
    g_autoptr(GPtrArray) entries = gpss_catalogue_list(self->catalogue, key, false, NULL);
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; entries && i < entries->len; i++)
        g_ptr_array_add(keys, g_strdup(((GpssEntry *)entries->pdata[i])->key));
    if (!entries)
        g_ptr_array_add(keys, g_steal_pointer(&key));
    return keys;
}

static guint add_some(Maker *self, const char *start, const char *ending, guint most)
{
    g_autoptr(GPtrArray) keys = list(self, start, ending);
    for (guint i = 0; i < MIN(keys->len, most); i++)
        add(self, GPSS_LINE_ITEM, keys->pdata[i]);
    return MIN(keys->len, most);
}

static void add_items(Maker *self, const char *start, const char *ending)
{
    add_some(self, start, ending, G_MAXUINT);
}

/* Those that no earlier model shares. Returns how many were left out. */
static guint add_unshared(Maker *self, const char *model, const char *group)
{
    g_autoptr(GPtrArray) keys = list(self, model, group);
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (guint i = 0; i < keys->len; i++) {
        g_autofree char *content = gpss_catalogue_dup_content(self->catalogue, keys->pdata[i]);
        if (g_hash_table_contains(self->contents, content))
            continue;
        add(self, GPSS_LINE_ITEM, keys->pdata[i]);
        g_ptr_array_add(own, g_steal_pointer(&content));
    }
    for (guint i = 0; i < own->len; i++)
        g_hash_table_add(self->contents, own->pdata[i]);
    return keys->len - own->len;
}

/* The pictures of those that the user has saved or, if there are none, of the first few. */
static void add_charts(Maker *self, guint most)
{
    g_autoptr(GPtrArray) saved = gpss_project_dup_charts(self->own->project);
    for (guint i = 0; i < MIN(saved->len, most); i++) {
        const GpssChartSpec *spec = saved->pdata[i];
        g_autofree char *key = gpss_chart_spec_dup_key(spec);
        add(self, GPSS_LINE_ITEM, key);
        /* The bounds were set for the sake of these figures. */
        if (!isnan(spec->from) || !isnan(spec->to))
            add_items(self, key, ":statistics");
        add_items(self, key, ":observed");
        add_items(self, key, ":test");
    }
    if (saved->len == 0)
        add_some(self, "", "charts", MIN(most, FEW_CHARTS));
}

/* Of the data that the model draws from: the parts with those endings, up to a NULL. */
static void add_fits(Maker *self, const char *const *endings)
{
    g_autoptr(GPtrArray) used = gpss_assembly_list_used_data(self->own);
    add_items(self, "", "data-sources");
    for (guint i = 0; i < used->len; i++) {
        g_autofree char *start = g_strconcat("fit:", ((GpssDataUse *)used->pdata[i])->name, NULL);
        for (const char *const *ending = endings; *ending; ending++)
            add_items(self, start, *ending);
    }
}

/* The user's own choice of runs takes the place of all that are kept. */
static void add_comparisons(Maker *self)
{
    bool is_chosen = false;
    for (guint i = 0; i < self->outline->added->len; i++) {
        const char *key = self->outline->added->pdata[i];
        is_chosen |= g_str_has_prefix(key, "comparison:") && strstr(key, GPSS_RUN_SUFFIX);
    }
    add_items(self, "", is_chosen ? "comparison:reports" : "comparisons");
}

/* Earlier reports are compared with the last, rather than printed. */
static void add_last_report(Maker *self, const char *model)
{
    g_autoptr(GPtrArray) keys = list(self, model, "report");
    guint count = keys->len > 1 && g_str_has_suffix(keys->pdata[keys->len - 1], ":journal") ? 2 : 1;
    for (guint i = keys->len - MIN(count, keys->len); i < keys->len; i++)
        add(self, GPSS_LINE_ITEM, keys->pdata[i]);
}

/* With many measures, a brief item takes the place of the table of results, and another that of all
 * the analyses of variance. */
static void add_study_part(Maker *self, const GpssStudy *study, const char *start, const char *part)
{
    bool varies = study->inputs->len || study->variants || study->models->len;
    if (g_str_equal(part, ":results") && varies && study->measures->len > FEW_MEASURES)
        part = ":means";
    if (g_str_has_prefix(part, ":anova:") && study->measures->len > MOST_ANOVAS)
        part = ":effects";
    g_autofree char *key = g_strconcat(start, part, NULL);
    if (gpss_outline_find(self->outline, GPSS_LINE_ITEM, key) < 0)
        add(self, GPSS_LINE_ITEM, key);
}

/* With `bulky`, the long tables that belong in an appendix; else all the rest. */
static void add_studies(Maker *self, bool bulky)
{
    for (guint i = 0; i < self->studies->len; i++) {
        const GpssStudy *study = self->studies->pdata[i];
        g_autofree char *start = g_strconcat("study:", study->name, NULL);
        g_autoptr(GPtrArray) keys = list(self, start, "");
        for (guint j = 0; j < keys->len; j++) {
            const char *part = (char *)keys->pdata[j] + strlen(start);
            bool is_bulky =
                g_str_has_prefix(part, ":runs") || g_str_equal(part, ":main-runs") ||
                (g_str_equal(part, ":results") && gpss_study_count_cases(study) > MOST_BODY_POINTS);
            /* A term paper gives the answer in its conclusions. */
            bool is_answer =
                self->outline->start == GPSS_OUTLINE_PAPER && g_str_equal(part, ":answer");
            if (is_bulky == bulky && !is_answer)
                add_study_part(self, study, start, part);
            /* The table of the best points has few of the measures. */
            if (!bulky && g_str_equal(part, ":leaders") && study->measures->len > FEW_MEASURES)
                add_study_part(self, study, start, ":best");
        }
    }
}

static void add_listing(Maker *self, GpssLineKind heading)
{
    add(self, heading, _("Listing"));
    add_items(self, "", "listing");
}

static void make_lab_report(Maker *self)
{
    add_heading(self, GPSS_LINE_HEADING, _("Aim and task"),
                _("State the aim of the work, and the task with the data of your variant."));
    add(self, GPSS_LINE_HEADING, _("The model"));
    add_items(self, "", "q-scheme");
    add_items(self, "",
              gpss_assembly_has_many_definitions(self->own) ? "definitions:brief" : "definitions");
    bool is_large = self->own->model->n_blocks > MOST_BODY_BLOCKS;
    if (is_large)
        add(self, GPSS_LINE_TEXT, _("The block diagram and the listing are in the appendices."));
    else
        add_items(self, "", "diagram");
    add_fits(self, (const char *[]){":histogram", ":tests", NULL});
    if (!is_large)
        add_listing(self, GPSS_LINE_HEADING);
    add(self, GPSS_LINE_HEADING, _("Simulation results"));
    add_last_report(self, "");
    add_items(self, "", "findings");
    add_items(self, "", "table:measures");
    add_items(self, "", "table:duty");
    add_items(self, "", "table:losses");
    add_comparisons(self);
    add_charts(self, G_MAXUINT);
    add(self, GPSS_LINE_HEADING, _("Studies"));
    add_studies(self, false);
    if (self->studies->len == 0)
        g_array_set_size(self->outline->lines, self->outline->lines->len - 1);
    add_heading(self, GPSS_LINE_HEADING, _("Conclusions"),
                _("Say what the results mean, and answer the questions of the task."));
    add(self, GPSS_LINE_HEADING, _("How to reproduce the results"));
    add_items(self, "", "record");
    if (is_large) {
        add(self, GPSS_LINE_APPENDIX, _("Block diagram"));
        add_items(self, "", "diagram");
        add_listing(self, GPSS_LINE_APPENDIX);
    }
}

/* With several models, each gets a section. */
static const char *begin_model(Maker *self, guint index)
{
    const char *model = self->models->pdata[index];
    g_autofree char *name = index ? g_strndup(model, strlen(model) - 1)
                                  : g_path_get_basename(self->own->model->files[0].name);
    g_autofree char *title = g_strdup_printf(_("Model %s"), name);
    if (self->models->len > 1)
        add(self, GPSS_LINE_SECTION, title);
    return model;
}

static void add_front_matter(Maker *self)
{
    add(self, GPSS_LINE_TITLE_PAGE, gpss_get_blank_title_page());
    add_heading(self, GPSS_LINE_FRONT, _("Task sheet"),
                _("Fill it in, or put your department’s form in its place."));
    add(self, GPSS_LINE_TEXT,
        _("1. Topic: [topic]\n2. Date due: [date]\n3. Input data: [the system and its numbers]\n"
          "4. Questions to be answered: [list]\n5. Date set: [date]\n"
          "Student ____________ [name]\nSupervisor ____________ [name]"));
    add_heading(self, GPSS_LINE_FRONT, _("Abstract"), _("In up to 500 words; write it last."));
    add(self, GPSS_LINE_TEXT,
        _("Term paper: [number] pages, [number] figures, [number] tables, [number] appendices, "
          "[number] sources.\n"
          "The object of the study is [the system].\n"
          "The aim of the work is [what is to be found or chosen].\n"
          "The method is discrete-event simulation in GPSS.\n"
          "Results: [the answer, with its main figures].\n"
          "Keywords: SIMULATION, QUEUEING SYSTEM, GPSS, [up to 12 more]."));
    add(self, GPSS_LINE_CONTENTS, _("Contents"));
}

static void add_model_chapters(Maker *self)
{
    add_heading(
        self, GPSS_LINE_CHAPTER, _("The problem"),
        _("The system. Say who or what arrives, what serves it and in which order, and what "
          "happens when a server is busy.\n"
          "The data. Give the times between arrivals and of service, the capacities and the period "
          "of work, with their units and sources.\n"
          "The question. Say what is to be decided, among which alternatives, and within what "
          "limits.\n"
          "The measures. Name the figures by which you will judge, and say which of them decides.\n"
          "The method. Explain why simulation suits the problem better than formulas."));
    add_heading(self, GPSS_LINE_CHAPTER, _("Conceptual model"),
                _("Name the elements of the system, its inputs and its outputs, and the "
                  "assumptions that you make. Explain the scheme."));
    for (guint i = 0; i < self->models->len; i++)
        add_unshared(self, self->models->pdata[i], "q-scheme");
    add_fits(self, (const char *[]){"", NULL});
    add_heading(self, GPSS_LINE_CHAPTER, _("The model in GPSS"),
                _("Say what a transaction and the unit of time stand for. Explain each fragment "
                  "of the block diagram."));
    for (guint i = 0; i < self->models->len; i++) {
        const char *model = begin_model(self, i);
        add_items(self, model, i ? "definitions:differing" : "definitions");
        guint place = self->outline->lines->len;
        if (add_unshared(self, model, "diagram") > 0)
            gpss_outline_insert(self->outline, place, GPSS_LINE_TEXT,
                                _("Fragments that are the same as above are not shown again."));
    }
    add_heading(self, GPSS_LINE_CHAPTER, _("Verification"),
                _("Show that the model does what the conceptual model says: follow transactions "
                  "through it, and compare its results with what you can work out by hand."));
    static const char *const checks[] = {"path", "events", "timing", "functions", "expected"};
    for (gsize i = 0; i < G_N_ELEMENTS(checks); i++)
        add_items(self, "", checks[i]);
}

/* One with an expected value is among the checks already. */
static bool has_unchecked_measure(const Maker *self)
{
    g_autoptr(GArray) measures = gpss_project_dup_measures(self->own->project);
    for (guint i = 0; i < measures->len; i++)
        if (!g_array_index(measures, GpssUserMeasure, i).expected)
            return true;
    return false;
}

static void add_conclusions(Maker *self)
{
    add_heading(self, GPSS_LINE_HEADING, _("Conclusions"),
                _("What was done. Go through the tasks of the introduction, and say what "
                  "verification showed."));
    for (guint i = 0; i < self->studies->len; i++) {
        g_autofree char *start =
            g_strconcat("study:", ((GpssStudy *)self->studies->pdata[i])->name, NULL);
        add_items(self, start, ":conclusion");
    }
    if (self->studies->len == 0)
        add_items(self, "", "findings");
    add(self, GPSS_LINE_PROMPT,
        _("The answer. Answer the question of the task from these figures, and explain why they "
          "come out so.\n"
          "Recommendation. Say what should be done, and what it would gain.\n"
          "Limits. Name the assumptions on which the answer depends, and what is worth studying "
          "next."));
}

static void make_term_paper(Maker *self)
{
    add_front_matter(self);
    add_heading(
        self, GPSS_LINE_HEADING, _("Introduction"),
        _("Relevance. Say where such systems are found, and what their queues, idle time or "
          "refusals cost.\n"
          "Aim. Say in one sentence what the work is to find or choose.\n"
          "Tasks. List the steps to that aim: to describe the system, build its model, verify it, "
          "experiment, and recommend.\n"
          "Object and subject. Name the system, and those of its properties that you study.\n"
          "Methods. Name the simulation language, the program, and the statistical methods.\n"
          "Structure. Say in a sentence each what the chapters hold."));
    add_model_chapters(self);
    add_heading(self, GPSS_LINE_CHAPTER, _("Experiments"),
                _("Justify the length of a run, the warm-up and the number of runs. After each "
                  "table and figure, say what it shows."));
    if (has_unchecked_measure(self))
        add_items(self, "", "table:measures");
    add_items(self, "", "table:duty");
    add_items(self, "", "table:losses");
    add_comparisons(self);
    add_charts(self, G_MAXUINT);
    add_studies(self, false);
    add_conclusions(self);
    add_heading(self, GPSS_LINE_HEADING, _("References"),
                _("List your sources in the order in which the text first cites them, as these "
                  "lines show."));
    add(self, GPSS_LINE_TEXT,
        _("1. [Author]. [Title of a book]. [City]: [publisher], [year]. [Number] p.\n"
          "2. [Author]. [Title of an article]. [Journal]. [Year]. No. [number]. P. [first–last].\n"
          "3. [Title of a web page]. URL: [address] (accessed [date])."));
    add(self, GPSS_LINE_APPENDIX, _("Listing"));
    for (guint i = 0; i < self->models->len; i++)
        add_unshared(self, begin_model(self, i), "listing");
    add(self, GPSS_LINE_APPENDIX, _("Standard report"));
    for (guint i = 0; i < self->models->len; i++)
        add_last_report(self, begin_model(self, i));
    add(self, GPSS_LINE_APPENDIX, _("How to reproduce the results"));
    add_items(self, "", "record");
    add_studies(self, true);
}

/* The one that chooses a best point, or else the first. */
static const GpssStudy *choose_study(const Maker *self)
{
    for (guint i = 0; i < self->studies->len; i++)
        if (((GpssStudy *)self->studies->pdata[i])->goal != GPSS_GOAL_NONE)
            return self->studies->pdata[i];
    return self->studies->len ? self->studies->pdata[0] : NULL;
}

static void make_summary(Maker *self)
{
    const GpssStudy *study = choose_study(self);
    add(self, GPSS_LINE_HEADING, _("The answer"));
    if (!study) {
        add_items(self, "", "findings");
        add_items(self, "", "table:measures");
        add_items(self, "", "table:duty");
        add_items(self, "", "table:losses");
        add(self, GPSS_LINE_HEADING, _("What it rests on"));
        add_items(self, "", "data-sources");
        add_charts(self, 2);
        return;
    }
    g_autofree char *start = g_strconcat("study:", study->name, NULL);
    add_items(self, start, ":answer");
    g_autofree char *chart = g_strconcat(start, ":answer-chart", NULL);
    /* With no objective or limit, each of a few measures is as much the answer as any other. */
    if (study->goal == GPSS_GOAL_NONE && !gpss_study_has_limits(study) && study->inputs->len &&
        study->measures->len <= FEW_MEASURES)
        add_items(self, start, ":chart");
    else
        add(self, GPSS_LINE_ITEM, chart);
    add(self, GPSS_LINE_HEADING, _("What it rests on"));
    add_items(self, "", "data-sources");
    g_autoptr(GPtrArray) charts = gpss_project_dup_charts(self->own->project);
    for (guint i = 0; i < charts->len; i++) {
        g_autofree char *key = gpss_chart_spec_dup_key(charts->pdata[i]);
        add_items(self, key, ":observed");
    }
    g_autofree char *lines = g_strconcat(start, ":changed-lines", NULL);
    g_autofree char *sides = g_strconcat(start, ":side-by-side", NULL);
    if (study->models->len)
        add(self, GPSS_LINE_ITEM, lines);
    if (study->models->len && !study->inputs->len && !study->variants && !study->searches) {
        add(self, GPSS_LINE_ITEM, sides);
        return;
    }
    if (!study->searches && gpss_study_count_cases(study) <= FEW_POINTS) {
        add_study_part(self, study, start, ":results");
        return;
    }
    g_autofree char *leaders = g_strconcat(start, ":leaders", NULL);
    if (study->goal != GPSS_GOAL_NONE)
        add(self, GPSS_LINE_ITEM, leaders);
    /* With limits, the first chart is the frontier. This one shows what each input is worth. */
    for (guint i = 0; study->inputs->len > 2 && i < study->measures->len; i++) {
        const GpssStudyMeasure *measure = study->measures->pdata[i];
        g_autofree char *slices = g_strconcat(start, ":slices:", measure->name, NULL);
        if (study->goal != GPSS_GOAL_NONE && gpss_study_measure_has_limits(measure) &&
            (int)i != gpss_study_find_measure(study, study->objective)) {
            add(self, GPSS_LINE_ITEM, slices);
            break;
        }
    }
}

/* How many of their models, kinds and further parts two keys share. */
static int rate_kinship(const char *a, const char *b)
{
    g_auto(GStrv) first = g_strsplit(gpss_key_split(a, NULL), ":", -1);
    g_auto(GStrv) second = g_strsplit(gpss_key_split(b, NULL), ":", -1);
    if (g_strcmp0(gpss_key_get_group_title(a), gpss_key_get_group_title(b)) != 0)
        return 0;
    int shared = 1;
    while (first[0] && first[shared] && second[0] && second[shared] &&
           g_str_equal(first[shared], second[shared]))
        shared++;
    gsize length = (gsize)(gpss_key_split(a, NULL) - a);
    return 2 * shared + (gpss_key_split(b, NULL) == b + length && strncmp(a, b, length) == 0);
}

/* After its nearest kin, or else after the last item before the appendices. */
static guint find_place(const GpssOutline *outline, const char *key)
{
    guint place = outline->lines->len;
    bool in_appendices = false;
    for (int i = 0, best = 0; i < (int)outline->lines->len; i++) {
        const GpssOutlineLine *line = gpss_outline_get_line(outline, (guint)i);
        in_appendices |= line->kind == GPSS_LINE_APPENDIX;
        if (line->kind != GPSS_LINE_ITEM || g_str_equal(line->text, "record"))
            continue;
        int kinship = rate_kinship(line->text, key);
        if (in_appendices ? kinship > best : kinship >= best) {
            best = kinship;
            place = (guint)i + 1;
        }
    }
    return place;
}

/* What their keys begin with. */
static GPtrArray *list_models(const GpssProject *project)
{
    GPtrArray *models = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) others = gpss_project_list_models(project);
    g_ptr_array_add(models, g_strdup(""));
    for (GStrv name = others; *name; name++)
        g_ptr_array_add(models, g_strconcat(*name, "/", NULL));
    return models;
}

static void place_title_page(GpssOutline *outline)
{
    g_autofree char *text = g_steal_pointer(&outline->title_page);
    int blank = gpss_outline_find(outline, GPSS_LINE_TITLE_PAGE, NULL);
    if (blank >= 0)
        g_array_remove_index(outline->lines, (guint)blank);
    gpss_outline_insert(outline, 0, GPSS_LINE_TITLE_PAGE, text);
}

GpssOutline *gpss_outline_fill(const GpssOutline *outline, GpssCatalogue *catalogue)
{
    static void (*const makers[])(Maker *) = {make_lab_report, make_term_paper, make_summary};
    const GpssAssembly *own = gpss_catalogue_get_assembly(catalogue, NULL, NULL);
    g_autoptr(GPtrArray) studies = gpss_project_dup_studies(own->project);
    g_autoptr(GPtrArray) models = list_models(own->project);

    g_autoptr(GHashTable) contents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GpssOutline *filled = gpss_outline_copy(outline);
    if (!filled->is_arranged)
        makers[filled->start](&(Maker){filled, catalogue, own, models, studies, contents});
    if (filled->title_page)
        place_title_page(filled);
    filled->is_arranged = true;
    for (guint i = 0; i < filled->added->len; i++) {
        const char *key = filled->added->pdata[i];
        if (gpss_outline_find(filled, GPSS_LINE_ITEM, key) < 0)
            gpss_outline_insert(filled, find_place(filled, key), GPSS_LINE_ITEM, key);
    }
    g_ptr_array_set_size(filled->added, 0);
    return filled;
}

static void add_offer(GPtrArray *offers, const char *key, const char *section, const char *title)
{
    g_autofree char *model = NULL;
    bool is_study = g_str_has_prefix(gpss_key_split(key, &model), "study:");
    g_autoptr(GString) full = g_string_new(title);
    if (is_study && section)
        g_string_printf(full, "%s: %s", section, title);
    g_autofree char *run = gpss_key_dup_run(model);
    if (model)
        g_string_append_printf(full, " (%s)", run ? run : model);
    gpss_entries_add(offers, full->str, "%s", key);
}

static gboolean has_key(gconstpointer entry, gconstpointer key)
{
    return g_str_equal(((const GpssEntry *)entry)->key, key);
}

GPtrArray *gpss_outline_list_offers(const GpssOutline *outline, GpssCatalogue *catalogue)
{
    GPtrArray *offers = gpss_entries_new();
    g_autoptr(GPtrArray) models =
        list_models(gpss_catalogue_get_assembly(catalogue, NULL, NULL)->project);
    for (guint model = 0; model < models->len; model++)
        for (guint group = 0; gpss_get_group_key(group); group++) {
            g_autofree char *key =
                g_strconcat(models->pdata[model], gpss_get_group_key(group), NULL);
            g_autoptr(GPtrArray) entries = gpss_catalogue_list(catalogue, key, true, NULL);
            for (guint i = 0; entries && i < entries->len; i++) {
                const GpssEntry *entry = entries->pdata[i];
                if (model == 0 || !g_str_has_suffix(key, "/record"))
                    add_offer(offers, entry->key, entry->section, entry->title);
            }
        }
    for (guint i = 0; i < outline->lines->len; i++) {
        const char *key = gpss_outline_get_line(outline, i)->text;
        if (gpss_outline_get_line(outline, i)->kind != GPSS_LINE_ITEM ||
            g_ptr_array_find_with_equal_func(offers, key, has_key, NULL))
            continue;
        g_autoptr(GPtrArray) entries = gpss_catalogue_list(catalogue, key, false, NULL);
        const GpssEntry *first = entries && entries->len == 1 ? entries->pdata[0] : NULL;
        if (gpss_key_is_group(key))
            add_offer(offers, key, NULL, gpss_key_get_group_title(key));
        else if (first)
            add_offer(offers, key, first->section, first->title);
    }
    return offers;
}
