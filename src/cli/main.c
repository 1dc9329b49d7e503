#include "base/i18n.h"
#include "base/language.h"
#include "base/platform.h"
#include "cli/cli.h"
#include "cli/commands.h"
#include "source/output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const CliCommand commands[] = {
#define COMMAND(name, arguments, summary) {#name, arguments, summary, cli_##name},
#include "cli/commands.def"
#undef COMMAND
};

const CliCommand *cli_find_command(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(commands[i].name, name))
            return &commands[i];
    }
    return NULL;
}

static void print_usage(FILE *out)
{
    fprintf(out, "%s\n\n", _("Usage: gpss COMMAND [OPTION...] FILE..."));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i].name, _(commands[i].summary));
    fprintf(out, "\n%s\n", _("“gpss COMMAND --help” lists the options of a command."));
}

/* The language must be known before the first message, and so before the options are parsed. */
static const char *find_language(char **argv)
{
    const char *language = NULL;
    for (; *argv && !g_str_equal(*argv, "--"); argv++) {
        if (g_str_has_prefix(*argv, "--lang="))
            language = *argv + strlen("--lang=");
        else if (g_str_equal(*argv, "--lang"))
            language = argv[1];
    }
    return language;
}

static int dispatch(int argc, char **argv)
{
    int first = 1;
    while (first < argc && g_str_has_prefix(argv[first], "--lang"))
        first += g_str_equal(argv[first], "--lang") ? 2 : 1;
    if (first >= argc) {
        print_usage(stderr);
        return CLI_USAGE;
    }

    const char *name = argv[first];
    const CliCommand *command = cli_find_command(name);
    if (command)
        return command->run(argc - first, argv + first);
    if (g_str_equal(name, "--version"))
        cli_print("gpss " GPSS_VERSION "\n");
    else if (g_str_equal(name, "--help") || g_str_equal(name, "-h") || g_str_equal(name, "help"))
        print_usage(stdout);
    else
        return cli_complain(_("There is no command “%s”. “gpss --help” lists the commands."), name);
    return CLI_DONE;
}

static void tell(const char *message)
{
    cli_complain("%s", message);
}

int main(int argc, char **argv)
{
    g_auto(GStrv) arguments = gpss_platform_start_command(argv);
    /* A document that is refreshed brings its own language. */
    if (arguments[0] && g_strcmp0(arguments[1], "export") == 0)
        gpss_language_allow_change();
    gpss_language_init(find_language(arguments));
    gpss_output_set_notifier(tell);
    int status = dispatch((int)g_strv_length(arguments), arguments);
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_complain(_("The results cannot be written: %s"), g_strerror(errno));
    return status;
}
