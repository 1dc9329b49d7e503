#include "stats/regression.h"

#include "stats/quantile.h"

#include <gsl/gsl_multifit.h>
#include <math.h>

#define LEAST_CONDITION 1e-12

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_matrix, gsl_matrix_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_multifit_linear_workspace, gsl_multifit_linear_free)

/* Counts no further than three. */
static int count_levels(const GpssRegressionData *data, int variable)
{
    double seen[2] = {NAN, NAN};
    int count = 0;
    for (size_t point = 0; point < data->n_points; point++) {
        double x = data->x[point * data->n_variables + variable];
        if (x == seen[0] || x == seen[1])
            continue;
        if (count == 2)
            return 3;
        seen[count++] = x;
    }
    return count;
}

static GArray *list_terms(const GpssRegressionData *data, int degree)
{
    GArray *terms = g_array_new(FALSE, FALSE, sizeof(GpssRegressionTerm));
    g_array_append_vals(terms, &(GpssRegressionTerm){-1, -1}, 1);
    for (int i = 0; i < (int)data->n_variables; i++) {
        if (count_levels(data, i) > 1)
            g_array_append_vals(terms, &(GpssRegressionTerm){i, -1}, 1);
    }
    guint n_linear = terms->len;
    for (guint i = 1; degree > 1 && i < n_linear; i++) {
        for (guint j = i; j < n_linear; j++) {
            GpssRegressionTerm term = {g_array_index(terms, GpssRegressionTerm, i).first,
                                       g_array_index(terms, GpssRegressionTerm, j).first};
            if (i != j || count_levels(data, term.first) > 2)
                g_array_append_val(terms, term);
        }
    }
    return terms;
}

static double term_at(const GpssRegressionTerm *term, const double *x)
{
    return (term->first < 0 ? 1 : x[term->first]) * (term->second < 0 ? 1 : x[term->second]);
}

/* `fits` holds the coefficients of each run. */
static GpssFTest test_fit(const gsl_matrix *design, const double *fits,
                          const GpssRegressionData *data)
{
    size_t n_terms = design->size2, count = data->n_runs * data->n_points;
    if (n_terms == data->n_points || data->n_runs < 2)
        return (GpssFTest){0};
    g_autofree double *residuals = g_memdup2(data->y, count * sizeof(double));
    double scale = 0;
    for (size_t i = 0; i < count; i++) {
        const double *terms = gsl_matrix_const_ptr(design, i % data->n_points, 0);
        for (size_t j = 0; j < n_terms; j++) {
            double part = terms[j] * fits[i / data->n_points * n_terms + j];
            residuals[i] -= part;
            scale += part * part;
        }
    }
    return gpss_repeated_test(&(GpssRepeatedData){residuals, data->n_runs, data->n_points,
                                                  (int32_t)(data->n_points - n_terms), 1, scale});
}

static bool fit(GpssRegression *regression, const GpssRegressionData *data, double confidence)
{
    GArray *terms = regression->terms;
    g_autoptr(gsl_matrix) design = gsl_matrix_alloc(data->n_points, terms->len);
    for (size_t point = 0; point < data->n_points; point++) {
        for (guint i = 0; i < terms->len; i++) {
            double value = term_at(&g_array_index(terms, GpssRegressionTerm, i),
                                   &data->x[point * data->n_variables]);
            if (!isfinite(value))
                return false;
            gsl_matrix_set(design, point, i, value);
        }
    }
    g_autoptr(gsl_multifit_linear_workspace) work =
        gsl_multifit_linear_alloc(data->n_points, terms->len);
    if (gsl_multifit_linear_bsvd(design, work) != 0 ||
        !(gsl_multifit_linear_rcond(work) > LEAST_CONDITION))
        return false;

    g_autofree double *fits = g_new(double, data->n_runs * terms->len);
    for (size_t run = 0; run < data->n_runs; run++) {
        gsl_vector_const_view y =
            gsl_vector_const_view_array(&data->y[run * data->n_points], data->n_points);
        gsl_vector_view coefficients = gsl_vector_view_array(&fits[run * terms->len], terms->len);
        double residual, norm;
        gsl_multifit_linear_solve(0, design, &y.vector, &coefficients.vector, &residual, &norm,
                                  work);
    }
    for (guint i = 0; i < terms->len; i++)
        g_array_index(terms, GpssRegressionTerm, i).coefficient =
            gpss_estimate(&fits[i], data->n_runs, terms->len, confidence);
    regression->lack_of_fit = test_fit(design, fits, data);
    return true;
}

