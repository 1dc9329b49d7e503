/* The included files and data files of a kept run, as the run read them. */
#pragma once

#include "base/sheet.h"
#include "replay/recipe.h"

/* With neither text nor checksum, the file did not exist. */
typedef struct {
    char *name; /* relative to the model's folder, if it is in there */
    char *text;
    char *checksum; /* in place of a text that is too long to keep, or is from another folder */
} GpssKeptFile;

/* An array of GpssKeptFile. */
GArray *gpss_kept_files_new(void);
void gpss_kept_files_add(GArray *kept, const char *name, const char *text, const char *checksum);
/* Adds all that the recipe's model and its runs have read, in order of name. */
void gpss_kept_files_collect(GArray *kept, const GpssRecipe *recipe);

/* Files in the same folders as `present`, which read as they did then. Fails if one whose text was
 * not kept has changed. */
GpssFiles *gpss_kept_files_restore(const GArray *kept, const GpssFiles *present, GError **error);

/* A line for each, which changes with its text. `left_out` is a set of names, or NULL. */
void gpss_kept_files_describe(const GArray *kept, GHashTable *left_out, GString *out);
/* For each file that differs in only a few lines, adds its name and those lines to a sheet with a
 * column of line numbers and one for each run. Gives the set of those names. */
GHashTable *gpss_kept_files_compare(GpssSheet *sheet, const GArray *const *runs, guint count);
gsize gpss_kept_files_count_bytes(const GArray *kept);
