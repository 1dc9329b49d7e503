/* All that the panel and the exports show of one report. Immutable, and shared between threads. */
#pragma once

#include "replay/recipe.h"
#include "report/findings.h"

typedef struct {
    GpssSnapshot *snapshot; /* NULL for a report read from text */
    GpssReport *report;     /* with every section */
    GpssReport *classic;    /* with those that the settings ask for */
    GpssReport *spelled;    /* `report` for people, with names as the author first wrote them */
    GPtrArray *findings;    /* GpssFinding */
    GpssSheet *measures;    /* from gpss_user_measures_evaluate(), or NULL */
    GpssSheet *outcomes;    /* from gpss_outcome_sheet_new(); NULL for a report read from text */
    GpssSheet *duty;        /* from gpss_duty_sheet_new(); NULL then too */
} GpssRunReport;

/* Both take their own references. `measures` may be NULL. */
GpssRunReport *gpss_run_report_new(GpssSnapshot *snapshot, GpssSheet *measures);
GpssRunReport *gpss_run_report_new_for_report(GpssReport *report);
GpssRunReport *gpss_run_report_ref(GpssRunReport *self);
void gpss_run_report_unref(GpssRunReport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRunReport, gpss_run_report_unref)
