#include "base/i18n.h"
#include "cli/cli.h"
#include "lang/lint.h"

#include <json-glib/json-glib.h>

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON
} Format;

static JsonObject *describe_span(GpssSpan span)
{
    JsonObject *object = json_object_new();
    json_object_set_int_member(object, "line", span.line);
    json_object_set_int_member(object, "column", span.column);
    json_object_set_int_member(object, "length", span.length);
    return object;
}

static JsonObject *describe_diagnostic(const GpssModel *model, const GpssDiagnostic *diagnostic)
{
    JsonObject *object = describe_span(diagnostic->span);
    json_object_set_string_member(object, "file", model->files[diagnostic->span.file].name);
    json_object_set_string_member(
        object, "severity", diagnostic->severity == GPSS_SEVERITY_ERROR ? "error" : "warning");
    json_object_set_string_member(object, "code", diagnostic->code);
    json_object_set_string_member(object, "message", diagnostic->message);
    json_object_set_string_member(object, "remedy", diagnostic->remedy);
    if (diagnostic->fix) {
        JsonObject *fix = describe_span(diagnostic->fix_span);
        json_object_set_string_member(fix, "text", diagnostic->fix);
        json_object_set_object_member(object, "fix", fix);
    }
    return object;
}

/* `model` and `lint` are NULL for a file that cannot be read, or not in time. */
static void print_json(const char *path, const GpssModel *model, const GpssLint *lint)
{
    const GpssLint found = lint ? *lint : (GpssLint){0};
    JsonArray *diagnostics = json_array_new();
    for (int32_t i = 0; i < found.n_diagnostics; i++)
        json_array_add_object_element(diagnostics,
                                      describe_diagnostic(model, &found.diagnostics[i]));

    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(JsonObject) object = json_object_new();
    json_object_set_string_member(object, "model", name);
    json_object_set_boolean_member(object, "readable", model != NULL);
    json_object_set_int_member(object, "errors", found.n_errors);
    json_object_set_int_member(object, "warnings", found.n_diagnostics - found.n_errors);
    json_object_set_array_member(object, "diagnostics", diagnostics);

    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), object);
    g_autofree char *text = json_to_string(node, FALSE);
    cli_print(text);
    cli_print("\n");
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
    CliModel *loaded; /* NULL if it cannot be read */
    GpssLint *lint;
} Examination;

static void clear_examination(gpointer data)
{
    Examination *examination = data;
    g_clear_pointer(&examination->lint, gpss_lint_free);
    g_clear_pointer(&examination->loaded, cli_model_free);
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
