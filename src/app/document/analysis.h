/* What is known about a document's model: its names and its problems. They are worked out on a
 * worker after each translation, and the problems are marked in the buffers of its files. Signal:
 * "changed". */
#pragma once

#include "app/document/document.h"
#include "app/document/problem.h"
#include "lang/names.h"

#define WB_TYPE_ANALYSIS (wb_analysis_get_type())
G_DECLARE_FINAL_TYPE(WbAnalysis, wb_analysis, WB, ANALYSIS, GObject)

/* For the document itself; others call wb_document_get_analysis(). */
WbAnalysis *wb_analysis_new(WbDocument *document);

/* Whether it is of the text as it is now. */
bool wb_analysis_is_current(WbAnalysis *self);
/* Makes it so at once. */
void wb_analysis_update(WbAnalysis *self);
/* Lists and marks the problems again, when the document's parts have changed. */
void wb_analysis_show(WbAnalysis *self);

GpssModel *wb_analysis_get_model(WbAnalysis *self);
const GpssNames *wb_analysis_get_names(WbAnalysis *self);
/* Its items are WbProblems, in the order of the text. */
GListModel *wb_analysis_get_problems(WbAnalysis *self);
/* The WbProblems on the line of `at`; the one at its column, or else the gravest, comes first. */
GPtrArray *wb_analysis_find_problems(WbAnalysis *self, GpssSpan at);
