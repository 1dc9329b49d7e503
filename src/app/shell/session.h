/* All the windows together, and their return at the next start. */
#pragma once

#include "app/shell/tab.h"
#include "app/shell/window.h"

/* Every WbWindow, the latest used first. */
GPtrArray *wb_list_windows(void);
/* The page that shows the file, in any window, or NULL. */
WbTab *wb_find_tab(GFile *file);
WbTab *wb_find_document_page(WbDocument *document);

/* Makes the windows of last time, or one empty window, without showing them. It does nothing while
 * a session is in progress. */
void wb_session_restore(GtkApplication *application);
/* Call when tabs or windows change; the session is then written shortly. */
void wb_session_changed(void);
/* Writes the session and closes every window without asking. */
void wb_session_end(void);
/* Ends the session when the system ends the process: unsaved work stays in drafts. */
void wb_session_interrupt(void);
