#pragma once

#include "app/document/studies.h"
#include "app/support/job-queue.h"

/* One study, with its runs and its results. */
typedef struct {
    WbStudies *owner;
    GpssStudy *study;
    GpssStudyRunner *runner;
    WbStudyTables *tables;
    char *place; /* where its results are kept; NULL while the model has no file */
    char *stamp; /* of that file, when it was last read */
    bool owes_keeping;
    WbJobQueue tabulating;
    guint timer;
    int64_t shown_runs, rest_until;
} WbStudyEntry;

struct _WbStudies {
    GObject parent;
    WbDocument *document;
    GPtrArray *entries;
    WbStudyEntry *current;
    bool is_draft, is_stale, is_storing;
    GHashTable *watchers;
    bool is_behind;    /* the model has changed while nobody looked */
    guint catching_up; /* an idle source, or 0 */
    GHashTable *typos;
    GpssStudyPlan *plan;
    char *problem;
};

/* study-entry.c */
/* Takes the study over. */
WbStudyEntry *wb_study_entry_new(WbStudies *self, GpssStudy *study);
void wb_study_entry_free(gpointer data);
/* By its owner's plan. */
void wb_study_entry_run(WbStudyEntry *entry);
void wb_study_entry_stop(WbStudyEntry *entry);
/* Call it when the study or the model may have a new name. */
void wb_study_entry_follow_place(WbStudyEntry *entry);
/* Of the current study. */
void wb_studies_announce_results(WbStudies *self);
