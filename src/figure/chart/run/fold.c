/* A plot folded by a period: the mean of each expression in each part of it, such as each hour of
 * the day. */
#include "figure/chart/run/build.h"

#include "base/error.h"
#include "base/i18n.h"

#include <math.h>

enum {
    MOST_PERIODS = 20000,
    CELLS_IN_PART = 4, /* at the least, where a long trace has merged its changes */
};

/* Hours, if it is a number of them in minutes or in seconds; else its units; else 24 parts. */
static int count_parts(double period)
{
    static const double units[] = {3600, 60, 1};
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++) {
        double count = period / units[i];
        if (count == floor(count) && count >= 6 && count <= 168)
            return (int)count;
    }
    return 24;
}

/* Over all the time that the span has in that part of the period; NAN if it has none. */
static double find_mean(const GpssTrace *trace, GpssRange span, double period, double offset,
                        double width)
{
    double area = 0, time = 0;
    for (int64_t turn = (int64_t)floor(span.from / period); (double)turn * period < span.to;
         turn++) {
        double start = (double)turn * period + offset;
        double from = fmax(start, span.from), to = fmin(start + width, span.to);
        double mean = to > from ? gpss_trace_mean(trace, from, to) : NAN;
        if (!isnan(mean)) {
            area += mean * (to - from);
            time += to - from;
        }
    }
    return time > 0 ? area / time : NAN;
}

bool gpss_chart_fold(GpssChart *chart, GpssRange span, double period, GError **error)
{
    int count = count_parts(period);
    double width = period / count;
    for (guint s = 0; s < chart->series->len; s++) {
        const GpssTrace *trace = gpss_chart_get_series(chart, s)->trace;
        if (!(span.to / period <= MOST_PERIODS) || CELLS_IN_PART * trace->resolution > width)
            return gpss_refuse(
                error,
                _("The run is too long to fold by %s. Give a longer period, or shorten the run."),
                gpss_chart_number(period).text);
    }
    for (guint s = 0; s < chart->series->len; s++) {
        GpssSeries *series = gpss_chart_get_series(chart, s);
        g_autoptr(GpssTrace) trace = g_steal_pointer(&series->trace);
        series->kind = GPSS_SERIES_POINTS;
        series->joined = true;
        for (int part = 0; part < count; part++) {
            GpssChartPoint *point = gpss_series_add_point(
                series, (part + 0.5) * width, find_mean(trace, span, period, part * width, width));
            point->note =
                g_strdup_printf(_("The mean from %s to %s"), gpss_chart_number(part * width).text,
                                gpss_chart_number((part + 1) * width).text);
        }
    }
    chart->x.from = 0;
    chart->x.to = period;
    chart->y.from = 0;
    return true;
}
