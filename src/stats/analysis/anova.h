/* Analysis of variance of a factorial design whose runs are independent, as PLUS's ANOVA makes it.
 */
#pragma once

#include "stats/procedures.h"

enum {
    GPSS_ANOVA_MAX_FACTORS = 6,
    GPSS_ANOVA_MAX_CELLS = 100000
};

typedef struct {
    uint32_t factors; /* bit 0 is factor A */
    double sum_of_squares, mean_square;
    int32_t degrees;
    double f, critical_f; /* at 5%; NAN where there is no F */
} GpssAnovaTerm;

typedef struct {
    int32_t levels[GPSS_ANOVA_MAX_FACTORS]; /* from 1 */
    int32_t count;
    double mean, minimum, maximum;
    double half_width; /* of the 95% interval, from the pooled error; NAN if there is none */
} GpssAnovaCell;

typedef struct {
    int32_t n_factors, n_runs;
    bool is_orthogonal;
    GArray *terms;     /* GpssAnovaTerm, by order of interaction and then by letter */
    GArray *cells;     /* GpssAnovaCell, for each combination of levels that was run */
    GArray *residuals; /* a double for each run */
    double error_sum_of_squares, total_sum_of_squares;
    int32_t error_degrees;
    double standard_error; /* 0 if Error has no degrees of freedom */
} GpssAnova;

/* `replicate_dimension` counts from 1, and is 0 if there is none; the other dimensions are the
 * factors. `order` is the highest order of interaction, from 1 to 3. */
GpssAnova *gpss_anova_new(const GpssGrid *results, int32_t replicate_dimension, int32_t order,
                          GError **error);
void gpss_anova_free(GpssAnova *anova);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssAnova, gpss_anova_free)

/* "A", "AB"... */
char *gpss_anova_name_term(uint32_t factors);

int32_t gpss_grid_count(const GpssGrid *grid);
