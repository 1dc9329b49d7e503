#include "base/i18n.h"
#include "cli/study-options.h"
#include "figure/chart/chart.h"
#include "study/json.h"

/* The command's own options, as they were typed. */
typedef struct {
    GStrv measures, inputs, limits;
    char *least, *greatest, *budget, *warmup, *seed, *jobs, *format, *output;
} Request;

static void clear_request(Request *request)
{
    g_strfreev(request->measures);
    g_strfreev(request->inputs);
    g_strfreev(request->limits);
    g_free(request->least);
    g_free(request->greatest);
    g_free(request->budget);
    g_free(request->warmup);
    g_free(request->seed);
    g_free(request->jobs);
    g_free(request->format);
    g_free(request->output);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static CliOptions *parse_options(int argc, char **argv, Request *request)
{
    const GOptionEntry entries[] = {
        {"vary", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request->inputs,
         N_("An EQU or storage to vary, over 1,2,5 or FROM:TO:STEP (repeatable)"),
         N_("NAME=VALUES")},
        {"measure", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request->measures,
         N_("What to take from each run, such as Wait=QT$Line (repeatable)"), N_("NAME=EXPR")},
        {"limit", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request->limits,
         N_("A limit on a measure's mean, such as Wait<=4 or Busy>=0.5 (repeatable)"), N_("LIMIT")},
        {"minimise", 0, 0, G_OPTION_ARG_STRING, &request->least,
         N_("The measure or input to make least"), N_("NAME")},
        {"maximise", 0, 0, G_OPTION_ARG_STRING, &request->greatest,
         N_("The measure or input to make greatest"), N_("NAME")},
        {"budget", 0, 0, G_OPTION_ARG_STRING, &request->budget,
         N_("The most runs to make (250 for each input, from 750 to 3000)"), "N"},
        {"warmup", 0, 0, G_OPTION_ARG_STRING, &request->warmup,
         N_("Discard the statistics gathered before this time"), N_("TIME")},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &request->seed,
         N_("Another number gives other random numbers throughout (1)"), "N"},
        {"jobs", 0, 0, G_OPTION_ARG_STRING, &request->jobs,
         N_("How many runs go at once (one on each core)"), "N"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &request->format, N_("How to print the results"),
         "table|json"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request->output,
         N_("Draw the chart of the answer, as .svg, .pdf, .png or .csv"), N_("FILE")},
        {NULL},
    };
    return cli_options_parse(argc, argv, CLI_RUNS, entries, 1, 1);
}

static bool read_question(GpssStudy *study, const Request *request, GError **error)
{
    if (!request->least == !request->greatest)
        return gpss_study_refuse(
            error,
            _("Give either --minimise or --maximise, with the name of a measure or an input."));
    study->goal = request->least ? GPSS_GOAL_MINIMISE : GPSS_GOAL_MAXIMISE;
    gpss_study_set_text(&study->objective, request->least ? request->least : request->greatest);
    cli_read_measures(study, request->measures);
    for (GStrv limit = request->limits; limit && *limit; limit++)
        if (!gpss_study_parse_limit(study, *limit, error))
            return false;
    return cli_read_inputs(study, request->inputs, error);
}

static char *write_answer(const GpssStudyResults *results)
{
    GString *out = g_string_new(NULL);
    g_autoptr(GpssStudySection) answer = gpss_study_write_answer(results);
    g_autoptr(GpssStudySection) leaders = gpss_study_write_leaders(results);
    for (guint i = 0; i < answer->paragraphs->len; i++)
        g_string_append_printf(out, "%s\n", (const char *)answer->paragraphs->pdata[i]);
    if (results->points[results->ranking[0]].n_runs)
        cli_append_section(out, leaders);
    return g_string_free(out, FALSE);
}

int cli_optimise(int argc, char **argv)
{
    g_auto(Request) request = {0};
    g_autoptr(CliOptions) options = parse_options(argc, argv, &request);
    if (!options)
        return CLI_USAGE;
    g_autoptr(GpssStudy) study = gpss_study_new(NULL);
    int64_t seed = study->seed, jobs = 0, budget = 0;
    int format = cli_choose("--format", request.format, (const char *[]){"table", "json", NULL});
    if (format < 0 || !cli_read_warmup(request.warmup, &study->warmup) ||
        !cli_read_count("--seed", request.seed, INT32_MAX, &seed) ||
        !cli_read_count("--jobs", request.jobs, INT32_MAX, &jobs) ||
        !cli_read_count("--budget", request.budget, GPSS_STUDY_MAX_RUNS, &budget))
        return CLI_USAGE;
    study->seed = (int32_t)seed;
    study->searches = true;
    study->budget = (int32_t)budget;
    g_autoptr(GError) error = NULL;
    if (!read_question(study, &request, &error) ||
        (request.output && !gpss_chart_check_path(request.output, &error)))
        return cli_fail(error);
    CliStatus status = CLI_DONE;
    g_autoptr(GpssLoadedModel) model =
        cli_model_load_valid(options, options->arguments[0], true, &status);
    if (!model)
        return status;

    g_autoptr(GpssStudyPlan) plan =
        gpss_study_plan_new(study, model->model, options->run, model->files, &error);
    if (!plan)
        return cli_fail(error);
    g_autoptr(GpssStudyResults) results = cli_carry_out(plan, (guint)jobs);
    g_autofree char *text =
        format == 0 ? write_answer(results) : gpss_study_search_to_json(results);
    cli_print(text);
    return cli_finish_study(results, request.output);
}
