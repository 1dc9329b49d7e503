#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "cli/study-options.h"
#include "data/variants.h"
#include "figure/chart/chart.h"
#include "project/kept-results.h"
#include "project/measures.h"
#include "project/other-models.h"
#include "project/studies.h"
#include "study/json.h"
#include "study/replications.h"
#include "study/suggestions.h"

#include <math.h>

typedef enum {
    FORMAT_TABLE,
    FORMAT_CSV,
    FORMAT_JSON
} Format;

/* The command's own options, as they were typed. */
typedef struct {
    GStrv measures, inputs;
    char *variants, *runs, *precision, *warmup, *seed, *kept, *script, *jobs, *format, *output;
} Request;

static void clear_request(Request *request)
{
    g_strfreev(request->measures);
    g_strfreev(request->inputs);
    g_free(request->variants);
    g_free(request->runs);
    g_free(request->precision);
    g_free(request->warmup);
    g_free(request->seed);
    g_free(request->kept);
    g_free(request->script);
    g_free(request->jobs);
    g_free(request->format);
    g_free(request->output);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static CliOptions *parse_options(int argc, char **argv, Request *request)
{
    const GOptionEntry entries[] = {
        {"measure", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request->measures,
         N_("What to take from each run, such as Wait=QT$Line (repeatable)"), N_("NAME=EXPR")},
        {"vary", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request->inputs,
         N_("An EQU or storage to vary, over 1,2,5 or FROM:TO:STEP (repeatable)"),
         N_("NAME=VALUES")},
        {"variants", 0, 0, G_OPTION_ARG_FILENAME, &request->variants,
         N_("A CSV or XLSX table with a row of constants for each variant"), N_("FILE")},
        {"runs", 0, 0, G_OPTION_ARG_STRING, &request->runs,
         N_("Runs at each point (10); with --precision, the least"), "N"},
        {"precision", 0, 0, G_OPTION_ARG_STRING, &request->precision,
         N_("Run until each interval is within this share of its mean, or this amount"), "5%|0.2"},
        {"warmup", 0, 0, G_OPTION_ARG_STRING, &request->warmup,
         N_("Discard the statistics gathered before this time"), N_("TIME")},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &request->seed,
         N_("Another number gives other random numbers throughout (1)"), "N"},
        {"study", 0, 0, G_OPTION_ARG_STRING, &request->kept,
         N_("Start from this study of the model's .workbench file"), N_("NAME")},
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &request->script,
         N_("Start from the runs that this file of RMULT, START and CLEAR makes"), N_("FILE")},
        {"jobs", 0, 0, G_OPTION_ARG_STRING, &request->jobs,
         N_("How many runs go at once (one on each core)"), "N"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &request->format, N_("How to print the results"),
         "table|csv|json"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request->output,
         N_("Draw the chart of the answer, as .svg, .pdf, .png or .csv"), N_("FILE")},
        {NULL},
    };
    return cli_options_parse(argc, argv, CLI_RUNS, entries, 1, G_MAXUINT);
}

/* The options that are plain numbers: 0, and for the warm-up NAN, where one is not given. */
typedef struct {
    int64_t runs, seed, jobs;
    double warmup;
} Numbers;

static bool read_numbers(const Request *request, Numbers *numbers)
{
    *numbers = (Numbers){.warmup = NAN};
    return cli_read_warmup(request->warmup, &numbers->warmup) &&
           cli_read_count("--runs", request->runs, INT32_MAX, &numbers->runs) &&
           cli_read_count("--seed", request->seed, INT32_MAX, &numbers->seed) &&
           cli_read_count("--jobs", request->jobs, INT32_MAX, &numbers->jobs);
}

static void apply_numbers(GpssStudy *study, const Numbers *numbers)
{
    if (numbers->runs) {
        study->runs = (int32_t)numbers->runs;
        study->precision = 0;
    }
    if (numbers->seed)
        study->seed = (int32_t)numbers->seed;
    if (!isnan(numbers->warmup))
        study->warmup = numbers->warmup;
}

static bool read_variants(GpssStudy *study, const char *path, const CliOptions *options,
                          const GpssModel *model, GError **error)
{
    if (!path)
        return true;
    g_clear_pointer(&study->variants, gpss_variants_unref);
    study->variants = gpss_variants_load(path, options->encoding, model, error);
    return study->variants;
}

/* With nothing to measure on the command line, a model's only study needs no naming. */
static GpssStudy *choose_study(const Request *request, const CliOptions *options,
                               const GpssLoadedModel *model, GError **error)
{
    if (request->script)
        return gpss_study_load_replications(model->model, model->files, request->script,
                                            options->encoding, error);
    g_autoptr(GPtrArray) kept = gpss_project_dup_studies(model->project);
    if (!request->kept && (request->measures || !kept->len))
        return gpss_study_new(NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < kept->len; i++) {
        const GpssStudy *study = kept->pdata[i];
        if (request->kept ? gpss_study_names_match(study->name, request->kept) : kept->len == 1)
            return g_ptr_array_steal_index(kept, i);
        g_string_append_printf(names, "\n  %s", study->name);
    }
    if (kept->len)
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_USAGE,
                    _("Give --measure, or name one of the model's studies with --study:%s"),
                    names->str);
    else
        g_set_error_literal(error, GPSS_ERROR, GPSS_ERROR_USAGE,
                            _("The model has no kept studies. Describe one with --measure."));
    return NULL;
}

