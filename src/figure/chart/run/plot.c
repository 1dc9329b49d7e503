#include "figure/chart/run/build.h"

#include "base/i18n.h"
#include "figure/chart/scale.h"

#include <math.h>

/* The part of the run between the markers. */
static GpssRange find_span(const GpssChartSpec *spec, const GpssPlot *plot)
{
    double from = spec->from > plot->start && spec->from < plot->end ? spec->from : plot->start;
    return (GpssRange){from, spec->to > from && spec->to < plot->end ? spec->to : plot->end};
}

static GpssSheet *new_statistics(const char *title)
{
    GpssSheet *sheet = gpss_sheet_new(title);
    gpss_sheet_add_column(sheet, "expression", _("Expression"), NULL);
    gpss_sheet_add_column(sheet, "mean", _("Mean"), NULL);
    gpss_sheet_add_column(sheet, "sd", _("Deviation"), NULL);
    gpss_sheet_add_column(sheet, "minimum", _("Minimum"), NULL);
    gpss_sheet_add_column(sheet, "maximum", _("Maximum"), NULL);
    gpss_sheet_add_column(sheet, "slope", _("Slope"), NULL);
    return sheet;
}

static void add_statistics(GpssSheet *sheet, const char *name, GpssTraceSummary summary)
{
    gpss_sheet_add_text(sheet, name);
    gpss_sheet_add_number(sheet, summary.mean, 3);
    gpss_sheet_add_number(sheet, summary.deviation, 3);
    gpss_sheet_add_number(sheet, summary.minimum,
                          summary.minimum == floor(summary.minimum) ? 0 : 3);
    gpss_sheet_add_number(sheet, summary.maximum,
                          summary.maximum == floor(summary.maximum) ? 0 : 3);
    gpss_sheet_add_number(sheet, summary.slope, fabs(summary.slope) < 0.1 ? 6 : 3);
}

static bool is_queue_length(const char *expression)
{
    return g_regex_match_simple("^\\s*(Q|CH)(\\$\\w+|\\d+)\\s*$", expression, G_REGEX_CASELESS, 0);
}

/* A straight line explains nearly all its spread, and it is still climbing at the end. */
static bool keeps_growing(const GpssTrace *trace, GpssRange span, GpssTraceSummary summary)
{
    double length = span.to - span.from, rise = summary.slope * length;
    return rise > 10 && rise / sqrt(12) > 0.9 * summary.deviation &&
           gpss_trace_slope(trace, span.to - length / 4, span.to) > summary.slope / 4;
}

static bool uses_second_axis(const GpssChartSpec *spec)
{
    return spec->second_axis && g_strv_length(spec->expressions) > 1;
}

static void add_series(const GpssChartBuild *build, int run, guint index, int colour)
{
    const GpssChartSpec *spec = build->spec;
    GpssRunChart *result = build->result;
    const GpssPlot *plot = build->runs[run]->plot;
    GpssTrace *trace = g_ptr_array_index(plot->traces, index);
    g_autofree char *name = gpss_chart_build_name_series(build, run, spec->expressions[index]);
    bool is_right = uses_second_axis(spec) && index + 1 == plot->traces->len;
    g_autofree char *legend =
        is_right ? g_strdup_printf(_("%s (right axis)"), name) : g_strdup(name);
    GpssSeries *series = gpss_chart_add_trace(result->chart, GPSS_SERIES_TRACE, legend, trace);
    series->colour = colour;
    series->on_right = is_right;

    GpssRange span = find_span(spec, plot);
    GpssTraceSummary summary = gpss_trace_summarise(trace, span.from, span.to);
    add_statistics(result->statistics, name, summary);
    const GpssTraceCell *first = gpss_trace_get_cell(trace, 0);
    if (trace->cells->len == 1 && first->minimum == 0 && first->maximum == 0)
        gpss_chart_add_line(&result->warning,
                            _("%s is zero throughout. Check its name and its class."), name);
    else if (span.to == plot->end && keeps_growing(trace, span, summary) &&
             is_queue_length(spec->expressions[index])) {
        g_autofree char *growth = g_strdup_printf(
            _("%s keeps growing, by about %s in a unit of time, so its mean depends "
              "on the length of the run."),
            name, gpss_chart_number(summary.slope).text);
        gpss_chart_add_line(&result->warning, "%s", growth);
        gpss_chart_add_line(&result->growth, "%s", growth);
    }
    if (spec->detailed && trace->resolution > 0)
        gpss_chart_add_line(
            &result->warning,
            _("%s changes too often for a row each time. Of every %s units of time, "
              "its least, greatest and last values are given."),
            name, gpss_chart_number(trace->resolution).text);
}

/* After all the traces, so that none is painted over a mean. */
static void add_running_means(GpssChart *chart, double since)
{
    for (guint s = 0, count = chart->series->len; s < count; s++) {
        const GpssSeries *series = gpss_chart_get_series(chart, s);
        g_autofree char *name = g_strdup_printf(_("%s, running mean"), series->name);
        GpssSeries *mean =
            gpss_chart_add_trace(chart, GPSS_SERIES_RUNNING_MEAN, name, series->trace);
        mean->colour = series->colour;
        mean->on_right = series->on_right;
        mean->since = fmax(since, series->trace->start);
    }
}

