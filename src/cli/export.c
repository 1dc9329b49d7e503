#include "base/i18n.h"
#include "base/language.h"
#include "cli/cli.h"
#include "export/coursework/coursework.h"
#include "export/coursework/refresh.h"
#include "source/output.h"

/* The command's own options, as they were typed. */
typedef struct {
    char *output, *outline, *parts, *chapter, *style;
    gboolean replace;
} Typed;

static CliOptions *parse(int argc, char **argv, Typed *typed)
{
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &typed->output,
         N_("The file to write: .docx, .odt, .pdf, .md, or .xlsx for the tables"), N_("FILE")},
        {"outline", 0, 0, G_OPTION_ARG_STRING, &typed->outline,
         N_("Follow this starting outline, and not the project’s own"), "lab|paper|summary"},
        {"parts", 0, 0, G_OPTION_ARG_STRING, &typed->parts,
         N_("Only these parts, with commas between: q-scheme, definitions, diagram, listing, "
            "tables, report, charts, comparisons, studies"),
         N_("LIST")},
        {"chapter", 0, 0, G_OPTION_ARG_STRING, &typed->chapter,
         N_("Number the captions within this chapter, as in “Figure 4.1”"), "N"},
        {"style", 0, 0, G_OPTION_ARG_STRING, &typed->style, N_("The colours of the figures"),
         "bw|light"},
        {"replace", 0, 0, G_OPTION_ARG_NONE, &typed->replace,
         N_("Write the document anew instead of refreshing it, and keep a copy")},
        {NULL},
    };
    return cli_options_parse(argc, argv, CLI_RUNS, entries, 1, 1);
}

/* Prints what is wrong, if anything is. */
static CliStatus read_wishes(const Typed *typed, GpssCoursework *wanted, GpssOutline **outline)
{
    if (!typed->output)
        return cli_complain(_("Name the file to write, as in -o lab.docx."));
    g_autoptr(GError) error = NULL;
    if (typed->outline && typed->parts)
        return cli_complain(_("Give --outline or --parts, but not both."));
    if (!gpss_paper_format_for_path(typed->output, &wanted->format, &error))
        return cli_fail(error);
    *outline = typed->parts ? gpss_outline_new_for_parts(typed->parts, &error) : NULL;
    if (error)
        return cli_fail(error);
    wanted->parts_are_chosen = typed->parts;
    int start = cli_choose("--outline", typed->outline, gpss_outline_start_names);
    if (start < 0)
        return CLI_USAGE;
    if (typed->outline)
        *outline = gpss_outline_new_for_start(start);

    int64_t chapter = 0;
    if (!cli_read_count("--chapter", typed->chapter, GPSS_MAX_CHAPTER, &chapter))
        return CLI_USAGE;
    wanted->chapter = (guint)chapter;

    int style = cli_choose("--style", typed->style, (const char *[]){"bw", "light", NULL});
    wanted->figure_style = style == 0 ? GPSS_STYLE_MONO : GPSS_STYLE_LIGHT;
    return style < 0 ? CLI_USAGE : CLI_DONE;
}

/* Leaves `document` NULL if the file is to be written anew. */
static CliStatus open_document(const Typed *typed, GpssLivingDocument **document)
{
    g_autoptr(GError) error = NULL;
    if (typed->replace ? !gpss_check_unlocked(typed->output, &error)
                       : !gpss_living_document_open(typed->output, document, &error))
        return cli_fail(error);
    if (*document || typed->replace || gpss_output_get_state(typed->output) != GPSS_OUTPUT_EDITED)
        return CLI_DONE;
    g_autofree char *name = g_filename_display_name(typed->output);
    return cli_complain(_("“%s” has been edited since it was exported, and is left as it is. "
                          "Name another file, or add --replace to keep the edited one as a copy."),
                        name);
}

static CliStatus refresh(const Typed *typed, GpssLivingDocument *document,
                         const GpssCoursework *wanted)
{
    GpssStyle style = typed->style ? wanted->figure_style
                                   : gpss_living_document_get_style(document, wanted->figure_style);
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssRefreshReport) report =
        gpss_coursework_refresh(document, wanted->catalogue, style, NULL, &error);
    cli_show_progress(NULL, 0, NULL);
    if (!report)
        return cli_fail(error);
    if (typed->outline || typed->parts || typed->chapter)
        cli_note(_("A document that is refreshed keeps its own outline. To write it anew, add "
                   "--replace."));
    for (guint i = 0; i < report->notes->len; i++)
        cli_note(report->notes->pdata[i]);
    g_autofree char *summary = gpss_refresh_report_describe(report);
    cli_note(summary);
    return CLI_DONE;
}

int cli_export(int argc, char **argv)
{
    Typed typed = {0};
    g_autoptr(CliOptions) options = parse(argc, argv, &typed);
    GpssCoursework wanted = {0};
    g_autoptr(GpssOutline) outline = NULL;
    CliStatus status = options ? read_wishes(&typed, &wanted, &outline) : CLI_USAGE;
    g_autoptr(GpssLivingDocument) document = NULL;
    if (status == CLI_DONE)
        status = open_document(&typed, &document);
    if (status != CLI_DONE)
        return status;
    if (document && !options->names_language)
        gpss_language_init(gpss_living_document_get_language(document));

    g_autoptr(GpssLoadedModel) model =
        cli_model_load_valid(options, options->arguments[0], false, &status);
    if (!model)
        return status;

    g_autoptr(GpssRecipe) recipe = gpss_recipe_new(model->model, options->run, model->files);
    GpssCatalogueInputs inputs = {recipe, model->project, .listener = cli_get_listener(),
                                  .progress = cli_show_progress, .model_path = model->path};
    g_autoptr(GpssCatalogue) catalogue = gpss_catalogue_new(&inputs, NULL);
    if (!outline)
        outline = gpss_project_choose_outline(model->project);
    wanted.catalogue = catalogue;
    wanted.outline = outline;
    if (document)
        return refresh(&typed, document, &wanted);
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssPaper) paper = gpss_coursework_export(&wanted, typed.output, NULL, &error);
    cli_show_progress(NULL, 0, NULL);
    if (!paper)
        return cli_fail(error);
    for (guint i = 0; i < paper->warnings->len; i++)
        cli_note(paper->warnings->pdata[i]);
    return CLI_DONE;
}
