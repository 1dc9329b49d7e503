#include "report/verify.h"

#include "base/i18n.h"
#include "cli/cli.h"

typedef struct {
    GpssVerifier *verifier;
    bool any_report;
} Examiner;

static void offer_report(GpssSnapshot *snapshot, gpointer data)
{
    Examiner *examiner = data;
    gpss_verifier_offer(examiner->verifier, snapshot);
    examiner->any_report = true;
}

static CliStatus pronounce(const GpssVerdict *verdict, const char *name)
{
    if (verdict->differing == 0 && verdict->results < verdict->results_needed)
        return cli_complain(_("“%s” has too little of a report to tell where it comes from. Give "
                              "the whole report, with its sections of results."),
                            name);
    g_autoptr(GString) text = g_string_new(NULL);
    if (verdict->differing > 0) {
        g_string_printf(text, "%s:%u: %s\n", name, verdict->line, verdict->first_difference);
        g_string_append_printf(
            text,
            _("The report does not come from this model. Differences: %u; figures that agree: %u."),
            verdict->differing, verdict->agreed);
    } else {
        g_string_printf(text,
                        _("The report comes from this model. Figures checked: %u of the %u in the "
                          "whole report."),
                        verdict->agreed, verdict->total);
    }
    cli_print(g_string_append_c(text, '\n')->str);
    return verdict->differing > 0 ? CLI_MODEL_ERRORS : CLI_DONE;
}

int cli_verify(int argc, char **argv)
{
    g_autoptr(CliOptions) options = cli_options_parse(argc, argv, CLI_RUNS, NULL, 2, 2);
    if (!options)
        return CLI_USAGE;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_filename_display_name(options->arguments[1]);
    g_autoptr(GpssSource) source =
        gpss_source_load(options->arguments[1], options->encoding, &error);
    g_autoptr(GpssVerifier) verifier =
        source ? gpss_verifier_new(source->text, name, &error) : NULL;
    if (!verifier)
        return cli_fail(error);
    CliStatus status = CLI_DONE;
    g_autoptr(GpssLoadedModel) model =
        cli_model_load_valid(options, options->arguments[0], true, &status);
    if (!model)
        return status;

    /* A model that writes no report of its own may have been asked for one from the menu. */
    g_ptr_array_add(options->run->commands, g_strdup("REPORT"));
    Examiner examiner = {verifier};
    status = cli_model_run(model, options->run, false, offer_report, &examiner);
    if (!examiner.any_report && status == CLI_DONE)
        return cli_complain(_("The model halts before it writes a report."));
    g_autoptr(GpssVerdict) verdict = examiner.any_report ? gpss_verifier_conclude(verifier) : NULL;
    /* A run that was cut short might have given that report later. */
    if (!verdict || (verdict->differing > 0 && status != CLI_DONE))
        return status;
    return pronounce(verdict, name);
}
