#include "report/verify.h"

#include "base/i18n.h"
#include "cli/cli.h"

/* One run of the model, held against the report. */
typedef struct {
    GpssVerifier *verifier;
    bool with_world_faults, any_report;
    GpssWorldFaults met;
    CliStatus status;
    GpssVerdict *verdict; /* NULL if the run wrote no report */
} Attempt;

static void attempt_clear(Attempt *attempt)
{
    g_clear_pointer(&attempt->verifier, gpss_verifier_free);
    g_clear_pointer(&attempt->verdict, gpss_verdict_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, attempt_clear)

static void offer_report(GpssSnapshot *snapshot, gpointer data)
{
    Attempt *attempt = data;
    gpss_verifier_offer(attempt->verifier, snapshot);
    attempt->any_report = true;
    attempt->met |= snapshot->world_faults;
}

static void attempt_run(Attempt *attempt, const GpssLoadedModel *model,
                        const GpssRunOptions *options)
{
    attempt->with_world_faults = model->model->settings.gpss_world_faults;
    attempt->status = cli_model_run(model, options, false, offer_report, attempt);
    if (attempt->any_report)
        attempt->verdict = gpss_verifier_conclude(attempt->verifier);
}

/* An error stop may come of a fault that no report has recorded. */
static bool may_match_other_way(const Attempt *attempt)
{
    return !(attempt->verdict && attempt->verdict->differing == 0) &&
           (attempt->met || attempt->status == CLI_ERROR_STOP);
}

static void translate_other_way(GpssLoadedModel *loaded)
{
    g_autoptr(GpssModel) model = loaded->model;
    GpssSettings settings = model->settings;
    settings.gpss_world_faults = !settings.gpss_world_faults;
    loaded->model =
        gpss_model_new(model->files[0].text, model->files[0].name, &settings, loaded->files);
}

static CliStatus pronounce(const Attempt *attempt, bool tried_both, const char *name)
{
    const GpssVerdict *verdict = attempt->verdict;
    if (!verdict && attempt->status == CLI_DONE)
        return cli_complain(_("The model halts before it writes a report."));
    /* A run that was cut short might have given that report later. */
    if (!verdict || (verdict->differing > 0 && attempt->status != CLI_DONE))
        return attempt->status;
    if (verdict->differing == 0 && !gpss_verdict_is_match(verdict))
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
        if (tried_both)
            g_string_append_printf(text, "\n%s",
                                   _("It was run both with and without GPSS World’s faults."));
    } else {
        g_string_printf(text,
                        _("The report comes from this model. Figures checked: %u of the %u in the "
                          "whole report."),
                        verdict->agreed, verdict->total);
        bool way = attempt->with_world_faults;
        g_autofree char *faults = gpss_world_faults_describe(attempt->met, way);
        if (faults)
            g_string_append_printf(text, "\n%s %s", gpss_verdict_describe_way(way), faults);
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
    g_auto(Attempt) first = {source ? gpss_verifier_new(source->text, name, &error) : NULL};
    if (!first.verifier)
        return cli_fail(error);
    CliStatus status = CLI_DONE;
    g_autoptr(GpssLoadedModel) model =
        cli_model_load_valid(options, options->arguments[0], true, &status);
    if (!model)
        return status;

    /* A model that writes no report of its own may have been asked for one from the menu. */
    g_ptr_array_add(options->run->commands, g_strdup("REPORT"));
    attempt_run(&first, model, options->run);
    if (!may_match_other_way(&first))
        return pronounce(&first, false, name);

    translate_other_way(model);
    cli_complain(_("Trying again with gpss-world-faults=%s."),
                 first.with_world_faults ? "off" : "on");
    g_auto(Attempt) second = {gpss_verifier_new(source->text, name, NULL)};
    attempt_run(&second, model, options->run);
    bool is_closer = second.verdict && gpss_verdict_is_closer(second.verdict, first.verdict);
    return pronounce(is_closer ? &second : &first, true, name);
}
