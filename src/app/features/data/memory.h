/* What a document's project remembers of its data. */
#pragma once

#include "app/document/document.h"
#include "app/features/data/reading.h"

/* Requests to read: a file that the user gives, a pasted text, and a column that is remembered. */
WbDataReading *wb_data_request_file(WbDocument *document, const char *path);
WbDataReading *wb_data_request_text(WbDocument *document, const char *text);
WbDataReading *wb_data_request_use(WbDocument *document, const GpssDataUse *use);

/* The GpssDataUse of the source with that label, or of all with NULL. */
GPtrArray *wb_data_list_uses(WbDocument *document, const char *label);
/* The one of them that was shown last, or else the first; NULL if there are none. */
const GpssDataUse *wb_data_find_current(const GPtrArray *uses);

/* A copy of what is kept for that column of the source's file, or else a new one with no name. */
GpssDataUse *wb_data_recall(WbDocument *document, const char *label, const GpssDataFile *file,
                            int index);
/* Gives it a name, unless it has one. */
void wb_data_name(WbDocument *document, GpssDataUse *use, const char *heading);
/* Keeps it as the current one. Closing asks about the user's work, but not about a mere look. */
void wb_data_remember(WbDocument *document, const GpssDataUse *use, bool is_work);
void wb_data_forget(WbDocument *document, const char *name);
