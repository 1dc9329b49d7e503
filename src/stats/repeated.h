/* F tests for repeated measures: each run gives a value at every point, and those values may depend
 * on each other and differ in variance, as they do when the points share their random numbers. */
#pragma once

#include "stats/procedures.h"

typedef struct {
    double sum_of_squares, error_sum_of_squares;
    int32_t degrees, error_degrees;
    /* Infinite for an effect that every run shows exactly alike, and 0 where no run shows any. */
    double f;
    double critical_f; /* at 5%, with Huynh and Feldt's correction of the degrees of freedom */
} GpssFTest;

/* Whether vectors, one for each of two or more runs, have a mean of zero. */
typedef struct {
    const double *values; /* for each run, `length` of them */
    size_t n_runs, length;
    int32_t degrees; /* the dimension of the space in which they lie; from 1 */
    double weight;   /* how many results each value stands for */
    double scale;    /* the sum of the squared results, which tells what is mere rounding */
} GpssRepeatedData;

GpssFTest gpss_repeated_test(const GpssRepeatedData *data);

static inline bool gpss_f_test_rejects(const GpssFTest *test)
{
    return test->f > test->critical_f;
}

typedef struct {
    uint32_t factors; /* bit 0 is the first */
    GpssFTest test;   /* against how that effect differs from run to run */
} GpssRepeatedTerm;

typedef struct {
    GArray *terms; /* GpssRepeatedTerm: the factors, then interactions of two and of three */
    int32_t n_runs;
    double runs_sum_of_squares, total_sum_of_squares;
    int32_t total_degrees;
} GpssRepeatedAnova;

/* The first dimension is the run and the others are the factors. Each has two levels or more, and
 * every value is finite. */
GpssRepeatedAnova *gpss_repeated_anova_new(const GpssGrid *results);
void gpss_repeated_anova_free(GpssRepeatedAnova *anova);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRepeatedAnova, gpss_repeated_anova_free)
