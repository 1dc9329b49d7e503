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

/* Whether nothing differs, and enough agrees to vouch for the report. */
bool gpss_verdict_is_match(const GpssVerdict *verdict);
/* `other` may be NULL. */
bool gpss_verdict_is_closer(const GpssVerdict *verdict, const GpssVerdict *other);
/* Which way of running the model matched, where the two differ: a sentence, translated. */
const char *gpss_verdict_describe_way(bool with_world_faults);

/* Holds the reports in a text against those that a run writes, one after another. */
typedef struct GpssVerifier GpssVerifier;

/* Fails if the text has no report; `name` is its file's, for the message. */
GpssVerifier *gpss_verifier_new(const char *text, const char *name, GError **error);
void gpss_verifier_free(GpssVerifier *verifier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssVerifier, gpss_verifier_free)

void gpss_verifier_offer(GpssVerifier *verifier, const GpssSnapshot *snapshot);
/* Over all the reports in the text, each against the closest that was offered. At least one must
 * have been. */
GpssVerdict *gpss_verifier_conclude(const GpssVerifier *verifier);
