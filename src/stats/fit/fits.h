/* Values with the distributions ranked for them, in words and tables. Immutable. */
#pragma once

#include "base/sheet.h"
#include "stats/fit/ranking.h"
#include "stats/fit/sample.h"

typedef struct {
    char *heading; /* empty if the values have none */
    GpssRanking *ranking;
    GpssSample *sample;
    GPtrArray *notes; /* sentences on what was left out, and on trend and dependence */
} GpssFits;

/* The values are in the order of their measurement. `notes` may be NULL. It takes a second for a
 * million values, and fails if they are too few or all equal. */
GpssFits *gpss_fits_new(const double *values, guint n, const char *heading, const GPtrArray *notes,
                        GError **error);
GpssFits *gpss_fits_ref(GpssFits *fits);
void gpss_fits_unref(GpssFits *fits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssFits, gpss_fits_unref)

const GpssCandidate *gpss_fits_get(const GpssFits *fits, guint index);
/* The index of the candidate with that name, which may be NULL; or else of the best. */
guint gpss_fits_find(const GpssFits *fits, const char *name);
/* The one to draw and test for that name. The FUNCTION only repeats the values, so the best
 * distribution stands in for it. NULL if there is none. */
const GpssCandidate *gpss_fits_find_tested(const GpssFits *fits, const char *name);

/* A sentence on how that candidate stands. */
char *gpss_fits_dup_answer(const GpssFits *fits, const GpssCandidate *candidate);
/* A row for each candidate. */
GpssSheet *gpss_fits_tabulate_ranking(const GpssFits *fits);
/* These two take a candidate that is a distribution. */
GpssSheet *gpss_fits_tabulate_tests(const GpssCandidate *candidate);
GpssSheet *gpss_fits_tabulate_classes(const GpssFits *fits, const GpssCandidate *candidate);
/* How the figures of the tests are to be read. */
const char *gpss_fits_explain_tests(void);
