/* What the user has chosen for the whole application, and where it keeps its own files. */
#pragma once

#include "lang/settings.h"

#include <gio/gio.h>

/* The keys are in data/org.gpssworkbench.Workbench.gschema.xml. */
GSettings *wb_get_preferences(void);

/* The settings of a model whose project says nothing. */
GpssSettings wb_get_usual_settings(void);

/* "uk", "en", or NULL for the system's language. It is not among the keys because it is needed
 * before any thread exists, and GSettings starts one. */
const char *wb_get_preferred_language(void);
gboolean wb_set_preferred_language(const char *language, GError **error);

/* A private folder that outlives the process; "" gives the top one. */
char *wb_make_state_folder(const char *name);
