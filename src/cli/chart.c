#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "cli/cli.h"
#include "data/column.h"
#include "figure/chart/run/run-chart.h"
#include "project/data.h"

#include <math.h>
#include <string.h>

enum {
    SMALLEST_SIDE = 200,
    LARGEST_SIDE = 4000,
};

/* The command's own options, as they were typed. */
typedef struct {
    char *output, *style, *size;
    char *table, *waits, *bars;
    GStrv plots;
    char *classes, *show, *distribution, *limit, *observed, *column;
    char *from, *to, *runs, *period;
    gboolean running_mean, second_axis;
    char *compare, *title, *x_title, *y_title, *x_unit, *y_unit;
} Typed;

static CliOptions *parse(int argc, char **argv, Typed *typed)
{
    const GOptionArg text = G_OPTION_ARG_STRING;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &typed->output,
         N_("The file to write: .svg, .pdf, .png, or .csv for the numbers"), N_("FILE")},
        {"table", 0, 0, text, &typed->table, N_("Draw the histogram of a TABLE or QTABLE"),
         N_("NAME")},
        {"waits", 0, 0, text, &typed->waits, N_("Draw the histogram of the waits in a queue"),
         N_("NAME")},
        {"plot", 0, 0, G_OPTION_ARG_STRING_ARRAY, &typed->plots,
         N_("Plot an SNA or expression over time; may be repeated"), N_("EXPR")},
        {"bars", 0, 0, text, &typed->bars, N_("Draw bars"),
         "utilisation|queue-lengths|queue-times"},
        {"classes", 0, 0, text, &typed->classes,
         N_("Count a histogram in other classes, given as to TABLE"), "auto|B,C,D"},
        {"show", 0, 0, text, &typed->show, N_("The heights of a histogram"),
         "counts|shares|cumulative"},
        {"law", 0, 0, text, &typed->distribution,
         N_("Fit a distribution to a histogram, and test it"), "best|exponential|normal|…"},
        {"observed", 0, 0, G_OPTION_ARG_FILENAME, &typed->observed,
         N_("Overlay the values of a CSV or XLSX on a histogram, and judge the model by them"),
         N_("FILE")},
        {"column", 0, 0, text, &typed->column, N_("The column’s heading, or its number"),
         N_("NAME")},
        {"limit", 0, 0, text, &typed->limit, N_("Give the share of a histogram above this value"),
         N_("VALUE")},
        {"running-mean", 0, 0, G_OPTION_ARG_NONE, &typed->running_mean,
         N_("Add the running mean of each expression")},
        {"second-axis", 0, 0, G_OPTION_ARG_NONE, &typed->second_axis,
         N_("Give the last expression an axis of its own")},
        {"period", 0, 0, text, &typed->period, N_("Fold a plot by this period, such as a day"),
         N_("TIME")},
        {"from", 0, 0, text, &typed->from, N_("Take a plot’s statistics from this time"),
         N_("TIME")},
        {"to", 0, 0, text, &typed->to, N_("Take a plot’s statistics until this time"), N_("TIME")},
        {"runs", 0, 0, text, &typed->runs, N_("Average a plot over this many runs"), "N"},
        {"compare", 0, 0, text, &typed->compare,
         N_("Overlay a run that the project keeps, or another model"), N_("NAME")},
        {"title", 0, 0, text, &typed->title, N_("The title of the chart"), N_("TEXT")},
        {"x-title", 0, 0, text, &typed->x_title, N_("The title of the horizontal axis"),
         N_("TEXT")},
        {"x-unit", 0, 0, text, &typed->x_unit, N_("The unit of the horizontal axis"), N_("TEXT")},
        {"y-title", 0, 0, text, &typed->y_title, N_("The title of the vertical axis"), N_("TEXT")},
        {"y-unit", 0, 0, text, &typed->y_unit, N_("The unit of the vertical axis"), N_("TEXT")},
        {"style", 0, 0, text, &typed->style, N_("The colours of the picture"), "light|dark|bw"},
        {"size", 0, 0, text, &typed->size, N_("The size of the picture, in 1/96 inch"), "640x400"},
        {NULL},
    };
    return cli_options_parse(argc, argv, CLI_RUNS, entries, 1, 1);
}

/* Whether the text is that many numbers, parted by the separator. */
static bool split_numbers(const char *text, const char *separator, guint count, double *numbers)
{
    g_auto(GStrv) parts = g_strsplit(text, separator, -1);
    if (g_strv_length(parts) != count)
        return false;
    for (guint i = 0; i < count; i++) {
        if (!gpss_number_parse(parts[i], &numbers[i]))
            return false;
    }
    return true;
}

/* These print what is wrong, and then return false or NULL. */

