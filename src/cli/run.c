#include "base/i18n.h"
#include "cli/cli.h"
#include "report/report.h"

typedef enum {
    FORMAT_REPORT,
    FORMAT_JSON,
    FORMAT_CSV
} Format;

typedef struct {
    Format format;
    bool has_printed;
    bool hides_matrices;
} Printer;

static void print_report(GpssSnapshot *snapshot, gpointer data)
{
    Printer *printer = data;
    printer->has_printed = true;
    printer->hides_matrices |=
        snapshot->n_matrices > 0 && !snapshot->model->settings.sections[GPSS_SECTION_MATRICES];
    g_autoptr(GpssReport) report = gpss_report_new_for_writing(snapshot);
    if (printer->format == FORMAT_JSON)
        gpss_report_print_json(report, cli_print);
    else if (printer->format == FORMAT_CSV)
        gpss_report_print_csv(report, cli_print);
    else
        gpss_report_print_text(report, cli_print);
}

static void print_failure(const char *path, CliStatus status, const char *cause, Format format)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *text = format == FORMAT_JSON ? gpss_failure_to_json(name, status, cause)
                                                  : gpss_failure_to_csv(name, status, cause);
    cli_print(text);
    if (format == FORMAT_JSON)
        cli_print("\n");
}

static void note_unwritten_files(const GpssModel *model)
{
    for (int32_t i = 0; i < model->n_blocks; i++) {
        if (model->blocks[i]->verb != GPSS_VERB_WRITE)
            continue;
        g_autofree char *note = g_strdup_printf(_("%s writes no files, because a whole folder is "
                                                  "being run. Run it by name to get them."),
                                                model->files[0].name);
        cli_note(note);
        return;
    }
}

/* One student's model must not change what the next one reads. */
static CliStatus run_model(const CliOptions *options, const char *path, bool is_named,
                           Printer *printer)
{
    CliStatus status = CLI_DONE;
    g_autoptr(GpssLoadedModel) model = cli_model_load_valid(options, path, true, &status);
    if (model && !is_named)
        note_unwritten_files(model->model);
    return model ? cli_model_run(model, options->run, is_named, print_report, printer) : status;
}

static void note_omissions(const char *name, const Printer *printer)
{
    if (!printer->has_printed) {
        g_autofree char *note = g_strdup_printf(
            _("%s wrote no report. For one of its final state, add --command REPORT."), name);
        cli_note(note);
    }
    if (printer->hides_matrices)
        cli_note(
            _("The report leaves matrices out. To see them, add --setting report-matrices=on."));
}

/* In a table of several models, none goes missing. */
static CliStatus run_and_account(const CliOptions *options, const char *path, Format format)
{
    bool is_named = g_strv_contains((const char *const *)options->arguments, path);
    bool is_alone = is_named && !options->arguments[1];
    g_autofree char *name = g_filename_display_name(path);
    if (!is_alone) {
        g_autofree char *heading = g_strconcat(name, ":", NULL);
        cli_note(heading);
    }
    Printer printer = {format};
    g_autofree char *cause = NULL;
    cli_keep_first_failure(&cause);
    CliStatus status = run_model(options, path, is_named, &printer);
    cli_keep_first_failure(NULL);

    if (status == CLI_DONE)
        note_omissions(name, &printer);
    if (format != FORMAT_REPORT && !is_alone && (status != CLI_DONE || !printer.has_printed))
        print_failure(path, status, cause ? cause : _("The model wrote no report."), format);
    return status;
}

int cli_run(int argc, char **argv)
{
    char *format_name = NULL;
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
        CliStatus status = run_and_account(options, paths->pdata[i], (Format)format);
        worst = MAX(worst, status);
    }
    return worst;
}
