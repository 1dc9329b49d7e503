/* What the document needs to know of one run. */
#pragma once

#include "report/run-report.h"

enum {
    GPSS_OUTCOME_MAX_REPORTS = 20,
    GPSS_OUTCOME_MAX_JOURNAL = 2000,
};

typedef struct {
    GpssRecipe *recipe; /* for making it again, with no limit of time to cut that short */
    GPtrArray *reports; /* GpssRunReport: the last of those written; with none, the run's end */
    GQueue journal;     /* its last lines */
    bool journal_is_cut;
    char *seeds; /* such as "RN1 = 1; RN2 = 17, 41"; empty if nothing was drawn */
} GpssOutcome;

/* `measures` are GpssUserMeasure. Fails on an error stop and at a limit. */
GpssOutcome *gpss_outcome_new(GpssRecipe *recipe, const GArray *measures, GCancellable *cancellable,
                              GError **error);
void gpss_outcome_free(GpssOutcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssOutcome, gpss_outcome_free)

/* Such as "Report 2". */
char *gpss_outcome_name_report(const GpssRunReport *digest);

static inline GpssRunReport *gpss_outcome_get_last(const GpssOutcome *outcome)
{
    return outcome->reports->pdata[outcome->reports->len - 1];
}
