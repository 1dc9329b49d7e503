/* The links between a model and other files. */
#pragma once

#include "lang/model.h"

#include <gio/gio.h>

/* The name of the file that an OPEN block gives as a string; NULL for any other statement. */
const char *gpss_statement_get_data_file(const GpssStatement *statement);
/* The resolved path of the file that an INCLUDE or OPEN on that line names, or NULL. */
char *gpss_model_dup_linked_path(const GpssModel *model, int32_t file, int line, GpssFiles *files);

/* Looks beside the file at that resolved path, and in the two folders above, for a model that
 * includes it and is not itself included. Gives the path of the newest, or NULL. */
char *gpss_find_including_model(const char *path, GCancellable *cancellable);
