#include "cli/cli.h"

int cli_text(int argc, char **argv)
{
    g_autoptr(CliOptions) options = cli_options_parse(argc, argv, CLI_READS_TEXT, NULL, 1, 1);
    if (!options)
        return CLI_USAGE;
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssSource) source =
        gpss_source_load(options->arguments[0], options->encoding, &error);
    if (!source)
        return cli_fail(error);
    cli_print_listing(source->text);
    return CLI_DONE;
}
