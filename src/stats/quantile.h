/* Critical values: what a statistic exceeds with probability `level`. They are finite for any
 * positive degrees of freedom, whole or not, and NAN for others. */
#pragma once

/* The level of every test that has no confidence level of its own. */
#define GPSS_TEST_LEVEL 0.05

/* By default GSL aborts the program on a result that it cannot compute. Call this before using it.
 */
void gpss_gsl_init(void);

/* Of |t|, so the level is that of both tails. */
double gpss_critical_t(double level, double degrees);
double gpss_critical_normal(double level);
double gpss_critical_f(double level, double degrees, double error_degrees);
double gpss_critical_chi_square(double level, double degrees);

/* The probability that chi-square exceeds x. */
double gpss_chi_square_tail(double x, double degrees);
