#include "study/optimise.h"
#include "base/i18n.h"
#include "base/number.h"
#include "cli/study-options.h"

/* The command's own options, as they were typed. */
typedef struct {
    GStrv measures, inputs, limits;
    char *least, *greatest, *budget, *warmup, *seed, *jobs, *format;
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

static bool show_progress(int64_t done, int64_t budget, gpointer data)
{
    gint64 *shown_at = data, now = g_get_monotonic_time();
    if (now - *shown_at > G_USEC_PER_SEC / 4) {
        g_autofree char *text =
            g_strdup_printf(_("Runs: %s of at most %s"), gpss_number_count(done).text,
                            gpss_number_count(budget).text);
        cli_show_progress(text, (double)done / (double)budget, NULL);
        *shown_at = now;
    }
    return !cli_is_interrupted();
}

/* Runs that fail far from the answer, as at an overloaded point, do not spoil it. */
static CliStatus tell_troubles(const GpssOptimum *optimum)
{
    for (guint i = 0; optimum->results && i < optimum->results->warnings->len; i++)
        cli_complain(_("warning: %s"), (const char *)optimum->results->warnings->pdata[i]);
    if (optimum->failures->len == 0)
        return CLI_DONE;
    const GpssStudyFailure *failure = &g_array_index(optimum->failures, GpssStudyFailure, 0);
    cli_print_study_failure(optimum->plan, failure, optimum->failed_point);
    return optimum->results ? CLI_DONE : failure->is_limit ? CLI_LIMIT : CLI_ERROR_STOP;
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
    g_autoptr(GError) error = NULL;
    if (!read_question(study, &request, &error))
        return cli_fail(error);
    CliStatus status = CLI_DONE;
    g_autoptr(GpssLoadedModel) model =
        cli_model_load_valid(options, options->arguments[0], true, &status);
    if (!model)
        return status;

    cli_catch_interruption();
    gint64 shown_at = g_get_monotonic_time();
    g_autoptr(GpssOptimum) optimum = gpss_optimise(
        study, &(GpssStudySubject){model->model, model->files}, options->run,
        &(GpssOptimiseOptions){budget, (guint)jobs, show_progress, &shown_at}, &error);
    cli_show_progress(NULL, 0, NULL);
    if (!optimum)
        return cli_fail(error);
    g_autofree char *answer = gpss_optimum_dup_answer(optimum),
                    *figures = gpss_optimum_dup_figures(optimum);
    g_autofree char *text = format == 0 ? g_strconcat(answer, "\n\n", figures, "\n", NULL)
                                        : gpss_optimum_to_json(optimum);
    cli_print(text);
    status = tell_troubles(optimum);
    cli_pass_interruption_on();
    return status;
}
