#include "figure/diagram/diagram.h"
#include "base/i18n.h"
#include "cli/cli.h"

static CliStatus draw(const CliOptions *options, GpssDiagramOptions wanted, bool run,
                      GpssStyle style, const char *output)
{
    CliStatus status = CLI_DONE;
    g_autoptr(GpssLoadedModel) model =
        cli_model_load_valid(options, options->arguments[0], run, &status);
    g_autoptr(GpssRunResults) results =
        model && run ? cli_model_gather(model, options->run, (GpssRunRequest){0}, &status) : NULL;
    if (!model || status != CLI_DONE)
        return status;

    g_autoptr(GpssSchemeEdits) edits = gpss_project_dup_scheme_edits(model->project);
    wanted.edits = edits;
    wanted.snapshot = results ? results->snapshot : NULL;
    g_autoptr(GError) error = NULL;
    g_auto(GpssProgress) progress = {.timeout = options->run->timeout, .tell = cli_show_progress};
    gpss_progress_begin(&progress);
    g_autoptr(GpssDiagram) diagram = gpss_diagram_new(model->model, &wanted, &error);
    bool is_saved = diagram && gpss_diagram_save(diagram, style, output, &error);
    cli_show_progress(NULL, 0, NULL);
    return is_saved ? CLI_DONE : cli_fail(error);
}

int cli_diagram(int argc, char **argv)
{
    char *output = NULL, *kind = NULL, *style_name = NULL;
    gboolean no_comments = FALSE, run = FALSE;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         N_("The picture to write: .svg, .png, or .pdf on A4 pages"), N_("FILE")},
        {"kind", 0, 0, G_OPTION_ARG_STRING, &kind, N_("Which diagram to draw"), "blocks|q-scheme"},
        {"style", 0, 0, G_OPTION_ARG_STRING, &style_name, N_("The colours of the picture"),
         "light|dark|bw"},
        {"no-comments", 0, 0, G_OPTION_ARG_NONE, &no_comments, N_("Leave the comments out")},
        {"run", 0, 0, G_OPTION_ARG_NONE, &run, N_("Run the model, and show its results")},
        {NULL},
    };
    g_autoptr(CliOptions) options = cli_options_parse(argc, argv, CLI_RUNS, entries, 1, 1);
    if (!options)
        return CLI_USAGE;
    if (!output)
        return cli_complain(_("Name the picture to write, as in -o diagram.svg."));

    g_autoptr(GError) error = NULL;
    GpssDiagramOptions wanted = {.no_comments = no_comments};
    GpssFigureFormat format;
    GpssStyle style = GPSS_STYLE_LIGHT;
    if (!gpss_figure_format_for_path(output, &format, &error) ||
        (kind && !gpss_diagram_kind_parse(kind, &wanted.kind, &error)) ||
        (style_name && !gpss_style_parse(style_name, &style, &error)))
        return cli_fail(error);
    wanted.no_pages = format != GPSS_FIGURE_PDF;
    return draw(options, wanted, run, style, output);
}
