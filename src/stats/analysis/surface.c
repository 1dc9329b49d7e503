/* PLUS's RSM_FitSurfaceToData. The surface is fitted in coded units, in which the region explored
 * runs from -1 to 1 for each factor. */
#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "stats/analysis/anova.h"
#include "stats/quantile.h"

#include <gsl/gsl_eigen.h>
#include <gsl/gsl_multifit.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

enum {
    MAX_FACTORS = GPSS_ANOVA_MAX_FACTORS,
    MAX_TERMS = 1 + MAX_FACTORS + MAX_FACTORS * (MAX_FACTORS + 1) / 2,
    MAX_RUNS = 1000,
    LACK_OF_FIT = 1,
    DIRECTION_FOUND = 2,
    OPTIMUM_PREDICTED = 3,
    OPTIMUM_CONTAINED = 4,
};

typedef struct {
    int32_t n_factors, n_runs;
    double points[MAX_RUNS][MAX_FACTORS], yields[MAX_RUNS];
    double pure_error; /* between runs at one point */
    int32_t n_points;
} Data;

/* The terms are 1, each factor, then each product of two. */
typedef struct {
    int32_t n_terms;
    double coefficients[MAX_TERMS];
} Surface;

static void list_terms(int32_t n_factors, const double *point, double *terms)
{
    *terms++ = 1;
    for (int32_t i = 0; i < n_factors; i++)
        *terms++ = point[i];
    for (int32_t i = 0; i < n_factors; i++) {
        for (int32_t j = i; j < n_factors; j++)
            *terms++ = point[i] * point[j];
    }
}

static bool all_finite(const GpssGrid *grid, int32_t first, int32_t count)
{
    for (int32_t i = first; i < first + count; i++) {
        if (!(fabs(grid->values[i]) < 1e100))
            return false;
    }
    return true;
}

static bool has_right_shapes(const GpssSurfaceFit *fit)
{
    if (fit->runs.n_dimensions != 2 || fit->runs.sizes[0] > MAX_RUNS ||
        fit->runs.sizes[1] > MAX_FACTORS)
        return false;
    int32_t n_factors = fit->runs.sizes[1];
    const GpssGrid *columns[] = {&fit->centre, &fit->half_range, &fit->best_point,
                                 &fit->move_vector, &fit->optimum};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        if (gpss_grid_count(columns[i]) < n_factors)
            return false;
    }
    for (int32_t i = 0; i < n_factors; i++) {
        if (!(fabs(fit->half_range.values[i]) > 1e-30))
            return false;
    }
    return gpss_grid_count(&fit->yields) >= fit->runs.sizes[0] &&
           gpss_grid_count(&fit->best_yields) >= 2 && all_finite(&fit->centre, 0, n_factors) &&
           (fit->direction == 1 || fit->direction == -1);
}

static void measure_pure_error(Data *data)
{
    for (int32_t run = 0; run < data->n_runs; run++) {
        double sum = 0;
        int32_t count = 0;
        bool is_first = true;
        for (int32_t other = 0; other < data->n_runs; other++) {
            double distance = 0;
            for (int32_t i = 0; i < data->n_factors; i++)
                distance += fabs(data->points[other][i] - data->points[run][i]);
            if (distance > 1e-9)
                continue;
            sum += data->yields[other];
            count++;
            is_first &= other >= run;
        }
        data->pure_error += pow(data->yields[run] - sum / count, 2);
        data->n_points += is_first;
    }
}

/* Also notes the best run. */
static void read_data(GpssSurfaceFit *fit, Data *data)
{
    int32_t n_factors = data->n_factors = fit->runs.sizes[1];
    for (int32_t row = 0; row < fit->runs.sizes[0]; row++) {
        if (!all_finite(&fit->yields, row, 1) ||
            !all_finite(&fit->runs, row * n_factors, n_factors))
            continue;
        const double *levels = fit->runs.values + row * n_factors;
        double yield = fit->yields.values[row], *best = fit->best_yields.values;
        if (!data->n_runs || fit->direction * yield > fit->direction * *best) {
            *best = yield;
            memmove(fit->best_point.values, levels, n_factors * sizeof(double));
        }
        for (int32_t i = 0; i < n_factors; i++)
            data->points[data->n_runs][i] =
                (levels[i] - fit->centre.values[i]) / fit->half_range.values[i];
        data->yields[data->n_runs++] = yield;
    }
    measure_pure_error(data);
}

