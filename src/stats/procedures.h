/* The analyses behind PLUS's ANOVA, Effects and RSM_FitSurfaceToData, on plain arrays. Each
 * appends its tables, or the reason for a failure, to `journal` as lines ending in LF. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* The last index varies fastest; NAN stands for UNSPECIFIED. */
typedef struct {
    int32_t n_dimensions;
    const int32_t *sizes;
    double *values;
} GpssGrid;

/* Each fails, with GPSS_ERROR_STOP, on arguments that the language makes an error stop. */

/* `residuals` (doubles) gets one for each run. The standard error is 0 if there is none. The
 * intervals use Student's t, unless they are to be GPSS World's two standard errors. */
bool gpss_procedure_anova(const GpssGrid *results, int32_t replicate_dimension,
                          int32_t interaction_order, bool two_standard_errors,
                          double *standard_error, GArray *residuals, GString *journal,
                          GError **error);

bool gpss_procedure_effects(const GpssGrid *results, const char *contrasts, GString *journal,
                            GError **error);

/* The matrices in the order of the call; the last four are written to. */
typedef struct {
    GpssGrid runs, yields, centre, half_range, best_yields, best_point, move_vector, optimum;
    int32_t direction;
} GpssSurfaceFit;

bool gpss_procedure_fit_surface(GpssSurfaceFit *fit, int32_t *code, GString *journal,
                                GError **error);
