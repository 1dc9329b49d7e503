/* A FUNCTION as a curve. */
#pragma once

#include "lang/names.h"

typedef struct {
    double x, y;
} GpssCurvePoint;

typedef struct {
    char type;   /* as GpssStatement.function_type */
    bool random; /* x is a cumulative probability, and `mean` is that of the values drawn */
    double mean;
    GpssCurvePoint low, high; /* the corners of the box around the points */
    int32_t n_points;
    GpssCurvePoint points[];
} GpssCurve;

/* NULL unless the statement is a FUNCTION whose points are all constant numbers, and not
 * blocks. Free with g_free(). */
GpssCurve *gpss_curve_new(const GpssNames *names, const GpssStatement *function);

/* The mean of the random function that `expr` reads; NAN if it is anything else. */
double gpss_function_get_mean(const GpssNames *names, const GpssExpr *expr);
