/* The files of a project's other models. Unlike included ones they are no part of the document, so
 * a change in them outdates only what was drawn from them. */
#pragma once

#include "app/document/document.h"

/* From now on the document emits "project-changed" when a file that `read` has read changes on the
 * disk, or the file of any of the project's other models. `read` may be NULL. */
void wb_document_watch_other_files(WbDocument *self, GpssFiles *read);
/* Whether those that `read` has read would read the same now. */
bool wb_document_other_files_are_current(WbDocument *self, GpssFiles *read);
