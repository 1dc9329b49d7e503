/* What the commands of `gpss` share. docs/command-line.md is the contract. */
#pragma once

#include "project/model-file.h"
#include "report/run-results.h"

typedef enum {
    CLI_DONE = 0,
    CLI_MODEL_ERRORS = 1, /* or `verify` found a difference */
    CLI_USAGE = 2,        /* or a file that cannot be read or written */
    CLI_ERROR_STOP = 3,
    CLI_LIMIT = 4,
} CliStatus;

#define COMMAND(name, ...) int cli_##name(int argc, char **argv);
#include "base/progress.h"
#include "cli/commands.def"
#undef COMMAND

/* Which of the common options a command takes, besides --encoding and --lang. */
typedef enum {
    CLI_READS_TEXT,
    CLI_READS_DATA, /* --timeout alone */
    CLI_TRANSLATES, /* --setting, --allow */
    CLI_CHECKS,     /* also --timeout */
    CLI_RUNS,       /* also --start, --set, --command, --max-blocks */
} CliDepth;

typedef struct {
    GStrv arguments; /* what is not an option */
    char *encoding;
    bool names_language;
    GStrv settings, allowed_folders;
    GpssRunOptions *run;
    GPtrArray *texts, *lists; /* the values of all the options */
} CliOptions;

/* Parses argv, whose first item is the command's name, and answers --help. `entries` are the
 * command's own options, with N_() descriptions, or NULL; the result owns their values. There must
 * be from `least` to `most` arguments. On a mistake it prints what is wrong and returns NULL. */
CliOptions *cli_options_parse(int argc, char **argv, CliDepth depth, const GOptionEntry *entries,
                              guint least, guint most);
void cli_options_free(CliOptions *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliOptions, cli_options_free)

/* The index of `value` among the NULL-terminated choices, or 0 if it is NULL. Otherwise it prints
 * what the option takes and returns -1. */
int cli_choose(const char *option, const char *value, const char *const *choices);
/* These complain and return false if the text is wrong. Without one, they leave the number alone.
 */
bool cli_read_number(const char *option, const char *text, double *number);
bool cli_read_count(const char *option, const char *text, int64_t most, int64_t *count);
/* Complains that the text is ambiguous, if it is, or else says the rest. Returns false. */
G_GNUC_PRINTF(3, 4)
bool cli_refuse_number(const char *option, const char *text, const char *format, ...);

/* The arguments, with each folder replaced by the models in and below it, in order of name. A
 * folder with none stays, and fails to load with a message that says so. */
GPtrArray *cli_list_models(const CliOptions *options);

/* Reads and translates it, with the settings of its project and of the options. The model may
 * have errors. If the file cannot be read it prints why and returns NULL. */
GpssLoadedModel *cli_model_load(const CliOptions *options, const char *path);
/* The same, but it prints the translator's diagnostics, and gives only a model with no errors;
 * with `must_start`, only one that the options or its own commands set running. Else it sets
 * `status`. */
GpssLoadedModel *cli_model_load_valid(const CliOptions *options, const char *path, bool must_start,
                                      CliStatus *status);

/* Runs it to its end, with the journal, progress and any error stop on standard error. `report`
 * gets each standard report, and may be NULL. */
CliStatus cli_model_run(const GpssLoadedModel *model, const GpssRunOptions *options,
                        bool writes_files, void (*report)(GpssSnapshot *snapshot, gpointer data),
                        gpointer data);

/* Shows the journal and the progress on standard error. */
GpssRunListener cli_get_listener(void);
/* Shows the text on a terminal until the next; NULL erases it. */
void cli_show_progress(const char *text, double fraction, gpointer unused);
/* After a run with that listener: prints the error, if `results` is NULL, or any error stop. */
CliStatus cli_check_results(const GpssLoadedModel *model, const GpssRunResults *results,
                            const GError *error);
/* Makes the run with both of those. Unless it comes to its end, sets `status` and returns NULL. */
GpssRunResults *cli_model_gather(const GpssLoadedModel *model, const GpssRunOptions *options,
                                 GpssRunRequest request, CliStatus *status);

/* Results go to standard output and the rest to standard error, always as UTF-8. Whatever may hold
 * a user's text goes through these, which show a control character in place of sending it. */
void cli_print(const char *text);
/* A file's text, with a last line end. It is exact unless it goes to a terminal. */
void cli_print_listing(const char *text);
/* A line on standard error. */
void cli_note(const char *line);
void cli_print_diagnostic(const GpssModel *model, const GpssDiagnostic *diagnostic);
/* Prints "gpss: message", and returns CLI_USAGE. */
CliStatus cli_complain(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Prints it, and returns the status for its kind. */
CliStatus cli_fail(const GError *error);
/* Until this is called with NULL, the first line of the first error or complaint that is printed is
 * also kept in `cause`, which must start as NULL. */
void cli_keep_first_failure(char **cause);
