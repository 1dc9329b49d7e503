/* The one door through which a model reaches files. It opens only on the model's folder and
 * below, symbolic links resolved, and on folders that the user allows. It keeps what it first
 * read, so that a replay reads the same. Safe to share between threads. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct GpssFiles GpssFiles;

/* `also_allowed` is a NULL-terminated list of further folders, or NULL. */
GpssFiles *gpss_files_new(const char *model_folder, const char *const *also_allowed);
/* One that opens on the same folders, with the same offers, and has read nothing yet. */
GpssFiles *gpss_files_new_like(const GpssFiles *other);
/* The same for another model, at that resolved path. */
GpssFiles *gpss_files_new_beside(const GpssFiles *other, const char *path);
GpssFiles *gpss_files_ref(GpssFiles *files);
void gpss_files_unref(GpssFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssFiles, gpss_files_unref)

const char *gpss_files_get_model_folder(const GpssFiles *files);
/* The canonical path of `name`, which need not exist and may use backslashes. A relative name is
 * looked up beside the resolved path `beside`, or in the model's folder if that is NULL. Fails if
 * the path leads outside the allowed folders. */
char *gpss_files_resolve(GpssFiles *files, const char *name, const char *beside, GError **error);

/* The text of a resolved path, as UTF-8 with LF line ends; it lives as long as `files`. A missing
 * file gives G_IO_ERROR_NOT_FOUND, and does so ever after. */
const char *gpss_files_read(GpssFiles *files, const char *path, GError **error);

/* Replaces the file at a resolved path, in its own encoding if that fits and else in UTF-8. What
 * gpss_files_read() gives stays as it was. */
bool gpss_files_write(GpssFiles *files, const char *path, const char *text, GError **error);

/* Each resolved path read so far, with its text, or NULL if it was missing. The strings live as
 * long as `files`. */
GHashTable *gpss_files_list_texts(GpssFiles *files);
/* Makes a resolved path that has not been read yet give that text; with NULL, makes it missing. */
void gpss_files_set_text(GpssFiles *files, const char *path, const char *text);
/* A name for a resolved path in or below the model's folder, with forward slashes; else NULL. */
char *gpss_files_dup_relative_name(const GpssFiles *files, const char *path);

/* If that resolved path comes to be read, it gives `text`, a GRefString, in place of what is on the
 * disk. Until then it does not count as read. */
void gpss_files_offer_text(GpssFiles *files, const char *path, char *text);
void gpss_files_withdraw_offers(GpssFiles *files);

/* The strings live as long as the GpssFiles. */
typedef struct {
    const char *path;
    const char *text; /* as it was first read; NULL if it could not be */
    guint n_writes;
} GpssFileUse;

/* A GpssFileUse for each path that has been asked for so far. */
GArray *gpss_files_list_uses(GpssFiles *files);
