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

/* One model, read on a thread of its own so that the others need not wait for it. */
typedef struct {
    CliOptions *options;
    char *path;
    GAsyncQueue *done;
    GpssLoadedModel *loaded; /* NULL if it cannot be read */
    GpssLint *lint;
} Examination;

static void clear_examination(gpointer data)
{
    Examination *examination = data;
    g_clear_pointer(&examination->lint, gpss_lint_free);
    g_clear_pointer(&examination->loaded, gpss_loaded_model_free);
    g_async_queue_unref(examination->done);
    g_free(examination->path);
    cli_options_unref(examination->options);
}

static void examination_unref(Examination *examination)
{
    g_atomic_rc_box_release_full(examination, clear_examination);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Examination, examination_unref)

static gpointer examine(gpointer data)
{
    g_autoptr(Examination) examination = data;
    examination->loaded = cli_model_load(examination->options, examination->path);
    if (examination->loaded)
        examination->lint = gpss_lint_new(examination->loaded->model);
    g_async_queue_push(examination->done, examination);
    return NULL;
}

/* NULL if time ran out. The thread is then left to finish, which the limits on size ensure. */
static Examination *examine_in_time(CliOptions *options, const char *path)
{
    g_autoptr(Examination) examination = g_atomic_rc_box_new0(Examination);
    *examination = (Examination){cli_options_ref(options), g_strdup(path), g_async_queue_new()};
    g_autoptr(GThread) thread =
        g_thread_new("check", examine, g_atomic_rc_box_acquire(examination));

    double microseconds = MIN(options->run->timeout * G_USEC_PER_SEC, (double)G_TIME_SPAN_DAY);
    if (microseconds > 0 && !g_async_queue_timeout_pop(examination->done, (guint64)microseconds))
        return NULL;
    g_thread_join(g_steal_pointer(&thread));
    return g_steal_pointer(&examination);
}

static CliStatus check_model(CliOptions *options, const char *path, Format format)
{
    g_autoptr(Examination) found = examine_in_time(options, path);
    if (!found) {
        g_autofree char *name = g_filename_display_name(path);
        cli_complain(_("%s was not checked in time. Give it longer with --timeout."), name);
    }
    if (!found || !found->loaded) {
        if (format == FORMAT_JSON)
            print_json(path, NULL, NULL);
        return found ? CLI_USAGE : CLI_LIMIT;
    }

    if (format == FORMAT_JSON)
        print_json(path, found->loaded->model, found->lint);
    else
        print_text(found->loaded->model, found->lint);
    return found->lint->n_errors ? CLI_MODEL_ERRORS : CLI_DONE;
}

int cli_check(int argc, char **argv)
{
    g_autofree char *format_name = NULL;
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
