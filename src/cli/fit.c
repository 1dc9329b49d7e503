#include "base/i18n.h"
#include "cli/cli.h"
#include "data/arrivals.h"
#include "data/fit-charts.h"
#include "data/fit-report.h"
#include "data/moment.h"
#include "data/pasted-rota.h"

typedef struct {
    char *column, *sheet, *dates, *times, *unit, *start, *format, *output;
    GpssDataReading reading;
    int start_hour; /* or -1 */
    bool wants_json;
} Request;

static bool read_choices(Request *request)
{
    static const int seconds[] = {GPSS_MINUTE, 1, GPSS_HOUR};
    int format = cli_choose("--format", request->format, (const char *[]){"table", "json", NULL});
    int dates = cli_choose("--dates", request->dates, gpss_date_order_names);
    int times = cli_choose("--times", request->times, gpss_times_form_names);
    int unit = cli_choose("--unit", request->unit, gpss_duration_unit_names);
    if (format < 0 || dates < 0 || times < 0 || unit < 0)
        return false;
    request->reading = (GpssDataReading){dates, times, seconds[unit]};
    request->wants_json = format == 1;
    int minute = -60;
    if (request->start && (!gpss_clock_read(request->start, &minute) || minute % 60)) {
        cli_complain(_("--start takes a whole hour of the day, such as 8 or 08:00."));
        return false;
    }
    request->start_hour = minute / 60;
    return true;
}

static GpssDataColumn *read_column(const Request *request, const CliOptions *options,
                                   GError **error)
{
    g_autoptr(GpssDataFile) file =
        gpss_data_file_load(options->arguments[0], options->encoding, NULL, error);
    int index = file ? gpss_data_file_find(file, request->sheet, request->column, error) : -1;
    return index < 0 ? NULL : gpss_data_file_read(file, index, &request->reading, error);
}

static char *fit(const Request *request, const GpssDataColumn *column, GError **error)
{
    g_autoptr(GpssFits) fits = gpss_fits_new_for_column(column, error);
    g_autoptr(GpssRunChart) histogram =
        fits && request->output ? gpss_fits_draw_histogram(fits, GPSS_USUAL_FIT_LOOK) : NULL;
    if (!fits ||
        (histogram && !gpss_chart_save(histogram->chart, GPSS_STYLE_LIGHT, request->output, error)))
        return NULL;
    return request->wants_json ? gpss_fits_to_json(fits) : gpss_fits_to_text(fits);
}

static char *find_rates(const Request *request, const GpssDataColumn *column, GError **error)
{
    g_autoptr(GpssArrivals) arrivals = gpss_arrivals_new(column, error);
    g_autoptr(GpssChart) chart = arrivals && request->output ? gpss_arrivals_draw(arrivals) : NULL;
    if (!arrivals || (chart && !gpss_chart_save(chart, GPSS_STYLE_LIGHT, request->output, error)))
        return NULL;
    GpssRates rates = arrivals->rates;
    rates.unit = request->reading.unit;
    rates.start = request->start_hour < 0 ? rates.start : request->start_hour;
    return (request->wants_json ? gpss_arrivals_to_json : gpss_arrivals_to_text)(arrivals, &rates);
}

static CliStatus fail(const GError *error)
{
    if (error->domain != GPSS_DATA_DOUBT)
        return cli_fail(error);
    bool is_date = error->code == GPSS_DATA_DOUBT_DATES;
    const char *option = is_date ? "--dates" : "--times";
    const char *const *names = is_date ? gpss_date_order_names + GPSS_DATES_DAY_FIRST
                                       : gpss_times_form_names + GPSS_TIMES_HOURS;
    return cli_complain(_("%s Or give %s %s or %s %s."), error->message, option, names[0], option,
                        names[1]);
}

int cli_fit(int argc, char **argv)
{
    Request request = {0};
    const GOptionEntry entries[] = {
        {"column", 0, 0, G_OPTION_ARG_STRING, &request.column,
         N_("The column’s heading, or its number"), N_("NAME")},
        {"sheet", 0, 0, G_OPTION_ARG_STRING, &request.sheet, N_("The sheet of a workbook"),
         N_("NAME")},
        {"dates", 0, 0, G_OPTION_ARG_STRING, &request.dates, N_("How to read dates"),
         "day-first|month-first"},
        {"times", 0, 0, G_OPTION_ARG_STRING, &request.times, N_("How to read times"),
         "clock|h:mm|m:ss"},
        {"unit", 0, 0, G_OPTION_ARG_STRING, &request.unit, N_("The model’s unit of time"),
         "minutes|seconds|hours"},
        {"start", 0, 0, G_OPTION_ARG_STRING, &request.start,
         N_("The hour of the day that is the model’s time 0"), N_("HOUR")},
        {"format", 0, 0, G_OPTION_ARG_STRING, &request.format, N_("How to print the results"),
         "table|json"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output,
         N_("The file to write: .svg, .pdf, .png, or .csv for the numbers"), N_("FILE")},
        {NULL},
    };
    g_autoptr(CliOptions) options = cli_options_parse(argc, argv, CLI_READS_DATA, entries, 1, 1);
    if (!options || !read_choices(&request))
        return CLI_USAGE;
    g_autoptr(GError) error = NULL;
    if (request.output && !gpss_chart_check_path(request.output, &error))
        return cli_fail(error);
    g_autofree char *source = gpss_real_path(options->arguments[0], false);
    g_autofree char *target = request.output ? gpss_real_path(request.output, false) : NULL;
    if (target && g_strcmp0(source, target) == 0)
        return cli_complain(_("The chart would replace the data. Give it another name."));

    g_auto(GpssProgress) progress = {.timeout = options->run->timeout, .tell = cli_show_progress};
    gpss_progress_begin(&progress);
    g_autoptr(GpssDataColumn) column = read_column(&request, options, &error);
    g_autofree char *text =
        column ? (column->kind == GPSS_DATA_TIMESTAMPS ? find_rates : fit)(&request, column, &error)
               : NULL;
    cli_show_progress(NULL, 0, NULL);
    if (!text)
        return fail(error);
    cli_print(text);
    return CLI_DONE;
}
