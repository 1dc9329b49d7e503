#include "source/disk.h"

#include "base/error.h"
#include "base/i18n.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

enum {
    MAX_SIZE = GPSS_SOURCE_MAX_MIB << 20,
    MAX_LINKS = 40
};

static void set_read_error(const char *path, int code, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    if (code == ENOENT)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    _("There is no file “%s”. Check its name and folder."), name);
    else if (code == EFBIG)
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_FILE,
                    _("“%s” is larger than %d MiB, the most that can be read. Check that it is the "
                      "right file."),
                    name, GPSS_SOURCE_MAX_MIB);
    else
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_FILE, _("“%s” cannot be read: %s."), name,
                    g_strerror(code));
}

/* Gives an errno. A pipe has no size to check beforehand, so the limit applies while reading. */
static int read_all(const char *path, GByteArray *contents)
{
    GStatBuf status;
    if (g_stat(path, &status) == 0 && status.st_size > MAX_SIZE)
        return EFBIG;
    FILE *file = g_fopen(path, "rb");
    if (!file)
        return errno;
    guint8 chunk[16384];
    while (contents->len <= MAX_SIZE && !feof(file) && !ferror(file))
        g_byte_array_append(contents, chunk, fread(chunk, 1, sizeof chunk, file));
    int code = ferror(file) ? errno : 0;
    fclose(file);
    return contents->len > MAX_SIZE ? EFBIG : code;
}

GBytes *gpss_read_file(const char *path, GError **error)
{
    g_autoptr(GByteArray) contents = g_byte_array_new();
    int code = read_all(path, contents);
    if (code != 0) {
        set_read_error(path, code, error);
        return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&contents));
}

/* GLib's own message names the temporary file, which means nothing to the user. */
static const char *explain_write_error(const GError *failure)
{
    switch (failure->code) {
    case G_FILE_ERROR_NOSPC:
        return _("The disk is full. Free some space, or save to another disk.");
    case G_FILE_ERROR_ACCES:
    case G_FILE_ERROR_PERM:
    case G_FILE_ERROR_ROFS:
        return _("Its folder is read-only. Save to another folder.");
    case G_FILE_ERROR_NOENT:
    case G_FILE_ERROR_NOTDIR:
        return _("Its folder does not exist. Create it, or save to another folder.");
    default:
        return failure->message;
    }
}

static bool refuse_write(const char *path, const char *reason, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    /* Translators: a file, then whole sentences with the cause and the remedy. */
    g_set_error(error, GPSS_ERROR, GPSS_ERROR_FILE, _("“%s” cannot be written. %s"), name, reason);
    return false;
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
    int mode = exists ? (int)(old.st_mode & 0777) : 0666;
    GFileSetContentsFlags flags =
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    if (!g_file_set_contents_full(target, size ? data : "", size, flags, mode, &failure))
        return refuse_write(path, explain_write_error(failure), error);
    if (exists)
        g_chmod(target, mode);
    return true;
}

static char *fold_case(const char *name)
{
    g_autofree char *text = g_filename_display_name(name);
    return g_utf8_casefold(text, -1);
}

static char *find_child(const char *folder, const char *name, bool any_case)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!any_case || g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return g_steal_pointer(&path);

    g_autofree char *wanted = fold_case(name);
    g_autoptr(GDir) children = g_dir_open(folder, 0, NULL);
    for (const char *child; children && (child = g_dir_read_name(children));) {
        g_autofree char *folded = fold_case(child);
        if (g_str_equal(folded, wanted))
            return g_build_filename(folder, child, NULL);
    }
    return g_steal_pointer(&path);
}

/* One name at a time, as the system does it: ".." after a link leaves the link's target. */
static char *walk(const char *start, const char *path, bool any_case, int *links_left)
{
    const char *rest = g_path_skip_root(path);
    char *reached = rest ? g_strndup(path, rest - path) : g_strdup(start);
    g_auto(GStrv) names = g_strsplit_set(rest ? rest : path, "/" G_DIR_SEPARATOR_S, -1);
    for (char **name = names; reached && *name; name++) {
        g_autofree char *folder = reached;
        g_autofree char *child = find_child(folder, *name, any_case);
        reached = g_canonicalize_filename(child, NULL);
        g_autofree char *link = g_file_read_link(reached, NULL);
        if (link) {
            g_free(reached);
            reached = (*links_left)-- > 0 ? walk(folder, link, false, links_left) : NULL;
        }
    }
    return reached;
}

char *gpss_real_path(const char *path, bool any_case)
{
    g_autofree char *current = g_get_current_dir();
    g_autofree char *whole =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(current, path, NULL);
    int links_left = MAX_LINKS;
    return walk(NULL, whole, any_case, &links_left);
}

bool gpss_path_has_suffix(const char *path, const char *suffix)
{
    gsize length = strlen(path), wanted = strlen(suffix);
    return length >= wanted && g_ascii_strcasecmp(path + length - wanted, suffix) == 0;
}
