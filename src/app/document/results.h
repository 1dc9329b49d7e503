/* The report on show for one document. It follows the run, and is built off the main thread.
 *
 * Signals: "changed", "measures-changed". */
#pragma once

#include "app/document/document.h"
#include "app/document/run.h"
#include "report/run-results.h"

#define WB_TYPE_RESULTS (wb_results_get_type())
G_DECLARE_FINAL_TYPE(WbResults, wb_results, WB, RESULTS, GObject)

/* For the document itself; others call wb_document_get_results(). */
WbResults *wb_results_new(WbDocument *document);

/* No report is built while nobody looks. A model's files may be in several windows. */
void wb_results_set_watched(WbResults *self, gpointer watcher, bool watched);

/* NULL until there is something to show. */
GpssRunReport *wb_results_get_run_report(WbResults *self);
/* Whether it is of a run still in motion, or one that the model has since been edited after. */
bool wb_results_is_moving(WbResults *self);
bool wb_results_is_stale(WbResults *self);

/* The names of what can be shown: each report of the run and, if it differs, the present moment. */
GStrv wb_results_list_choices(WbResults *self, guint *chosen);
void wb_results_choose(WbResults *self, guint index);

/* GpssUserMeasure. Setting them keeps them in the project. */
GArray *wb_results_get_measures(WbResults *self);
void wb_results_set_measures(WbResults *self, GArray *measures);

/* Whether the run still stands where the snapshot was taken, so that its readings go with it. */
bool wb_results_is_present(WbRun *run, const GpssSnapshot *snapshot);
/* The run's result, by gpss_run_choose_result(); NULL before there is one. */
GpssSnapshot *wb_results_find_snapshot(WbRun *run);
