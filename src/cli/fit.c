#include "base/i18n.h"
#include "cli/cli.h"
#include "data/fit-charts.h"
#include "data/fit-report.h"

int cli_fit(int argc, char **argv)
{
    g_autofree char *wanted = NULL, *format_name = NULL, *output = NULL;
    const GOptionEntry entries[] = {
        {"column", 0, 0, G_OPTION_ARG_STRING, &wanted, N_("The column’s heading, or its number"),
         N_("NAME")},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format_name, N_("How to print the results"),
         "table|json"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         N_("The file to write: .svg, .pdf, .png, or .csv for the numbers"), N_("FILE")},
        {NULL},
    };
    g_autoptr(CliOptions) options = cli_options_parse(argc, argv, CLI_READS_TEXT, entries, 1, 1);
    if (!options)
        return CLI_USAGE;
    int format = cli_choose("--format", format_name, (const char *[]){"table", "json", NULL});
    if (format < 0)
        return CLI_USAGE;
    g_autoptr(GError) error = NULL;
    if (output && !gpss_chart_check_path(output, &error))
        return cli_fail(error);

    const char *path = options->arguments[0];
    g_autofree char *source = gpss_real_path(path, false);
    g_autofree char *target = output ? gpss_real_path(output, false) : NULL;
    if (target && g_strcmp0(source, target) == 0)
        return cli_complain(_("The chart would replace the data. Give it another name."));
    g_autoptr(GpssDataColumn) column =
        gpss_data_column_load(path, options->encoding, wanted, &error);
    g_autoptr(GpssFits) fits = column ? gpss_fits_new_for_column(column, &error) : NULL;
    if (!fits)
        return cli_fail(error);
    g_autoptr(GpssRunChart) histogram =
        output ? gpss_fits_draw_histogram(fits, GPSS_USUAL_FIT_LOOK) : NULL;
    if (histogram && !gpss_chart_save(histogram->chart, GPSS_STYLE_LIGHT, output, &error))
        return cli_fail(error);
    g_autofree char *text = format == 0 ? gpss_fits_to_text(fits) : gpss_fits_to_json(fits);
    cli_print(text);
    return CLI_DONE;
}
