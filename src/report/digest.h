/* All that the panel and the exports show of one report. Immutable, and shared between threads. */
#pragma once

#include "report/findings.h"

typedef struct {
    GpssSnapshot *snapshot; /* NULL for a report read from text */
    GpssReport *report;     /* with every section */
    GpssReport *classic;    /* with those that the settings ask for */
    GPtrArray *findings;    /* GpssFinding */
    GpssSheet *measures;    /* from gpss_user_measures_evaluate(), or NULL */
} GpssDigest;

/* Both take their own references. `measures` may be NULL. */
GpssDigest *gpss_digest_new(GpssSnapshot *snapshot, GpssSheet *measures);
GpssDigest *gpss_digest_new_for_report(GpssReport *report);
GpssDigest *gpss_digest_ref(GpssDigest *digest);
void gpss_digest_unref(GpssDigest *digest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssDigest, gpss_digest_unref)