/* Whether the surface passes a lack-of-fit F test at 5% against the replicated runs. Where those
 * do not differ, as in a model with no chance in it, it must explain 99% of the variance. */
static bool fits_well(const Data *data, int32_t n_terms, double residual)
{
    double total = gsl_stats_tss(data->yields, 1, data->n_runs);
    int32_t lack_degrees = data->n_points - n_terms, error_degrees = data->n_runs - data->n_points;
    if (lack_degrees == 0)
        return true;
    if (error_degrees == 0 || data->pure_error <= 1e-20 * total)
        return residual <= 0.01 * total + 1e-20;
    double f = (residual - data->pure_error) / lack_degrees / (data->pure_error / error_degrees);
    return f <= gpss_critical_f(GPSS_TEST_LEVEL, lack_degrees, error_degrees);
}

static bool fit_terms(const Data *data, int32_t n_terms, Surface *surface)
{
    if (data->n_points < n_terms)
        return false;
    gsl_matrix *design = gsl_matrix_alloc(data->n_runs, n_terms);
    for (int32_t run = 0; run < data->n_runs; run++) {
        double terms[MAX_TERMS];
        list_terms(data->n_factors, data->points[run], terms);
        memcpy(gsl_matrix_ptr(design, run, 0), terms, n_terms * sizeof(double));
    }
    *surface = (Surface){n_terms};
    gsl_vector_const_view yields = gsl_vector_const_view_array(data->yields, data->n_runs);
    gsl_vector_view coefficients = gsl_vector_view_array(surface->coefficients, n_terms);
    gsl_matrix *covariance = gsl_matrix_alloc(n_terms, n_terms);
    gsl_multifit_linear_workspace *workspace = gsl_multifit_linear_alloc(data->n_runs, n_terms);
    double residual = 0;
    size_t rank = 0;
    int status = gsl_multifit_linear_tsvd(design, &yields.vector, 1e-10, &coefficients.vector,
                                          covariance, &residual, &rank, workspace);
    gsl_multifit_linear_free(workspace);
    gsl_matrix_free(covariance);
    gsl_matrix_free(design);
    return status == 0 && rank == (size_t)n_terms && isfinite(residual) &&
           fits_well(data, n_terms, residual);
}

/* Along the gradient, by at most the width of the region. */
static bool set_move(GpssSurfaceFit *fit, int32_t n_factors, const Surface *surface)
{
    const double *gradient = surface->coefficients + 1;
    double steepest = 0;
    for (int32_t i = 0; i < n_factors; i++)
        steepest = MAX(steepest, fabs(gradient[i]));
    for (int32_t i = 0; i < n_factors; i++)
        fit->move_vector.values[i] =
            steepest > 0 ? fit->direction * 2 * fit->half_range.values[i] * gradient[i] / steepest
                         : 0;
    return steepest > 0;
}

/* The stationary point, if the surface curves the wanted way along every axis. */
static bool find_optimum(int32_t n_factors, const Surface *surface, int32_t direction,
                         double *point)
{
    double curvature[MAX_FACTORS * MAX_FACTORS], axes[MAX_FACTORS * MAX_FACTORS],
        bends[MAX_FACTORS];
    const double *product = surface->coefficients + 1 + n_factors;
    for (int32_t i = 0; i < n_factors; i++) {
        for (int32_t j = i; j < n_factors; j++)
            curvature[i * n_factors + j] = curvature[j * n_factors + i] =
                *product++ * (i == j ? 2 : 1);
    }
    gsl_matrix_view hessian = gsl_matrix_view_array(curvature, n_factors, n_factors);
    gsl_matrix_view vectors = gsl_matrix_view_array(axes, n_factors, n_factors);
    gsl_vector_view values = gsl_vector_view_array(bends, n_factors);
    gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc(n_factors);
    gsl_eigen_symmv(&hessian.matrix, &values.vector, &vectors.matrix, workspace);
    gsl_eigen_symmv_free(workspace);

    for (int32_t axis = 0; axis < n_factors; axis++) {
        if (!(direction * bends[axis] < 0))
            return false;
        double slope = 0;
        for (int32_t i = 0; i < n_factors; i++)
            slope += axes[i * n_factors + axis] * surface->coefficients[1 + i];
        for (int32_t i = 0; i < n_factors; i++)
            point[i] -= axes[i * n_factors + axis] * slope / bends[axis];
    }
    return true;
}

