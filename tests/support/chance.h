/* Seeded samples, and the rate at which a statistical procedure gives some verdict on them. */
#pragma once

#include "support/support.h"

#include <gsl/gsl_randist.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_rng, gsl_rng_free)

static inline gsl_rng *chance_new(void)
{
    return gsl_rng_alloc(gsl_rng_taus2);
}

typedef enum {
    NORMAL,
    SKEWED,      /* exponential */
    DIE,         /* whole numbers from 1 to 6 */
    FEW,         /* Poisson's counts, mostly 0 */
    RARE,        /* 1 in 2% of runs, and else 0 */
    RARE_LOSSES, /* an exponential amount in 5% of runs */
} Population;

static const struct {
    const char *name;
    double mean;
} populations[] = {{"normal", 10}, {"skewed", 10}, {"die", 3.5},
                   {"few", 0.5},   {"rare", 0.02}, {"rare losses", 50}};

static inline double draw(const gsl_rng *chance, Population population)
{
    switch (population) {
    case NORMAL:
        return 10 + gsl_ran_gaussian_ziggurat(chance, 2);
    case SKEWED:
        return gsl_ran_exponential(chance, 10);
    case DIE:
        return 1 + (double)gsl_rng_uniform_int(chance, 6);
    case FEW:
        return gsl_ran_poisson(chance, 0.5);
    case RARE:
        return gsl_ran_bernoulli(chance, 0.02);
    default:
        return gsl_ran_bernoulli(chance, 0.05) ? gsl_ran_exponential(chance, 1000) : 0;
    }
}

/* Prints the rate, for the tables in the docs. Gives whether it lies within those percentages. */
G_GNUC_PRINTF(5, 6)
static inline bool rate_is_within(int hits, int trials, double least, double most,
                                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    double percent = 100.0 * hits / trials;
    bool is_within = percent >= least && percent <= most;
    print_message("%5.1f%%  %s%s\n", percent, name, is_within ? "" : " IS OUT OF BOUNDS");
    return is_within;
}
