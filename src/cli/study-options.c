#include "cli/study-options.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "figure/chart/chart.h"

#include <math.h>

enum {
    N_LEADING = 2 /* the shared options that --help lists before the command's own */
};

static bool read_warmup(const char *text, double *warmup)
{
    return !text || (gpss_number_parse(text, warmup) && *warmup >= 0) ||
           cli_refuse_number("--warmup", text,
                             _("Give a time on the model's clock, such as 480, not “%s”."), text);
}

CliOptions *cli_study_parse(int argc, char **argv, const GOptionEntry *entries, const char *formats,
                            guint most_models, CliStudyRequest *request)
{
    char *warmup = NULL, *seed = NULL, *jobs = NULL, *format = NULL;
    *request = (CliStudyRequest){.warmup = NAN};
    const GOptionEntry shared[] = {
        {"measure", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request->measures,
         N_("What to take from each run, such as Wait=QT$Line (repeatable)"), N_("NAME=EXPR")},
        {"vary", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request->inputs,
         N_("An EQU or storage to vary, over 1,2,5 or FROM:TO:STEP (repeatable)"),
         N_("NAME=VALUES")},
        {"warmup", 0, 0, G_OPTION_ARG_STRING, &warmup,
         N_("Discard the statistics gathered before this time"), N_("TIME")},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &seed,
         N_("Another number gives other random numbers throughout (1)"), "N"},
        {"jobs", 0, 0, G_OPTION_ARG_STRING, &jobs,
         N_("How many runs go at once (one on each core)"), "N"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format, N_("How to print the results"), formats},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request->output,
         N_("Draw the chart of the answer, as .svg, .pdf, .png or .csv"), N_("FILE")},
    };
    g_autoptr(GArray) all = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    g_array_append_vals(all, shared, G_N_ELEMENTS(shared));
    for (guint i = 0; entries[i].long_name; i++)
        g_array_insert_vals(all, N_LEADING + i, &entries[i], 1);
    g_autoptr(CliOptions) options =
        cli_options_parse(argc, argv, CLI_RUNS, (GOptionEntry *)all->data, 1, most_models);
    if (!options)
        return NULL;

    g_auto(GStrv) choices = g_strsplit(formats, "|", -1);
    request->format = cli_choose("--format", format, (const char *const *)choices);
    g_autoptr(GError) error = NULL;
    if (request->format >= 0 && request->output && !gpss_chart_check_path(request->output, &error))
        cli_fail(error);
    bool is_valid = request->format >= 0 && !error && read_warmup(warmup, &request->warmup) &&
                    cli_read_count("--seed", seed, INT32_MAX, &request->seed) &&
                    cli_read_count("--jobs", jobs, INT32_MAX, &request->jobs);
    return is_valid ? g_steal_pointer(&options) : NULL;
}

bool cli_read_inputs(GpssStudy *study, GStrv texts, GError **error)
{
    for (GStrv text = texts; text && *text; text++) {
        g_auto(GStrv) halves = g_strsplit(*text, "=", 2);
        if (g_strv_length(halves) < 2)
            return gpss_refuse(error, _("--vary needs NAME=1,2,5 or NAME=FROM:TO:STEP, not “%s”."),
                               *text);
        gpss_study_add_input(study, halves[0], halves[1]);
    }
    return true;
}

void cli_study_apply(const CliStudyRequest *request, GpssStudy *study)
{
    if (request->seed)
        study->seed = (int32_t)request->seed;
    if (!isnan(request->warmup))
        study->warmup = request->warmup;
    /* An expression alone is its own name. */
    for (GStrv text = request->measures; text && *text; text++) {
        g_auto(GStrv) halves = g_strsplit(*text, "=", 2);
        gpss_study_add_measure(study, halves[0], halves[0] && halves[1] ? halves[1] : halves[0]);
    }
}
