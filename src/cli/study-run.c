/* Carrying out a study or a search, and telling how it went. */
#include "cli/study-options.h"

#include "base/i18n.h"
#include "base/platform.h"
#include "figure/chart/study/study-chart.h"
#include "study/runner.h"

#include <signal.h>
#include <stdio.h>

#define PROGRESS_SECONDS 0.25

enum {
    MOST_FAILURES_TOLD = 10
};

static volatile sig_atomic_t is_interrupted;

/* Only the first Ctrl+C is caught. */
static void note_interruption(int number)
{
    is_interrupted = true;
    signal(number, SIG_DFL);
}

GpssStudyResults *cli_carry_out(GpssStudyPlan *plan, guint jobs)
{
    if (signal(SIGINT, note_interruption) == SIG_IGN)
        signal(SIGINT, SIG_IGN);
    g_autoptr(GpssStudyRunner) runner = gpss_study_runner_new(plan, jobs);
    while (!gpss_study_runner_wait(runner, PROGRESS_SECONDS)) {
        if (is_interrupted)
            gpss_study_runner_cancel(runner);
        GpssStudyProgress progress = gpss_study_runner_get_progress(runner);
        g_autofree char *text = gpss_study_progress_to_prose(&progress);
        cli_show_progress(text, 0, NULL);
    }
    cli_show_progress(NULL, 0, NULL);
    return gpss_study_runner_dup_results(runner);
}

void cli_append_section(GString *out, const GpssStudySection *section)
{
    if (!section->sheet && !section->paragraphs->len)
        return;
    g_string_append_printf(out, "%s%s\n\n", out->len ? "\n" : "", section->title);
    g_autofree char *table = section->sheet ? gpss_sheet_to_text(section->sheet) : NULL;
    if (table)
        g_string_append_printf(out, "%s%s", table, section->paragraphs->len ? "\n" : "");
    for (guint i = 0; i < section->paragraphs->len; i++)
        g_string_append_printf(out, "%s\n", (const char *)section->paragraphs->pdata[i]);
}

static void print_failure(const GpssStudyPlan *plan, const GpssStudyFailure *failure)
{
    g_autofree char *point = gpss_study_plan_name_point(plan, failure->point);
    g_autofree char *run = failure->run == GPSS_STUDY_OWN_SEEDS
                               ? g_strdup(_("own seeds"))
                               : g_strdup_printf(_("run %d"), failure->run + 1);
    g_autofree char *message = gpss_study_failure_describe(failure, plan);
    g_autofree char *text = g_strdup_printf("%s%s%s: %s", point, *point ? ", " : "", run, message);
    GpssDiagnostic diagnostic = {GPSS_SEVERITY_ERROR, failure->code, failure->span, text,
                                 failure->remedy};
    if (diagnostic.code)
        cli_print_diagnostic(gpss_study_plan_get_model(plan, failure->point)->model, &diagnostic);
    else
        cli_complain("%s", text);
}

static CliStatus tell_troubles(const GpssStudyResults *results)
{
    CliStatus worst = CLI_DONE;
    for (guint i = 0; i < results->failures->len; i++) {
        const GpssStudyFailure *failure = &g_array_index(results->failures, GpssStudyFailure, i);
        if (i < (results->plan->levels ? 1 : MOST_FAILURES_TOLD))
            print_failure(results->plan, failure);
        worst = MAX(worst, failure->is_limit ? CLI_LIMIT : CLI_ERROR_STOP);
    }
    for (guint i = 0; i < results->warnings->len; i++)
        cli_complain(_("warning: %s"), (const char *)results->warnings->pdata[i]);
    for (guint i = 0; worst == CLI_DONE && i < results->plan->n_points; i++)
        worst = results->points[i].lacks_precision ? CLI_LIMIT : CLI_DONE;
    /* Runs that fail far from a search's answer, as at an overloaded point, do not spoil it. */
    return results->plan->levels && results->best >= 0 ? CLI_DONE : worst;
}

CliStatus cli_finish_study(const GpssStudyResults *results, const char *chart_path)
{
    CliStatus status = tell_troubles(results);
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssChart) chart =
        chart_path ? gpss_study_chart_new(results, gpss_study_chart_choose(results)) : NULL;
    if (chart && !gpss_chart_save(chart, GPSS_STYLE_LIGHT, chart_path, &error))
        status = cli_fail(error);
    if (is_interrupted && fflush(stdout) == 0)
        gpss_platform_end_as_interrupted();
    return status;
}
