/* Writes a document's coursework on a thread, and tells the user how that went. */
#pragma once

#include "app/features/export/maker.h"
#include "app/shell/window.h"
#include "export/coursework/choices.h"

/* How the document was last exported. */
GpssExportChoices *wb_export_dup_choices(WbDocument *document);

/* Takes `choices` over, and keeps them in the project once the file is written. The text must have
 * no errors. A job that takes more than a moment shows a dialog that can cancel it. `maker` is one
 * that has done part of the work, or NULL. */
void wb_export_start(WbWindow *window, WbDocument *document, GpssExportChoices *choices,
                     WbMaker *maker);
/* The same, but a file with marks or placeholders is refreshed. If it holds something else than
 * our untouched export, nothing is written, and `unmarked` is called with its path. */
void wb_refresh_start(WbWindow *window, WbDocument *document, GpssExportChoices *choices,
                      void (*unmarked)(WbWindow *window, const char *path));
/* A job that was cancelled does not count, though it may take a moment to end. */
bool wb_export_is_busy(WbDocument *document);
