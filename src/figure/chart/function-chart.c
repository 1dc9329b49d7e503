#include "figure/chart/function-chart.h"

#include "base/i18n.h"

#include <math.h>

/* A discrete function has each value all the way up to its point. */
static void add_steps(GpssSeries *line, const GpssCurve *curve)
{
    double from = curve->random ? 0 : curve->low.x;
    for (int32_t i = 0; i < curve->n_points; i++) {
        gpss_series_add_point(line, from, curve->points[i].y);
        from = curve->points[i].x;
        gpss_series_add_point(line, from, curve->points[i].y);
        gpss_series_add_point(line, from, NAN);
    }
}

GpssChart *gpss_function_chart(const GpssModel *model, const GpssStatement *function,
                               const GpssCurve *curve)
{
    g_autofree char *name = gpss_model_dup_text(model, function->label_span);
    g_autofree char *title = g_strdup_printf(_("Graph of the function %s"), name);
    g_autofree char *argument = gpss_model_dup_text(model, function->operands[0]->span);
    g_autofree char *value = g_strconcat("FN$", name, NULL);
    GpssChart *chart = gpss_chart_new(title, argument, value);
    chart->y.from = 0;
    if (curve->random) {
        chart->x.from = 0;
        chart->x.to = 1;
    }
    if (curve->type == 'D' || curve->type == 'E')
        add_steps(gpss_chart_add_series(chart, GPSS_SERIES_LINE, NULL), curve);
    GpssSeries *points = gpss_chart_add_series(chart, GPSS_SERIES_POINTS, NULL);
    points->colour = 0;
    points->joined = curve->type == 'C';
    for (int32_t i = 0; i < curve->n_points; i++)
        gpss_series_add_point(points, curve->points[i].x, curve->points[i].y);
    return chart;
}
