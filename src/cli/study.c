#include "base/error.h"
#include "base/i18n.h"
#include "cli/study-options.h"
#include "data/variants.h"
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
    CliStudyRequest shared;
    char *variants, *runs, *precision, *kept, *script;
} Request;

static CliOptions *parse_options(int argc, char **argv, Request *request)
{
    const GOptionEntry entries[] = {
        {"variants", 0, 0, G_OPTION_ARG_FILENAME, &request->variants,
         N_("A CSV or XLSX table with a row of constants for each variant"), N_("FILE")},
        {"runs", 0, 0, G_OPTION_ARG_STRING, &request->runs,
         N_("Runs at each point (10); with --precision, the least"), "N"},
        {"precision", 0, 0, G_OPTION_ARG_STRING, &request->precision,
         N_("Run until each interval is within this share of its mean, or this amount"), "5%|0.2"},
        {"study", 0, 0, G_OPTION_ARG_STRING, &request->kept,
         N_("Start from this study of the model's .workbench file"), N_("NAME")},
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &request->script,
         N_("Start from the runs that this file of RMULT, START and CLEAR makes"), N_("FILE")},
        {NULL},
    };
    return cli_study_parse(argc, argv, entries, "table|csv|json", G_MAXUINT, &request->shared);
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
    if (!request->kept && (request->shared.measures || !kept->len))
        return gpss_study_new(NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < kept->len; i++) {
        const GpssStudy *study = kept->pdata[i];
        if (request->kept ? gpss_study_names_match(study->name, request->kept) : kept->len == 1)
            return g_ptr_array_steal_index(kept, i);
        g_string_append_printf(names, "\n  %s", study->name);
    }
    if (kept->len)
        gpss_refuse(error, _("Give --measure, or name one of the model's studies with --study:%s"),
                    names->str);
    else
        gpss_refuse(error, _("The model has no kept studies. Describe one with --measure."));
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

static GpssStudyPlan *make_plan(const Request *request, int64_t runs, const CliOptions *options,
                                const GPtrArray *models, GError **error)
{
    const GpssLoadedModel *model = models->pdata[0];
    g_autoptr(GpssStudy) study = choose_study(request, options, model, error);
    if (!study)
        return NULL;
    cli_study_apply(&request->shared, study);
    if (!study->measures->len)
        suggest_measures(study, model);
    if (runs) {
        study->runs = (int32_t)runs;
        study->precision = 0;
    }
    if (options->run->start_count)
        study->start = options->run->start_count;
    study->wants_key =
        (study->wants_key || request->variants) && request->shared.format != FORMAT_CSV;
    bool is_valid =
        cli_read_inputs(study, request->shared.inputs, error) &&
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
    Request request = {0};
    g_autoptr(CliOptions) options = parse_options(argc, argv, &request);
    int64_t runs = 0;
    if (!options || !cli_read_count("--runs", request.runs, INT32_MAX, &runs))
        return CLI_USAGE;

    g_autoptr(GError) error = NULL;

    CliStatus status = CLI_DONE;
    if (request.kept && request.script)
        return cli_complain(_("Give either --study or --from, not both."));
    /* Such a study may have a count of its own. */
    bool is_kept = request.kept || request.script || !request.shared.measures;
    g_autoptr(GPtrArray) models =
        g_ptr_array_new_with_free_func((GDestroyNotify)gpss_loaded_model_free);
    for (GStrv path = options->arguments; *path; path++) {
        GpssLoadedModel *model = cli_model_load_valid(options, *path, !is_kept, &status);
        if (!model)
            return status;
        g_ptr_array_add(models, model);
    }
    g_autoptr(GpssStudyPlan) plan = make_plan(&request, runs, options, models, &error);
    if (!plan)
        return cli_fail(error);
    g_autoptr(GpssStudyResults) results = cli_carry_out(plan, (guint)request.shared.jobs);
    if (models->len == 1)
        keep_results(results, models->pdata[0]);
    print_results(results, (Format)request.shared.format);
    return cli_finish_study(results, request.shared.output);
}
