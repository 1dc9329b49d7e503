/* What document.c and document-file.c share. */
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

    GpssProject *project;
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
/* Writes a project change that is still waiting. */
void wb_document_flush_project(WbDocument *self);
