#include "stats/quantile.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_errno.h>
#include <math.h>

/* Beyond so many degrees of freedom GSL's series lose digits, and the limiting forms have more. */
#define MANY_DEGREES 1e4

static gpointer turn_aborts_off(gpointer data)
{
    gsl_set_error_handler_off();
    return NULL;
}

void gpss_gsl_init(void)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, turn_aborts_off, NULL);
}

double gpss_critical_t(double level, double degrees)
{
    gpss_gsl_init();
    return degrees > 0 ? gsl_cdf_tdist_Qinv(level / 2, degrees) : NAN;
}

double gpss_critical_normal(double level)
{
    return gsl_cdf_ugaussian_Qinv(level / 2);
}

/* Paulson's form: the cube root of F is nearly normal. The error's degrees may be infinite. */
static double approximate_f_tail(double f, double degrees, double error_degrees)
{
    double a = 2 / (9 * degrees), b = 2 / (9 * error_degrees), root = cbrt(f);
    return gsl_cdf_ugaussian_Q(((1 - b) * root - (1 - a)) / sqrt(a + b * root * root));
}

double gpss_chi_square_tail(double x, double degrees)
{
    gpss_gsl_init();
    if (x > 2000 + 10 * degrees)
        return 0;
    return degrees > MANY_DEGREES ? approximate_f_tail(x / degrees, degrees, INFINITY)
                                  : gsl_cdf_chisq_Q(x, degrees);
}

static double f_tail(double f, double degrees, double error_degrees)
{
    gpss_gsl_init();
    if (fmin(degrees, error_degrees) > MANY_DEGREES)
        return approximate_f_tail(f, degrees, error_degrees);
    return isinf(error_degrees) ? gpss_chi_square_tail(f * degrees, degrees)
                                : gsl_cdf_fdist_Q(f, degrees, error_degrees);
}

/* By bisection: GSL's own inverses of F and chi-square fail to converge for many arguments. */
double gpss_critical_f(double level, double degrees, double error_degrees)
{
    if (!(degrees > 0 && error_degrees > 0))
        return NAN;
    double low = 0, high = 1;
    while (isfinite(high) && f_tail(high, degrees, error_degrees) > level) {
        low = high;
        high *= 2;
    }
    while (high - low > 1e-12 * high) {
        double middle = (low + high) / 2;
        if (f_tail(middle, degrees, error_degrees) > level)
            low = middle;
        else
            high = middle;
    }
    return high;
}

double gpss_critical_chi_square(double level, double degrees)
{
    return degrees * gpss_critical_f(level, degrees, INFINITY);
}