static void reach(GpssRegression *regression, const double *x)
{
    double y = gpss_regression_predict(regression, x);
    regression->least = fmin(regression->least, y);
    regression->greatest = fmax(regression->greatest, y);
}

/* Along one variable the equation is a parabola, whose peak three of its values give. */
static void reach_along(GpssRegression *regression, const GpssRegressionData *data, size_t variable)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t point = 0; point < data->n_points; point++) {
        low = fmin(low, data->x[point * data->n_variables + variable]);
        high = fmax(high, data->x[point * data->n_variables + variable]);
    }
    for (size_t point = 0; point < data->n_points; point++) {
        g_autofree double *x =
            g_memdup2(&data->x[point * data->n_variables], data->n_variables * sizeof(double));
        reach(regression, x);
        double y[3];
        for (int i = 0; i < 3; i++) {
            x[variable] = low + (high - low) * i / 2;
            y[i] = gpss_regression_predict(regression, x);
        }
        double peak = (y[0] - y[2]) / (2 * (y[0] - 2 * y[1] + y[2]));
        x[variable] = (low + high + peak * (high - low)) / 2;
        if (fabs(peak) < 1)
            reach(regression, x);
    }
}

static double find_r_squared(const GpssRegression *regression, const GpssRegressionData *data)
{
    g_autofree double *means = g_new0(double, data->n_points);
    double unexplained = 0;
    for (size_t point = 0; point < data->n_points; point++) {
        for (size_t run = 0; run < data->n_runs; run++)
            means[point] += data->y[run * data->n_points + point] / (double)data->n_runs;
        const double *x = &data->x[point * data->n_variables];
        unexplained += pow(means[point] - gpss_regression_predict(regression, x), 2);
    }
    GpssEstimate spread = gpss_estimate(means, data->n_points, 1, 0.5);
    double total = spread.deviation * spread.deviation * (spread.count - 1);
    return total > 0 ? 1 - unexplained / total : NAN;
}

GpssRegression *gpss_regression_new(const GpssRegressionData *data, int degree, double confidence)
{
    g_autoptr(GpssRegression) regression = g_new(GpssRegression, 1);
    *regression =
        (GpssRegression){list_terms(data, degree), .least = INFINITY, .greatest = -INFINITY};
    gpss_gsl_init();
    guint n_terms = regression->terms->len;
    if (n_terms < 2 || n_terms > MIN(data->n_points, GPSS_REGRESSION_MAX_TERMS) || !data->n_runs ||
        !fit(regression, data, confidence))
        return NULL;
    regression->r_squared = find_r_squared(regression, data);
    for (size_t variable = 0; variable < data->n_variables; variable++)
        reach_along(regression, data, variable);
    return g_steal_pointer(&regression);
}

void gpss_regression_free(GpssRegression *regression)
{
    g_array_unref(regression->terms);
    g_free(regression);
}

double gpss_regression_predict(const GpssRegression *regression, const double *x)
{
    double y = 0;
    for (guint i = 0; i < regression->terms->len; i++) {
        const GpssRegressionTerm *term = &g_array_index(regression->terms, GpssRegressionTerm, i);
        y += term->coefficient.mean * term_at(term, x);
    }
    return y;
}
