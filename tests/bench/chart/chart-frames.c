/* The memory that a plot of ten million changes takes, and the time to lay out and paint a frame.
 */
#include "figure/chart/paint.h"
#include "figure/chart/run/run-chart.h"

#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

enum {
    WIDTH = 1366,
    HEIGHT = 768,
    FRAMES = 101,
    MOST_MIB = 64,
    MOST_MS = 16,
};

/* The share of the run that is zoomed in on, down to single changes. */
#define CLOSE_UP 0.003

/* Each of five million customers joins the queue and leaves it. */
static const char text[] = "GENERATE (EXPONENTIAL(1,0,10))\nQUEUE Line\nSEIZE Clerk\nDEPART Line\n"
                           "ADVANCE (EXPONENTIAL(2,0,9))\nRELEASE Clerk\nTERMINATE 1\n"
                           "START 5000000\n";

/* Processor time, which other programs disturb less. */
static double now_ms(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static int compare_times(gconstpointer a, gconstpointer b)
{
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

/* Pans across a share of the run, `reach`, with a smaller one in sight. Returns the median. */
static double time_frames(const GpssChart *chart, double end, double share, double reach)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    double times[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        GpssChartView view = gpss_chart_view_whole();
        view.interactive = true;
        view.x.from = end * (reach - share) * i / FRAMES;
        view.x.to = view.x.from + end * share;
        double began = now_ms();
        GpssChartFrame frame = gpss_chart_lay_out(chart, &view, WIDTH, HEIGHT);
        GpssFigure figure = gpss_chart_frame_figure(&frame);
        cairo_t *cr = cairo_create(surface);
        gpss_figure_paint(&figure, cr, GPSS_STYLE_LIGHT);
        cairo_destroy(cr);
        times[i] = now_ms() - began;
    }
    cairo_surface_destroy(surface);
    qsort(times, FRAMES, sizeof *times, compare_times);
    printf("%8.4f %% in sight: %5.2f ms a frame (median), %5.2f ms (95th percentile)\n",
           100 * share, times[FRAMES / 2], times[FRAMES * 95 / 100]);
    return times[FRAMES / 2];
}

int main(void)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "queue.gps", NULL, NULL);
    g_autoptr(GpssRecipe) recipe = gpss_recipe_new(model, NULL, NULL);
    g_autoptr(GpssChartSpec) spec = gpss_chart_spec_new(GPSS_CHART_PLOT, NULL);
    const char *expressions[] = {"Q$Line", NULL};
    spec->expressions = g_strdupv((char **)expressions);
    spec->running_mean = true;

    double began = now_ms();
    g_autoptr(GpssRunResults) results = gpss_run_results_new(recipe, NULL, NULL, NULL);
    double ran = now_ms();
    g_autoptr(GpssRunChart) plot = gpss_run_chart_new(spec, NULL, recipe, NULL, NULL, NULL);
    printf("the run takes %.0f ms, and collecting its plot %.0f ms\n", ran - began, now_ms() - ran);

    const GpssTrace *trace = gpss_chart_get_series(plot->chart, 0)->trace;
    double least, peak, slowest = 0;
    gpss_trace_extremes(trace, 0, results->snapshot->clock, &least, &peak);
    printf("peak %.0f in the plot, %.0f in the report\n", peak,
           (double)results->snapshot->queues[0].maximum);
    g_autoptr(GpssPlot) whole = gpss_probe_plot(recipe, expressions, false, NULL, NULL);
    g_autoptr(GpssPlot) near = gpss_probe_close_up(recipe, expressions, whole, 0,
                                                   results->snapshot->clock * CLOSE_UP, NULL, NULL);
    gpss_chart_get_series(plot->chart, 0)->close_up = gpss_trace_ref(near->traces->pdata[0]);
    static const double shares[] = {1, 0.1, 0.01, 0.001, 0.0001, 0.00005, 0.00001};
    for (gsize i = 0; i < G_N_ELEMENTS(shares); i++) {
        double median = time_frames(plot->chart, results->snapshot->clock, shares[i],
                                    shares[i] < CLOSE_UP ? CLOSE_UP : 1);
        slowest = MAX(slowest, median);
    }

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    double mib = (double)usage.ru_maxrss / 1024;
    printf("peak memory of the whole process: %.1f MiB\n", mib);
    return peak != (double)results->snapshot->queues[0].maximum || mib > MOST_MIB ||
           slowest > MOST_MS;
}
