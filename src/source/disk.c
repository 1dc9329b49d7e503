#include "source/disk.h"

#include "base/error.h"
#include "base/i18n.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

enum {
    MAX_SIZE = GPSS_SOURCE_MAX_MIB << 20,
    MAX_LINKS = 40,
    MAX_NAME_BYTES = 255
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

char *gpss_path_add_suffix(const char *path, const char *suffix)
{
    g_autofree char *name = g_path_get_basename(path);
    if (strlen(name) + strlen(suffix) <= MAX_NAME_BYTES)
        return g_strconcat(path, suffix, NULL);

    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, name, -1);
    g_autofree char *ending = g_strdup_printf("~%.8s%s", checksum, suffix);
    const char *cut = g_utf8_find_prev_char(name, name + MAX_NAME_BYTES - strlen(ending) + 1);
    g_autofree char *start = g_strndup(path, strlen(path) - strlen(cut ? cut : name));
    return g_strconcat(start, ending, NULL);
}
