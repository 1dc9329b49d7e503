/* Copies of unsaved work, kept on disk so that it outlives a crash. */
#pragma once

#include "app/shell/window.h"

/* Keeps a draft while the document has unsaved work, and removes it once it is saved or closed. */
void wb_drafts_follow(WbDocument *document);

/* Writes the document's draft now and leaves it on disk for the next start. */
void wb_drafts_leave(WbDocument *document);

/* Brings back what an earlier process left, in the file's own tab if it has one. */
void wb_drafts_recover(WbWindow *window);
