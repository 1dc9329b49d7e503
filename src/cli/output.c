#include "base/error.h"
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

enum {
    CONTROL_PICTURES = 0x2400
};

static char **first_failure;

void cli_keep_first_failure(char **cause)
{
    first_failure = cause;
}

/* JSON escapes the controls below the space itself, and reads the others back from this form. */
static void put_control(gunichar control, FILE *stream)
{
    if (control >= ' ') {
        fprintf(stream, "\\u%04x", control);
        return;
    }
    char picture[6];
    fwrite(picture, 1, g_unichar_to_utf8(CONTROL_PICTURES + control, picture), stream);
}

static const char *skip_plain(const char *text)
{
    while ((*text >= ' ' && *text <= '~') || *text == '\n' || *text == '\t')
        text++;
    return text;
}

static void put_as_text(const char *text, FILE *stream)
{
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    const char *start = mended ? mended : text;
    for (const char *at = skip_plain(start); *at; at = skip_plain(g_utf8_next_char(at))) {
        if (!g_unichar_iscntrl(g_utf8_get_char(at)))
            continue;
        fwrite(start, 1, at - start, stream);
        put_control(g_utf8_get_char(at), stream);
        start = g_utf8_next_char(at);
    }
    fputs(start, stream);
}

void cli_print(const char *text)
{
    put_as_text(text, stdout);
}

void cli_print_listing(const char *text)
{
    /* GLib's portable way to ask whether it is a terminal that takes control codes. */
    if (g_log_writer_supports_color(1))
        cli_print(text);
    else
        fputs(text, stdout);
    if (*text && !g_str_has_suffix(text, "\n"))
        cli_print("\n");
}

void cli_note(const char *line)
{
    g_autofree char *whole = g_strconcat(line, "\n", NULL);
    fflush(stdout);
    put_as_text(whole, stderr);
}

static void keep_failure(const char *message)
{
    if (first_failure && !*first_failure)
        *first_failure = g_strndup(message, strcspn(message, "\n"));
}

void cli_print_diagnostic(const GpssModel *model, const GpssDiagnostic *diagnostic)
{
    g_autofree char *text = gpss_model_format_diagnostic(model, diagnostic);
    cli_note(g_strchomp(text));
    if (diagnostic->severity == GPSS_SEVERITY_ERROR)
        keep_failure(text);
}

CliStatus cli_complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_strconcat("gpss: ", message, NULL);
    cli_note(line);
    keep_failure(message);
    return CLI_USAGE;
}

CliStatus cli_fail(const GError *error)
{
    cli_complain("%s", error->message);
    if (g_error_matches(error, GPSS_ERROR, GPSS_ERROR_STOP))
        return CLI_ERROR_STOP;
    return g_error_matches(error, GPSS_ERROR, GPSS_ERROR_LIMIT) ? CLI_LIMIT : CLI_USAGE;
}
