#include "lang/editing/curve.h"

#include <math.h>

/* The probability below the first point gives its value, and so with the last. */
static double find_mean(const GpssCurve *curve)
{
    const GpssCurvePoint *points = curve->points, *last = &points[curve->n_points - 1];
    double mean = points[0].x * points[0].y + (1 - last->x) * last->y;

    for (int32_t i = 1; i < curve->n_points; i++) {
        double height = curve->type == 'C' ? (points[i - 1].y + points[i].y) / 2 : points[i].y;

        mean += (points[i].x - points[i - 1].x) * height;
    }
    return mean;
}

static void find_corners(GpssCurve *curve)
{
    curve->low = curve->high = curve->points[0];
    for (int32_t i = 1; i < curve->n_points; i++) {
        GpssCurvePoint point = curve->points[i];

        curve->low = (GpssCurvePoint){MIN(curve->low.x, point.x), MIN(curve->low.y, point.y)};
        curve->high = (GpssCurvePoint){MAX(curve->high.x, point.x), MAX(curve->high.y, point.y)};
    }
}

static bool evaluate(const GpssNames *names, const GpssExpr *expr, double *value)
{
    const GpssName *name = gpss_expr_is_name(expr) ? gpss_names_find(names, expr->text) : NULL;

    return !(name && name->definitions[GPSS_ENTITY_BLOCK]) &&
           gpss_names_evaluate(names, expr, value);
}

GpssCurve *gpss_curve_new(const GpssNames *names, const GpssStatement *function)
{
    if (function->verb != GPSS_VERB_FUNCTION || function->n_points == 0)
        return NULL;

    g_autofree GpssCurve *curve =
        g_malloc0(sizeof(GpssCurve) + function->n_points * sizeof(GpssCurvePoint));
    for (int32_t i = 0; i < function->n_points; i++) {
        if (!evaluate(names, function->points[i].x, &curve->points[i].x) ||
            !evaluate(names, function->points[i].y, &curve->points[i].y))
            return NULL;
    }

    curve->type = function->function_type;
    curve->n_points = function->n_points;
    curve->random = gpss_expr_is_sna(function->operands[0], GPSS_SNA_RN);
    curve->mean = curve->random ? find_mean(curve) : 0;
    find_corners(curve);
    return g_steal_pointer(&curve);
}

double gpss_function_get_mean(const GpssNames *names, const GpssExpr *expr)
{
    const GpssStatement *function = gpss_names_follow_sna(names, expr, GPSS_SNA_FN);
    g_autofree GpssCurve *curve = function ? gpss_curve_new(names, function) : NULL;
    return curve && curve->random ? curve->mean : NAN;
}
