/* Replacing a file so that a failure leaves the old one whole. GLib's own ways do not serve: one
 * drops the owner and fails on long names, and the other may empty the file before it writes. */
#include "source/disk.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/platform.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>

/* GLib's own message names the temporary file, which means nothing to the user. */
static const char *explain_write_error(const GError *failure)
{
    switch (failure->domain == G_FILE_ERROR ? failure->code : G_FILE_ERROR_FAILED) {
    case G_FILE_ERROR_NOSPC:
        return _("The disk is full. Free some space, or save to another disk.");
    case G_FILE_ERROR_ACCES:
    case G_FILE_ERROR_PERM:
    case G_FILE_ERROR_ROFS:
        return _("Its folder is read-only. Save to another folder.");
    case G_FILE_ERROR_NOENT:
    case G_FILE_ERROR_NOTDIR:
        return _("Its folder does not exist. Create it, or save to another folder.");
    case G_FILE_ERROR_NAMETOOLONG:
        return _("Its name is too long. Choose a shorter one.");
    default:
        return failure->message;
    }
}

static bool refuse_write(const char *path, const char *reason, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    /* Translators: a file, then whole sentences with the cause and the remedy. */
    return gpss_refuse_file(error, _("“%s” cannot be written. %s"), name, reason);
}

static bool copy_attributes(const char *from_path, const char *to_path)
{
    g_autoptr(GFile) from = g_file_new_for_path(from_path);
    g_autoptr(GFile) to = g_file_new_for_path(to_path);
    g_autoptr(GFileInfo) info = g_file_query_info(
        from, "unix::uid,unix::gid,unix::mode,xattr::*,xattr-sys::*", 0, NULL, NULL);
    return info && g_file_set_attributes_from_info(to, info, 0, NULL, NULL);
}

static bool overwrite(GFile *file, const void *data, gsize size, GError **error)
{
    g_autoptr(GFileIOStream) stream = g_file_open_readwrite(file, NULL, error);
    return stream &&
           g_output_stream_write_all(g_io_stream_get_output_stream(G_IO_STREAM(stream)), data, size,
                                     NULL, NULL, error) &&
           g_seekable_truncate(G_SEEKABLE(stream), (goffset)size, NULL, error) &&
           g_io_stream_close(G_IO_STREAM(stream), NULL, error);
}

/* The file is not emptied first, so the old contents have room to go back into. */
static bool write_in_place(const char *path, const void *data, gsize size, GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autofree char *old = NULL;
    gsize old_size = 0;
    if (!g_file_get_contents(path, &old, &old_size, error))
        return false;
    if (overwrite(file, data, size, error))
        return true;
    overwrite(file, old, old_size, NULL);
    return false;
}

static bool rename_over(const char *from, const char *to, GError **error)
{
    if (g_rename(from, to) == 0)
        return true;
    int code = errno;
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
    return false;
}

/* `old` is NULL for a new file. */
static bool replace(const char *path, const GStatBuf *old, const void *data, gsize size,
                    GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *name = g_strconcat(".gpss-", id, NULL);
    g_autofree char *copy = g_build_filename(folder, name, NULL);
    bool done = g_file_set_contents_full(
        copy, data, (gssize)size, old ? G_FILE_SET_CONTENTS_DURABLE : G_FILE_SET_CONTENTS_NONE,
        old ? 0600 : 0666, error);
    /* A new file can take over neither hard links nor, as a rule, another user's ownership. The
     * copy then stays until the file is whole again, in case the power fails. */
    if (done && old && (old->st_nlink > 1 || !copy_attributes(path, copy)))
        done = write_in_place(path, data, size, error);
    else if (done)
        done = rename_over(copy, path, error);
    g_remove(copy);
    return done;
}

bool gpss_write_file(const char *path, const void *data, gsize size, GError **error)
{
    g_autofree char *target = gpss_real_path(path, false);
    GStatBuf old;
    bool exists = g_stat(path, &old) == 0;
    if (!target || (exists && !g_file_test(path, G_FILE_TEST_IS_REGULAR)))
        return refuse_write(path, _("It is not an ordinary file. Choose another name."), error);
    /* Renaming over a read-only file would succeed. */
    if (exists && (!(old.st_mode & 0222) || g_access(target, W_OK) != 0))
        return refuse_write(path, _("It is read-only. Save under another name."), error);

    g_autoptr(GError) failure = NULL;
    if (replace(target, exists ? &old : NULL, size ? data : "", size, &failure))
        return true;
    if (gpss_platform_is_file_in_use(target))
        return refuse_write(path, _("Another program has it open. Close it there, and try again."),
                            error);
    return refuse_write(path, explain_write_error(failure), error);
}