static void add_marks(GpssChart *chart, const GpssPlot *plot, GpssRange span)
{
    g_autofree char *from = NULL, *to = NULL;
    if (span.from > plot->start)
        from = g_strdup_printf(C_("marker", "from %s"), gpss_chart_number(span.from).text);
    if (span.to < plot->end)
        to = g_strdup_printf(C_("marker", "to %s"), gpss_chart_number(span.to).text);
    for (int index = GPSS_MARK_FROM; index <= GPSS_MARK_TO; index++) {
        bool first = index == GPSS_MARK_FROM;
        GpssChartMark *mark =
            gpss_chart_add_mark(chart, first ? span.from : span.to, first ? from : to);
        mark->draggable = true;
        mark->hint = first ? _("Drag to the end of the warm-up")
                           : _("Drag to where the statistics should end");
        mark->shade = !mark->label ? 0 : first ? -1 : 1;
    }
    if (plot->reset_time > plot->start && plot->reset_time < plot->end)
        gpss_chart_add_mark(chart, plot->reset_time, "RESET");
}

static bool is_whole(const GpssChart *chart)
{
    for (guint s = 0; s < chart->series->len; s++) {
        const GpssTrace *trace = gpss_chart_get_series(chart, s)->trace;
        for (guint i = 0; i < trace->cells->len; i++) {
            double value = gpss_trace_get_cell(trace, i)->last;
            if (value != floor(value))
                return false;
        }
    }
    return true;
}

/* Says where the statements go, with an edit only where one START makes the whole run. */
static void place_statements(GpssRunChart *result, const GpssModel *model)
{
    const GpssStatement *start = NULL;
    for (int32_t i = 0; i < model->n_commands; i++) {
        GpssVerb verb = model->commands[i]->verb;
        if (verb == GPSS_VERB_RESET || verb == GPSS_VERB_CLEAR ||
            (verb == GPSS_VERB_START && start))
            return;
        start = verb == GPSS_VERB_START ? model->commands[i] : start;
    }
    if (!start) {
        result->purpose =
            _("To leave the warm-up out of the report, add this at the end of the model:");
        return;
    }
    g_auto(GStrv) lines = g_strsplit(result->statements, "\n", -1);
    g_autofree char *line_break = g_strdup_printf("\n%*s", start->span.column - 1, "");
    g_autofree char *text = g_strjoinv(line_break, lines);
    result->edit = gpss_edits_new_replacing(model, start->span, text);
}

bool gpss_chart_build_plot(const GpssChartBuild *build, GError **error)
{
    const GpssChartSpec *spec = build->spec;
    const GpssPlot *plot = build->runs[0]->plot;
    guint count = plot->traces->len, n_left = count - uses_second_axis(spec);
    bool is_folded = spec->period > 0;
    GpssChart *chart = gpss_chart_build_begin(
        build,
        (GpssAxisName){is_folded ? _("Time within the period") : _("Model time"), build->time_unit},
        (GpssAxisName){n_left == 1 ? spec->expressions[0] : _("Value"), NULL});
    chart->right_title = n_left < count ? g_strdup(spec->expressions[n_left]) : NULL;
    if (spec->runs > 1)
        chart->note = g_strdup_printf(
            ngettext("Mean of %d run", "Mean of %d runs", (gulong)spec->runs), spec->runs);
    build->result->statistics = new_statistics(chart->title);
    for (guint i = 0; i < count; i++) {
        for (int run = 0; run < build->n_runs; run++)
            add_series(build, run, i, (int)chart->series->len);
    }
    chart->y.whole = !spec->running_mean && !is_folded && is_whole(chart);

    GpssRange span = find_span(spec, plot);
    if (spec->from > span.from || spec->to < span.to)
        gpss_chart_add_line(&build->result->warning,
                            _("The run lasts from %s to %s, and the markers must lie in it, in "
                              "order. The statistics are taken from %s to %s."),
                            gpss_chart_number(plot->start).text, gpss_chart_number(plot->end).text,
                            gpss_chart_number(span.from).text, gpss_chart_number(span.to).text);
    if (is_folded)
        return gpss_chart_fold(chart, span, spec->period, error);
    if (spec->running_mean)
        add_running_means(chart, span.from);
    add_marks(chart, plot, span);
    build->result->statements = gpss_plot_warmup_statements(plot, span.from);
    build->result->purpose =
        _("To leave the warm-up out of the report, write this in place of the model’s START:");
    if (build->result->statements && plot->mixture)
        gpss_chart_add_line(&build->result->warning, _("With the warm-up in the model: %s"),
                            plot->mixture);
    if (build->result->statements && build->runs[0]->snapshot)
        place_statements(build->result, build->runs[0]->snapshot->model);
    return true;
}
