#include "figure/chart/scale.h"

#include "base/language.h"
#include "stats/fit/round.h"

#include <math.h>

#define FAR_PIXEL 1e6
#define LARGEST_VALUE 1e300
/* Rounding must not lose a tick that lies exactly on an end. */
#define TICK_SLACK 1e-6

void gpss_range_include(GpssRange *range, double value)
{
    if (!isfinite(value))
        return;
    value = CLAMP(value, -LARGEST_VALUE, LARGEST_VALUE);
    range->from = fmin(range->from, value);
    range->to = fmax(range->to, value);
}

GpssRange gpss_range_make_usable(GpssRange range)
{
    double size = fmax(fabs(range.from), fabs(range.to));
    if (!(size > 1 / LARGEST_VALUE))
        return (GpssRange){0, 1};
    if (range.to - range.from > size * 1e-12)
        return range;
    return (GpssRange){range.from - size / 10, range.to + size / 10};
}

void gpss_scale_choose_step(GpssScale *scale, double spacing, bool whole)
{
    double ticks = fmax(fabs(scale->end - scale->start) / spacing, 2);
    scale->step = gpss_round_step((scale->range.to - scale->range.from) / ticks);
    if (whole)
        scale->step = fmax(scale->step, 1);
}

void gpss_scale_round_out(GpssScale *scale)
{
    scale->range.from = floor(scale->range.from / scale->step + TICK_SLACK) * scale->step;
    scale->range.to = ceil(scale->range.to / scale->step - TICK_SLACK) * scale->step;
    scale->range = gpss_range_make_usable(scale->range);
}

double gpss_scale_to_pixel(const GpssScale *scale, double value)
{
    double share = (value - scale->range.from) / (scale->range.to - scale->range.from);
    double pixel = scale->start + share * (scale->end - scale->start);
    return CLAMP(pixel, -FAR_PIXEL, FAR_PIXEL);
}

double gpss_scale_to_value(const GpssScale *scale, double pixel)
{
    double share = (pixel - scale->start) / (scale->end - scale->start);
    return scale->range.from + share * (scale->range.to - scale->range.from);
}

static double first_multiple(const GpssScale *scale)
{
    return ceil(scale->range.from / scale->step - TICK_SLACK);
}

int gpss_scale_count_ticks(const GpssScale *scale)
{
    return (int)(floor(scale->range.to / scale->step + TICK_SLACK) - first_multiple(scale)) + 1;
}

double gpss_scale_get_tick(const GpssScale *scale, int index)
{
    return (first_multiple(scale) + index) * scale->step;
}

static GpssNumberText with_exponent(double value, int digits)
{
    GpssNumberText number;
    g_snprintf(number.text, sizeof number.text, "%.*g", CLAMP(digits, 1, 17), value);
    g_strdelimit(number.text, ".,", gpss_language_is_ukrainian() ? ',' : '.');
    return number;
}

static bool needs_exponent(double size)
{
    return size >= 1e12 || (size > 0 && size < 1e-5);
}

GpssNumberText gpss_scale_format(const GpssScale *scale, double value)
{
    double size = fmax(fabs(scale->range.from), fabs(scale->range.to));
    int decimals = (int)-floor(log10(scale->step) + TICK_SLACK);
    if (fabs(value) < scale->step / 2)
        return gpss_number_count(0);
    if (needs_exponent(size))
        return with_exponent(value, (int)floor(log10(size)) + 1 + decimals);
    return decimals > 0 ? gpss_number_prose(value, decimals) : gpss_number_count(llround(value));
}

GpssNumberText gpss_chart_number(double value)
{
    double size = fabs(value);
    if (!isfinite(value))
        return (GpssNumberText){"—"};
    if (needs_exponent(size))
        return with_exponent(value, 5);
    if (size >= 1e4 || size == 0)
        return gpss_number_count(llround(value));
    return gpss_number_brief(value, size < 0.1 ? 2 - (int)floor(log10(size))
                                               : MIN(4 - (int)floor(log10(size)), 3));
}
