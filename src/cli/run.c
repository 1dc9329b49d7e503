#include "base/i18n.h"
#include "cli/cli.h"
#include "report/report.h"

typedef enum {
    FORMAT_REPORT,
    FORMAT_JSON,
    FORMAT_CSV
} Format;

static void print_report(GpssSnapshot *snapshot, gpointer data)
{
    Format format = *(const Format *)data;
    g_autoptr(GpssReport) report = gpss_report_new(snapshot);
    if (format == FORMAT_REPORT) {
        gpss_report_print_text(report, cli_print);
        return;
    }
    g_autofree char *text =
        format == FORMAT_JSON ? gpss_report_to_json(report) : gpss_report_to_csv(report);
    cli_print(text);
    if (format == FORMAT_JSON)
        cli_print("\n");
}

static CliStatus run_model(const CliOptions *options, const char *path, Format format)
{
    CliStatus status = CLI_DONE;
    g_autoptr(GpssLoadedModel) model = cli_model_load_valid(options, path, true, &status);
    return model ? cli_model_run(model, options->run, true, print_report, &format) : status;
}

int cli_run(int argc, char **argv)
{
    g_autofree char *format_name = NULL;
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format_name, N_("How to print the reports"),
         "report|json|csv"},
        {NULL},
    };
    g_autoptr(CliOptions) options = cli_options_parse(argc, argv, CLI_RUNS, entries, 1, G_MAXUINT);
    if (!options)
        return CLI_USAGE;
    int format =
        cli_choose("--format", format_name, (const char *[]){"report", "json", "csv", NULL});
    if (format < 0)
        return CLI_USAGE;

    if (format == FORMAT_CSV)
        cli_print(GPSS_REPORT_CSV_HEADING);
    g_autoptr(GPtrArray) paths = cli_list_models(options);
    CliStatus worst = CLI_DONE;
    for (guint i = 0; i < paths->len; i++) {
        CliStatus status = run_model(options, paths->pdata[i], (Format)format);
        worst = MAX(worst, status);
    }
    return worst;
}
