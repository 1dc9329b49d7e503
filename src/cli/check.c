#include "base/i18n.h"
#include "base/json.h"
#include "cli/cli.h"
#include "lang/lint.h"

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON
} Format;

static json_t *span_to_json(GpssSpan span)
{
    return json_pack("{si si si}", "line", span.line, "column", span.column, "length", span.length);
}

static json_t *diagnostic_to_json(const GpssModel *model, const GpssDiagnostic *diagnostic)
{
    json_t *json = span_to_json(diagnostic->span);
    gpss_json_set(json, "file", gpss_json_new_text(model->files[diagnostic->span.file].name));
    gpss_json_set(json, "severity",
                  json_string(diagnostic->severity == GPSS_SEVERITY_ERROR ? "error" : "warning"));
    gpss_json_set(json, "code", gpss_json_new_text(diagnostic->code));
    gpss_json_set(json, "message", gpss_json_new_text(diagnostic->message));
    gpss_json_set(json, "remedy", gpss_json_new_text(diagnostic->remedy));
    if (diagnostic->fix)
        gpss_json_set(gpss_json_set(json, "fix", span_to_json(diagnostic->fix_span)), "text",
                      gpss_json_new_text(diagnostic->fix));
    return json;
}

/* `model` and `lint` are NULL for a file that cannot be read, or not in time. */
static void print_json(const char *path, const GpssModel *model, const GpssLint *lint)
{
    const GpssLint found = lint ? *lint : (GpssLint){0};
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(json_t) json =
        json_pack("{so sb si si}", "model", gpss_json_new_text(name), "readable", model != NULL,
                  "errors", found.n_errors, "warnings", found.n_diagnostics - found.n_errors);
    json_t *list = gpss_json_set(json, "diagnostics", json_array());
    for (int32_t i = 0; model && i < found.n_diagnostics; i++)
        json_array_append_new(list, diagnostic_to_json(model, &found.diagnostics[i]));
    g_autofree char *text = gpss_json_dup_text(json, JSON_COMPACT);
    cli_print(text);
}

static void print_text(const GpssModel *model, const GpssLint *lint)
{
    for (int32_t i = 0; i < lint->n_diagnostics; i++) {
        g_autofree char *text = gpss_model_format_diagnostic(model, &lint->diagnostics[i]);
        cli_print(text);
        cli_print("\n");
    }
}

static CliStatus check_model(const CliOptions *options, const char *path, Format format)
{
    g_auto(GpssProgress) progress = {.timeout = options->run->timeout};
    gpss_progress_begin(&progress);
    g_autoptr(GpssLoadedModel) loaded = cli_model_load(options, path);
    g_autoptr(GpssLint) lint =
        loaded && gpss_progress_check(NULL) ? gpss_lint_new(loaded->model) : NULL;
    bool is_late = !gpss_progress_check(NULL);
    if (is_late) {
        g_autofree char *name = g_filename_display_name(path);
        cli_complain(_("%s was not checked in time. Give it longer with --timeout."), name);
    }
    if (is_late || !lint) {
        if (format == FORMAT_JSON)
            print_json(path, NULL, NULL);
        return is_late ? CLI_LIMIT : CLI_USAGE;
    }

    if (format == FORMAT_JSON)
        print_json(path, loaded->model, lint);
    else
        print_text(loaded->model, lint);
    return lint->n_errors ? CLI_MODEL_ERRORS : CLI_DONE;
}

int cli_check(int argc, char **argv)
{
    char *format_name = NULL;
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format_name, N_("How to print what is found"),
         "text|json"},
        {NULL},
    };
    g_autoptr(CliOptions) options =
        cli_options_parse(argc, argv, CLI_CHECKS, entries, 1, G_MAXUINT);
    if (!options)
        return CLI_USAGE;
    int format = cli_choose("--format", format_name, (const char *[]){"text", "json", NULL});
    if (format < 0)
        return CLI_USAGE;

    g_autoptr(GPtrArray) paths = cli_list_models(options);
    CliStatus worst = CLI_DONE;
    for (guint i = 0; i < paths->len; i++) {
        CliStatus status = check_model(options, paths->pdata[i], (Format)format);
        worst = MAX(worst, status);
    }
    return worst;
}
