/* The distributions that suit measured values, best first, each as GPSS. */
#pragma once

#include "stats/fit/likelihood.h"

enum {
    GPSS_RANKING_LEAST_VALUES = 10
};

typedef struct {
    const char *name;
    char *operand;       /* as it would stand after ADVANCE */
    char *definitions;   /* lines that the operand needs; may be empty */
    GpssFitted estimate; /* the empirical FUNCTION has no family, and NAN for all figures */
    GpssGoodness goodness;
    bool is_rejected;
    GpssFitted exact; /* before its arguments were shortened; the tests are of this */
} GpssCandidate;

typedef struct {
    GpssGrouped *data;
    GArray *candidates;       /* GpssCandidate: those that pass, the FUNCTION, those rejected */
    double trend, dependence; /* rank correlations with the position, and with the next value */
    bool has_trend, has_dependence;
} GpssRanking;

/* Fails if they are too few or all equal. */
bool gpss_ranking_check_values(const double *values, guint n, GError **error);
/* The values are in the order of their measurement. Fails as that check does. */
GpssRanking *gpss_ranking_new(const double *values, guint n, GError **error);
/* For one that it leaves out by itself. */
void gpss_ranking_add_family(GpssRanking *ranking, const GpssCandidateFamily *family);
/* Where its values are the independent part of `all`: takes the parameters from all, and ranks by
 * them, but keeps the tests. The FUNCTION goes, and so does what cannot have all the values. */
void gpss_ranking_refit(GpssRanking *ranking, const GpssGrouped *all);
void gpss_ranking_free(GpssRanking *ranking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRanking, gpss_ranking_free)

/* A candidate's operand, for another stream than 1. */
char *gpss_fitted_write_call(const GpssFitted *estimate, int stream);
/* The empirical FUNCTION from its operand B on, such as "C51" and the lines of its points. */
char *gpss_grouped_write_points(const GpssGrouped *data);
