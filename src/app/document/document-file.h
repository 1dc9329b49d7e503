/* A document's file, for the window's own use. It adds two signals to WbDocument:
 *   disk-touched       something happened to the file: see wb_document_check_disk()
 *   project-problem    wb_document_get_project_problem() is new
 */
#pragma once

#include "app/document/document.h"
#include "project/project-file.h"
#include "source/source.h"

typedef enum {
    WB_DISK_SAME,
    WB_DISK_CHANGED,
    WB_DISK_GONE,
} WbDiskState;

/* `encoding` is the user's override, or NULL. */
WbDocument *wb_document_open(GFile *file, const char *encoding, GError **error);
/* Reads the file again, as one step that Undo takes back. NULL keeps the override in force. */
bool wb_document_reload(WbDocument *self, const char *encoding, GError **error);
/* The file becomes the document's own, and the project follows it as
 * gpss_project_file_follow() says. */
bool wb_document_save(WbDocument *self, GFile *file, const GpssSourceFormat *format,
                      bool with_pinned_runs, GError **error);

const GpssSourceFormat *wb_document_get_format(WbDocument *self);
const char *wb_document_get_chosen_encoding(WbDocument *self);
WbDiskState wb_document_check_disk(WbDocument *self);
/* Looks whether the files that it reads have changed, for file systems that do not tell. */
void wb_document_check_inputs(WbDocument *self);
/* Call it before closing if the user gives up the unsaved text: the project goes back to the names
 * in the saved one. */
void wb_document_discard(WbDocument *self);
/* The checksum of the file as the document last read or wrote it; NULL if there is none. */
const char *wb_document_get_checksum(WbDocument *self);
/* Puts back unsaved text that was based on the file with that checksum. */
void wb_document_recover(WbDocument *self, const char *text, const char *checksum);

/* Why the project is not being kept, or NULL. */
const char *wb_document_get_project_problem(WbDocument *self);
const GpssProjectFile *wb_document_get_project_file(WbDocument *self);
/* Writes a change to the project that is still waiting, or that could not be written before. */
void wb_document_flush_project(WbDocument *self);
/* Whether closing would lose something, of the text or of the project. */
bool wb_document_has_unsaved_work(WbDocument *self);
/* Puts back the unsaved changes in what gpss_project_file_to_draft() gave. */
void wb_document_recover_project(WbDocument *self, const char *draft);
