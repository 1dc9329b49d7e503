/* An axis laid out: values to pixels, and ticks at round numbers. */
#pragma once

#include "base/number.h"

#include <stdbool.h>

typedef struct {
    double from, to;
} GpssRange;

typedef struct {
    GpssRange range;
    double start, end; /* the pixels of its two ends */
    double step;       /* between ticks */
} GpssScale;

/* Takes the value in, unless it is not finite. An empty range is {NAN, NAN}. */
void gpss_range_include(GpssRange *range, double value);
/* The range, widened if it is empty or too narrow to divide. */
GpssRange gpss_range_make_usable(GpssRange range);

/* Chooses the step for about that many pixels between ticks. */
void gpss_scale_choose_step(GpssScale *scale, double spacing, bool whole);
/* Moves both ends out to ticks. */
void gpss_scale_round_out(GpssScale *scale);

/* Pixels far outside the scale are brought nearer, to stay within what cairo can draw. */
double gpss_scale_to_pixel(const GpssScale *scale, double value);
double gpss_scale_to_value(const GpssScale *scale, double pixel);

int gpss_scale_count_ticks(const GpssScale *scale);
double gpss_scale_get_tick(const GpssScale *scale, int index);
GpssNumberText gpss_scale_format(const GpssScale *scale, double value);

/* For people: about five significant digits, and "—" for a value that is not finite. */
GpssNumberText gpss_chart_number(double value);
