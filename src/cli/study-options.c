#include "cli/study-options.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "base/platform.h"

#include <signal.h>
#include <stdio.h>

bool cli_read_warmup(const char *text, double *warmup)
{
    return !text || (gpss_number_parse(text, warmup) && *warmup >= 0) ||
           cli_refuse_number("--warmup", text,
                             _("Give a time on the model's clock, such as 480, not “%s”."), text);
}

bool cli_read_inputs(GpssStudy *study, GStrv texts, GError **error)
{
    for (GStrv text = texts; text && *text; text++) {
        g_auto(GStrv) halves = g_strsplit(*text, "=", 2);
        if (g_strv_length(halves) < 2) {
            g_set_error(error, GPSS_ERROR, GPSS_ERROR_USAGE,
                        _("--vary needs NAME=1,2,5 or NAME=FROM:TO:STEP, not “%s”."), *text);
            return false;
        }
        gpss_study_add_input(study, halves[0], halves[1]);
    }
    return true;
}

/* An expression alone is its own name. */
void cli_read_measures(GpssStudy *study, GStrv texts)
{
    for (GStrv text = texts; text && *text; text++) {
        g_auto(GStrv) halves = g_strsplit(*text, "=", 2);
        gpss_study_add_measure(study, halves[0], halves[0] && halves[1] ? halves[1] : halves[0]);
    }
}

void cli_print_study_failure(const GpssStudyPlan *plan, const GpssStudyFailure *failure,
                             const char *place)
{
    g_autofree char *message = gpss_study_failure_describe(failure, plan);
    g_autofree char *text = g_strdup_printf("%s: %s", place, message);
    GpssDiagnostic diagnostic = {GPSS_SEVERITY_ERROR, failure->code, failure->span, text,
                                 failure->remedy};
    if (diagnostic.code)
        cli_print_diagnostic(gpss_study_plan_get_model(plan, failure->point)->model, &diagnostic);
    else
        cli_complain("%s", text);
}

static volatile sig_atomic_t is_interrupted;

static void note_interruption(int number)
{
    is_interrupted = true;
    signal(number, SIG_DFL);
}

void cli_catch_interruption(void)
{
    if (signal(SIGINT, note_interruption) == SIG_IGN)
        signal(SIGINT, SIG_IGN);
}

bool cli_is_interrupted(void)
{
    return is_interrupted;
}

void cli_pass_interruption_on(void)
{
    if (is_interrupted && fflush(stdout) == 0)
        gpss_platform_end_as_interrupted();
}
