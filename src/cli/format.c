#include "lang/format.h"
#include "base/i18n.h"
#include "cli/cli.h"

static CliStatus replace(const GpssLoadedModel *loaded, const char *listing)
{
    const GpssSource *source = loaded->source;
    if (source->format.kind == GPSS_SOURCE_NATIVE_REPORT)
        return cli_complain(_("%s is a report, not a model, and was left as it is."),
                            loaded->model->files[0].name);

    g_autoptr(GError) error = NULL;
    if (g_str_equal(listing, source->text) ||
        gpss_source_save(&source->format, listing, loaded->path, &error))
        return CLI_DONE;
    return cli_fail(error);
}

int cli_format(int argc, char **argv)
{
    gboolean in_place = FALSE;
    gboolean no_comments = FALSE;
    const GOptionEntry entries[] = {
        {"in-place", 0, 0, G_OPTION_ARG_NONE, &in_place,
         N_("Rewrite the file, in its own encoding, instead of printing it")},
        {"no-comments", 0, 0, G_OPTION_ARG_NONE, &no_comments, N_("Leave the comments out")},
        {NULL},
    };
    g_autoptr(CliOptions) options = cli_options_parse(argc, argv, CLI_TRANSLATES, entries, 1, 1);
    g_autoptr(GpssLoadedModel) loaded =
        options ? cli_model_load(options, options->arguments[0]) : NULL;
    if (!loaded)
        return CLI_USAGE;

    const GpssModel *model = loaded->model;
    for (int32_t i = 0; i < model->n_diagnostics; i++) {
        if (model->diagnostics[i].severity == GPSS_SEVERITY_ERROR)
            cli_print_diagnostic(model, &model->diagnostics[i]);
    }

    CliStatus status = model->n_errors ? CLI_MODEL_ERRORS : CLI_DONE;
    g_autofree char *listing =
        gpss_format(loaded->source->text, &model->settings,
                    no_comments ? GPSS_FORMAT_NO_COMMENTS : GPSS_FORMAT_DEFAULT);
    /* Text with errors may be no model at all, so its file is left alone. */
    if (in_place)
        return model->n_errors ? status : replace(loaded, listing);
    cli_print_listing(listing);
    return status;
}
