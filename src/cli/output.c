#include "base/error.h"
#include "cli/cli.h"

#include <stdio.h>

void cli_print(const char *text)
{
    fputs(text, stdout);
}

void cli_print_diagnostic(const GpssModel *model, const GpssDiagnostic *diagnostic)
{
    g_autofree char *text = gpss_model_format_diagnostic(model, diagnostic);
    fflush(stdout);
    fprintf(stderr, "%s\n", g_strchomp(text));
}

CliStatus cli_complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fflush(stdout);
    fprintf(stderr, "gpss: %s\n", message);
    return CLI_USAGE;
}

CliStatus cli_fail(const GError *error)
{
    cli_complain("%s", error->message);
    if (g_error_matches(error, GPSS_ERROR, GPSS_ERROR_STOP))
        return CLI_ERROR_STOP;
    return g_error_matches(error, GPSS_ERROR, GPSS_ERROR_LIMIT) ? CLI_LIMIT : CLI_USAGE;
}
