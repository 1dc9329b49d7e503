/* Finding, loading and running the models that a command is given. */
#include "base/i18n.h"
#include "base/lists.h"
#include "base/number.h"
#include "cli/cli.h"
#include "figure/text.h"
#include "lang/lint.h"
#include "source/disk.h"

#include <stdio.h>
#include <string.h>

enum {
    PROGRESS_BLOCKS = 1 << 22
};

/* Links to folders are not followed, as they may lead in a circle. */
static void collect_models(const char *folder, GPtrArray *paths)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] == '.')
            continue;
        if (!g_file_test(path, G_FILE_TEST_IS_DIR) && gpss_path_may_be_model(name) &&
            !gpss_file_is_text_report(path))
            g_ptr_array_add(paths, g_steal_pointer(&path));
        else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            collect_models(path, paths);
    }
}

GPtrArray *cli_list_models(const CliOptions *options)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (GStrv argument = options->arguments; *argument; argument++) {
        GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
        collect_models(*argument, found);
        if (!found->len)
            g_ptr_array_add(found, g_strdup(*argument));
        g_ptr_array_sort(found, gpss_compare_texts);
        g_ptr_array_extend_and_steal(paths, found);
    }
    return paths;
}

GpssLoadedModel *cli_model_load(const CliOptions *options, const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        cli_complain(_("%s is a folder with no model to use. Name a .gps, .gpss or .txt file."),
                     path);
        return NULL;
    }
    GpssLoadOptions load = {options->encoding, (const char *const *)options->settings,
                            (const char *const *)options->allowed_folders};
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssLoadedModel) model = gpss_loaded_model_new(path, &load, &error);
    if (!model) {
        cli_fail(error);
        return NULL;
    }
    if (!model->source->text[strspn(model->source->text, " \t\n")])
        cli_complain(_("%s is empty."), model->model->files[0].name);
    return g_steal_pointer(&model);
}

static bool will_start(const GpssModel *model, const GpssRunOptions *run)
{
    bool starts = run->start_count > 0 || gpss_model_starts_itself(model);
    for (guint i = 0; !starts && i < run->commands->len; i++) {
        g_autoptr(GpssModel) command =
            gpss_model_new_interactive(run->commands->pdata[i], &model->settings, NULL);
        /* One with errors gets its own message when the run is made. */
        starts = command->n_errors || gpss_model_starts_itself(command);
    }
    return starts;
}

GpssLoadedModel *cli_model_load_valid(const CliOptions *options, const char *path, bool must_start,
                                      CliStatus *status)
{
    g_autoptr(GpssLoadedModel) loaded = cli_model_load(options, path);
    if (!loaded) {
        *status = CLI_USAGE;
        return NULL;
    }
    const GpssModel *model = loaded->model;
    g_autoptr(GpssLint) lint = gpss_lint_new(loaded->model);
    for (int32_t i = 0; i < lint->n_diagnostics; i++)
        cli_print_diagnostic(model, &lint->diagnostics[i]);
    if (model->n_errors)
        *status = CLI_MODEL_ERRORS;
    else if (must_start && !will_start(model, options->run))
        *status = cli_complain(_("%s has no START. Add one, or give the count with --start N."),
                               model->files[0].name);
    else
        return g_steal_pointer(&loaded);
    return NULL;
}

/* Whether the last line of the terminal is one of progress. */
static bool shows_progress;

static void erase_progress(void)
{
    if (shows_progress)
        fputs("\r\033[K", stderr);
    shows_progress = false;
}

static void show_progress(const GpssSim *sim, gpointer data)
{
    /* GLib's portable way to ask whether it is a terminal that takes control codes. */
    if (!g_log_writer_supports_color(2))
        return;
    g_autoptr(GpssSnapshot) now = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_LIGHT);
    double done = now->start_count ? 1 - (double)now->termination_count / now->start_count : 0;
    erase_progress();
    fprintf(stderr, _("Clock %s, %s%% done"), gpss_number_prose(now->clock, 1).text,
            gpss_number_prose(100 * CLAMP(done, 0, 1), 0).text);
    shows_progress = true;
}

void cli_show_progress(const char *text, double fraction, gpointer unused)
{
    erase_progress();
    if (text && g_log_writer_supports_color(2)) {
        g_autofree char *clean = gpss_text_clean(text);
        fputs(g_strdelimit(clean, "\n", ' '), stderr);
        shows_progress = true;
    }
}

static void print_journal(const char *line, gpointer data)
{
    erase_progress();
    cli_note(line);
}

GpssRunListener cli_get_listener(void)
{
    return (GpssRunListener){print_journal, show_progress,
                             .describe_stop = gpss_model_format_diagnostic};
}

CliStatus cli_check_results(const GpssLoadedModel *model, const GpssRunResults *results,
                            const GError *error)
{
    erase_progress();
    if (!results)
        return cli_complain("%s: %s", model->model->files[0].name, error->message);
    if (!results->stop)
        return CLI_DONE;
    print_journal(results->stop, NULL);
    return results->status == GPSS_SIM_LIMIT ? CLI_LIMIT : CLI_ERROR_STOP;
}

GpssRunResults *cli_model_gather(const GpssLoadedModel *model, const GpssRunOptions *options,
                                 GpssRunRequest request, CliStatus *status)
{
    g_autoptr(GpssRecipe) recipe = gpss_recipe_new(model->model, options, model->files);
    g_autoptr(GError) error = NULL;
    request.listener = cli_get_listener();
    g_autoptr(GpssRunResults) results = gpss_run_results_new(recipe, &request, NULL, &error);
    *status = cli_check_results(model, results, error);
    return *status == CLI_DONE ? g_steal_pointer(&results) : NULL;
}

typedef struct {
    void (*report)(GpssSnapshot *snapshot, gpointer data);
    gpointer data;
} Listener;

static void pass_report_on(GpssSnapshot *snapshot, gpointer data)
{
    Listener *listener = data;
    erase_progress();
    listener->report(snapshot, listener->data);
}

CliStatus cli_model_run(const GpssLoadedModel *model, const GpssRunOptions *options,
                        bool writes_files, void (*report)(GpssSnapshot *snapshot, gpointer data),
                        gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssSim) sim = gpss_sim_new(model->model, options, model->files, &error);
    if (!sim)
        return cli_complain("%s: %s", model->model->files[0].name, error->message);
    Listener listener = {report, data};
    gpss_sim_set_host(sim, &(GpssSimHost){.journal = print_journal,
                                          .report = report ? pass_report_on : NULL,
                                          .writes_files = writes_files,
                                          .data = &listener});

    GpssSimStatus status;
    int64_t next_progress = PROGRESS_BLOCKS;
    while ((status = gpss_sim_run(sim, next_progress)) == GPSS_SIM_PAUSED) {
        if (gpss_sim_get_position(sim) < next_progress)
            continue;
        next_progress += PROGRESS_BLOCKS;
        show_progress(sim, NULL);
    }
    erase_progress();

    const GpssStop *stop = gpss_sim_get_stop(sim);
    if (!stop)
        return CLI_DONE;
    cli_print_diagnostic(model->model, &stop->diagnostic);
    return status == GPSS_SIM_LIMIT ? CLI_LIMIT : CLI_ERROR_STOP;
}