static bool read_classes(const char *text, GpssChartSpec *spec)
{
    if (!text)
        return true;
    spec->binning = g_str_equal(text, "auto") ? GPSS_BINNING_AUTOMATIC : GPSS_BINNING_CHOSEN;
    double n[3];
    if (split_numbers(text, strchr(text, ';') ? ";" : ",", 3, n) && n[2] == floor(n[2]) &&
        fabs(n[2]) <= GPSS_MAX_CLASSES)
        spec->classes = (GpssClasses){n[0], n[1], (int32_t)n[2]};
    if (spec->binning == GPSS_BINNING_AUTOMATIC || gpss_classes_are_valid(spec->classes))
        return true;
    cli_complain(_("--classes takes auto, or the first upper limit, a width above zero and from 2 "
                   "to %d classes, as in 0,5,20; not “%s”."),
                 GPSS_MAX_CLASSES, text);
    return false;
}

static bool read_runs(const char *text, GpssChartSpec *spec)
{
    int64_t runs = 1;
    bool valid = cli_read_count("--runs", text, GPSS_PLOT_MAX_RUNS, &runs);
    spec->runs = (int32_t)runs;
    return valid;
}

static bool read_size(const char *text, double size[2])
{
    if (!text || (split_numbers(text, "x", 2, size) && fmin(size[0], size[1]) >= SMALLEST_SIDE &&
                  fmax(size[0], size[1]) <= LARGEST_SIDE))
        return true;
    cli_complain(_("--size takes a width and a height from %d to %d, as in 640x400; not “%s”."),
                 SMALLEST_SIDE, LARGEST_SIDE, text);
    return false;
}

static GpssChartSpec *choose_subject(const Typed *typed)
{
    if (!!typed->table + !!typed->waits + !!typed->plots + !!typed->bars != 1) {
        cli_complain(_("Say what to draw, with one of --table NAME, --plot EXPR, --waits NAME and "
                       "--bars KIND."));
        return NULL;
    }
    if (typed->table)
        return gpss_chart_spec_new(GPSS_CHART_TABLE, typed->table);
    if (typed->waits)
        return gpss_chart_spec_new(GPSS_CHART_WAITS, typed->waits);
    if (typed->plots) {
        GpssChartSpec *spec = gpss_chart_spec_new(GPSS_CHART_PLOT, NULL);
        spec->expressions = g_strdupv(typed->plots);
        return spec;
    }
    int bars = cli_choose("--bars", typed->bars,
                          (const char *[]){"utilisation", "queue-lengths", "queue-times", NULL});
    return bars < 0 ? NULL : gpss_chart_spec_new(GPSS_CHART_UTILISATION + bars, NULL);
}

static bool suits_subject(const Typed *typed, const GpssChartSpec *spec)
{
    if (!gpss_chart_spec_is_histogram(spec) &&
        (typed->classes || typed->show || typed->distribution || typed->limit))
        cli_complain(_("--classes, --show, --law and --limit go only with --table or --waits."));
    else if (typed->observed && (!gpss_chart_spec_is_histogram(spec) || typed->compare))
        cli_complain(_("--observed goes only with --table or --waits, and not with --compare."));
    else if (typed->column && !typed->observed)
        cli_complain(_("--column goes only with --observed."));
    else if (!typed->plots && (typed->running_mean || typed->from || typed->to || typed->runs))
        cli_complain(_("--running-mean, --from, --to and --runs go only with --plot."));
    else if (!typed->plots && (typed->second_axis || typed->period))
        cli_complain(_("--second-axis and --period go only with --plot."));
    else if (spec->period <= 0)
        cli_complain(_("--period must be above 0."));
    else if (spec->to <= spec->from)
        cli_complain(_("--to must be later than --from."));
    else
        return true;
    return false;
}

static GpssChartSpec *read_spec(const Typed *typed)
{
    g_autoptr(GpssChartSpec) spec = choose_subject(typed);
    if (!spec)
        return NULL;
    int show = cli_choose("--show", typed->show, gpss_histogram_show_names);
    int family = cli_choose("--law", typed->distribution, gpss_chart_list_laws());
    if (show < 0 || family < 0 || !read_classes(typed->classes, spec) ||
        !cli_read_number("--limit", typed->limit, &spec->limit) ||
        !cli_read_number("--from", typed->from, &spec->from) ||
        !cli_read_number("--period", typed->period, &spec->period) ||
        !cli_read_number("--to", typed->to, &spec->to) || !read_runs(typed->runs, spec) ||
        !suits_subject(typed, spec))
        return NULL;
    /* The counts of two samples of different sizes cannot be compared. */
    spec->show = typed->observed && !typed->show ? GPSS_SHOW_SHARES : show;
    spec->distribution = family;
    spec->running_mean = typed->running_mean;
    spec->second_axis = typed->second_axis;
    spec->detailed = !typed->period && typed->output && gpss_chart_path_is_csv(typed->output);
    spec->compare = g_strdup(typed->compare);
    spec->title = g_strdup(typed->title);
    spec->x_title = g_strdup(typed->x_title);
    spec->y_title = g_strdup(typed->y_title);
    spec->x_unit = g_strdup(typed->x_unit);
    spec->y_unit = g_strdup(typed->y_unit);
    return g_steal_pointer(&spec);
}

