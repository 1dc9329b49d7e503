#include "base/i18n.h"
#include "base/json-writer.h"
#include "cli/cli.h"
#include "lang/lint.h"

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON
} Format;

static void add_span(GString *out, GpssSpan span)
{
    gpss_json_add_number(gpss_json_member(out, "line"), span.line);
    gpss_json_add_number(gpss_json_member(out, "column"), span.column);
    gpss_json_add_number(gpss_json_member(out, "length"), span.length);
}

static void add_diagnostic(GString *out, const GpssModel *model, const GpssDiagnostic *diagnostic)
{
    add_span(g_string_append_c(gpss_json_next(out), '{'), diagnostic->span);
    gpss_json_add_text(gpss_json_member(out, "file"), model->files[diagnostic->span.file].name);
    gpss_json_add_text(gpss_json_member(out, "severity"),
                       diagnostic->severity == GPSS_SEVERITY_ERROR ? "error" : "warning");
    gpss_json_add_text(gpss_json_member(out, "code"), diagnostic->code);
    gpss_json_add_text(gpss_json_member(out, "message"), diagnostic->message);
    gpss_json_add_text(gpss_json_member(out, "remedy"), diagnostic->remedy);
    if (diagnostic->fix) {
        add_span(g_string_append_c(gpss_json_member(out, "fix"), '{'), diagnostic->fix_span);
        gpss_json_add_text(gpss_json_member(out, "text"), diagnostic->fix);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, '}');
}

/* `model` and `lint` are NULL for a file that cannot be read, or not in time. */
static void print_json(const char *path, const GpssModel *model, const GpssLint *lint)
{
    const GpssLint found = lint ? *lint : (GpssLint){0};
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GString) out = g_string_new("{");
    gpss_json_add_text(gpss_json_member(out, "model"), name);
    gpss_json_add_flag(gpss_json_member(out, "readable"), model != NULL);
    gpss_json_add_number(gpss_json_member(out, "errors"), found.n_errors);
    gpss_json_add_number(gpss_json_member(out, "warnings"), found.n_diagnostics - found.n_errors);
    g_string_append_c(gpss_json_member(out, "diagnostics"), '[');
    for (int32_t i = 0; i < found.n_diagnostics; i++)
        add_diagnostic(out, model, &found.diagnostics[i]);
    cli_print(g_string_append(out, "]}\n")->str);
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
