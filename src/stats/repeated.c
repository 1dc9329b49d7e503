#include "stats/repeated.h"

#include "stats/analysis/anova.h"
#include "stats/interval.h"
#include "stats/quantile.h"

#include <math.h>

/* A sum of squares below this share of the results' own is what rounding leaves of zero. */
#define ROUNDING 1e-24

enum {
    HIGHEST_ORDER = 3,
    /* The correction takes time as the square of the runs that it reads, and so many settle it. */
    MOST_CORRECTION_RUNS = 200,
};

/* The sum of the squared products of each two rows, or of each two columns, which is the same. */
static double sum_squared_products(const double *matrix, size_t rows, size_t columns)
{
    bool by_rows = rows < columns;
    size_t count = by_rows ? rows : columns, length = by_rows ? columns : rows;
    size_t apart = by_rows ? columns : 1, step = by_rows ? 1 : columns;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j <= i; j++) {
            double product = 0;
            for (size_t k = 0; k < length; k++)
                product += matrix[i * apart + k * step] * matrix[j * apart + k * step];
            sum += (i == j ? 1 : 2) * product * product;
        }
    }
    return sum;
}

/* In how many of its directions the error really spreads: Huynh and Feldt's estimate. */
static double count_effective_degrees(const GpssRepeatedData *data, const double *errors)
{
    size_t n_runs = data->length > MOST_CORRECTION_RUNS ? MIN(data->n_runs, MOST_CORRECTION_RUNS)
                                                        : data->n_runs;
    double trace = gpss_sum_squares(errors, n_runs * data->length), n = (double)n_runs;
    double plain = trace * trace / sum_squared_products(errors, n_runs, data->length);
    /* Two runs say nothing of it, so the worst is assumed. */
    if (n_runs == 2 || isnan(plain))
        return 1;
    return CLAMP((n * plain - 2) / fmax(n - 1 - plain, 1e-9), 1, data->degrees);
}

GpssFTest gpss_repeated_test(const GpssRepeatedData *data)
{
    size_t count = data->n_runs * data->length;
    double n = (double)data->n_runs;
    g_autofree double *means = g_new0(double, data->length), *errors = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        means[i % data->length] += data->values[i] / n;
    for (size_t i = 0; i < count; i++)
        errors[i] = data->values[i] - means[i % data->length];

    double effect = data->weight * n * gpss_sum_squares(means, data->length);
    double error = data->weight * gpss_sum_squares(errors, count);
    GpssFTest test = {effect > ROUNDING * data->scale ? effect : 0,
                      error > ROUNDING * data->scale ? error : 0, data->degrees,
                      data->degrees * ((int32_t)data->n_runs - 1)};
    double degrees =
        test.error_sum_of_squares > 0 ? count_effective_degrees(data, errors) : data->degrees;
    test.critical_f = gpss_critical_f(GPSS_TEST_LEVEL, degrees, degrees * (n - 1));
    if (test.sum_of_squares > 0)
        test.f = test.error_sum_of_squares > 0 ? effect * (n - 1) / error : INFINITY;
    return test;
}

/* Takes out the mean of each line of `size` values that stand `stride` apart. */
static void centre(double *values, size_t count, size_t size, size_t stride)
{
    for (size_t line = 0; line < count / size; line++) {
        double *first = values + line / stride * stride * size + line % stride, mean = 0;
        for (size_t i = 0; i < size; i++)
            mean += first[i * stride] / (double)size;
        for (size_t i = 0; i < size; i++)
            first[i * stride] -= mean;
    }
}

/* For each run, the `length` means over all but those factors. */
static double *average_margin(const GpssGrid *results, uint32_t factors, size_t length)
{
    size_t count = (size_t)gpss_grid_count(results), kept = length * (size_t)results->sizes[0];
    double *margin = g_new0(double, kept);
    for (size_t i = 0; i < count; i++) {
        size_t rest = i, index = 0, stride = 1;
        for (int32_t dimension = results->n_dimensions - 1; dimension > 0; dimension--) {
            size_t size = (size_t)results->sizes[dimension];
            if (factors >> (dimension - 1) & 1) {
                index += rest % size * stride;
                stride *= size;
            }
            rest /= size;
        }
        margin[rest * length + index] += results->values[i] * (double)kept / (double)count;
    }
    return margin;
}

static GpssFTest test_term(const GpssGrid *results, uint32_t factors)
{
    size_t count = (size_t)gpss_grid_count(results);
    GpssRepeatedData data = {.n_runs = (size_t)results->sizes[0],
                             .length = 1,
                             .degrees = 1,
                             .scale = gpss_sum_squares(results->values, count)};
    for (int32_t i = 1; i < results->n_dimensions; i++) {
        if (factors >> (i - 1) & 1) {
            data.length *= (size_t)results->sizes[i];
            data.degrees *= results->sizes[i] - 1;
        }
    }
    g_autofree double *effects = average_margin(results, factors, data.length);
    size_t stride = data.length;
    for (int32_t i = 1; i < results->n_dimensions; i++) {
        if (factors >> (i - 1) & 1) {
            stride /= (size_t)results->sizes[i];
            centre(effects, data.n_runs * data.length, (size_t)results->sizes[i], stride);
        }
    }
    data.values = effects;
    data.weight = (double)count / (double)(data.n_runs * data.length);
    return gpss_repeated_test(&data);
}

GpssRepeatedAnova *gpss_repeated_anova_new(const GpssGrid *results)
{
    size_t count = (size_t)gpss_grid_count(results), n_runs = (size_t)results->sizes[0];
    g_autofree double *all = g_memdup2(results->values, count * sizeof(double));
    g_autofree double *runs = average_margin(results, 0, 1);
    centre(all, count, count, 1);
    centre(runs, n_runs, n_runs, 1);
    GpssRepeatedAnova *anova = g_new(GpssRepeatedAnova, 1);
    *anova =
        (GpssRepeatedAnova){g_array_new(FALSE, FALSE, sizeof(GpssRepeatedTerm)), results->sizes[0],
                            gpss_sum_squares(runs, n_runs) * (double)count / (double)n_runs,
                            gpss_sum_squares(all, count), (int32_t)count - 1};
    for (int order = 1; order <= HIGHEST_ORDER; order++) {
        for (uint32_t factors = 1; factors < 1U << (results->n_dimensions - 1); factors++) {
            if (__builtin_popcount(factors) == order)
                g_array_append_vals(anova->terms,
                                    &(GpssRepeatedTerm){factors, test_term(results, factors)}, 1);
        }
    }
    return anova;
}

void gpss_repeated_anova_free(GpssRepeatedAnova *anova)
{
    g_array_unref(anova->terms);
    g_free(anova);
}
