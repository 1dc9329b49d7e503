/* A model is all its files. Each open file has a document, and one that an open model includes or
 * reads is a part of that model's document, which is its main one. A part gives its text, saved or
 * not, and its breakpoints; all else that the user sees with it comes from the main document.
 *
 * These add to WbDocument:
 *   notify::main         wb_document_get_main() or the choice of models has changed
 *   file-wanted (path)   the shell should open that file in a tab, behind the current one
 */
#pragma once

#include "app/document/document.h"

/* Itself, unless it is a part. Of several open models that read it, the last one visited. */
WbDocument *wb_document_get_main(WbDocument *self);
/* Call it when the user turns to a main document. */
void wb_document_visit(WbDocument *self);

/* Between a document and its main one: a line of its text, and its index among the files of one
 * of that document's models, which is -1 for a file that only a run reads. */
WbLine wb_document_get_line(WbDocument *self, int number);
int32_t wb_document_get_index(WbDocument *self, const GpssModel *model);
/* The path that a WbLine of `model` has for this document's text. */
const char *wb_document_get_path_in(WbDocument *self, WbDocument *model);

/* The open document of a WbLine's path, or NULL. */
WbDocument *wb_document_find_file(WbDocument *self, const char *path);
/* The same, opening it if need be. If it cannot be opened, the user has been told. */
WbDocument *wb_document_open_file(WbDocument *self, const char *path);

/* Each is a new array of documents: itself and those that it reads; itself and those that read it;
 * and the models that it could be a part of. */
GPtrArray *wb_document_list_files(WbDocument *self);
GPtrArray *wb_document_list_readers(WbDocument *self);
GPtrArray *wb_document_list_models(WbDocument *self);
/* A new array of the open models whose projects have it among their other models. */
GPtrArray *wb_document_list_comparers(WbDocument *self);

/* The files of its folder that it reads, and would not find if it were saved as `new_path`: their
 * relative names, in order. Copies are made with any unsaved text, and replace nothing. */
GPtrArray *wb_document_list_left_behind(WbDocument *self, const char *new_path);
bool wb_document_copy_left_behind(WbDocument *self, const char *new_path, GError **error);

/* It is a model by itself, whatever includes it: by the user's choice, or as it has a project. */
bool wb_document_is_alone(WbDocument *self);
void wb_document_set_alone(WbDocument *self, bool alone);

/* The path of the model that included it and has been closed, or NULL. */
const char *wb_document_get_closed_model(WbDocument *self);
/* Opens that model again, if there is one. */
void wb_document_reopen_model(WbDocument *self);

/* Calls `callback` at a signal of whichever run or analysis is that of the main document, and when
 * the main document changes, for as long as `object` lives. */
void wb_document_follow_run(WbDocument *self, const char *signal, GCallback callback,
                            gpointer object);
void wb_document_follow_analysis(WbDocument *self, const char *signal, GCallback callback,
                                 gpointer object);