static int32_t predict_optimum(GpssSurfaceFit *fit, int32_t n_factors, const Surface *surface,
                               GString *journal)
{
    double point[MAX_FACTORS] = {0}, terms[MAX_TERMS], yield = 0;
    if (!find_optimum(n_factors, surface, fit->direction, point))
        return DIRECTION_FOUND;
    list_terms(n_factors, point, terms);
    for (int32_t i = 0; i < surface->n_terms; i++)
        yield += surface->coefficients[i] * terms[i];
    fit->best_yields.values[1] = yield;
    bool contained = true;
    for (int32_t i = 0; i < n_factors; i++) {
        fit->optimum.values[i] = fit->centre.values[i] + point[i] * fit->half_range.values[i];
        contained &= fabs(point[i]) <= 1;
    }
    g_string_append_printf(journal, _("Predicted optimum yield: %s\n"),
                           gpss_number_prose(yield, 6).text);
    return contained ? OPTIMUM_CONTAINED : OPTIMUM_PREDICTED;
}

static void write_equation(GString *journal, int32_t n_factors, const Surface *surface)
{
    const double *coefficient = surface->coefficients, *end = coefficient + surface->n_terms;
    g_string_append_printf(journal, "%s\nY = %s",
                           _("The fitted surface, with each factor running from -1 to 1:"),
                           gpss_number_fixed(*coefficient++, 6).text);
    for (int32_t i = -1; i < n_factors; i++) {
        for (int32_t j = MAX(i, 0); j < n_factors && coefficient < end; j++, coefficient++) {
            g_string_append_printf(journal, " %c %s ", *coefficient < 0 ? '-' : '+',
                                   gpss_number_fixed(fabs(*coefficient), 6).text);
            if (i >= 0)
                g_string_append_c(journal, (char)('A' + i));
            g_string_append_c(journal, (char)('A' + j));
        }
    }
    g_string_append_c(journal, '\n');
}

bool gpss_procedure_fit_surface(GpssSurfaceFit *fit, int32_t *code, GString *journal,
                                GError **error)
{
    if (!has_right_shapes(fit)) {
        g_set_error_literal(
            error, GPSS_ERROR, GPSS_ERROR_STOP,
            _("The surface needs a row for each run and a column for each factor, a "
              "centre and a half range for each factor, and a direction of -1 or 1."));
        return false;
    }
    gpss_gsl_init();
    g_autofree Data *data = g_new0(Data, 1);
    read_data(fit, data);
    int32_t n_factors = data->n_factors, n_linear = 1 + n_factors;
    if (data->n_runs < n_linear) {
        g_set_error_literal(error, GPSS_ERROR, GPSS_ERROR_STOP,
                            _("There are too few runs to fit a surface."));
        return false;
    }

    Surface surface;
    *code = LACK_OF_FIT;
    if (fit_terms(data, n_linear, &surface) ||
        fit_terms(data, n_linear + n_factors * n_linear / 2, &surface)) {
        write_equation(journal, n_factors, &surface);
        bool slopes = set_move(fit, n_factors, &surface);
        if (surface.n_terms > n_linear)
            *code = predict_optimum(fit, n_factors, &surface, journal);
        else if (slopes)
            *code = DIRECTION_FOUND;
    }
    g_string_append_printf(journal, _("Result code of the fit: %d\n"), *code);
    return true;
}