static void print_sheet(const GpssSheet *sheet)
{
    g_autofree char *text = gpss_sheet_to_text(sheet);
    cli_print(text);
}

static void print_findings(const GpssRunChart *result)
{
    print_sheet(result->statistics ? result->statistics : result->chart->sheet);
    const GpssSheet *sheets[] = {result->ranking, result->test};
    for (gsize i = 0; i < G_N_ELEMENTS(sheets) && sheets[i]; i++) {
        cli_print("\n");
        print_sheet(sheets[i]);
    }
    g_autofree char *advice =
        result->statements ? g_strjoin("\n", result->purpose, result->statements, NULL) : NULL;
    const char *paragraphs[] = {result->verdict, result->agreement, advice};
    for (gsize i = 0; i < G_N_ELEMENTS(paragraphs); i++) {
        g_autofree char *text = paragraphs[i] ? g_strdup_printf("\n%s\n", paragraphs[i]) : NULL;
        if (text)
            cli_print(text);
    }
    if (result->warning)
        cli_note(result->warning);
    if (result->overflows)
        cli_note(_("Add --classes auto to count the values in classes that suit them."));
}

static GpssChartData *read_observed(const Typed *typed, GError **error)
{
    g_autofree char *source = gpss_real_path(typed->observed, false);
    g_autofree char *target = gpss_real_path(typed->output, false);
    if (target && g_strcmp0(source, target) == 0)
        return gpss_refuse(error, _("The chart would replace the data. Give it another name."));
    g_autoptr(GpssDataColumn) column = gpss_data_column_load(typed->observed, typed->column, error);
    if (!column)
        return NULL;
    for (guint i = 0; i < column->notes->len; i++)
        cli_note(column->notes->pdata[i]);
    g_autofree char *file = g_filename_display_basename(typed->observed);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autofree char *name =
        gpss_data_uses_dup_new_name(none, *column->heading ? column->heading : file);
    return gpss_chart_data_new_observed(name, column->values);
}

static GpssRunChart *make_chart(const CliOptions *options, const GpssChartSpec *spec,
                                GpssChartData *observed, CliStatus *status)
{
    g_autoptr(GpssLoadedModel) model =
        cli_model_load_valid(options, options->arguments[0], true, status);
    if (!model)
        return NULL;
    g_autoptr(GpssRunResults) results =
        cli_model_gather(model, options->run, gpss_chart_spec_get_request(spec), status);
    if (!results)
        return NULL;
    g_autoptr(GError) error = NULL;
    g_auto(GpssProgress) progress = {.timeout = options->run->timeout * spec->runs,
                                     .tell = cli_show_progress};
    gpss_progress_begin(&progress);
    GpssRunChart *result =
        gpss_run_chart_new_for_results(spec, model->project, results, observed, NULL, &error);
    cli_show_progress(NULL, 0, NULL);
    if (!result)
        *status = cli_fail(error);
    return result;
}

int cli_chart(int argc, char **argv)
{
    Typed typed = {0};
    g_autoptr(CliOptions) options = parse(argc, argv, &typed);
    g_autoptr(GpssChartSpec) spec = options ? read_spec(&typed) : NULL;
    double size[2] = {GPSS_CHART_WIDTH, GPSS_CHART_HEIGHT};
    if (!spec || !read_size(typed.size, size))
        return CLI_USAGE;
    if (!typed.output)
        return cli_complain(_("Name the file to write, as in -o chart.svg."));
    g_autoptr(GError) error = NULL;
    GpssStyle style = GPSS_STYLE_LIGHT;
    if (!gpss_chart_check_path(typed.output, &error) ||
        (typed.style && !gpss_style_parse(typed.style, &style, &error)))
        return cli_fail(error);

    g_autoptr(GpssChartData) observed = typed.observed ? read_observed(&typed, &error) : NULL;
    if (error)
        return cli_fail(error);

    CliStatus status = CLI_DONE;
    g_autoptr(GpssRunChart) result = make_chart(options, spec, observed, &status);
    if (!result)
        return status;
    GpssFigure figure = gpss_chart_figure(result->chart, size[0], size[1]);
    if (gpss_chart_path_is_csv(typed.output)
            ? !gpss_chart_save(result->chart, style, typed.output, &error)
            : !gpss_figure_save(&figure, style, typed.output, &error))
        return cli_fail(error);
    print_findings(result);
    return CLI_DONE;
}
