/* Writing an exported document, picture or table without losing what its file held. We keep the
 * checksum of each output in the user's cache, and so know our own untouched files. If that record
 * is lost, the worst outcome is a needless copy. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    GPSS_OUTPUT_EMPTY,   /* there is no such file, or nothing in it */
    GPSS_OUTPUT_OURS,    /* as we wrote it */
    GPSS_OUTPUT_EDITED,  /* we wrote it, and it has changed since */
    GPSS_OUTPUT_FOREIGN, /* there is no record of it */
} GpssOutputState;

GpssOutputState gpss_output_get_state(const char *path);
/* The SHA-256 of an ordinary file, or NULL. */
char *gpss_output_dup_checksum(const char *path);

/* gpss_write_file(), but an edited or foreign file is first copied to a name such as "lab.old.md".
 */
bool gpss_write_output(const char *path, const void *data, gsize size, GError **error);

/* Writes a file that holds the user's work as well as ours, and which counts as edited from then
 * on. It is always copied first. Returns the path of the copy. */
char *gpss_revise_output(const char *path, GBytes *bytes, GError **error);

/* From now on it counts as edited. */
void gpss_output_disown(const char *path);

/* That the user, on this computer, has sent the document of the model in that file to `path`. */
void gpss_output_note_chosen_for(const char *path, const char *model);
bool gpss_output_is_chosen_for(const char *path, const char *model);

/* How the program tells its user of such a copy, on the thread that made it. Set it at start-up. */
void gpss_output_set_notifier(void (*notify)(const char *message));
