/* What the document*.c files share. */
#pragma once

#include "app/document/document-file.h"
#include "app/support/job-queue.h"

struct _WbDocument {
    GObject parent;

    GtkSourceBuffer *buffer;
    char *title;
    bool closed;

    WbAnalysis *analysis;
    WbRun *run;
    WbResults *results;
    WbHistory *history;
    WbStudies *studies; /* NULL until it is asked for, since planning a study takes time */

    GpssModel *model, *good_model;
    guint edition, translated_edition; /* counts of changes to the text and the settings */
    guint translation_timer;
    WbJobQueue translating;

    int selected_line;
    gpointer selection_origin;

    GpssProjectFile *project_file;
    GFileMonitor *project_monitor;
    char *project_problem;
    guint project_timer;

    GFile *file;
    GpssSourceFormat format;
    const char *chosen_encoding; /* the user's override; interned */
    char *checksum;              /* of the file as it was last read or written */
    GFileMonitor *monitor;
    guint disk_timer;
};

/* Completes a new document whose file, format and project are set. */
void wb_document_start(WbDocument *self, const char *text);
void wb_document_translate_soon(WbDocument *self);
/* Puts a monitor of that file in the place of any other. */
void wb_document_watch(WbDocument *self, GFileMonitor **monitor, const char *path,
                       void (*touched)(WbDocument *self));

/* Call these once the document's file has been read, and once it has been written. */
void wb_document_open_project(WbDocument *self);
void wb_document_follow_with_project(WbDocument *self, const char *text, bool has_moved,
                                     bool with_pinned_runs);
/* A text that is run again under the new name belongs in its project. */
void wb_document_run_started_cb(WbDocument *self);
