/* Paths and whole files, with errors that a user can act on. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A larger file is refused unread. */
#define GPSS_SOURCE_MAX_MIB 32

/* A missing file gives G_IO_ERROR_NOT_FOUND. */
GBytes *gpss_read_file(const char *path, GError **error);
GBytes *gpss_read_file_up_to(const char *path, int most_mib, GError **error);

/* Replaces any file, keeping its owner, permissions, extended attributes and links. On failure the
 * old contents stay, and the message gives the file, the cause and a remedy. */
bool gpss_write_file(const char *path, const void *data, gsize size, GError **error);

/* In any case. `suffix` includes its dot. */
bool gpss_path_has_suffix(const char *path, const char *suffix);
/* By its suffix: a model, or a text that a model may include. */
bool gpss_path_may_be_model(const char *path);

/* The path of a companion file. A name that would pass the 255 bytes that file systems allow is
 * cut, and ends in a checksum to keep it apart from others. */
char *gpss_path_add_suffix(const char *path, const char *suffix);

/* The absolute path with no "..", "." or symbolic link in it; it need not exist. With `any_case`,
 * a missing name stands for one that differs only in case, as on Windows. NULL if links loop,
 * or if the system lets no file have that path. */
char *gpss_real_path(const char *path, bool any_case);
