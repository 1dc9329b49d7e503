/* What the document*.c files share. */
#pragma once

#include "app/document/document-file.h"
#include "app/support/job-queue.h"

/* Other programs save in several steps. */
#define WB_DISK_DELAY_MS 200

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

    WbLine selected_line;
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
    const char *path; /* resolved and interned; or NULL */
    bool is_reloading;
    char *shared_text; /* a GRefString of the text as it is now, once it has been asked for */

    WbDocument *main;
    guint n_models; /* that it could be a part of */
    guint visit;    /* greater for a later one */
    bool is_alone;
    const char *closed_model; /* interned */
    WbJobQueue searching;

    GHashTable *inputs; /* by path */
    guint inputs_timer;
    GpssFiles *present_files; /* to compare with; NULL until it is needed after a change */
    GArray *renamings;        /* NULL before the first */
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
/* Call it after changing members of the project that the studies or results hold. */
void wb_document_project_rewritten(WbDocument *self, const GpssProject *before);

/* document-inputs.c */
GHashTable *wb_inputs_new(void);
/* Whether its text names that resolved path, or one of its runs has read it. */
bool wb_document_reads(WbDocument *self, const char *path);
/* The paths that its runs have read, though its text does not name them. */
GPtrArray *wb_document_list_run_inputs(WbDocument *self);
/* `files` are those that the latest model was translated with. */
void wb_document_note_translation(WbDocument *self, GpssFiles *files);
void wb_document_note_new_run(WbDocument *self);
/* Call it when the text that other documents get from this one has changed. */
void wb_document_tell_readers(WbDocument *self);

/* parts.c */
GList *wb_document_get_all(void);
void wb_document_join(WbDocument *self);
void wb_document_leave(WbDocument *self);
/* Gives each open document its main one. */
void wb_document_link_all(void);
/* Opens the model that includes the file, unless the file is a whole model itself. */
void wb_document_look_for_model(WbDocument *self);
