#include "cli/study-options.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"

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
