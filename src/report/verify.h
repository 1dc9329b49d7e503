/* Whether a report that someone hands in is one that the model gives. */
#pragma once

#include "report/report.h"

typedef struct {
    guint agreed, differing; /* figures; a row too many or too few counts as one */
    guint total;             /* figures in the model's own report */
    /* The agreeing figures that only a run could give, and how many it takes to vouch. */
    guint results, results_needed;
    char *first_difference; /* a sentence, or NULL */
    guint line;             /* of the text, where that difference is */
} GpssVerdict;

/* `claimed` comes from gpss_report_parse(). It may lack whole sections, stop early, and have "..."
 * for rows. `actual` should be a full report. */
GpssVerdict *gpss_verdict_new(const GpssReport *claimed, const GpssReport *actual);
void gpss_verdict_free(GpssVerdict *verdict);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssVerdict, gpss_verdict_free)

/* Of a run's several reports, which is the one that was handed in. */
bool gpss_verdict_is_closer(const GpssVerdict *verdict, const GpssVerdict *other);
