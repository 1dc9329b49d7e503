/* One document's kept runs, which of them are being compared, and their results, made again on
 * other threads when they are wanted.
 *
 * Signals: "changed" for the list, "compared" for the selection and its results. */
#pragma once

#include "app/document/document.h"
#include "app/support/job-queue.h"
#include "report/kept-run.h"
#include "report/run-report.h"

#define WB_TYPE_HISTORY (wb_history_get_type())
G_DECLARE_FINAL_TYPE(WbHistory, wb_history, WB, HISTORY, GObject)

typedef struct {
    GpssKeptRun *run;
    /* A report from a file, or another of the project's models: `run` then has only its name. */
    bool imported, is_model;
    GpssFiles *files; /* that such a model's run has read; or NULL */
    bool selected;
    GpssRunReport *run_report; /* NULL until it is known */
    char *error;               /* why it could not be made again, or NULL */
    WbJobQueue replaying;
} WbHistoryEntry;

/* For the document itself; others call wb_document_get_history(). */
WbHistory *wb_history_new(WbDocument *document);
/* Call it when the project's runs have been changed by anything else. */
void wb_history_reload(WbHistory *self);

/* WbHistoryEntry, oldest first; good until the next "changed". */
GPtrArray *wb_history_get_entries(WbHistory *self);

/* Keeps the document's run for good, even a live or an unfinished one. NULL if there is none. */
const char *wb_history_keep_current(WbHistory *self);
/* Makes that entry's run the document's. */
bool wb_history_show(WbHistory *self, WbHistoryEntry *entry, GError **error);
/* For a document that is to show the document's run. NULL if the text alone gives that run;
 * otherwise it is kept for good, and this is its name. So is an unfinished one, with
 * `as_it_stands`. */
const char *wb_history_keep_if_special(WbHistory *self, bool as_it_stands);
/* Keeps for good, under a name that no other has, the runs that are being compared. */
void wb_history_keep_selected(WbHistory *self);
bool wb_history_import(WbHistory *self, const char *path, GError **error);
/* Sets the project's other model of that name beside the latest run. */
void wb_history_compare_model(WbHistory *self, const char *name);
void wb_history_rename(WbHistory *self, WbHistoryEntry *entry, const char *name);
void wb_history_remove(WbHistory *self, WbHistoryEntry *entry);

void wb_history_select(WbHistory *self, WbHistoryEntry *entry, bool selected);
/* Starts to make the selected runs again, where their results are not known or, for another model,
 * are out of date. */
void wb_history_replay_selected(WbHistory *self);
