#include "base/error.h"
#include "base/i18n.h"
#include "cli/study-options.h"
#include "study/json.h"

/* The command's own options, as they were typed. */
typedef struct {
    CliStudyRequest shared;
    GStrv limits;
    char *least, *greatest, *budget;
} Request;

static CliOptions *parse_options(int argc, char **argv, Request *request)
{
    const GOptionEntry entries[] = {
        {"limit", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request->limits,
         N_("A limit on a measure's mean, such as Wait<=4 or Busy>=0.5 (repeatable)"), N_("LIMIT")},
        {"minimise", 0, 0, G_OPTION_ARG_STRING, &request->least,
         N_("The measure or input to make least"), N_("NAME")},
        {"maximise", 0, 0, G_OPTION_ARG_STRING, &request->greatest,
         N_("The measure or input to make greatest"), N_("NAME")},
        {"budget", 0, 0, G_OPTION_ARG_STRING, &request->budget,
         N_("The most runs to make (250 for each input, from 750 to 3000)"), "N"},
        {NULL},
    };
    return cli_study_parse(argc, argv, entries, "table|json", 1, &request->shared);
}

static bool read_question(GpssStudy *study, const Request *request, GError **error)
{
    if (!request->least == !request->greatest)
        return gpss_refuse(
            error,
            _("Give either --minimise or --maximise, with the name of a measure or an input."));
    study->goal = request->least ? GPSS_GOAL_MINIMISE : GPSS_GOAL_MAXIMISE;
    gpss_study_set_text(&study->objective, request->least ? request->least : request->greatest);
    cli_study_apply(&request->shared, study);
    for (GStrv limit = request->limits; limit && *limit; limit++)
        if (!gpss_study_parse_limit(study, *limit, error))
            return false;
    return cli_read_inputs(study, request->shared.inputs, error);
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
    Request request = {0};
    g_autoptr(CliOptions) options = parse_options(argc, argv, &request);
    int64_t budget = 0;
    if (!options || !cli_read_count("--budget", request.budget, GPSS_STUDY_MAX_RUNS, &budget))
        return CLI_USAGE;
    g_autoptr(GpssStudy) study = gpss_study_new(NULL);
    study->searches = true;
    study->budget = (int32_t)budget;
    g_autoptr(GError) error = NULL;
    if (!read_question(study, &request, &error))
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
    g_autoptr(GpssStudyResults) results = cli_carry_out(plan, (guint)request.shared.jobs);
    g_autofree char *text =
        request.shared.format == 0 ? write_answer(results) : gpss_study_search_to_json(results);
    cli_print(text);
    return cli_finish_study(results, request.shared.output);
}
