/* The distributions of the language that measured values are compared with. Their parameters are
 * the arguments of a library procedure, after the stream. */
#pragma once

#include <stdbool.h>

enum {
    GPSS_MAX_ARGUMENTS = 4
};

/* What first guesses are made from. The logarithms are those of the values above `origin`. */
typedef struct {
    double minimum, maximum, mean, deviation;
    double margin; /* how far beyond the extremes a range may be expected to end */
    double origin, log_mean, log_deviation;
} GpssValueOutline;

typedef struct {
    const char *name;  /* stable, for scripts */
    const char *title; /* needs g_dpgettext2() with the context "distribution" */
    const char *procedure;
    /* A letter for each argument: `0` stays zero, `b` is a lower bound, `x` any value on the scale
     * of the data, `r` any number, `+` a positive one; `n` is a count, as of trials, and `=`
     * follows from the data and that number. */
    const char *arguments;
    void (*guess)(double *arguments, const GpssValueOutline *outline);
    double (*cumulative)(const double *arguments, double x);
    bool is_discrete;
    bool is_shifted;  /* it begins near the least value, and not at 0 */
    bool is_unranked; /* a case of another, which is fitted only when it is asked for */
} GpssCandidateFamily;

/* The last has no name. */
extern const GpssCandidateFamily gpss_candidate_families[];

/* NULL if none has that name. */
const GpssCandidateFamily *gpss_candidate_family_find(const char *name);
