/* Runs each model under models/, and holds it to the outcome that it states. */
#include "language/cases.h"

#include "engine/invariants.h"
#include "engine/watch.h"
#include "language/coverage.h"

enum {
    MOST_BLOCKS = 5000000
};

typedef struct {
    GpssSim *sim;
    GpssSimStatus status;
    GString *journal;
    int reports;
} Run;

static void note_journal(const char *line, void *data)
{
    g_string_append_printf(((Run *)data)->journal, "%s\n", line);
}

static void note_report(GpssSnapshot *snapshot, void *data)
{
    ((Run *)data)->reports++;
}

static bool value_matches(GpssValue value, const char *expected)
{
    if (*expected == '"') {
        g_autofree char *text = g_strndup(expected + 1, strlen(expected) - 2);
        return value.kind == GPSS_VALUE_STRING && g_str_equal(value.text, text);
    }

    char *rest;
    double number = g_ascii_strtod(expected, &rest);
    double tolerance = g_str_has_prefix(rest, " +- ") ? g_ascii_strtod(rest + 4, &rest) : 1e-9;
    return rest != expected && !*rest && fabs(value.number - number) <= tolerance &&
           (value.kind == GPSS_VALUE_INTEGER || value.kind == GPSS_VALUE_REAL);
}

/* Each check returns NULL, or what it found instead. */

static char *check_value(Run *run, const char *claim)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) sides = g_strsplit(claim, " = ", 2);
    g_autoptr(GpssWatch) watch = gpss_watch_new(run->sim, sides[0], &error);
    GpssValue value;

    if (!watch || !gpss_watch_evaluate(watch, run->sim, 0, &value, &error))
        return g_strdup(error->message);
    if (sides[1] && value_matches(value, sides[1]))
        return NULL;
    return value.kind == GPSS_VALUE_STRING ? g_strdup_printf("\"%s\"", value.text)
                                           : g_strdup_printf("%.12g", value.number);
}

static char *check_status(Run *run, const char *expected)
{
    const char *status = run->status == GPSS_SIM_HALTED     ? "halted"
                         : run->status == GPSS_SIM_FINISHED ? "finished"
                                                            : "stopped";

    return g_str_equal(status, expected) ? NULL : g_strdup(status);
}

static char *check_journal(Run *run, const char *expected)
{
    return strstr(run->journal->str, expected) ? NULL : g_strdup(run->journal->str);
}

static char *check_reports(Run *run, const char *expected)
{
    return run->reports == g_ascii_strtoll(expected, NULL, 10)
               ? NULL
               : g_strdup_printf("%d", run->reports);
}

static char *send(Run *run, const char *statement)
{
    g_autoptr(GError) error = NULL;

    if (!gpss_sim_send(run->sim, statement, &error))
        return g_strdup(error->message);
    run->status = gpss_sim_finish(run->sim);
    return run->status == GPSS_SIM_ERROR_STOP || run->status == GPSS_SIM_LIMIT
               ? g_strdup(gpss_sim_get_stop(run->sim)->diagnostic.message)
               : NULL;
}

static const struct {
    const char *prefix;
    char *(*carry_out)(Run *run, const char *argument);
} directives[] = {
    {"* expect:", check_value},
    {"* expect status:", check_status},
    {"* expect journal:", check_journal},
    {"* expect reports:", check_reports},
    {"* send:", send},
};

/* Returns whether the line was a directive. */
static bool follow_line(Run *run, const char *line, int number, GString *failures)
{
    for (size_t i = 0; i < G_N_ELEMENTS(directives); i++) {
        g_autofree char *argument = line_dup_after(line, directives[i].prefix);
        g_autofree char *found = argument ? directives[i].carry_out(run, argument) : NULL;

        if (found)
            g_string_append_printf(failures, "\nline %d: %s; found %s", number, line, found);
        if (argument)
            return true;
    }
    if (g_str_has_prefix(line, "* expect"))
        g_string_append_printf(failures, "\nline %d: no such directive", number);
    return false;
}

/* Returns whether one was expected. */
static bool check_stop(const Run *run, char **lines, GString *failures)
{
    static const char mark[] = "expect stop: ";
    const GpssStop *stop = gpss_sim_get_stop(run->sim);
    int line = 0;

    while (lines[line] && !strstr(lines[line], mark))
        line++;
    if (lines[line] && stop) {
        const char *code = strstr(lines[line], mark) + strlen(mark);
        /* On a line of its own, the mark names no place. */
        if (g_str_has_prefix(code, stop->diagnostic.code) &&
            (*lines[line] == ';' || stop->diagnostic.span.line == line + 1))
            return true;
    }
    if (stop)
        g_string_append_printf(failures, "\nline %d stopped: %s [%s]", stop->diagnostic.span.line,
                               stop->diagnostic.message, stop->diagnostic.code);
    else if (lines[line])
        g_string_append_printf(failures, "\nline %d did not stop the run", line + 1);
    return lines[line] != NULL;
}

static void run_case(const Case *source, GString *failures)
{
    g_auto(GStrv) lines = g_strsplit(source->text, "\n", -1);
    g_autoptr(GpssFiles) files = gpss_files_new(source->folder, NULL);
    g_autoptr(GpssModel) model = gpss_model_new(source->text, "line", &source->settings, files);
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();
    g_autoptr(GString) journal = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    options->max_blocks = MOST_BLOCKS;

    g_autoptr(GpssSim) sim =
        gpss_model_check(model, &error) ? gpss_sim_new(model, options, files, &error) : NULL;
    if (!sim) {
        g_string_append(failures, error->message);
        return;
    }

    Run run = {.sim = sim, .journal = journal};
    gpss_sim_set_host(sim,
                      &(GpssSimHost){.journal = note_journal, .report = note_report, .data = &run});
    run.status = gpss_sim_finish(sim);

    bool states_outcome = check_stop(&run, lines, failures);
    for (int i = 0; lines[i]; i++)
        states_outcome |= follow_line(&run, lines[i], i + 1, failures);
    if (!states_outcome)
        g_string_append(failures, "the case expects nothing");
    const char *broken = sim_check_invariants(sim);
    if (broken)
        g_string_append_printf(failures, "\n%s does not hold", broken);
}

static void test_case(void **state)
{
    g_autoptr(GString) failures = g_string_new(NULL);

    run_case(*state, failures);
    if (failures->len > 0)
        fail_msg("%s", failures->str);
}

int main(void)
{
    g_autoptr(GPtrArray) cases = cases_load("models");
    g_autofree char *uncovered = coverage_list_missing(cases);

    if (*uncovered)
        print_error("No model covers:%s\n", uncovered);
    return cases_run("models", cases, test_case) != 0 || *uncovered;
}