/* The names of CSV and JSON fields must not depend on the language. */
static void suggest_measures(GpssStudy *study, const GpssLoadedModel *model)
{
    g_autoptr(GArray) own = gpss_project_dup_measures(model->project);
    g_autoptr(GArray) suggested = gpss_suggest_measures(model->model, model->files, own);
    for (guint i = own->len; i < suggested->len; i++) {
        GpssSuggestedMeasure *measure = &g_array_index(suggested, GpssSuggestedMeasure, i);
        gpss_study_set_text(&measure->name, measure->expression);
    }
    gpss_study_add_usual_measures(study, suggested);
}

/* Models on the command line take the place of those that a kept study names. */
static GpssStudyPlan *plan_for(GpssStudy *study, const GPtrArray *models,
                               const GpssRunOptions *options, GError **error)
{
    const GpssLoadedModel *own = models->pdata[0];
    if (models->len == 1)
        return gpss_study_plan_load(study, own->model, options, own->files, error);
    g_autofree GpssStudySubject *subjects = g_new(GpssStudySubject, models->len);
    g_ptr_array_set_size(study->models, 0);
    for (guint i = 0; i < models->len; i++) {
        const GpssLoadedModel *model = models->pdata[i];
        subjects[i] = (GpssStudySubject){model->model, model->files};
        if (i > 0)
            g_ptr_array_add(study->models, g_strdup(model->path));
    }
    study->wants_anova = true;
    study->compared[0] = study->compared[1] = 0;
    return gpss_study_plan_new_for_models(study, subjects, options, error);
}

static GpssStudyPlan *make_plan(const Request *request, const Numbers *numbers, Format format,
                                const CliOptions *options, const GPtrArray *models, GError **error)
{
    const GpssLoadedModel *model = models->pdata[0];
    g_autoptr(GpssStudy) study = choose_study(request, options, model, error);
    if (!study)
        return NULL;
    cli_read_measures(study, request->measures);
    if (!study->measures->len)
        suggest_measures(study, model);
    apply_numbers(study, numbers);
    if (options->run->start_count)
        study->start = options->run->start_count;
    study->wants_key = (study->wants_key || request->variants) && format != FORMAT_CSV;
    bool is_valid =
        cli_read_inputs(study, request->inputs, error) &&
        read_variants(study, request->variants, options, model->model, error) &&
        (!request->precision || gpss_study_parse_precision(study, request->precision, error));
    return is_valid ? plan_for(study, models, options->run, error) : NULL;
}

/* The failures go to standard error instead. */
static char *write_up(const GpssStudyResults *results)
{
    GString *out = g_string_new(NULL);
    g_autoptr(GPtrArray) sections = gpss_study_write_up(results);
    for (guint i = 0; i < sections->len; i++) {
        const GpssStudySection *section = sections->pdata[i];
        if (!g_str_equal(section->key, "failures"))
            cli_append_section(out, section);
    }
    return g_string_free(out, FALSE);
}

static void print_results(const GpssStudyResults *results, Format format)
{
    if (format == FORMAT_JSON) {
        gpss_study_results_print_json(results, cli_print);
        return;
    }
    g_autoptr(GpssSheet) sheet = format == FORMAT_CSV ? gpss_study_to_sheet(results) : NULL;
    g_autofree char *text = sheet ? gpss_sheet_to_csv(sheet) : write_up(results);
    cli_print(text);
}

/* Only those of one of the project's studies, unchanged by any option, are kept. */
static void keep_results(const GpssStudyResults *results, const GpssLoadedModel *model)
{
    const char *name = results->plan->study->name;
    g_autoptr(GPtrArray) studies = gpss_project_dup_studies(model->project);
    for (guint i = 0; results->is_complete && model->path && i < studies->len; i++) {
        const GpssStudy *study = studies->pdata[i];
        g_autoptr(GpssStudyPlan) plain =
            g_strcmp0(study->name, name) == 0
                ? gpss_study_plan_load(study, model->model, NULL, model->files, NULL)
                : NULL;
        g_autofree char *path = gpss_kept_results_path_for(model->path, name);
        if (plain && gpss_study_plans_make_same_runs(plain, results->plan))
            gpss_kept_results_save(path, results, NULL);
    }
}

int cli_study(int argc, char **argv)
{
    g_auto(Request) request = {0};
    g_autoptr(CliOptions) options = parse_options(argc, argv, &request);
    if (!options)
        return CLI_USAGE;
    int format =
        cli_choose("--format", request.format, (const char *[]){"table", "csv", "json", NULL});
    if (format < 0)
        return CLI_USAGE;
    g_autoptr(GError) error = NULL;
    if (request.output && !gpss_chart_check_path(request.output, &error))
        return cli_fail(error);
    Numbers numbers;
    if (!read_numbers(&request, &numbers))
        return CLI_USAGE;

    CliStatus status = CLI_DONE;
    if (request.kept && request.script)
        return cli_complain(_("Give either --study or --from, not both."));
    /* Such a study may have a count of its own. */
    bool is_kept = request.kept || request.script || !request.measures;
    g_autoptr(GPtrArray) models =
        g_ptr_array_new_with_free_func((GDestroyNotify)gpss_loaded_model_free);
    for (GStrv path = options->arguments; *path; path++) {
        GpssLoadedModel *model = cli_model_load_valid(options, *path, !is_kept, &status);
        if (!model)
            return status;
        g_ptr_array_add(models, model);
    }
    g_autoptr(GpssStudyPlan) plan =
        make_plan(&request, &numbers, (Format)format, options, models, &error);
    if (!plan)
        return cli_fail(error);
    g_autoptr(GpssStudyResults) results = cli_carry_out(plan, (guint)numbers.jobs);
    if (models->len == 1)
        keep_results(results, models->pdata[0]);
    print_results(results, (Format)format);
    return cli_finish_study(results, request.output);
}
