/* One document's studies: the one on show, whether it can run, its runs and their results.
 *
 * Signals:
 *   replaced   another study is on show, or its inputs or measures have come or gone
 *   checked    the study or the model has changed, and with it perhaps the plan and the problem
 *   progress   the runs have begun, got further or ended
 *   results    wb_studies_get_results() is new
 *   restored   after that, if they are the study's first, and were read from where they were kept
 */
#pragma once

#include "app/document/document.h"
#include "app/document/study-tables.h"
#include "study/runner.h"

#define WB_TYPE_STUDIES (wb_studies_get_type())
G_DECLARE_FINAL_TYPE(WbStudies, wb_studies, WB, STUDIES, GObject)

/* For the document itself; others call wb_document_get_studies(). */
WbStudies *wb_studies_new(WbDocument *document);
/* Call it when the project's studies have been changed by anything else. */
void wb_studies_reload(WbStudies *self);
WbDocument *wb_studies_get_document(WbStudies *self);
/* It follows the model only while somebody looks, so that typing stays quick. It catches up
 * after a new watcher has been drawn, or at once if that watcher calls again. */
void wb_studies_set_watched(WbStudies *self, gpointer watcher, bool watched);
/* Reads the current study's kept results, if it lacks current ones and the file has changed. */
void wb_studies_look_for_kept_results(WbStudies *self);

/* There is always one. A document that has none gets a draft, which follows the model and is not
 * kept until the user changes or runs it. */
GpssStudy *wb_studies_get_current(WbStudies *self);
/* Call one after changing the current study: the second if the form has to be filled anew. */
void wb_studies_edited(WbStudies *self);
void wb_studies_replaced(WbStudies *self);
/* A field of the form holds text that the study cannot take, or with NULL no longer does. The study
 * does not run meanwhile. Call wb_studies_edited() next. */
void wb_studies_set_typo(WbStudies *self, gpointer field, const char *sentence);
/* Call it when the fields turn to another document. */
void wb_studies_forget_typos(WbStudies *self);
bool wb_studies_has_typos(WbStudies *self);

GStrv wb_studies_list_names(WbStudies *self, guint *current);
void wb_studies_choose(WbStudies *self, guint index);
/* A copy of `original` or, with NULL, a fresh study. It becomes the current one. */
void wb_studies_add(WbStudies *self, const GpssStudy *original);
/* The same, but it takes the place of a draft. */
void wb_studies_adopt(WbStudies *self, const GpssStudy *study);
void wb_studies_remove_current(WbStudies *self);

/* NULL while there is a problem, which is a sentence. */
GpssStudyPlan *wb_studies_get_plan(WbStudies *self);
const char *wb_studies_get_problem(WbStudies *self);

/* False if there is a problem. */
bool wb_studies_run(WbStudies *self);
void wb_studies_cancel(WbStudies *self);
/* False unless the current study is running. `progress` may be NULL. */
bool wb_studies_get_progress(WbStudies *self, GpssStudyProgress *progress);
/* Both are NULL until the first figures of a run have come, or kept ones are read. They are worked
 * out on another thread, and so follow an edit a moment later. */
const WbStudyTables *wb_studies_get_tables(WbStudies *self);
GpssStudyResults *wb_studies_get_results(WbStudies *self);
/* A new array of the GpssStudyResults of all its studies. */
GPtrArray *wb_studies_list_results(WbStudies *self);
/* The same of the GpssStudyRunners under way. */
GPtrArray *wb_studies_list_runners(WbStudies *self);
/* Whether the study, as it is now, would make other runs than those of its results. */
bool wb_studies_is_stale(WbStudies *self);
