#include "base/i18n.h"
#include "base/number.h"
#include "cli/cli.h"
#include "cli/commands.h"

#include <string.h>

/* The options of a run, as they were typed. */
typedef struct {
    char *start, *max_blocks, *timeout;
    GStrv overrides, commands;
} RunText;

void cli_options_free(CliOptions *options)
{
    g_ptr_array_unref(options->texts);
    g_ptr_array_unref(options->lists);
    gpss_run_options_free(options->run);
    g_free(options);
}

int cli_choose(const char *option, const char *value, const char *const *choices)
{
    for (int i = 0; choices[i]; i++) {
        if (!value || g_ascii_strcasecmp(value, choices[i]) == 0)
            return i;
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    cli_complain(_("%s cannot be “%s”. Choose one of: %s."), option, value, list);
    return -1;
}

bool cli_refuse_number(const char *option, const char *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *usage = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = gpss_number_explain_refusal(text, usage);
    cli_complain("%s: %s", option, message);
    return false;
}

bool cli_read_number(const char *option, const char *text, double *number)
{
    return !text || gpss_number_parse(text, number) ||
           cli_refuse_number(option, text, _("Give a number such as 12.5, not “%s”."), text);
}

bool cli_read_count(const char *option, const char *text, int64_t most, int64_t *count)
{
    if (!text || gpss_number_parse_whole(text, 1, most, count))
        return true;
    if (most >= INT32_MAX)
        return cli_refuse_number(option, text, _("Give a whole number from 1 up, not “%s”."), text);
    return cli_refuse_number(option, text, _("Give a whole number from 1 to %d, not “%s”."),
                             (int)most, text);
}

static bool read_override(GpssRunOptions *run, const char *text)
{
    g_auto(GStrv) halves = g_strsplit(text, "=", 2);
    double value;
    const char *number = halves[0] && halves[1] ? halves[1] : "";
    if (!gpss_number_parse(number, &value))
        return cli_refuse_number("--set", number,
                                 _("Give NAME=NUMBER, such as Rate=2.5, not “%s”."), text);
    gpss_run_options_override(run, g_strstrip(halves[0]), value);
    return true;
}

static bool read_run_options(GpssRunOptions *run, const RunText *text)
{
    if (text->timeout && !(gpss_number_parse(text->timeout, &run->timeout) && run->timeout > 0))
        return cli_refuse_number("--timeout", text->timeout,
                                 _("Give a number of seconds above 0, not “%s”."), text->timeout);
    for (GStrv override = text->overrides; override && *override; override++) {
        if (!read_override(run, *override))
            return false;
    }
    for (GStrv command = text->commands; command && *command; command++)
        g_ptr_array_add(run->commands, g_strdup(*command));
    return cli_read_count("--start", text->start, INT64_MAX, &run->start_count) &&
           cli_read_count("--max-blocks", text->max_blocks, INT64_MAX, &run->max_blocks);
}

static char *describe_settings(void)
{
    GpssSettings defaults = gpss_settings_default();
    GString *text = g_string_new(_("Settings, with their defaults:"));
    int32_t count;
    const GpssSettingInfo *settings = gpss_settings_list(&count);
    for (int32_t i = 0; i < count; i++) {
        g_autofree char *value = gpss_settings_dup_text(&defaults, &settings[i]);
        g_autofree char *pair = g_strconcat(settings[i].name, "=", value, NULL);
        g_string_append_printf(text, "\n  %-34s %s", pair, _(settings[i].description));
    }
    return g_string_free(text, FALSE);
}

/* Adds them to `all`, a GArray. */
static void add_entries(GArray *all, const GOptionEntry *entries)
{
    for (; entries && entries->long_name; entries++)
        g_array_append_vals(all, entries, 1);
}

static void own_values(CliOptions *options, const GOptionEntry *entries)
{
    for (; entries->long_name; entries++) {
        if (entries->arg == G_OPTION_ARG_STRING || entries->arg == G_OPTION_ARG_FILENAME)
            g_ptr_array_add(options->texts, *(char **)entries->arg_data);
        else if (entries->arg != G_OPTION_ARG_NONE)
            g_ptr_array_add(options->lists, *(GStrv *)entries->arg_data);
    }
}

static void add_translation_options(GArray *all, CliOptions *options)
{
    const GOptionEntry entries[] = {
        {"setting", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->settings,
         N_("Change a setting of the model (repeatable)"), N_("NAME=VALUE")},
        {"allow", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->allowed_folders,
         N_("Let the model use files in this folder too (repeatable)"), N_("FOLDER")},
        {NULL},
    };
    add_entries(all, entries);
}

static void add_run_options(GArray *all, RunText *text)
{
    const GOptionEntry entries[] = {
        {"start", 0, 0, G_OPTION_ARG_STRING, &text->start,
         N_("The termination count, if the model has no START"), "N"},
        {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &text->overrides,
         N_("Override an EQU or the capacity of a storage (repeatable)"), N_("NAME=VALUE")},
        {"command", 0, 0, G_OPTION_ARG_STRING_ARRAY, &text->commands,
         N_("Run a statement after the model's own commands (repeatable)"), N_("TEXT")},
        {"max-blocks", 0, 0, G_OPTION_ARG_STRING, &text->max_blocks,
         N_("Give up after this many block entries"), "N"},
        {NULL},
    };
    add_entries(all, entries);
}

static void add_timeout_option(GArray *all, RunText *text, CliDepth depth)
{
    const GOptionEntry entries[] = {
        {"timeout", 0, 0, G_OPTION_ARG_STRING, &text->timeout,
         depth == CLI_READS_DATA ? N_("Give up after this many seconds")
                                 : N_("Give up on a model after this many seconds"),
         N_("SECONDS")},
        {NULL},
    };
    add_entries(all, entries);
}

/* The files that a model includes or reads are most likely in its own code page. */
static bool set_code_page(const char *name, const char *encoding)
{
    if (!name && encoding && !gpss_encoding_is_unicode(encoding))
        name = encoding;
    g_autoptr(GError) error = NULL;
    if (name && !gpss_source_set_code_page(name, &error))
        cli_fail(error);
    return !error;
}

CliOptions *cli_options_parse(int argc, char **argv, CliDepth depth, const GOptionEntry *entries,
                              guint least, guint most)
{
    const CliCommand *command = cli_find_command(argv[0]);
    g_autofree char *program = g_strconcat("gpss ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(CliOptions) options = g_new0(CliOptions, 1);
    options->run = gpss_run_options_new();
    options->texts = g_ptr_array_new_with_free_func(g_free);
    options->lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    char *language = NULL, *code_page = NULL;
    RunText run_text = {0};
    const GOptionEntry common[] = {
        {"encoding", 0, 0, G_OPTION_ARG_STRING, &options->encoding,
         N_("Read the named files in this encoding, even if they pass for UTF-8"), N_("NAME")},
        {"code-page", 0, 0, G_OPTION_ARG_STRING, &code_page,
         N_("The encoding of all text that is not Unicode (CP1251 by default)"), N_("NAME")},
        {"lang", 0, 0, G_OPTION_ARG_STRING, &language, N_("The language of messages"), "uk|en"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->arguments},
        {NULL},
    };

    g_autoptr(GOptionContext) context = g_option_context_new(_(command->arguments));
    g_option_context_set_summary(context, _(command->summary));
    g_autofree char *settings = depth >= CLI_TRANSLATES ? describe_settings() : NULL;
    g_option_context_set_description(context, settings);
    g_autoptr(GArray) all = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    add_entries(all, entries);
    if (depth >= CLI_RUNS)
        add_run_options(all, &run_text);
    if (depth >= CLI_CHECKS || depth == CLI_READS_DATA)
        add_timeout_option(all, &run_text, depth);
    if (depth >= CLI_TRANSLATES)
        add_translation_options(all, options);
    add_entries(all, common);
    g_option_context_add_main_entries(context, (GOptionEntry *)all->data, GETTEXT_PACKAGE);

    g_autoptr(GError) error = NULL;
    /* On Windows only this form takes UTF-8. */
    g_auto(GStrv) words = g_strdupv(argv);
    bool is_parsed = g_option_context_parse_strv(context, &words, &error);
    own_values(options, (GOptionEntry *)all->data);
    if (!is_parsed) {
        cli_complain(_("%s. “%s --help” lists the options."), error->message, program);
        return NULL;
    }
    guint count = options->arguments ? g_strv_length(options->arguments) : 0;
    if (count < least || count > most) {
        cli_complain(_("Usage: %s [OPTION...] %s"), program, _(command->arguments));
        return NULL;
    }
    options->names_language = language != NULL;
    bool valid = cli_choose("--lang", language, (const char *[]){"uk", "en", NULL}) >= 0 &&
                 set_code_page(code_page, options->encoding) &&
                 read_run_options(options->run, &run_text);
    return valid ? g_steal_pointer(&options) : NULL;
}
