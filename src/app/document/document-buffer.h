/* Where a document keeps its text. GtkSourceView interns a new name for every buffer and never
 * frees it, so a closed document's buffer serves the next document. */
#pragma once

#include <gtksourceview/gtksource.h>

/* Empty, with nothing to undo. */
GtkSourceBuffer *wb_buffer_take(void);
/* The document's handlers and plain marks must be gone from it. Tags stay in its table. */
void wb_buffer_give_back(GtkSourceBuffer *buffer);
