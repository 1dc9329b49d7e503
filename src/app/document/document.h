/* One open model, and all that the panels share about it. There is one for each tab;
 * parts.h tells how the tab of an included file belongs to its model.
 *
 * Signals, none with arguments:
 *   edited             its text or a file that it reads has changed, and a translation is to come
 *   translated         wb_document_get_model() is new, and perhaps the good model too
 *   line-selected      wb_document_select_line() was called, even with the same line
 *   project-changed    wb_document_project_changed() was called, or its file brought changes
 *   closed             the tab is gone: stop all work for it and drop your references
 * Properties: "title", "file", "modified", "main".
 */
#pragma once

#include "app/document/line.h"
#include "lang/edit.h"
#include "project/project.h"

#include <gtksourceview/gtksource.h>

typedef struct _WbAnalysis WbAnalysis;
typedef struct _WbHistory WbHistory;
typedef struct _WbResults WbResults;
typedef struct _WbRun WbRun;
typedef struct _WbStudies WbStudies;

#define WB_TYPE_DOCUMENT (wb_document_get_type())
G_DECLARE_FINAL_TYPE(WbDocument, wb_document, WB, DOCUMENT, GObject)

/* A document with no file yet. It takes `project` over, which may be NULL. */
WbDocument *wb_document_new(const char *title, const char *text, GpssProject *project);
/* Stops its run and its timers, and emits "closed". */
void wb_document_close(WbDocument *self);

GtkSourceBuffer *wb_document_get_buffer(WbDocument *self);
char *wb_document_dup_text(WbDocument *self);
/* The only way to change the text, other than typing. It is one step to undo in each file, and
 * opens the included files that it changes. Gives false, and changes nothing, if the edits were
 * made for another text. */
bool wb_document_apply_edits(WbDocument *self, const GpssEdits *edits);
/* gpss_command_files_find() for its model, with the files that its runs have read. */
GPtrArray *wb_document_find_command_files(WbDocument *self, const char *old);
/* Makes edits that change a global name, and those of the GpssCommandFiles. The expressions that
 * are kept outside the text follow it, through Undo too. */
bool wb_document_rename(WbDocument *self, const GpssEdits *edits, const GPtrArray *command_files,
                        const char *old, const char *name);
/* Applies the edits that make the text so, which leave the cursor and breakpoints where they are.
 */
void wb_document_replace_text(WbDocument *self, const char *text);
/* NULL until it is saved. */
GFile *wb_document_get_file(WbDocument *self);
/* Such as "barber.gps". */
const char *wb_document_get_title(WbDocument *self);
/* The title with another ending, such as "-diagram.svg", to suggest for an exported file. */
char *wb_document_suggest_name(WbDocument *self, const char *ending);
bool wb_document_is_modified(WbDocument *self);
/* A report that GPSS World saved. Its text is read-only and is never translated. */
bool wb_document_is_report(WbDocument *self);

/* The latest translation, errors and all; never NULL. It trails the typing by a moment. */
GpssModel *wb_document_get_model(WbDocument *self);
/* The latest one without errors, or NULL. */
GpssModel *wb_document_get_good_model(WbDocument *self);
/* Whether wb_document_get_model() is of the text as it is now. */
bool wb_document_is_translated(WbDocument *self);
/* Brings the translation up to date at once, and gives wb_document_get_model(). */
GpssModel *wb_document_translate(WbDocument *self);
/* The files that one run may reach: those in the model's folder, and in folders the user allows.
 * One that is open gives the text in its tab. */
GpssFiles *wb_document_new_files(WbDocument *self);
/* Brings the texts of the tabs up to date in such files, for those that they have yet to read. */
void wb_document_offer_open_texts(GpssFiles *files);
/* Tells the document of what a run has read or written, which it watches from then on. */
void wb_document_note_reading(WbDocument *self, GpssFiles *files);
/* Whether all of that is still as the run found it, but for what the model itself has written. */
bool wb_document_would_read_the_same(WbDocument *self, GpssFiles *files);

GpssSettings wb_document_get_settings(WbDocument *self);
/* Keeps them in the project, and translates again. */
void wb_document_set_settings(WbDocument *self, const GpssSettings *settings);

/* The document has one project for its whole life. */
GpssProject *wb_document_get_project(WbDocument *self);
/* Call it after changing the project, which is then written to its file shortly. */
void wb_document_project_changed(WbDocument *self);
/* Call it instead if the change is not the user's work: closing will not ask about it. */
void wb_document_project_refreshed(WbDocument *self);

/* One selection joins the editor and the panels. `origin` is the widget that asks, so that it can
 * ignore its own selection. The window shows the line's file. */
void wb_document_select_line(WbDocument *self, WbLine line, gpointer origin);
WbLine wb_document_get_selected_line(WbDocument *self);
gpointer wb_document_get_selection_origin(WbDocument *self);

/* The document owns these parts for its whole life. They stop working when it closes. */
WbAnalysis *wb_document_get_analysis(WbDocument *self);
WbRun *wb_document_get_run(WbDocument *self);
WbResults *wb_document_get_results(WbDocument *self);
WbHistory *wb_document_get_history(WbDocument *self);
WbStudies *wb_document_get_studies(WbDocument *self);
